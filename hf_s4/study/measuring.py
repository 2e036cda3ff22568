"""Every figure of the study, from its trained models, as plain data."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from hf_s4.checkpoints import load_checkpoint
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.scoring import compare
from hf_s4.study import published
from hf_s4.study.choices import copy_confusion
from hf_s4.study.claims import check_claims
from hf_s4.study.data import Benchmark
from hf_s4.study.decoding import Outputs, decode
from hf_s4.study.links import LinkedPair
from hf_s4.study.oracle import oracle_scores
from hf_s4.study.variants import FULL, VARIANTS


def measure_variants(
    models: Path, tests: Mapping[str, Benchmark], linked: Sequence[LinkedPair]
) -> tuple[dict[str, Any], dict[str, dict[str, list[str]]]]:
    """Tables 1, 2, 3 and 5 with the claims, and what each variant wrote on each test set."""
    found: dict[str, Any] = {"tests": {}, "examples": {}, "oracle": {}}
    outputs: dict[str, dict[str, Outputs]] = {name: {} for name in tests}
    for variant in VARIANTS:
        model, tokenizer = _load(models / variant)
        for name, test in tests.items():
            outputs[name][variant] = decode(model, tokenizer, test.sources)
        found["examples"][variant] = decode(model, tokenizer, list(published.EXAMPLES)).texts
        if variant in published.ORACLE:
            found["oracle"][variant] = oracle_scores(model, tokenizer, linked)._asdict()
        if variant == FULL:
            found["confusion"] = copy_confusion(model, tokenizer, linked)._asdict()
    texts = {name: {variant: output.texts for variant, output in outputs[name].items()} for name in tests}
    for name, test in tests.items():
        claims = [finding._asdict() for finding in check_claims(test.sources, texts[name], test.references)]
        found["tests"][name] = {**_scores(test, outputs[name]), "claims": claims}
    return found, texts


def measure_learnt_sizes(folders: Mapping[int, Path], validation: Benchmark) -> list[dict[str, Any]]:
    """Table 4. `learnt` is below the size asked for if the training pairs have fewer words."""
    outputs, learnt = {}, {}
    for size, folder in folders.items():
        model, tokenizer = _load(folder)
        outputs[str(size)] = decode(model, tokenizer, validation.sources)
        learnt[str(size)] = model.config.learnt_embeddings
    rows = _scores(validation, outputs)["rows"]
    return [{"learnt": learnt[name], **rows[name]} for name in outputs]


def _scores(test: Benchmark, outputs: Mapping[str, Outputs]) -> dict[str, Any]:
    systems = {**test.outside, **{name: output.texts for name, output in outputs.items()}}
    comparison = compare(test.sources, systems, test.references)
    rows = {name: {"scores": row.scores, "intervals": row.intervals} for name, row in comparison.rows.items()}
    for name, output in outputs.items():
        rows[name]["scores"] = {**comparison.rows[name].scores, "cpy_share": output.cpy_share}
    return {"lines": comparison.lines, "signature": comparison.signature, "rows": rows}


def _load(folder: Path) -> tuple[S4Model, S4Tokenizer]:
    model, tokenizer = load_checkpoint(folder)
    return model.to("cuda" if torch.cuda.is_available() else "cpu"), tokenizer
