"""Finding near-copies of held-out sentences, to keep them out of training data."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from rapidfuzz.distance import LCSseq

_ALIKE = 0.7  # shared words, in order, as a share of the two sentences' mean length
_CONTAINED = 0.8  # shared runs of three words, as a share of the shorter sentence's
_SHORTEST_PART = 8  # words; anything shorter turns up inside other sentences by chance
_BRACKET = re.compile(r"-[lr][rsc]b-")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


class NearCopies:
    """`text in NearCopies(sentences)`: is it one of them, lightly edited, a large part of one, or holding one?

    Case, accents, punctuation and tokenisation make no difference.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        self._sentences = [words for words in map(_plain_words, sentences) if words]
        self._letters = {b"".join(words) for words in self._sentences}
        self._holders: dict[tuple[bytes, ...], list[int]] = defaultdict(list)
        for number, words in enumerate(self._sentences):
            for run in set(_runs(words)):
                self._holders[run].append(number)

    def __contains__(self, sentence: str) -> bool:
        words = _plain_words(sentence)
        if b"".join(words) in self._letters:
            return True
        holders = [self._holders[run] for run in self._holders.keys() & _runs(words)]
        if len(holders) < 2:
            return False
        for number, runs in Counter(chain.from_iterable(holders)).items():
            if runs < 2:
                continue
            other = self._sentences[number]
            shorter = min(len(words), len(other))
            if shorter >= _SHORTEST_PART and runs >= _CONTAINED * (shorter - 2):
                return True
            if 2 * LCSseq.similarity(words, other) >= _ALIKE * (len(words) + len(other)):
                return True
        return False


def _plain_words(sentence: str) -> list[bytes]:
    text = sentence.lower()
    if not text.isascii():
        text = re.sub(
            r"\W", " ", _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'").replace(" n't", "n't")
        )
    if "b-" in text:
        text = _BRACKET.sub(" ", text)
    return text.replace(" n't", "n't").encode().translate(_PUNCTUATION).split()


def _runs(words: list[bytes]) -> Iterator[tuple[bytes, ...]]:
    return zip(words, words[1:], words[2:], strict=False)
