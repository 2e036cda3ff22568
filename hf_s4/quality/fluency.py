"""Reads a text: its tokens, their tags, and how well each follows the ones before it."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hf_s4.quality.ngrams import NgramModel, train_ngrams
from hf_s4.quality.tagger import OPEN, Tagger
from hf_s4.quality.tokens import STOPS, sentence_ranges, tokenize, word_set
from hf_s4.vectors import load_vectors

AUXILIARIES = word_set("be is are was were been being am have has had having do does did not n't")

# Two models: one of words, with names and rare words as their tags, and one of tags, with function words as themselves.
# Each number is how often an n-gram of that order must occur to be kept.
_LEAST_COUNTS = ((1, 2, 3), (1, 1, 2, 4))
_COMMON_WORDS = 15_000


class Reading(NamedTuple):
    tokens: list[str]
    words: list[str]  # the tokens in lower case
    tags: list[str]
    sentences: list[range]
    log_probability: np.ndarray  # (model, token)
    fit: np.ndarray  # (model, token): the log of how much likelier its context makes the token


class Fluency(NamedTuple):
    tagger: Tagger
    models: tuple[NgramModel, ...]

    def read(self, text: str, source: Reading | None = None) -> Reading:
        """A text without capitals borrows them from `source`. A missing final full stop is supplied."""
        tokens = tokenize(text)
        if source is not None and text.islower():
            spelling = dict(zip(source.words, source.tokens, strict=True))
            spelling |= {token: token for token in source.tokens if token.islower()}
            spelling |= {
                source.words[s.start]: source.words[s.start] for s in source.sentences if source.tags[s.start] != "NNP"
            }
            tokens = [spelling.get(token, token) for token in tokens]
        if not tokens or STOPS.isdisjoint(tokens[-2:] if tokens[-1] == ")" else tokens[-1:]):
            tokens.append(".")
        words = [token.lower() for token in tokens]
        sentences = sentence_ranges(words)
        for first in (sentence.start for sentence in sentences):
            tokens[first] = tokens[first][0].upper() + tokens[first][1:]
        tags = self.tagger.tag(tokens)
        streams = zip(self.models, _symbols([".", *words], [".", *tags]), _LEAST_COUNTS, strict=True)
        scores = np.array([model.log_probabilities(symbols, len(least)) for model, symbols, least in streams])[..., 1:]
        return Reading(tokens, words, tags, sentences, scores[:, 0], np.maximum(scores[:, 0] - scores[:, 1], -10))


def _symbols(words: list[str], tags: list[str]) -> np.ndarray:
    rank = load_vectors().index.get
    by_word, by_tag = [], []
    for word, tag in zip(words, tags, strict=True):
        place = rank(word, _COMMON_WORDS)
        by_word.append(word if place < _COMMON_WORDS and tag not in ("NNP", "CD") else tag)
        by_tag.append(word if word in AUXILIARIES or (tag not in OPEN and place < 1000) else tag)
    return np.array([[zlib.crc32(symbol.encode()) for symbol in stream] for stream in (by_word, by_tag)], np.uint64)


def train_fluency(tagger: Tagger, sentences: Sequence[list[str]]) -> Fluency:
    """Count the n-grams of tokenised sentences."""
    batches = (sentences[start : start + 25] for start in range(0, len(sentences), 25))
    streams = [
        _symbols([word.lower() for words in batch for word in words], tagger.tag_all(batch)) for batch in batches
    ]
    return Fluency(tagger, tuple(map(train_ngrams, np.hstack(streams), _LEAST_COUNTS)))
