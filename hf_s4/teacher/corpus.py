"""Plain sentences worth teaching from, out of whatever texts are at hand."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from hf_s4.errors import InputError
from hf_s4.text.files import iter_lines
from hf_s4.text.overlap import NearCopies
from hf_s4.text.pairs import read_pairs
from hf_s4.text.repair import repair
from hf_s4.text.sentences import split_sentences

MIN_WORDS, MAX_WORDS = 5, 70
_COMPLETE = re.compile(r"""["“‘']?[A-Z0-9].*[.?!]["”’')]?""")
_DEBRIS = re.compile(
    r"""[|{}<>\\^_=*#\ufffdÃÂÄ]|[a-z][ÅŠ]|[A-Za-z][àÅ]\s|\s[àâ]\s|``|''|â€|\s[,.;:)]|\(\s|[(,;:][,;:)]|,\.|[a-z]{2}\.[A-Z][a-z]|\.\."""
)
# Wikipedia has thousands of these, all alike. One in ten is enough.
_STUB = re.compile(
    r"\b(?:is|was) an? (?:former |small )?"
    r"(?:commune|municipality|village|town|city|census-designated place)\b.{0,30} in\b"
    r"|\bpopulation (?:was|of) [\d,]+ (?:at|as of|in) the\b|\bcounty seat\b|\bdepartment in\b.*\bFrance\b"
    r"|\(born [^)]*\) is an? .{0,40}(?:football|ice hockey)"
)


def stable_hash(text: str) -> int:
    return zlib.crc32(text.encode())


def is_clean(sentence: str) -> bool:
    """Whether this looks like one whole, cased sentence with no markup left in it."""
    words = sentence.split()
    return (
        MIN_WORDS <= len(words) <= MAX_WORDS
        and _COMPLETE.fullmatch(sentence) is not None
        and _DEBRIS.search(sentence) is None
        and sentence.count("(") == sentence.count(")")
        and sentence.count("[") == sentence.count("]")
        and sum(word[0].islower() for word in words) >= 0.3 * len(words)
    )


def _paragraphs(path: Path) -> Iterator[str]:
    if path.is_dir():
        files = sorted(path.rglob("*.txt"))
        if not files:
            raise InputError(f"{path} holds no .txt file")
        for file in files:
            yield from iter_lines(file)
    elif path.suffix.lower() in (".tsv", ".csv", ".jsonl", ".parquet"):
        for rows in read_pairs(path).values():
            for row in rows:
                yield from row["complex"].splitlines()
    else:
        yield from iter_lines(path)


def read_sentences(paths: Iterable[Path], exclude: Iterable[str] = ()) -> list[str]:
    """The distinct clean sentences of the texts, in order, without near-copies of those in `exclude`."""
    banned = NearCopies(list(exclude))
    found: dict[str, str] = {}
    for path in paths:
        for paragraph in _paragraphs(path):
            for sentence in split_sentences(" ".join(repair(paragraph).split())):
                key = re.sub(r"\W+", "", sentence.lower())
                if key in found or not is_clean(sentence) or (stable_hash(key) % 10 and _STUB.search(sentence)):
                    continue
                if sentence not in banned:
                    found[key] = sentence
    return list(found.values())
