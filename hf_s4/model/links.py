"""Which source word each target word is a copy of, found as `diff` would."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

from .tokens import HARD, OPTION, OPTION_REST, PLAIN


def diff_links(source: Sequence[Hashable], target: Sequence[Hashable]) -> list[int]:
    """For each target word its source position, or -1, by longest contiguous matches in order."""
    links = [-1] * len(target)
    for start, at, size in SequenceMatcher(None, source, target, autojunk=False).get_matching_blocks():
        links[at : at + size] = range(start, start + size)
    return links


def copy_links(source: list[int], roles: list[int], target: list[int], first_copy_slot: int) -> list[int]:
    """`diff_links` over slots, then also for moved and repeated phrases. Offers are taken whole or not at all.

    A lone output-vocabulary word (a slot below `first_copy_slot`) out of order counts as generated.
    """
    path = _path_taken(source, roles, target)
    words = [source[position] for position in path]
    links = diff_links(words, target)
    matcher = None
    at = 0
    while at < len(target):
        if links[at] >= 0 or target[at] not in words:
            at += 1
            continue
        end = next((later for later in range(at, len(target)) if links[later] >= 0), len(target))
        matcher = matcher or SequenceMatcher(None, words, target, autojunk=False)
        start, found, size = matcher.find_longest_match(0, len(words), at, end)
        if size > 1:
            links[found : found + size] = range(start, start + size)
            continue
        if target[at] >= first_copy_slot:
            links[at] = words.index(target[at])
        at += 1
    return [
        path[link] if link >= 0 else source.index(word) if word >= first_copy_slot else -1
        for link, word in zip(links, target, strict=True)
    ]


def wordings(roles: Sequence[int]) -> list[list[range]]:
    """The source as a list of choices: a plain word alone, or a hard phrase followed by its substitutes."""
    choices: list[list[range]] = []
    for at, role in enumerate(roles):
        if not choices or role == PLAIN or (role == HARD and roles[at - 1] != HARD):
            choices.append([range(at, at + 1)])
        elif role >= OPTION:
            choices[-1].append(range(at, at + 1))
        elif role in (HARD, OPTION_REST):
            choices[-1][-1] = range(choices[-1][-1].start, at + 1)
    return choices


def _path_taken(source: list[int], roles: list[int], target: list[int]) -> list[int]:
    """The source positions left once each offer is settled for the wording that the target has."""

    def fit(span: range, before: int | None, after: int | None) -> tuple[int, int]:
        phrase, size = source[span.start : span.stop], len(span)
        padded = [None, *target, None]
        places = [at for at, word in enumerate(target) if word == phrase[0] and target[at : at + size] == phrase]
        return max(
            (((padded[at] == before) + (padded[at + size + 1] == after), size) for at in places), default=(-1, 0)
        )

    path: list[int] = []
    for spans in wordings(roles):
        if len(spans) > 1:
            before = source[path[-1]] if path else None
            after = source[spans[-1].stop] if spans[-1].stop < len(source) else None
            fits = [fit(span, before, after) for span in spans]
            spans = [spans[fits.index(max(fits))]]
        path += spans[0]
    return path
