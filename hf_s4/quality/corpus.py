"""The text that the bundled estimator learns from: sound pairs to corrupt, and other sentences to count."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hf_s4.quality.tokens import is_word, tokenize
from hf_s4.text.files import iter_lines
from hf_s4.text.overlap import NearCopies
from hf_s4.text.pairs import read_pairs
from hf_s4.text.repair import repair
from hf_s4.text.sentences import split_sentences

_WHOLE = re.compile(r"""["“]?[A-Z][^|{}<>\[\]\\=*#_\ufffd]{15,400}[.?!]["”]?""")


class Corpus(NamedTuple):
    pairs: list[tuple[str, str]]
    sentences: list[list[str]]  # tokenised, and none a near-copy of a pair's source


def read_corpus(pair_files: Iterable[Path], texts: Iterable[Path], exclude: list[str], size: int) -> Corpus:
    """About `size` pairs, in equal shares from the files, and every other distinct sentence of the files and texts."""
    banned = NearCopies(exclude)
    files = [[(repair(first), repair(second)) for first, second in _pairs(path)] for path in pair_files]
    chosen: dict[str, str] = {}
    for done, pairs in enumerate(files, 1):
        for source, target in random.Random(0).sample(pairs, len(pairs)):
            if len(chosen) >= size * done // len(files):
                break
            if _is_sound(source, target) and source not in banned and target not in banned:
                chosen.setdefault(source, target)
    banned = NearCopies([*exclude, *chosen])
    paragraphs = [side for pairs in files for pair in pairs for side in pair]
    paragraphs += [repair(line) for path in texts for line in _lines(path)]
    distinct = {
        re.sub(r"[^a-z]", "", sentence.lower()): sentence
        for paragraph in dict.fromkeys(paragraphs)
        for sentence in split_sentences(paragraph)
        if _WHOLE.fullmatch(sentence)
    }
    return Corpus(list(chosen.items()), [tokenize(text) for text in distinct.values() if text not in banned])


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    """A table of pairs, or WikiSplit's `.orig` file, whose partner ends in `.split`."""
    if path.suffix == ".orig":
        return zip(map(str.strip, iter_lines(path)), iter_lines(path.with_suffix(".split")), strict=True)
    return ((row["complex"], row["simple"]) for rows in read_pairs(path).values() for row in rows)


def _lines(path: Path) -> Iterator[str]:
    if path.is_dir():
        return (line for file in sorted(path.rglob("*.txt")) for line in iter_lines(file))
    return (line for pair in _pairs(path) for side in pair for line in side.splitlines())


def _is_sound(source: str, target: str) -> bool:
    """Whether the target is a whole rewrite that takes its names, its numbers and most words from the source."""
    if source == target or not (_WHOLE.fullmatch(source) and _WHOLE.fullmatch(target)):
        return False
    known = {token.lower() for token in tokenize(source)}
    tokens = tokenize(target)
    new = [(before, token) for before, token in zip([".", *tokens], tokens, strict=False) if token.lower() not in known]
    if any(token[0].isdigit() or (token[0].isupper() and before != ".") for before, token in new):
        return False
    return sum(is_word(token) and len(token) > 3 for _, token in new) <= min(4, 0.2 * len(tokens))
