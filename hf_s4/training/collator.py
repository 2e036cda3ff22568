"""Rows of text to a batch."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hf_s4.model.batching import ended
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import OPTION_REST, PAD, Token, write_ids
from hf_s4.training.controls import MEASURED


class S4Collator:
    """Takes rows with `complex` and `simple`, and optionally `controls` (NaN: measure it) and `tags`.

    `tags` holds each word's labels, with spaces between labels and "|" between words.
    """

    def __init__(self, tokenizer: S4Tokenizer, config: S4Config) -> None:
        self.tokenizer = tokenizer
        self.control_names = config.controls
        self.tag_columns = {tag: at for at, tag in enumerate(config.source_tags)}

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Tensor]:
        sources = [self.tokenizer.to_tokens(row["complex"]) for row in rows]
        targets = [self.tokenizer.to_tokens(row["simple"], offers=False) for row in rows]
        input_ids = self._ids(sources, PAD)
        batch = {
            "input_ids": input_ids,
            "attention_mask": (input_ids != PAD).long(),
            "labels": self._ids(targets, -100),
        }
        if self.control_names:
            batch["controls"] = torch.tensor(list(map(self._controls, rows, sources, targets)))
        if self.tag_columns and "tags" in rows[0]:
            batch["source_tags"] = self._tags([row["tags"].split("|") for row in rows])
        return batch

    def _ids(self, texts: list[list[Token]], fill: int) -> Tensor:
        rows = [torch.tensor(write_ids(ended(tokens), self.tokenizer.vocab_size)) for tokens in texts]
        return pad_sequence(rows, batch_first=True, padding_value=fill)

    def _controls(self, row: Mapping[str, Any], source: list[Token], target: list[Token]) -> list[float]:
        given = row.get("controls") or [math.nan] * len(self.control_names)
        own = [token for token in source if token.role < OPTION_REST]
        return [
            MEASURED[name](row["complex"], row["simple"], own, target) if math.isnan(value) else value
            for name, value in zip(self.control_names, given, strict=True)
        ]

    def _tags(self, rows: list[list[str]]) -> Tensor:
        tags = np.zeros((len(rows), max(map(len, rows)), len(self.tag_columns)), dtype=bool)
        for at, words in enumerate(rows):
            for position, labels in enumerate(words):
                for label in labels.split():
                    if label in self.tag_columns:
                        tags[at, position, self.tag_columns[label]] = True
        return torch.from_numpy(tags)
