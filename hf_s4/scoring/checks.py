"""Checks on the parallel lists that metrics take."""

from collections.abc import Iterable, Mapping, Sequence

from hf_s4.errors import InputError

# Word links and transport are cubic in a text's length, so a whole book on one line would never finish.
MAX_CHARACTERS = 20_000

References = Iterable[str | Sequence[str]]


def check_text(
    text: object, name: str, line: int, *, blank_allowed: bool = True, limit: int | None = MAX_CHARACTERS
) -> str:
    if not isinstance(text, str):
        raise InputError(f"{name}, line {line}: expected text, found {type(text).__name__}")
    if limit and len(text) > limit:
        raise InputError(
            f"{name}, line {line}: {len(text):,} characters is past the limit of {limit:,}; "
            "give one sentence or paragraph a line"
        )
    if not blank_allowed and not text.strip():
        raise InputError(f"{name}, line {line}: the reference is blank")
    return text


def check_counts(counts: Mapping[str, int]) -> None:
    """Refuse inputs that are empty or do not pair up line by line."""
    (first, expected), *others = counts.items()
    for name, count in others:
        if count != expected:
            longer = first if expected > count else name
            raise InputError(
                f"unequal line counts: {expected} in {first} but {count} in {name}; "
                f"line {min(count, expected) + 1} of {longer} has no partner"
            )
    if not expected:
        raise InputError(f"nothing to score: no lines in {first}")


def as_texts(texts: Iterable[str], name: str, limit: int | None = MAX_CHARACTERS) -> list[str]:
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError(f"{name} must be a list with one string for each sentence, not {type(texts).__name__}")
    return [check_text(text, name, line, limit=limit) for line, text in enumerate(texts, 1)]


def as_references(references: References) -> list[list[str]]:
    """One list of references for each sentence. A bare string is that sentence's only reference."""
    if isinstance(references, str) or not isinstance(references, Iterable):
        raise InputError("references must be a list with one list of strings for each sentence")
    checked = []
    for line, entry in enumerate(references, 1):
        group = list(entry) if isinstance(entry, Iterable) and not isinstance(entry, str) else [entry]
        if not group:
            raise InputError(f"references, line {line}: the sentence has no reference")
        checked.append([check_text(text, "references", line, blank_allowed=False) for text in group])
    return checked


def as_pairs(sources: Iterable[str], predictions: Iterable[str]) -> tuple[list[str], list[str]]:
    sources, predictions = as_texts(sources, "sources"), as_texts(predictions, "predictions")
    check_counts({"sources": len(sources), "predictions": len(predictions)})
    return sources, predictions


def with_references(predictions: Iterable[str], references: References) -> tuple[list[str], list[list[str]]]:
    predictions, groups = as_texts(predictions, "predictions"), as_references(references)
    check_counts({"predictions": len(predictions), "references": len(groups)})
    return predictions, groups


def reference_count(references: Iterable[Sequence[str]]) -> str:
    """How many references each sentence has, for a signature."""
    counts = {len(group) for group in references}
    return str(counts.pop()) if len(counts) == 1 else "var"
