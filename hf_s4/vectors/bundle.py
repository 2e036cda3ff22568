"""Rebuilds the bundled table: `python -m hf_s4.vectors.bundle SPACY_MODEL OUT ARTICLES...`. Needs wordfreq."""

import json
import re
import string
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from hf_s4.vectors.spacy_folder import read_spacy
from hf_s4.vectors.stored import save_vectors
from hf_s4.vectors.table import VectorTable

SIZE = 60_000
_COMPOUNDS = 1_500
_SOURCE = "spaCy en_core_web_lg 3.8.0 vectors (Explosion, CC0), chosen and ordered with wordfreq (Robyn Speer)"
_WORD = re.compile(r"[a-zß-öø-ž]+(?:'[a-z]{2,})?")
_CONTRACTION = re.compile(
    r"([a-z]+)(n't|'m|'re|'ve|'ll|'d)|(it|he|she|that|there|here|what|who|where|how|let)('s)",
)
_MARKS = [*string.punctuation, *"–—‘’“”…£€¥°§×±·½", "...", "--", "'s", "’s", "n't", "'m", "'re", "'ve", "'ll", "'d"]
_ABBREVIATIONS = (
    "u.s. u.k. u.n. u.s.a. d.c. e.g. i.e. a.m. p.m. a.d. b.c. ph.d. etc. vs. approx. ca. no. mr. mrs. ms. dr. prof. "
    "st. mt. jr. sr. gen. rev. lt. col. sen. gov. rep. inc. ltd. co. corp. jan. feb. aug. sept. oct. nov. dec."
)
_FULL_FORMS = {"wo": "will", "ca": "can", "sha": "shall", "ai": "is"}
_COMPOUND = re.compile(r"[a-z]+(?:-[a-z]+)+")
_TOKEN = re.compile(
    r"(?:[a-z]\.){2,}|(?:mrs?|ms|dr|prof|st|mt|jr|sr|inc|ltd|etc|vs|[a-z])\.|['’]s\b|\w+(?:(?:-|(?<=\d)[.,](?=\d))\w+)*|\S"
)


def _missing_from_word_lists() -> list[str]:
    """Marks, abbreviations and numbers, which wordfreq drops or merges."""
    numbers = [*range(201), *range(210, 1000, 10), *range(1000, 1400, 100), *range(1400, 2031)]
    return [
        *_MARKS,
        *_ABBREVIATIONS.split(),
        *(f"{letter}." for letter in string.ascii_lowercase),
        *map(str, numbers),
        *(f"{n * scale:,}" for scale in (500, 5_000, 50_000) for n in range(2, 20)),
        *(f"{n / 10:.1f}" for n in range(1, 100)),
        *(f"{n}{ending}" for n in range(1, 32) for ending in ("st", "nd", "rd", "th") if _ordinal(n) == ending),
        *(f"{decade}s" for decade in range(1700, 2030, 10)),
    ]


def _ordinal(n: int) -> str:
    return "th" if 11 <= n <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")


def _shares_in_text(articles: list[Path]) -> dict[str, float]:
    """How often each token occurs per word in the `complex` field of JSONL files."""
    counts: Counter[str] = Counter()
    for path in articles:
        for line in path.read_bytes().splitlines():
            counts.update(_TOKEN.findall(json.loads(line)["complex"].lower()))
    total = sum(count for token, count in counts.items() if token[0].isalnum())
    return {token: count / total for token, count in counts.items()}


def _pieces(word: str) -> list[str]:
    """spaCy splits contractions, so its vectors for whole ones are missing or learnt from stray text."""
    match = _CONTRACTION.fullmatch(word)
    return [_FULL_FORMS.get(piece, piece) for piece in match.groups() if piece] if match else [word]


def build(
    rows: dict[str, int], matrix: np.ndarray, listed: dict[str, float], in_text: dict[str, float], size: int = SIZE
) -> VectorTable:
    """The commonest words, by their frequency in a word list or, for what such lists leave out, in running text."""
    # The model gives all casings of a word one vector, so "paris" has the vector of "Paris".
    folded = {word.lower(): row for word, row in reversed(rows.items())}
    compounds = sorted((w for w in in_text if _COMPOUND.fullmatch(w) and w in folded), key=lambda w: -in_text[w])
    shares = {w: in_text.get(w, 0.0) for w in (*_missing_from_word_lists(), *compounds[:_COMPOUNDS]) if w in folded}
    for word in sorted(listed, key=lambda w: -listed[w]):
        if len(shares) >= size:
            break
        if (_WORD.fullmatch(word) or _CONTRACTION.fullmatch(word)) and all(p in folded for p in _pieces(word)):
            shares.setdefault(word, listed[word])
    words = sorted(shares, key=lambda w: (-shares[w], w))
    vectors = np.stack([matrix[[folded[piece] for piece in _pieces(word)]].mean(axis=0) for word in words])
    return VectorTable.from_vectors(words, vectors, np.int8)


def main(spacy_model: Path, out: Path, articles: list[Path]) -> None:
    from wordfreq import get_frequency_dict

    rows, matrix = read_spacy(spacy_model)
    table = build(rows, np.asarray(matrix), get_frequency_dict("en"), _shares_in_text(articles))
    save_vectors(table, out, source=_SOURCE)
    print(f"{table}, fingerprint {table.fingerprint}")


if __name__ == "__main__":
    typer.run(main)
