"""Repairs for what OneStopEnglish suffered on its way out of PDF files."""

import re
import unicodedata
from collections import defaultdict

from hf_s4.text.files import decode
from hf_s4.vectors import load_vectors

# Some files kept only the low byte of a character: U+2019 became 0x19, and the combining acute 0x01.
_HIGH_BYTES = {low: 0x2000 + low for low in b"\x13\x14\x18\x19\x1c\x1d"} | {low: 0x300 + low for low in b"\1\2\3\10"}
_LIGATURES = {ord("ﬁ"): "fi", ord("ﬂ"): "fl"}
_AFTER_LIGATURE = re.compile(r"(?<![\w-])(\w*f[il]) (\w+)")


def decode_table(data: bytes, name: str) -> str:
    """The tables are Windows-1252 or Mac Roman, which only their quotation marks tell apart."""
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")) and data.count(b"\0") < len(data) / 10:
        data = data.replace(b"\0", b"")
        try:
            data.decode()
        except UnicodeDecodeError:
            mac, windows = (sum(map(data.count, marks)) for marks in (b"\xd0\xd2\xd3\xd5", b"\x92\x93\x94\x96"))
            if mac or windows:
                data = data.decode("mac_roman" if mac > windows else "cp1252", errors="replace").encode()
    return decode(data, name).translate(_HIGH_BYTES)


def mend(text: str) -> str:
    """Put back halved characters, and close the gap that follows a ligature, as in `fi rst`."""
    text = unicodedata.normalize("NFC", text.translate(_HIGH_BYTES | _LIGATURES))

    def close(gap: re.Match[str]) -> str:
        joined = gap[1] + gap[2]
        return gap[0] if load_vectors().find(joined) is None else joined

    return _AFTER_LIGATURE.sub(close, text)


def restore_characters(text: str, intact: str) -> str:
    """Give a text that lost everything outside ASCII the spellings of its article's other levels.

    A word is changed when those levels spell it one way only: beside the same neighbour, or else anywhere.
    """
    if not text.isascii():
        return text
    spellings: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    originals = intact.split()
    stripped = ["", *(word.encode("ascii", "ignore").decode() for word in originals), ""]
    for before, word, after, original in zip(stripped, stripped[1:], stripped[2:], originals, strict=False):
        for context in _contexts(before, word, after):
            # Out of context, a quotation mark says nothing about this use of the word.
            spellings[context].add(original if context[0] or context[2] else original.strip("“”‘’"))

    def restore(line: str) -> str:
        words = ["", *re.sub(r"(?<=\S)  (?=\S)", " – ", line).split(), ""]
        restored = []
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            known = (spellings.get(context, ()) for context in _contexts(before, word, after))
            restored.append(next((next(iter(found)) for found in known if len(found) == 1), word))
        return " ".join(restored)

    return "\n".join(map(restore, text.split("\n")))


def _contexts(before: str, word: str, after: str) -> list[tuple[str, str, str]]:
    return [(before, word, after), ("", word, after), (before, word, ""), ("", word, "")]
