"""Word vectors: GloVe, word2vec, fastText and spaCy files, read into one compact table."""

from hf_s4.vectors.loading import load_vectors
from hf_s4.vectors.stored import save_vectors
from hf_s4.vectors.table import VectorTable

__all__ = ["VectorTable", "load_vectors", "save_vectors"]
