"""Tokens that are the same whether a system writes ordinary text or lower-cased, tokenised text."""

import re
import unicodedata

from hf_s4.text.abbreviations import EITHER, LEADING, OPENERS
from hf_s4.text.repair import repair

STOPS = frozenset(".!?")

_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|e|s|y)$")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "—": "–", "‐": "-", "‑": "-", "\u00ad": None})
_TOKEN = re.compile(
    r"""(?:[a-z]\.){2,} | \w+(?=n't) | n't | '(?:s|re|ve|ll|d|m)\b
      | \w+(?:(?:-|(?<=\b[od])'(?=\w\w\w)|(?<=\d)[.,:](?=\d))\w+)*\.? | -+ | \.+ | [^\s"“”`'\u0300-\u036f]""",
    re.VERBOSE | re.IGNORECASE,
)


def tokenize(text: str) -> list[str]:
    """Words and marks, case kept. Quotation marks go, and a full stop is a token only where it ends a sentence."""
    found = _TOKEN.findall(unicodedata.normalize("NFC", repair(text)).translate(_PLAIN))
    tokens = []
    for token, following in zip(found, [*found[1:], ""], strict=False):
        if token[0] == "-":
            tokens.append("–")
        elif token[0] == "." or token[-1] != ".":
            tokens.append(token)
        elif not _is_abbreviation(token, following):
            tokens += token[:-1], "."
        else:
            ends = not following or (following[0].isupper() and following.lower() in OPENERS)
            tokens += [token, "."] if ends and token[:-1].lower() not in LEADING else [token]
    return tokens


def _is_abbreviation(token: str, following: str) -> bool:
    stem = token[:-1].lower()
    if stem == "no":
        return following[:1].isdigit()
    return stem in LEADING or stem in EITHER or (stem[0].isalpha() and (len(stem) == 1 or "." in stem))


def sentence_ranges(tokens: list[str]) -> list[range]:
    """The positions of each sentence, its closing mark included."""
    ends = [at + 1 for at, token in enumerate(tokens[:-1]) if token in STOPS and tokens[at + 1] not in ".!?),;"]
    return [range(start, end) for start, end in zip([0, *ends], [*ends, len(tokens)], strict=True) if start < end]


def is_word(token: str) -> bool:
    return token[0].isalnum()


def stem(word: str) -> str:
    """A rough stem, enough to tell that two lower-case words are forms of one."""
    return _ENDING.sub("", word)[:6]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
