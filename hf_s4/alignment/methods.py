"""`align`: checks the documents and runs the chosen method."""

import math
from collections.abc import Iterable

from hf_s4.alignment.links import Link
from hf_s4.errors import InputError

# Each method's default threshold, and its highest score.
METHODS = {"flexible": (0.4, 1.0), "semantic": (0.4, 1.0), "paper": (15.0, 100.0)}
MAX_SENTENCE_PAIRS = 9_000_000
MAX_CHARACTERS = 1_000_000


def align(
    complex_sentences: Iterable[str],
    simple_sentences: Iterable[str],
    method: str = "flexible",
    *,
    threshold: float | None = None,
) -> list[Link]:
    """Link the sentences of a document to those of its simpler version, in the simple document's order.

    `method` is "flexible" (splits, merges and moved sentences), "semantic" (the same with sentence embeddings, which
    needs the `semantic` extra) or "paper" (the published BLEU recurrence).
    Links that score under `threshold` are left out: by default 0.4 of 1, or for "paper" 15 of 100.
    """
    threshold = checked_threshold(method, threshold)
    hard, easy = _sentences(complex_sentences, "complex"), _sentences(simple_sentences, "simple")
    if len(hard) * len(easy) > MAX_SENTENCE_PAIRS:
        raise InputError(
            f"{len(hard):,} by {len(easy):,} sentences is over the limit of {MAX_SENTENCE_PAIRS:,} sentence pairs: "
            "align a chapter at a time"
        )
    if not hard or not easy:
        return []
    # Imported here because each method's libraries take a while to load.
    if method == "paper":
        from hf_s4.alignment.paper import best_path

        return [link for link in best_path(hard, easy)[1] if link.score >= threshold and link.score > 0]
    from hf_s4.alignment.flexible import compare, fitted_weights, link_probabilities
    from hf_s4.alignment.grouping import group

    return group(link_probabilities(compare(hard, easy, method), fitted_weights(method)), threshold)


def checked_threshold(method: str, threshold: float | None) -> float:
    """The threshold to use, or an error if it or the method makes no sense."""
    if method not in METHODS:
        raise InputError(f"unknown alignment method {method!r}: choose {', '.join(METHODS)}")
    default, top = METHODS[method]
    if threshold is not None and (math.isnan(threshold) or not 0 <= threshold <= top):
        raise InputError(f"the {method} method's threshold must be from 0 to {top:g}, not {threshold:g}")
    return default if threshold is None else threshold


def check_length(characters: int, name: str) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"{name} has {characters:,} characters, over the limit of {MAX_CHARACTERS:,}: align a chapter at a time"
        )


def _sentences(given: Iterable[str], side: str) -> list[str]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(
            f"give the {side} document as a list of sentences; hf_s4.text.sentences.split_sentences makes one"
        )
    sentences = list(given)
    for index, sentence in enumerate(sentences):
        if not isinstance(sentence, str):
            raise InputError(f"{side} sentence {index} is {type(sentence).__name__}, not a string")
    check_length(sum(map(len, sentences)), f"the {side} document")
    return sentences
