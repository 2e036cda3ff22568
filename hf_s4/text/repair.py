"""Turning corpus text back into ordinary English."""

import re

_BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}


def repair(text: str) -> str:
    """Undo Treebank tokens and spacing, mojibake and emptied brackets. Clean text comes back unchanged."""
    if not text.isascii():
        import ftfy

        text = ftfy.fix_encoding(text)
    text = re.sub(r"(?i)-([lr][rsc]b)-", lambda match: _BRACKETS[match[1].lower()], text)
    text = re.sub(r" ?''", '"', re.sub(r"`` ?", '"', text))
    text = re.sub(r" ?\([ ,;:\]]*\)", "", text)
    text = re.sub(r"\([ ,;:\]]+", "(", text)
    text = re.sub(r" +(?=[,.;:?!%](?:[\s\"]|$)|[)\]]|(?:'s|'re|'ve|'ll|'d|'m|n't)\b)", "", text)
    return re.sub(r"(?<=[\[$]) ", "", text)
