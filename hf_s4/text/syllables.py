"""Syllable counts from the CMU Pronouncing Dictionary, and from spelling for the words that it lacks."""

import gzip
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

_PARTS = re.compile(r"[a-z]+(?:'[a-z]+)*|\d+(?:[.,:]\d+)*(?:st|nd|rd|th|'?s)?")
_VOWEL_GROUPS = re.compile(r"[aeiouy]+")
# A written vowel group that is not spoken: make, makes, baked, lately, league.
_SILENT = re.compile(
    r"""[aeiouy][^aeiouy]*(?:
        (?<![aeiouy])(?<![^aeiouylrw]l)(?<![^aeiouyr]r)
            (?: e$ | (?<![td])ed$ | (?<![scgxz])(?<![cs]h)es$ | e(?:ly|ments?|ful|fully|less|ness|m[ae]n)$ )
        | [gq]ue[sd]?$ | cally$
    )""",
    re.VERBOSE,
)
# A syllable without a vowel group of its own: piano, radio, actual, video, being, player, prism, McCoy, didn't.
_EXTRA = re.compile(
    r"""(?<![ct])i(?=a) | [ct]i(?=at) | (?<![cgstxln])i(?=o) | [ln]i(?=o(?!n)) | i(?=u) | (?<![gq])u(?=[ao])
        | (?<![gp])e(?=o(?!u)) | [aeiouy](?=ings?$)(?<![gq]u) | [aeou]y(?=[aiou]|e[^sd])(?!ings?$)
        | [^aeiou]i(?=e(?:rs?|st|t[iy])$) | [st]h?m(?=s?$) | ^mc | [dstz]n't$""",
    re.VERBOSE,
)


@cache
def dictionary() -> dict[str, int]:
    """Lower-case word to its number of syllables."""
    data = gzip.decompress(files("hf_s4.text").joinpath("data/syllables.txt.gz").read_bytes())
    _header, *lines = data.decode("ascii").splitlines()
    return {word: syllables for syllables, line in enumerate(lines, 1) for word in line.split()}


@lru_cache(maxsize=1 << 16)
def count_syllables(word: str) -> int:
    """At least 1. The parts of a hyphenated word add up, and a number in digits is one syllable."""
    decomposed = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    plain = "".join(letter for letter in decomposed if unicodedata.category(letter) not in ("Mn", "Cf"))
    return max(1, sum(map(_count_part, _PARTS.findall(plain))))


def _count_part(part: str) -> int:
    known = dictionary()
    if part in known:
        return known[part]
    if part[0].isdigit():
        return 1
    if part.endswith("'s"):
        return _count_part(part[:-2].replace("'", "")) + part.endswith(("s's", "x's", "z's", "ch's", "sh's", "ce's"))
    return guess_syllables(part)


def guess_syllables(word: str) -> int:
    """Syllables of a lower-case word from its spelling alone. One without vowels is read letter by letter."""
    groups = len(_VOWEL_GROUPS.findall(word))
    if not groups:
        return len(word) + 2 * word.count("w")
    return max(1, groups - bool(_SILENT.search(word)) + len(_EXTRA.findall(word)))
