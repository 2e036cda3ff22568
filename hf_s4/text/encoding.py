"""Telling from its first bytes how a text file is encoded."""

import codecs
import re

from hf_s4.errors import InputError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, an Excel workbook or a Word document",
    b"\xd0\xcf\x11\xe0": "an Excel workbook or a Word document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1\x15": "a Parquet file",
}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
# What English text holds beyond ASCII: accented small letters, and punctuation where it belongs.
_LIKELY = re.compile(r"[a-z][ß-öø-ÿ](?![A-Z])|[ß-öø-ÿ][a-z]|\w[’–—…]|(?<!\w)[“‘£€]\w|\S”(?!\w)|\s[–—]\s")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hf_s4.windows-1252", _as_windows_1252)


def decoder_for(head: bytes, name: str) -> codecs.IncrementalDecoder:
    """A decoder for the file that begins with `head`. Stray bytes in UTF-8 are read as Windows-1252."""
    encoding = _encoding_of(head, name)
    errors = "strict" if encoding.startswith(("utf-16", "utf-32")) else "hf_s4.windows-1252"
    return codecs.getincrementaldecoder(encoding)(errors)


def _encoding_of(head: bytes, name: str) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError(f"{name} is {kind}, not text: unpack it, or save it as plain text or CSV")
    for encoding, low, high in (("utf-16-le", head[::2], head[1::2]), ("utf-16-be", head[1::2], head[::2])):
        if high.count(0) > len(high) / 3 and low.count(0) <= len(low) / 50:
            return encoding
    if len(_CONTROL.findall(head)) > 2 + len(head) / 50:
        raise InputError(f"{name} is a binary file, not text")
    if head.isascii():
        return "utf-8"
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    broken = as_utf8.count("\ufffd") - head.count("\ufffd".encode())
    if 2 * broken <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8"
    return max(("cp1252", "mac-roman"), key=lambda encoding: len(_LIKELY.findall(head.decode(encoding, "replace"))))
