"""Score each level, and the default with the guard off, on one of ASSET's splits.

python benchmarks/simplifier_scores.py ASSET_FOLDER valid|test [--model DIR] [--outputs DIR]
"""

import argparse
from pathlib import Path

from hf_s4.model.rewrite import LEVELS
from hf_s4.scoring import bleu, edit_distance, flesch, sari
from hf_s4.simplifier.loading import load_rewriter
from hf_s4.text.files import read_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("asset", type=Path)
    parser.add_argument("split", choices=["valid", "test"])
    parser.add_argument("--model")
    parser.add_argument("--outputs", type=Path, help="a folder for each setting's output")
    options = parser.parse_args()
    sources = read_lines(options.asset / f"asset.{options.split}.orig")
    columns = [read_lines(path) for path in sorted(options.asset.glob(f"asset.{options.split}.simp.*"))]
    references = [list(row) for row in zip(*columns, strict=True)]
    rewriter = load_rewriter(options.model)

    print("| Setting | SARI | BLEU | Flesch | Edit distance | Changed | Dropped a fact |")
    print(
        f"| unchanged | {sari(sources, sources, references).score:.1f} | {bleu(sources, references).score:.1f} |",
        end="",
    )
    print(f" {flesch(sources).score:.1f} | 0 | 0% | 0% |")
    for name, level, guard in [*((level, level, True) for level in LEVELS), ("no-guard", "medium", False)]:
        rewrites = rewriter.rewrite(sources, level=level, guard=guard)
        texts = [rewrite.text for rewrite in rewrites]
        scores = (
            sari(sources, texts, references),
            bleu(texts, references),
            flesch(texts),
            edit_distance(sources, texts),
        )
        shares = (sum(r.text != r.source for r in rewrites), sum(bool(r.dropped) for r in rewrites))
        cells = [name, *(f"{score.score:.1f}" for score in scores), *(f"{n / len(sources):.0%}" for n in shares)]
        print(f"| {' | '.join(cells)} |")
        if options.outputs:
            options.outputs.mkdir(parents=True, exist_ok=True)
            (options.outputs / f"{name}.txt").write_text("\n".join(texts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
