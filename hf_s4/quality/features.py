"""What the estimator sees of a pair: fluency, sentence structure, edits, kept meaning and difficulty."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from hf_s4.quality.faults import names
from hf_s4.quality.fluency import AUXILIARIES, Reading
from hf_s4.quality.tagger import FINITE, OPEN
from hf_s4.quality.tokens import STOPS, is_word, stem, word_set
from hf_s4.text.syllables import count_syllables
from hf_s4.vectors import load_vectors

Features = dict[str, float]

_SUBORDINATORS = word_set("which who whom whose where when while because although though if unless whereas")
_EDITS = (
    "cut_verb", "cut_function", "cut_mid_phrase", "cut_at_mark", "cut_tail",
    "put_function", "put_phrase", "reinflected", "retagged",
)  # fmt: skip
_NOMINAL = frozenset({"NN", "NNS", "NNP", "PRP", "CD", "EX", "DT", "VBG"})


def damage_features(source: Reading, output: Reading) -> Features:
    """Signs that the output was broken or falsified. Most compare it with the source, so any topic looks alike."""
    return {
        **_fluency(source, output),
        **_structure(source, output),
        **_repetition(source, output),
        **_edits(source, output),
        **_meaning(source, output),
    }


def _grams(words: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """The n-gram that ends at each position."""
    padded = [*["."] * (n - 1), *words]
    return list(zip(*(padded[shift:] for shift in range(n)), strict=False))


def _unseen(source: Reading, output: Reading, n: int) -> np.ndarray:
    known = set(_grams(source.words, n))
    return np.array([gram not in known for gram in _grams(output.words, n)])


def _fluency(source: Reading, output: Reading) -> Features:
    """Faults show at the seams: the places where the output does not follow the source."""
    seams, near_seams = _unseen(source, output, 2), _unseen(source, output, 3)
    stops = np.array([word in STOPS for word in output.words])
    features = {"seams": np.log1p(seams.sum()), "seam_share": seams.mean()}
    for name, fit, likelihood, source_fit in zip(
        ("word", "tag"), output.fit, output.log_probability, source.fit, strict=True
    ):
        worst = np.sort([*fit[near_seams], 2, 2])
        features |= {
            f"{name}_fit": fit.mean(),
            f"{name}_fit_change": fit.mean() - source_fit.mean(),
            f"{name}_worst": worst[0],
            f"{name}_second_worst": worst[1],
            f"{name}_worst_two": (fit + np.append(fit[1:], 0))[seams].min(initial=4),
            f"{name}_misfit": np.log1p(-np.minimum(worst, 0).sum()),
            f"{name}_seam_fit": fit[near_seams].sum() / (near_seams.sum() + 1),
            f"{name}_least_likely": likelihood[near_seams].min(initial=0),
            f"{name}_worst_ending": fit[near_seams & stops].min(initial=1),
            f"{name}_worst_opening": fit[near_seams & np.roll(stops, 1)].min(initial=1),
        }
    return features


def _clauses(text: Reading) -> Features:
    verbless = subjectless = 0
    main_verbs = []
    for sentence in text.sentences:
        words, tags = text.words[sentence.start : sentence.stop], text.tags[sentence.start : sentence.stop]
        finite = [at for at, tag in enumerate(tags) if tag in FINITE]
        verbless += not finite and tags[0] != "VB"
        subjectless += bool(finite) and _NOMINAL.isdisjoint(tags[: finite[0]])
        joined = sum(
            word in _SUBORDINATORS or (word == "that" and tag != "DT") for word, tag in zip(words, tags, strict=True)
        )
        main_verbs.append(len(finite) - joined + (tags[0] == "VB"))
    return {
        "verbless": min(verbless, 2),
        "subjectless": min(subjectless, 2),
        "no_main_verb": min(main_verbs) <= 0,
        "fewest_main_verbs": np.clip(min(main_verbs), -1, 3),
        "most_main_verbs": np.clip(max(main_verbs), -1, 4),
        "open_brackets": text.words.count("(") != text.words.count(")"),
    }


def _structure(source: Reading, output: Reading) -> Features:
    before, after = _clauses(source), _clauses(output)
    return after | {f"{name}_change": float(after[name]) - before[name] for name in after}


def _content(text: Reading) -> list[str]:
    return [word for word, tag in zip(text.words, text.tags, strict=True) if tag in OPEN and word not in AUXILIARIES]


def _repetition(source: Reading, output: Reading) -> Features:
    def extra(old: Iterable, new: Iterable) -> int:
        allowed = Counter(old)
        return sum(count - max(1, allowed[item]) for item, count in Counter(new).items() if count > allowed[item])

    sentences = [output.words[sentence.start : sentence.stop] for sentence in output.sentences]
    return {
        "stutter": any(a == b and (a, b) not in pairwise(source.words) for a, b in pairwise(output.words)),
        "repeated_words": np.log1p(extra(_content(source), _content(output))),
        "repeated_trigrams": np.log1p(extra(_grams(source.words, 3), _grams(output.words, 3))),
        "repeated_in_sentence": np.log1p(max(extra(pairwise(source.words), pairwise(words)) for words in sentences)),
    }


def _edits(source: Reading, output: Reading) -> Features:
    """What was cut or put in, where the words on both sides stayed."""
    counts = dict.fromkeys(_EDITS, 0)
    matches = LCSseq.opcodes(source.words, output.words).as_matching_blocks()
    blocks = [(0, 0, 0), *((match.a, match.b, match.size) for match in matches)]
    for (i, j, size), (next_i, next_j, _) in pairwise(blocks):
        cut, put = range(i + size, next_i), range(j + size, next_j)
        cut_tags, put_tags = [source.tags[at] for at in cut], [output.tags[at] for at in put]
        if cut and not put:
            edges = (source.words[cut.start - 1], source.words[cut.stop - 1])
            bounded = not is_word(source.words[cut.start]) or not is_word(edges[0]) or not is_word(edges[1])
            counts["cut_at_mark" if bounded else "cut_mid_phrase"] += len(cut) > 1
            counts["cut_verb"] += len(cut) <= 2 and cut_tags[0].startswith("VB")
            counts["cut_function"] += len(cut) == 1 and cut_tags[0] not in OPEN and is_word(source.words[cut.start])
            counts["cut_tail"] += cut.stop >= len(source.words) - 1 and not bounded
        elif put and not cut:
            counts["put_function"] += len(put) == 1 and put_tags[0] not in OPEN and is_word(output.words[put.start])
            counts["put_phrase"] += len(put) > 1 and "." not in put_tags
        elif len(cut) == len(put) == 1:
            counts["reinflected"] += stem(source.words[cut.start]) == stem(output.words[put.start])
            counts["retagged"] += cut_tags != put_tags
    in_order, shared = sum(size for *_, size in blocks), (Counter(source.words) & Counter(output.words)).total()
    return {name: min(count, 3) for name, count in counts.items()} | {
        "kept_in_order": in_order / len(source.words),
        "copied_in_order": in_order / len(output.words),
        "moved": (shared - in_order) / len(output.words),
        "length_ratio": np.clip(np.log(len(output.words) / len(source.words)), -2, 1),
        "sentences_added": np.clip(len(output.sentences) - len(source.sentences), -1, 3),
    }


class _Terms(NamedTuple):
    words: list[str]
    stems: np.ndarray
    directions: np.ndarray  # unit vectors, or zero for a word that the table lacks
    weights: np.ndarray  # higher for rarer words


def _terms(text: Reading) -> _Terms:
    table = load_vectors()
    words = _content(text) or ["."]
    rows = np.array([table.index.get(word, len(table)) for word in words])
    vectors = table.vectors(rows % len(table))
    vectors *= ((rows < len(table)) / np.linalg.norm(vectors, axis=1))[:, None]
    return _Terms(words, np.array([stem(word) for word in words]), vectors, np.log1p(rows / 20))


def _meaning(source: Reading, output: Reading) -> Features:
    old, new = _terms(source), _terms(output)
    same = old.stems[:, None] == new.stems
    cosine = np.where(same, 1, old.directions @ new.directions.T)
    lost, added = ~same.any(1), ~same.any(0)
    # A good substitute is near a word that went, and commoner than it.
    nearness = np.where(lost[:, None], cosine, 0).max(0)[added]
    rarer = (new.weights - old.weights[np.where(lost[:, None], cosine, -1).argmax(0)])[added]
    old_names = names(source)
    return {
        "recall": np.average(cosine.max(1), weights=old.weights + 1e-3),
        "precision": np.average(cosine.max(0), weights=new.weights + 1e-3),
        "lost_share": lost.mean(),
        "lost_words": np.log1p(lost.sum()),
        "added_share": added.mean(),
        "added_words": np.log1p(added.sum()),
        "added_beyond_lost": np.log1p(max(0, added.sum() - lost.sum())),
        "farthest_added": 1 - nearness.min(initial=1),
        "unsupported": np.log1p((new.weights[added] * (1 - cosine.max(0)[added])).sum()),
        "rarest_added": new.weights[added].max(initial=0),
        "added_rarer": np.maximum(rarer, 0).max(initial=0),
        "added_names": min(len(names(output) - set(source.words)), 2),
        "lost_names": len(old_names - set(output.words)) / (len(old_names) + 1),
    }


def _difficulty(text: Reading) -> Features:
    table = load_vectors()
    words = [word for word in text.words if is_word(word)] or ["a"]
    rarity = np.log1p([table.index.get(word, len(table)) for word in words if word.isalpha()] or [0])
    letters = [sum(len(text.words[at]) + 1 for at in sentence) for sentence in text.sentences]
    return {
        "letters": np.log(sum(letters) + 20),
        "sentence_letters": np.log(np.mean(letters) + 20),
        "longest_sentence": np.log(max(letters) + 20),
        "syllables": np.mean([count_syllables(word) for word in words]),
        "rarity": rarity.mean(),
        "rare_words": np.log1p((rarity > np.log(8000)).sum()),
        "marks": np.log1p(sum(word in ",;:(–" for word in text.words) / len(letters)),
    }


def difficulty_features(source: Reading, output: Reading) -> Features:
    """How hard the output is to read, and how much that changed."""
    before, after = _difficulty(source), _difficulty(output)
    changes = {f"{name}_change": after[name] - before[name] for name in after}
    return after | changes | {"unchanged": source.words == output.words}
