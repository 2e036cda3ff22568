"""The paper's claims, each as a difference in BLEU-4 between two rows of Table 1."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hf_s4.scoring.bootstrap import Bootstrap, interval
from hf_s4.scoring.lines import UNCHANGED
from hf_s4.scoring.ngrams import count_ngrams
from hf_s4.scoring.precision import bleu_score, bleu_statistics
from hf_s4.study.variants import FULL, VARIANTS

COLLAPSE = "BCE without feeding collapses"
BEST = "the best variant"
# Each claim, the row that it says is higher, and the lower one.
CLAIMS = (
    ("Attention matters more than feeding", "S4-feed", "S4-attn"),
    ("Feeding helps", "S4", "S4-feed"),
    ("Pre-trained vectors help", "S4+gv", "S4"),
    ("Pre-trained vectors help", FULL, "S4+bce"),
    ("BCE helps", "S4+bce", "S4"),
    ("BCE helps", FULL, "S4+gv"),
    (COLLAPSE, FULL, f"{FULL}-feed"),
    ("The original beats every model", UNCHANGED, BEST),
)


class Finding(NamedTuple):
    claim: str
    higher: str
    lower: str
    difference: float
    interval: tuple[float, float]
    verdict: str


def check_claims(
    sources: Sequence[str], outputs: Mapping[str, Sequence[str]], references: Sequence[Sequence[str]]
) -> list[Finding]:
    """`outputs` has every variant's. The intervals are 95%, from a paired bootstrap over sentences."""
    weights = Bootstrap(len(sources), 1000, 0).weights(len(sources))
    resampled = {
        name: bleu_score(weights @ bleu_statistics(count_ngrams(sources, texts, references)))
        for name, texts in {**outputs, UNCHANGED: sources}.items()
    }
    resampled[BEST] = max((resampled[name] for name in VARIANTS), key=lambda values: values[0])
    findings = []
    for claim, higher, lower in CLAIMS:
        differences = resampled[higher] - resampled[lower]
        low, high = interval(differences)
        verdict = "holds" if low > 0 else "reversed" if high < 0 else "not shown"
        if claim == COLLAPSE and verdict == "holds" and resampled[lower][0] > resampled[higher][0] / 2:
            verdict = "falls, by under half"
        findings.append(Finding(claim, higher, lower, float(differences[0]), (low, high), verdict))
    return findings
