"""The numbers in a text, in digits or in words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hf_s4.quality.tokens import word_set

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_VALUES: dict[str, float] = {
    **{word: n for n, word in enumerate(_UNITS.split())},
    **{word: n for n, word in enumerate(_ORDINALS.split(), 1)},
    **{
        word: 10 * n
        for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
    },
}
# These can give a number to the source, but are too often something else to count as one in the output.
_LOOSE = {"one": 1, "first": 1, "single": 1, "second": 2, "both": 2, "pair": 2, "twice": 2, "double": 2, "couple": 2}
_LOOSE |= {"fortnight": 2, "decade": 10, "dozen": 12, "noon": 12, "midnight": 12, "half": 50, "century": 100}
_ROUGHLY = word_set("about around nearly almost over under than roughly some")


def values(word: str) -> list[float]:
    """The numbers in a lower-case token: `1,500`, `20th`, `twenty-five` and `5-year` each hold one."""
    if word.isalpha():
        return [_VALUES[word]] if word in _VALUES and word not in _LOOSE else []
    parts = [_VALUES[part] for part in word.split("-") if part in _VALUES]
    if parts == [1] or parts == [2]:
        parts = [] if _LOOSE.keys() & word.split("-") else parts
    elif len(parts) == 2 and parts[0] >= 20 > parts[1]:
        parts = [sum(parts)]
    return parts + [float(found) for found in re.findall(r"\d+(?:\.\d+)?", re.sub(r",(?=\d{3}\b)", "", word))]


def _amounts(words: Sequence[str]) -> Iterator[tuple[int, set[float]]]:
    """Each number's position and its readings: `2` before `million` is both 2 and 2,000,000."""
    for at, (word, following) in enumerate(pairwise([*words, ""])):
        for value in values(word):
            yield at, {value, value * _SCALES.get(following, 1)}


def new_numbers(source: Sequence[str], output: Sequence[str]) -> Iterator[int]:
    """Positions in `output` of the numbers that `source` does not give. `About 50` may stand for 48."""
    stated = {value for _, readings in _amounts(source) for value in readings}
    known = stated | {value for word in source if (value := _LOOSE.get(word) or _SCALES.get(word))}
    amounts = list(_amounts(output))
    all_kept = stated <= {value for _, readings in amounts for value in readings}
    for at, readings in amounts:
        # A small number in words often counts things that the source lists.
        if readings & known or (all_kept and output[at].isalpha() and max(readings) < 10):
            continue
        slack = 0.1 if _ROUGHLY.intersection(output[max(0, at - 2) : at]) else 1e-9
        slack = min(slack, 0.01) if re.fullmatch(r"1\d{3}|20\d\d", output[at]) else slack
        if not any(abs(value - other) <= slack * other for value in readings for other in known):
            yield at
    explained = {at + 1 for at, readings in amounts if max(readings) in known}
    if scales := _SCALES.keys() & source:
        yield from (at for at, word in enumerate(output) if word in _SCALES.keys() - scales and at not in explained)
