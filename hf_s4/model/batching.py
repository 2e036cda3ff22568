"""Tokens to the tensors that the network steps over: one column a word.

A *slot* names a word within one sentence pair. A word of the output vocabulary has its id as its slot; any other
source word has `output_vocab_size` plus its first position. So each word has one slot, however often it occurs
and whether it is copied or generated, and n-gram blocking and n-best lists see words.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .links import copy_links
from .tokens import EOS, MAX_ROLES, PAD, UNK, Token

_SHAPES, _RARITIES, _ENDINGS = 7, 22, 256
FEATURE_SIZES = (MAX_ROLES, 2, _SHAPES, _RARITIES, _ENDINGS)


class Source(NamedTuple):
    """Padded on the right with `PAD`; every row ends in `EOS`."""

    words: Tensor  # (batch, source)
    slots: Tensor  # (batch, source)
    features: Tensor  # (batch, source, len(FEATURE_SIZES)); the first is the role


class Target(NamedTuple):
    """Each is (batch, target). A slot of -1 is a word that can be neither generated nor copied."""

    words: Tensor
    slots: Tensor
    links: Tensor  # the source position copied, or -1


def _shape(token: Token) -> int:
    spelling = token.spelling
    if spelling[:1].isdigit():
        return 1
    if spelling.isupper() and len(spelling) > 1:
        return 2
    if spelling[:1].isupper():
        return 3
    if spelling != spelling.lower():
        return 4
    return 5 if token.borrowed else 0


def _features(token: Token) -> tuple[int, ...]:
    """Role, spacing, case, rarity (ids run from common to rare) and, for an unknown word, its ending."""
    ending = 1 + zlib.crc32(token.spelling[-3:].lower()) % (_ENDINGS - 1) if token.id == UNK else 0
    return token.role, token.joined, _shape(token), min(token.id.bit_length(), _RARITIES - 1), ending


def _pad(rows: Sequence[Sequence], fill: int, device: torch.device) -> Tensor:
    table = np.full((len(rows), max(map(len, rows)), *np.shape(rows[0][0])), fill, dtype=np.int64)
    for at, row in enumerate(rows):
        table[at, : len(row)] = row
    return torch.from_numpy(table).to(device)


def _slot_table(source: list[Token], output_size: int) -> dict[int | bytes, int]:
    table: dict[int | bytes, int] = {}
    for position, token in enumerate(source):
        word = token.identity
        table.setdefault(word, word if isinstance(word, int) and word < output_size else output_size + position)
    return table


def ended(tokens: list[Token]) -> list[Token]:
    """The tokens with a closing `EOS`, which also gives an empty source something to attend to."""
    return tokens if tokens and tokens[-1].id == EOS else [*tokens, Token(EOS)]


def batch_sources(sources: Sequence[list[Token]], output_size: int, device: torch.device) -> Source:
    slots = []
    for source in sources:
        table = _slot_table(source, output_size)
        slots.append([table[token.identity] for token in source])
    return Source(
        _pad([[token.id for token in source] for source in sources], PAD, device),
        _pad(slots, PAD, device),
        _pad([[_features(token) for token in source] for source in sources], 0, device),
    )


def batch_targets(
    sources: Sequence[list[Token]], targets: Sequence[list[Token]], output_size: int, device: torch.device
) -> Target:
    slots, links = [], []
    for source, target in zip(sources, targets, strict=True):
        table = _slot_table(source, output_size)
        words = [token.identity for token in target]
        slots.append([table.get(word, word if isinstance(word, int) and word < output_size else -1) for word in words])
        source_slots = [table[token.identity] for token in source]
        links.append(copy_links(source_slots, [token.role for token in source], slots[-1], output_size))
    return Target(
        _pad([[token.id for token in target] for target in targets], PAD, device),
        _pad(slots, PAD, device),
        _pad(links, -1, device),
    )
