"""Words to ordinary English. Copied runs keep their spacing and case; only the seams between them are decided."""

import re
from collections.abc import Sequence

from .tokens import Token
from .words import fold, is_verbatim, word_set

_CLOSING = frozenset([*",.;:!?)]}%”’…»", "'s", "’s", "...", "'"])
_OPENING = frozenset("([{“‘«$£€#")
_DASHES = frozenset(["—", "–", "--", "-", "/"])
# Openers that lose their capital when they move inside a sentence. Any other opener may be a name.
_NEVER_NAMES = word_set(
    """a about according after all along although among an around as at because before between both by despite
    during each every following for from he her his however if in it its later many most now of on once one
    other our over she since some that the their then there these they this those though through throughout
    to today under unlike until upon we when where while with within without you your"""
)
_VOWEL_SOUND = re.compile(r"hour|honest|hono|heir|(?!eu|ewe|one\b|once|uni(?![mnd])|u[bfkrstv][aeiou])[aeiou]")


def _is_joined(word: str, before: Sequence[str], previous: Token) -> bool:
    quote_is_open = before.count('"') % 2 == 1
    if word == '"':
        return quote_is_open
    last = before[-1]
    return (
        word in _CLOSING or last in _OPENING or (last == '"' and quote_is_open) or (last in _DASHES and previous.joined)
    )


def _starts_sentence(before: Sequence[str]) -> bool:
    if not before or before[-1] in (".", "!", "?"):
        return True
    return len(before) > 1 and before[-1] in ('"', "”") and before[-2] == "."


def _article_for(article: str, word: str) -> str:
    """ "a" or "an", in the article's own case. Numbers and acronyms keep the article that the model wrote."""
    if not (word[0].isalpha() and word[1:].islower()):
        return article
    return article[0] + ("n" if _VOWEL_SOUND.match(word.lower()) else "")


def detokenize(tokens: Sequence[Token], spellings: Sequence[str]) -> str:
    words: list[str] = []
    gaps: list[str] = []
    for at, (token, word) in enumerate(zip(tokens, spellings, strict=True)):
        joined = token.joined
        if token.seam:
            joined = bool(words) and _is_joined(word, words, tokens[at - 1])
            if _starts_sentence(words):
                if word.islower() and not is_verbatim(word):
                    word = word[0].upper() + word[1:]
            elif token.opener and fold(word) in _NEVER_NAMES:
                word = word.lower()
            if words and (words[-1] in ("a", "an") or (words[-1] in ("A", "An") and _starts_sentence(words[:-1]))):
                words[-1] = _article_for(words[-1], word)
            if word == "." and words and words[-1].endswith("."):
                gaps[-1] += words[-1][:-1]  # "U.S." ends the sentence with its own full stop
                words[-1] = "."
                continue
        gaps.append("" if joined or not words else " ")
        words.append(word)
    return "".join(gap + word for gap, word in zip(gaps, words, strict=True))
