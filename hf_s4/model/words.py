"""What the model counts as a word."""

import re
from typing import NamedTuple

# Text that must come out byte for byte: a placeholder (U+E000, digits, U+E001), code, a URL, an e-mail address.
_VERBATIM = r"""
    \ue000\d+\ue001
  | `[^`\n]{1,500}`
  | (?:[A-Za-z]{2,10}://|www\.)(?:[^\s<>()"“”]|\([^\s<>()]{0,200}\))*(?:[^\s<>()"“”'’.,;:!?\]]|\([^\s<>()]{0,200}\))
  | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
"""
_LETTER = r"[\w\u0300-\u036f\u00ad]"
_WORD = re.compile(
    rf"""{_VERBATIM}
  | (?:[A-Za-z]\.){{2,}}                                        # U.S., e.g.
  | (?:Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Rev|Lt|Col|Sen|Gov|Inc|Ltd|Co|vs|approx|ca?|[A-Z])\.(?=,?\s+\S)
  | (?<=\w)['’][sS]\b
  | (?:(?<![\w)%])[-−+]?\.?(?=\d))?                             # a number keeps its sign and leading point
    {_LETTER}+(?:(?:[-‐‑/&.]|['’](?![sS]\b)|(?<=\d)[,:–](?=\d)){_LETTER}+)*
  | \.{{2,}} | -{{2,}} | \S
""",
    re.VERBOSE,
)
_IS_VERBATIM = re.compile(_VERBATIM, re.VERBOSE)
_PLAIN_MARKS = str.maketrans("‘’“”‐‑", "''\"\"--")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PAUSES = word_set(", ; : ( ) [ ] — – -- - . ! ?")


class Word(NamedTuple):
    """A word or punctuation mark, and where it stands in its text."""

    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """Every character but white space lands in exactly one word."""
    return [Word(match.group(), *match.span()) for match in _WORD.finditer(text)]


def fold(word: str) -> str:
    """The form under which vocabularies hold a word: lower case, with plain quotes and hyphens."""
    return word.lower() if word.isascii() else word.lower().translate(_PLAIN_MARKS)


def is_verbatim(word: str) -> bool:
    """Whether the word is code, an address or a placeholder, which no rewrite may drop or repeat."""
    return _IS_VERBATIM.fullmatch(word) is not None


def quoted(words: list[str]) -> list[bool]:
    """Which words stand inside quotation marks. A quotation may have begun or go on in another sentence."""
    inside = [False] * len(words)
    opened: int | None = None
    closers = ""
    for at, word in enumerate(words):
        if opened is not None and word in closers:
            inside[opened + 1 : at] = [True] * (at - opened - 1)
            opened = None
        elif opened is None and (word == "”" or (word == '"' and at == len(words) - 1)):
            inside[:at] = [True] * at
        elif opened is None and word in ('"', "“", "‘", "«"):
            opened, closers = at, {"‘": "’", "«": "»"}.get(word, '"”')
    if opened is not None:
        inside[opened + 1 :] = [True] * (len(words) - opened - 1)
    return inside
