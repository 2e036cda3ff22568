"""Link F1 of each alignment method, beside a trigram baseline.

python benchmarks/align_quality.py [--wiki-manual DEV.jsonl] [--onestop CSV_FOLDER] [--semantic]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from gold_links import DATA, Gold, disturbed, link_f1, pairs_of, read_gold
from sklearn.feature_extraction.text import TfidfVectorizer

from hf_s4.alignment import align
from hf_s4.corpora.onestop import read_rows
from hf_s4.text.sentences import split_sentences


def found_by(method: str, article: Gold) -> set[tuple[int, int]]:
    if method != "trigrams":
        return pairs_of(align(article.complex, article.simple, method))
    # The baseline: each simple sentence to its closest complex one, if their cosine is over 0.3.
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit_transform(article.complex + article.simple)
    cosines = (vectors[len(article.complex) :] @ vectors[: len(article.complex)].T).toarray()
    return {(int(row.argmax()), j) for j, row in enumerate(cosines) if row.max() > 0.3}


def paragraph_gold(name: str, rows: Sequence[dict[str, str]]) -> Gold:
    """Advanced against elementary. Every two sentences of one table row count as a possible link."""
    article = Gold(name, [], [], set())
    for row in rows:
        starts = len(article.complex), len(article.simple)
        article.complex.extend(split_sentences(row["advanced"]))
        article.simple.extend(split_sentences(row["elementary"]))
        hard, easy = range(starts[0], len(article.complex)), range(starts[1], len(article.simple))
        article.links.update((i, j) for i in hard for j in easy)
    return article


def paragraph_agreement(articles: Sequence[Gold], found: Sequence[set[tuple[int, int]]]) -> str:
    """The share of links that stay in their row, and of simple sentences that have such a link."""
    inside = [article.links & pairs for article, pairs in zip(articles, found, strict=True)]
    covered = sum(len({j for _, j in pairs}) for pairs in inside)
    linkable = sum(len({j for _, j in article.links}) for article in articles)
    return f"{100 * sum(map(len, inside)) / sum(map(len, found)):.1f} / {100 * covered / linkable:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wiki-manual", type=Path)
    parser.add_argument("--onestop", type=Path, help="OneStopEnglish's Texts-Together-OneCSVperFile")
    parser.add_argument("--semantic", action="store_true", help="also the semantic method, which is slow")
    options = parser.parse_args()

    held_out = read_gold(DATA / "reworded-held-out.jsonl")
    sets = {"reworded, held out": held_out}
    sets |= {
        f"  {how}": [disturbed(article, how) for article in held_out] for how in ("additions", "omissions", "moved")
    }
    if options.wiki_manual:
        sets["wiki-manual (fitted on)"] = read_gold(options.wiki_manual)
    methods = ["paper", "trigrams", "flexible", *["semantic"] * options.semantic]
    print(f"{'F1 (precision/recall)':<26}", *(f"{method:<18}" for method in methods))
    for name, articles in sets.items():
        scores = (link_f1(articles, [found_by(method, article) for article in articles]) for method in methods)
        print(f"{name:<26}", *(f"{score:<18}" for score in scores))
    if options.onestop:
        tables = {path.stem: read_rows(path) for path in sorted(options.onestop.glob("*.csv"))}
        # Where a level omits a paragraph its later cells move up, so only full tables are aligned by row.
        articles = [paragraph_gold(name, rows) for name, rows in tables.items() if all(all(r.values()) for r in rows)]
        print(f"OneStopEnglish, {len(articles)} articles")
        scores = (paragraph_agreement(articles, [found_by(method, one) for one in articles]) for method in methods)
        print(f"{'  in row / covered':<26}", *(f"{score:<18}" for score in scores))


if __name__ == "__main__":
    main()
