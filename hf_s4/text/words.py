"""The words of a text, for counting and comparing."""

import re

_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*"
_WORD = re.compile(rf"(?:[A-Za-z]\.){{2,}}(?!\w)|{_LETTERS}(?:(?:[-‐‑'’]|(?<=\d)[.,:](?=\d)){_LETTERS})*")


def words(text: str) -> list[str]:
    """Words and numbers, without punctuation, case kept. `don't`, `well-known`, `U.S.` and `4.50` are one each."""
    return _WORD.findall(text)
