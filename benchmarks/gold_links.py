"""Article pairs with known sentence links, and link F1, for the aligner's benchmarks."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_s4.alignment import Link
from hf_s4.text.jsonl import iter_records

DATA = Path(__file__).parent / "data"


class Gold(NamedTuple):
    name: str
    complex: list[str]
    simple: list[str]
    links: set[tuple[int, int]]

    def only(self, hard: Sequence[int], easy: Sequence[int]) -> "Gold":
        """Those sentences, in that order."""
        links = {(hard.index(i), easy.index(j)) for i, j in self.links if i in hard and j in easy}
        return Gold(self.name, [self.complex[i] for i in hard], [self.simple[j] for j in easy], links)


def read_gold(path: Path) -> list[Gold]:
    """JSON Lines with `id`, `complex` and `simple` (lists of sentences), and `links` as [complex, simple] pairs."""
    return [
        Gold(record["id"], record["complex"], record["simple"], {(i, j) for i, j in record["links"]})
        for _, record in iter_records(path)
    ]


def disturbed(article: Gold, how: str) -> Gold:
    """The article with some "additions" (their sources are removed) or "omissions", or in "moved" blocks."""
    chance = random.Random(f"{article.name} {how}")
    hard, easy = list(range(len(article.complex))), list(range(len(article.simple)))
    if how == "additions":
        hard = sorted(chance.sample(hard, len(hard) - len(hard) // 5))
    elif how == "omissions":
        easy = sorted(chance.sample(easy, len(easy) - len(easy) // 3))
    else:
        first, second = sorted(chance.sample(easy[1:], 2))
        easy = easy[second:] + easy[first:second] + easy[:first]
    return article.only(hard, easy)


def pairs_of(links: Iterable[Link]) -> set[tuple[int, int]]:
    return {(i, j) for link in links for i in link.complex for j in link.simple}


def link_f1(articles: Sequence[Gold], found: Sequence[set[tuple[int, int]]]) -> str:
    """F1 (precision/recall) over the sentence pairs of all the articles."""
    right = sum(len(article.links & pairs) for article, pairs in zip(articles, found, strict=True))
    given, wanted = sum(map(len, found)), sum(len(article.links) for article in articles)
    return f"{200 * right / (given + wanted):.1f} ({100 * right / max(given, 1):.1f}/{100 * right / wanted:.1f})"
