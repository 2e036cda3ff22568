"""The paper's Table 3: attention alone, with an oracle that chooses the words."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.scoring import bleu, rouge_l
from hf_s4.study.forcing import batches
from hf_s4.study.links import LinkedPair


class OracleScores(NamedTuple):
    bleu_1: float
    bleu: float
    rouge_l: float
    agreement: float  # the percentage of linked target words whose most attended word is one of their links


def oracle_words(pair: LinkedPair, attended: Sequence[int]) -> list[str]:
    """The target word where it has no link or attention found one; elsewhere the attended source word.

    Attending to the end mark, which stands past the last source word, writes nothing.
    """
    words = []
    for word, links, position in zip(pair.target, pair.links, attended, strict=True):
        words += [word] if not links or position in links else pair.source[position : position + 1]
    return words


@torch.inference_mode()
def oracle_scores(model: S4Model, tokenizer: S4Tokenizer, pairs: Sequence[LinkedPair]) -> OracleScores:
    """Score the oracle's sentences against the targets. At each step the model is fed the true words before it."""
    outputs, references, hits = [], [], []
    for batch in batches(model, tokenizer, pairs):
        log_attention = model.teacher_force(batch.encoded, batch.target).log_attention
        assert log_attention is not None
        for pair, row in zip(batch.pairs, log_attention.argmax(-1).tolist(), strict=True):
            attended = row[: len(pair.target)]
            outputs.append(" ".join(oracle_words(pair, attended)))
            references.append([" ".join(pair.target)])
            hits += [position in links for position, links in zip(attended, pair.links, strict=True) if links]
    precision = bleu(outputs, references)
    return OracleScores(
        precision.details["bleu_1"], precision.score, rouge_l(outputs, references).score, 100 * sum(hits) / len(hits)
    )
