"""A study's results as Markdown, beside the paper's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_s4.study import published
from hf_s4.study.claims import BEST
from hf_s4.study.variants import FULL, VARIANTS

PLOT = "learnt-embeddings.svg"
_COLUMNS = {
    "bleu_1": "B-1",
    "bleu_2": "B-2",
    "bleu_3": "B-3",
    "bleu": "B-4",
    "rouge_l": "ROUGE-L",
    "flesch": "Flesch",
    "words_per_sentence": "Words",
    "edit_distance": "Edits",
    "sari": "SARI",
    "cpy_share": "`cpy` %",
}
_WITH_MARGIN = ("bleu", "sari")

Results = Mapping[str, Any]


def report(results: Results) -> str:
    """`results` is what `results.json` holds."""
    pairs, links = results["pairs"], results["links"]
    linked = f"{links['pairs']:,} pairs with {links['kind']} links"
    sections = [
        "# The S4 study",
        f"{pairs['train'] + pairs['extra']:,} training pairs. ± is half the 95% bootstrap interval over sentences. "
        "The paper's figures are on Newsela. `results.json` has the settings and every interval.",
        "## Claims, as differences in BLEU-4",
        _claims(results["tests"]),
    ]
    for name, test in results["tests"].items():
        sections += [f"## Table 1: {name} test set, {test['lines']:,} sentences", _systems(test["rows"])]
    sections += ["## Table 2: the paper's examples", *_examples(results["examples"])]
    sections += [f"## Table 3: attention with an oracle, on {linked}", _oracle(results["oracle"])]
    sections += [f"## Table 4: learnt embeddings of {FULL}, on {pairs['validation']:,} validation pairs"]
    sections += [_learnt_sizes(results["learnt_sizes"]), f"![Validation BLEU-4 by learnt embeddings]({PLOT})"]
    sections += [f"## Table 5: copy or change, by {FULL} on {linked}", *_confusion(results["confusion"])]
    return "\n\n".join(sections)


def _claims(tests: Results) -> str:
    paper = {**published.BLEU, BEST: max(published.BLEU[name] for name in VARIANTS)}
    rows = []
    for findings in zip(*(test["claims"] for test in tests.values()), strict=True):
        claim, higher, lower = (findings[0][key] for key in ("claim", "higher", "lower"))
        cells = [f"{it['difference']:+.1f}{_margin(it['interval'])}: {it['verdict']}" for it in findings]
        rows.append([claim, f"{_name(higher)} over {lower}", f"{paper[higher] - paper[lower]:+.1f}", *cells])
    return _table(["Claim", "Rows", "Paper", *tests], rows)


def _systems(rows: Results) -> str:
    names = dict.fromkeys([*published.ROW_NAMES, *rows])
    lines = [[_name(name), *_scores(rows[name]), _number(published.BLEU.get(name))] for name in names]
    return _table(["System", *_COLUMNS.values(), "Paper's B-4"], lines)


def _examples(outputs: Mapping[str, Sequence[str]]) -> list[str]:
    tables = []
    for at, (sentence, theirs) in enumerate(published.EXAMPLES.items()):
        writers: dict[str, list[str]] = {theirs: [f"the paper's {FULL}"]}
        for variant, texts in outputs.items():
            writers.setdefault(texts[at], []).append(variant)
        tables.append(_table(["Original", sentence], ([", ".join(by), _plain(text)] for text, by in writers.items())))
    return tables


def _oracle(rows: Results) -> str:
    lines = [
        [name, *(_number(rows[name][key]) for key in ("bleu_1", "bleu", "rouge_l", "agreement")), *map(_number, theirs)]
        for name, theirs in published.ORACLE.items()
    ]
    return _table(["Model", "B-1", "B-4", "ROUGE-L", "Links found %", "Paper's B-1", "B-4", "ROUGE"], lines)


def _learnt_sizes(rows: Sequence[Results]) -> str:
    lines = [[f"{row['learnt']:,}", *_scores(row), _number(published.LEARNT_SIZES.get(row["learnt"]))] for row in rows]
    return _table(["Learnt", *_COLUMNS.values(), "Paper's B-4"], lines)


def _confusion(counts: Mapping[str, int]) -> list[str]:
    actions = ("copy", "change")
    lines = [
        [ours, *(f"{table[f'{ours}_{truth}']:,}" for table in (counts, published.CONFUSION) for truth in actions)]
        for ours in actions
    ]
    return [
        _table(["Model's choice", "Reference copies", "Reference changes", "Paper: copies", "Paper: changes"], lines),
        f"Where both change the word, the model picks the reference's in {counts['same_change']:,} of "
        f"{counts['change_change']:,} cases; the paper's does in {published.SAME_CHANGE_PERCENT}%.",
    ]


def _scores(row: Results) -> list[str]:
    margins = {key: _margin(row["intervals"][key]) for key in _WITH_MARGIN if key in row["intervals"]}
    return [_number(row["scores"].get(key)) + margins.get(key, "") for key in _COLUMNS]


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"


def _margin(interval: Sequence[float]) -> str:
    return f" ±{(interval[1] - interval[0]) / 2:.1f}"


def _name(row: str) -> str:
    return _plain(published.ROW_NAMES.get(row, row))


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~]", r"\\\g<0>", " ".join(text.split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([head, "|" + "---|" * len(header), *body])
