"""Folders of articles at several reading levels in, a dataset of sentence pairs out."""

from hf_s4.corpora.export import build_dataset

__all__ = ["build_dataset"]
