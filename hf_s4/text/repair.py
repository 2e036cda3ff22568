"""Turning corpus text back into ordinary English."""

import re

from hf_s4.text.mojibake import is_garbled, restore

_BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}
_BRACKET_TOKEN = re.compile(r"-([LlRr][RrSsCc][Bb])-")
_TOKENISED = re.compile(r" (?:[,.;?!)](?: |$)|'s |n't |'')|``|\( ")
_ASIDE = re.compile(r" ?\(([^()]*)\)")

# Each rule: text that must be present (a quick test), the pattern, its replacement.
_Rules = list[tuple[str, re.Pattern[str], str]]


def _rules(*rules: tuple[str, str, str]) -> _Rules:
    return [(cue, re.compile(pattern), replacement) for cue, pattern, replacement in rules]


_SPACING = _rules(
    ("\\", r"\\(?=[/*])", ""),
    ("`", r"(?<!\S)` ((?:[^`']|'(?=\w))+?) '(?![\w'])", r"'\1'"),
    ("'' ", r"^([^`']*?)(?<!\S)'' ([^`']+?) ''", r'\1"\2"'),  # a tokeniser takes some opening marks for closing ones
    ("``", r"`` ([^`']{1,80}?) ``(?= [,.;:)]|$)", r'"\1"'),
    ("``", r"`` ?", '"'),
    ("''", r"^'' ", '"'),
    ("''", r" ?''", '"'),
    ("` ", r"(?<![^\s\"])` ", "'"),
    ('" ', r'(?<!\S)" ([^"]+) "(?![^\s,.;:)])', r'"\1"'),
    ("'", r" (?=(?:'(?:[sSdm]|re|ve|ll)|n't|N'T)\b(?!'))|(?<=\w) (?='(?:[\s,.;:\"]|$))", ""),
    ("’", r" (?:(’) ?(s|t|re|ve|ll|d|m)\b|(’)(?!\w))", r"\1\2\3"),
    (" na ", r"\b([Gg]on|[Ww]an) na\b", r"\1na"),
    ("", r" +(?=[,;:?!%]+(?:[\s\"')\]]|$)|\.(?![\w.]| \.)|[)\]}”])", ""),
    ("", r"([(\[{“‘]) +|([$£€#]) (?=\d)", r"\1\2"),
    (" $", r"\b(US|AU?|CA?|NZ|HK) \$", r"\1$"),
)
_DASHES = _rules((" -- ", r"(?<!\d )\b(\d+) -- (?=\d+\b(?! [A-Z]))", r"\1–"), (" -- ", " -- ", " – "))
# What is left where a wiki's template (a pronunciation, a name in another script) was taken out.
_LEFTOVERS = _rules(
    ("(", r"\((?:[ ,;:\]]*[,;:\]]| )+", "("),
    (")", r"(?<=[^\s(])(?: ?[,;])+ ?\)", ")"),
    (" (", r" \((?:\"\")?\)", ""),
    (":", r"(?<=\()[A-Z][a-z]+:[,;\] ]*[,;] ", ""),
    (";", r"(?<=\w)[,;\]]*(?:,;|;,|;;)[,;\]]*(?= )", ";"),
    (",", r"(?<=\w),+(?=[,.](?: |$))", ""),
    ('""', r'""(\w[^"]*)""', r'"\1"'),
)


def repair(text: str) -> str:
    """Undo Treebank tokens and spacing, mojibake and emptied brackets. Clean text comes back unchanged.

    Lower-cased text stays so. Characters lost for good go with their brackets; elsewhere they stay for `is_garbled`.
    """
    if not text.isascii():
        text = restore(text)
    text = _BRACKET_TOKEN.sub(lambda token: _BRACKETS.get(token[1].lower(), token[0]), text)
    if is_garbled(text):
        text = _ASIDE.sub(_without_garbled_parts, text)
    if _TOKENISED.search(text):
        text = _apply(_SPACING, text)
    return _apply(_LEFTOVERS, _apply(_DASHES, text))


def _without_garbled_parts(aside: re.Match[str]) -> str:
    """`(ã ã, born 1950)` keeps its dates."""
    if not is_garbled(aside[1]):
        return aside[0]
    parts = re.split(r"(?<=[,;]) ", aside[1])
    rest = " ".join(parts[max(at for at, part in enumerate(parts) if is_garbled(part)) + 1 :]).strip()
    return f" ({rest})" if re.search(r"\b\d{4}\b", rest) else ""


def _apply(rules: _Rules, text: str) -> str:
    for cue, pattern, replacement in rules:
        if cue in text:
            text = pattern.sub(replacement, text)
    return text
