"""Score the teacher's policies on ASSET's validation set."""

import argparse
from pathlib import Path

from hf_s4.scoring import bleu, sari
from hf_s4.teacher.parsing import load_parser, parse
from hf_s4.teacher.rewriting import Policy, rewrite
from hf_s4.teacher.substitutes import build_substitutes
from hf_s4.teacher.swaps import choose_swaps
from hf_s4.teacher.syntax import Parse
from hf_s4.text.files import read_lines


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("asset", type=Path, help="the folder that holds asset.valid.*")
    options.add_argument("--parser", default="en_core_web_lg")
    options.add_argument("--cache", type=Path)
    given = options.parse_args()

    sources = read_lines(given.asset / "asset.valid.orig")
    columns = [read_lines(path) for path in sorted(given.asset.glob("asset.valid.simp.*"))]
    references = [list(row) for row in zip(*columns, strict=True)]
    substitutes = build_substitutes()
    docs = parse(load_parser(given.parser), sources, given.cache)
    parsed = {doc.text: (Parse(doc), choose_swaps(doc, substitutes)) for doc in docs}
    for policy in (Policy(0, 0), *(Policy(1, trim) for trim in range(4))):
        outputs = [rewrite(parsed[source][0], policy, parsed[source][1]).text for source in sources]
        changed = [new != old for old, new in zip(sources, outputs, strict=True) if len(old.split()) >= 20]
        print(
            f"{policy}: SARI {sari(sources, outputs, references).score:.1f},",
            f"BLEU {bleu(outputs, references).score:.1f}, changed {sum(changed) / len(changed):.0%}",
        )


if __name__ == "__main__":
    main()
