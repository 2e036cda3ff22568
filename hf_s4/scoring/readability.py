"""Flesch reading ease, Flesch-Kincaid grade level and sentence length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from hf_s4.scoring.checks import as_texts, check_counts
from hf_s4.scoring.score import Score, ratio, signature
from hf_s4.text.sentences import split_sentences
from hf_s4.text.syllables import count_syllables
from hf_s4.text.words import words


@dataclass(frozen=True)
class Counts:
    """What the formulas need. Counts add, so a stream is scored by `sum(map(count, texts), Counts())`.

    With no words, every figure is 0.
    """

    sentences: int = 0
    words: int = 0
    syllables: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.sentences + other.sentences, self.words + other.words, self.syllables + other.syllables)

    @property
    def flesch(self) -> float:
        return self._figure("flesch")

    @property
    def grade_level(self) -> float:
        return self._figure("grade_level")

    @property
    def words_per_sentence(self) -> float:
        return self._figure("words_per_sentence")

    def _figure(self, name: str) -> float:
        return float(readability_scores(np.array([self.sentences, self.words, self.syllables]))[name])


def count(text: str) -> Counts:
    """Count a text of any length. Punctuation is not a word, and a sentence needs at least one word."""
    sentences = [found for found in map(words, split_sentences(text)) if found]
    syllables = sum(sum(map(count_syllables, sentence)) for sentence in sentences)
    return Counts(len(sentences), sum(map(len, sentences)), syllables)


def flesch(texts: str | Iterable[str]) -> Score:
    """Reading ease of the texts taken together (higher is easier), with grade level and the counts in its details.

    A text without words adds nothing to the corpus figures, scores 0 itself and is counted in `empty`.
    """
    texts = [texts] if isinstance(texts, str) else as_texts(texts, "texts", limit=None)
    check_counts({"texts": len(texts)})
    statistics = readability_statistics(texts)
    total = statistics.sum(0)
    figures = {name: float(value) for name, value in readability_scores(total).items()}
    counts = dict(zip(("sentences", "words", "syllables"), total.tolist(), strict=True))
    score = figures.pop("flesch")
    details = {**figures, **counts, "empty": int((statistics[:, 1] == 0).sum())}
    each = readability_scores(statistics)["flesch"].tolist()
    return Score("flesch", score, each, signature(tok="words", syllables="cmudict"), details)


def readability_statistics(texts: Sequence[str]) -> np.ndarray:
    """Additive counts, a row a text: sentences, words, syllables."""
    return np.array([(found.sentences, found.words, found.syllables) for found in map(count, texts)])


def readability_scores(statistics: np.ndarray) -> dict[str, np.ndarray]:
    """The three figures from counts on the last axis."""
    sentence_count, word_count, syllable_count = np.moveaxis(statistics, -1, 0)
    length, weight = ratio(word_count, sentence_count), ratio(syllable_count, word_count)
    return {
        "flesch": np.where(word_count > 0, 206.835 - 1.015 * length - 84.6 * weight, 0),
        "grade_level": np.where(word_count > 0, 0.39 * length + 11.8 * weight - 15.59, 0),
        "words_per_sentence": length,
    }
