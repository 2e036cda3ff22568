"""One article's sentence pairs, each with the reason to drop it if there is one."""

from collections.abc import Container, Iterator
from itertools import combinations
from typing import Any

from hf_s4.alignment import align
from hf_s4.corpora.articles import Article, skip
from hf_s4.corpora.cleaning import sentences_of
from hf_s4.errors import InputError
from hf_s4.text.mojibake import is_garbled
from hf_s4.text.words import words

_FEWEST_WORDS = 3
_REASONS = {
    "unlinked": "a simple sentence that the aligner found no source for",
    "identical": "the same words on both sides",
    "duplicate": "the article already gave this pair",
    "fragment": f"a side has fewer than {_FEWEST_WORDS} words",
    "lopsided": "the simple side is over twice as long, or under a fifth as long",
    "garbled": "text lost to a wrong encoding or to stripped markup",
    "excluded": "a near-copy of an excluded sentence",
}


def explain(reason: str) -> str:
    return _REASONS[reason]


def article_pairs(
    article: Article, *, method: str, threshold: float | None, all_levels: bool, excluded: Container[str]
) -> Iterator[dict[str, Any]]:
    """Rows with the dataset's columns and `dropped`, which is empty for a pair worth keeping."""
    levels = {}
    for level, text in article.levels.items():
        if sentences := sentences_of(text):
            levels[level] = sentences
        else:
            skip(f"level {level} of {article.name}", "it has only headings or images")
    seen: set[tuple[str, str]] = set()
    for harder, simpler in combinations(levels, 2):
        if not all_levels and simpler != list(levels)[-1]:
            continue
        hard, easy = levels[harder], levels[simpler]
        try:
            links = align(hard, easy, method, threshold=threshold)
        except InputError as error:
            skip(f"levels {harder} and {simpler} of {article.name}", str(error))
            continue
        origin = {"article": article.name, "complex_level": harder, "simple_level": simpler}
        for link in links:
            sources, targets = [hard[i] for i in link.complex], [easy[j] for j in link.simple]
            pair = " ".join(sources), " ".join(targets)
            dropped = _fault(*pair) or ("duplicate" if pair in seen else "")
            if not dropped and any(text in excluded for text in {*pair, *sources, *targets}):
                dropped = "excluded"
            seen.add(pair)
            kind = f"{len(sources)}-{len(targets)}"
            yield {
                "complex": pair[0],
                "simple": pair[1],
                **origin,
                "kind": kind,
                "score": link.score,
                "dropped": dropped,
            }
        for j in sorted(set(range(len(easy))).difference(*(link.simple for link in links))):
            yield {"complex": "", "simple": easy[j], **origin, "kind": "0-1", "score": 0.0, "dropped": "unlinked"}


def _fault(source: str, target: str) -> str:
    hard, easy = (words(text.lower().replace("’", "").replace("'", "")) for text in (source, target))
    if hard == easy:
        return "identical"
    if min(len(hard), len(easy)) < _FEWEST_WORDS:
        return "fragment"
    if len(easy) > 2 * len(hard) + 4 or 5 * len(easy) < len(hard):
        return "lopsided"
    return "garbled" if any(is_garbled(text) or '""' in text for text in (source, target)) else ""
