"""The whole study: align, train every variant, measure, and write the report."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hf_s4.errors import InputError
from hf_s4.study import record, variants
from hf_s4.study.data import Benchmark, aligned_pairs, extra_pairs, read_asset
from hf_s4.study.links import automatic_links, read_links
from hf_s4.text.atomic import atomic_file
from hf_s4.training.run_folder import describe
from hf_s4.training.settings import parse_settings

# Each size's training flags, and the learnt vocabularies of its Table 4.
SIZES = {
    "small": (
        "--recipe study --hidden_size 96 --encoder_layers 1 --decoder_layers 1 --output_words 200 --dropout 0.1 "
        "--learning_rate 0.008 --max_steps 300 --bce_share 0.33 --save_steps 50",
        (2, 200, 1000, 5000),
    ),
    "medium": ("--recipe study", (2, 200, 1000, 5000)),
    "paper": ("--recipe paper", (2, 200, 500, 1000, 2000, 5000, 8000, 10000)),
}
_OWN_FLAGS = ("--variant", "--data", "--output_dir", "--init_from", "--use_attention", "--copy_feeding")
_AUTOMATIC_PAIRS = 512  # as many as the paper linked


def reproduce(
    corpus: str | Path,
    out: str | Path,
    *,
    size: str = "medium",
    flags: Sequence[str] = (),
    learnt_sizes: Sequence[int] = (),
    extra: Sequence[Path] = (),
    asset: Path | None = None,
    links: Path | None = None,
    systems: Mapping[str, Path] | None = None,
    asset_systems: Mapping[str, Path] | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """Run the study in `out`, or resume it there. Gives what `results.json` holds.

    `corpus` is graded articles, or the output of `hf-s4 dataset`. `flags` are training flags for every variant.
    """
    corpus, out = Path(corpus).expanduser(), Path(out).expanduser()
    flags = [*_size_flags(size, flags), *flags]
    settings = parse_settings([*flags, "--data", str(corpus), "--output_dir", str(out)])
    learnt_sizes = sorted({*(learnt_sizes or SIZES[size][1]), settings.run.learnt_words})
    if learnt_sizes[0] < 1:
        raise InputError("a learnt vocabulary must have at least one word")
    if asset_systems and asset is None:
        raise InputError("--asset-system needs --asset")
    if not corpus.exists():
        raise InputError(f"{corpus}: no such file or folder")
    tests = {"ASSET": read_asset(asset, asset_systems or {})} if asset else {}
    gold = read_links(links) if links else None

    record.claim(out, "pairs", {"corpus": str(corpus.resolve())})
    dataset, splits = aligned_pairs(corpus, out / "pairs")
    validation, test = Benchmark.of(splits["validation"]), Benchmark.of(splits["test"])
    sources_file = out / "outputs" / "corpus" / "sources.txt"
    _write_lines(sources_file, test.sources)
    test.add_systems(systems or {}, sources_file)
    tests = {"corpus": test, **tests}

    more = extra_pairs(extra, [validation, *tests.values()])
    described = describe(settings, [*splits["train"], *more])
    del described["data"]
    record.claim(out, "models", described)
    data = ["--data", str(dataset)]
    if more:
        _write_lines(out / "extra.jsonl", [json.dumps(pair) for pair in more])
        data.append(str(out / "extra.jsonl"))
    models = out / "models"
    variants.train_all(models, variants.plan(models, settings, learnt_sizes), [*flags, *data], jobs)

    from hf_s4.study.measuring import measure_learnt_sizes, measure_variants
    from hf_s4.study.plot import learnt_size_plot
    from hf_s4.study.report import PLOT, report

    print("Measuring", file=sys.stderr)
    sample = splits["validation"][:_AUTOMATIC_PAIRS]
    linked = gold or automatic_links((pair["complex"], pair["simple"]) for pair in sample)
    measured, outputs = measure_variants(models, tests, linked)
    for name, systems_outputs in outputs.items():
        for variant, texts in systems_outputs.items():
            _write_lines(out / "outputs" / name.lower() / f"{variant}.txt", texts)
    folders = {learnt: models / variants.learnt_name(learnt, settings) for learnt in learnt_sizes}
    results = {
        "format_version": record.FORMAT_VERSION,
        "settings": described,
        "pairs": {**{split: len(pairs) for split, pairs in splits.items()}, "extra": len(more)},
        "links": {"kind": "gold" if gold else "automatic", "pairs": len(linked)},
        **measured,
        "learnt_sizes": measure_learnt_sizes(folders, validation),
    }
    files = {"results.json": json.dumps(results, indent=1), "results.md": report(results)}
    for name, text in {**files, PLOT: learnt_size_plot(results["learnt_sizes"])}.items():
        with atomic_file(out / name) as file:
            file.write(text + "\n")
    return results


def _size_flags(size: str, flags: Sequence[str]) -> list[str]:
    if size not in SIZES:
        raise InputError(f"unknown size {size!r}: choose {', '.join(SIZES)}")
    for flag in flags:
        if "--" + flag.partition("=")[0].removeprefix("--").replace("-", "_") in _OWN_FLAGS and flag.startswith("--"):
            raise InputError(f"the study sets {flag} itself")
    return SIZES[size][0].split()


def _write_lines(path: Path, lines: Sequence[str]) -> None:
    with atomic_file(path) as file:
        file.writelines(" ".join(line.splitlines()) + "\n" for line in lines)
