"""The record that a written dataset carries: report.json for programs, and a dataset card for people."""

import json
import re
from pathlib import Path
from typing import Any

from hf_s4.corpora.pairs import explain
from hf_s4.errors import InputError

FORMAT, FORMAT_VERSION = "hf-s4-dataset", 1
_OWN_FILE = re.compile(r"README\.md|report\.json|data|data/\w+-00000-of-00001\.parquet|(?:data/)?\.DS_Store")

# The card lists no `configs`: with them, `load_dataset` would serve a rebuilt folder from its old cache.
_CARD = """\
---
language: [en]
task_categories: [text-generation]
tags: [text-simplification, hf-s4]
---

# Complex and simple sentence pairs

Aligned automatically by hf-s4's `{method}` method, so some pairs are wrong. No article is in two splits.
{credit}

```
{summary}
```

`complex` and `simple` hold the text; `article`, `complex_level` and `simple_level` say where it came from. `kind` is
the number of sentences on each side, such as `1-2` for a split, and `score` is the aligner's. `report.json` has the
settings.
"""


def write_report(folder: Path, report: dict[str, Any], credit: str) -> None:
    stored = {"format": FORMAT, "format_version": FORMAT_VERSION, **report}
    (folder / "report.json").write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
    card = _CARD.format(method=report["method"], credit=credit, summary=summary(report))
    (folder / "README.md").write_text(card, encoding="utf-8")


def read_report(folder: Path) -> dict[str, Any] | None:
    """The folder's report, or None if hf-s4 wrote none there."""
    try:
        report = json.loads((folder / "report.json").read_bytes())
    except (OSError, ValueError):
        return None
    if not isinstance(report, dict) or report.get("format") != FORMAT:
        return None
    if report.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{folder} was written by a newer hf-s4: upgrade, or give another folder")
    return report


def is_own_output(folder: Path) -> bool:
    """Whether replacing the folder would lose nothing but an earlier dataset."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return read_report(folder) is not None and all(map(_OWN_FILE.fullmatch, names))


def summary(report: dict[str, Any]) -> str:
    lines = [f"Kept {sum(split['pairs'] for split in report['splits'].values()):,} pairs"]
    lines += [
        f"  {split['pairs']:>9,}  {name:<10}  from {split['articles']:,} article{'s' * (split['articles'] != 1)}"
        for name, split in report["splits"].items()
    ]
    lines.append(f"Dropped {sum(report['dropped'].values()):,}")
    lines += [f"  {count:>9,}  {reason:<10}  {explain(reason)}" for reason, count in report["dropped"].items()]
    return "\n".join(lines)
