"""UTF-8 that was read in another encoding: restored where it can be, and recognised where it cannot."""

import re

_SUSPECT = re.compile("[ÂÃÄÅÆÉËÎÏÐÑ×ØÙàáâãåæçèéï][\x80-\xbfŒ-ƒˆ˜–-™]|[‚√][Äàâ©°®±∂º≠≥]")

# A tokeniser that met the garbled text kept each character's first byte, and dropped or respelt the others.
_REMAINS = [
    (re.compile(pattern), character)
    for pattern, character in [
        (r"(?<=\w)â (?=(?:s|t|re|ve|ll|d|m)\b)", "'"),
        (r"(?<=\d) ?â `` (?=\d+ [^A-Z])", "–"),
        (r" ?â `` ", " – "),
        (r" ?â '' ", " — "),
        (r"(?:(?<=\bkm)|(?<=\bmi)|(?<=\d m)) ?Â(?= [).,;]| [a-z]{2})", "²"),
        (r"Â # ", "£"),
        (r" ?Â (?=[CF]\b)", " °"),
        (r"(?<=[^\W\d])Ã 1\\?/4 (?=[a-z])", "ü"),
        (r"(?<=[^\W\d])Ã cents (?=[a-z])", "â"),
        (r"(?<=[^\W\d])Ã # (?=[a-z])", "ã"),
    ]
]
_LOST = re.compile(r"\ufffd|[ÂÃÄÅÎÏÐÑØÙ](?![^\W\d_])|(?<!\w)[âãäåæçì](?!\w)")


def restore(text: str) -> str:
    """The text with every garbled character put back that can be told for certain."""
    if _SUSPECT.search(text):
        import ftfy

        text = ftfy.fix_encoding(text)
    if "â " in text or "Â " in text or "Ã " in text:
        for pattern, character in _REMAINS:
            text = pattern.sub(character, text)
    return text


def is_garbled(text: str) -> bool:
    """Whether the text holds the stump of a character that is lost for good, as in `MÄ ori`."""
    return not text.isascii() and _LOST.search(text) is not None
