"""The study's pairs and test sets."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hf_s4.corpora import build_dataset
from hf_s4.corpora.report import read_report
from hf_s4.errors import InputError
from hf_s4.scoring.checks import check_counts, check_text
from hf_s4.scoring.lines import HUMAN, UNCHANGED
from hf_s4.study.variants import VARIANTS
from hf_s4.text.files import read_lines
from hf_s4.text.overlap import NearCopies
from hf_s4.text.pairs import Pair, read_pairs
from hf_s4.text.repair import repair

SPLITS = ("train", "validation", "test")


@dataclass
class Benchmark:
    """A test set, with the outputs of outside systems on it."""

    sources: list[str]
    references: list[list[str]]
    outside: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Benchmark":
        return cls([pair["complex"] for pair in pairs], [[pair["simple"]] for pair in pairs])

    def add_systems(self, files: Mapping[str, Path], sources_name: str | Path) -> None:
        for name, path in files.items():
            if name in (*VARIANTS, UNCHANGED, HUMAN):
                raise InputError(f"the study has its own row named {name!r}: give {path} another name")
            self.outside[name] = _lines(path, len(self.sources), blank_allowed=True)
            check_counts({str(sources_name): len(self.sources), str(path): len(self.outside[name])})


def read_asset(folder: Path, systems: Mapping[str, Path]) -> Benchmark:
    """The test set in ASSET's `dataset` folder, or in the repository that holds it."""
    folder = folder / "dataset" if (folder / "dataset").is_dir() else folder
    original, references = folder / "asset.test.orig", sorted(folder.glob("asset.test.simp.*"))
    if not original.is_file() or not references:
        raise InputError(f"{folder} is not ASSET: it needs asset.test.orig and asset.test.simp.0 to 9")
    columns = {str(path): _lines(path) for path in (original, *references)}
    check_counts({name: len(lines) for name, lines in columns.items()})
    sources, *simple = columns.values()
    asset = Benchmark(sources, [list(group) for group in zip(*simple, strict=True)])
    asset.add_systems(systems, original)
    return asset


def aligned_pairs(corpus: Path, scratch: Path) -> tuple[Path, dict[str, list[Pair]]]:
    """The dataset's folder and splits. Articles are aligned into `scratch` by the paper's method, once."""
    folder = corpus if corpus.is_dir() and read_report(corpus) else scratch
    if not read_report(folder):
        build_dataset(corpus, folder, method="paper")
    splits = read_pairs(folder)
    for split in SPLITS:
        if split not in splits:
            raise InputError(f"{corpus} gives no {split} pairs, and the study needs all of {', '.join(SPLITS)}")
    return folder, splits


def extra_pairs(paths: Sequence[Path], held_out: Sequence[Benchmark]) -> list[Pair]:
    """More training pairs, in ordinary English, without near-copies of the sentences that are scored."""
    if not paths:
        return []
    scored = NearCopies(source for benchmark in held_out for source in benchmark.sources)
    pairs = [
        {side: repair(pair[side]) for side in ("complex", "simple")}
        for path in paths
        for pair in read_pairs(path).get("train", [])
    ]
    kept = [pair for pair in pairs if pair["complex"] not in scored and pair["simple"] not in scored]
    if len(kept) < len(pairs):
        logging.getLogger(__name__).warning("Left out %d near-copies of held-out sentences.", len(pairs) - len(kept))
    return kept


def _lines(path: Path, at_least: int = 0, *, blank_allowed: bool = False) -> list[str]:
    lines = read_lines(path)
    while len(lines) > at_least and not lines[-1].strip():
        lines.pop()
    return [check_text(text, str(path), line, blank_allowed=blank_allowed) for line, text in enumerate(lines, 1)]
