"""The rules that a candidate must keep. Each check gives its reasons for refusing, if any."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from .edits import Edit
from .facts import kind_of
from .gaps import careless_gaps
from .grammar import broken_joints, fragments
from .words import PAUSES, fold, is_verbatim, quoted, word_set

_CONDITIONS = word_set("if unless except excluding until whether")
_HEDGES = word_set(
    "may might could would should must allegedly reportedly supposedly possibly perhaps probably nearly almost only "
    "former rarely seldom sometimes usually"
)
_BEFORE_NUMBER = word_set(
    "$ £ € < > ≤ ≥ ~ ± - − – than least most about around nearly almost over under to within every"
)
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"))


def refusal(edit: Edit, *, keep_facts: bool) -> str | None:
    """Why the candidate may not be used, or None. With `keep_facts`, dropping any fact is a reason too."""
    if not edit.pieces:
        return "is empty"
    checks = (_inventions, _substitutes, _repeats, _names_and_numbers, _scopes, _fixed_text, fragments, broken_joints)
    for check in (*checks, careless_gaps):
        if reason := next(check(edit), None):
            return reason
    if keep_facts and (lost := edit.lost_facts()):
        return f"drops the {lost[0].kind} {lost[0].text!r}"
    return None


def _inventions(edit: Edit) -> Iterator[str]:
    for piece, token in zip(edit.pieces, edit.written, strict=True):
        if not piece.covers and (kind := kind_of(piece.text, may_be_name=token.new)):
            yield f"invents the {kind} {piece.text!r}"


def _substitutes(edit: Edit) -> Iterator[str]:
    """A substitute comes whole, and instead of its phrase."""
    used = set(edit.positions)
    for hard, *options in edit.source.choices:
        taken = [option for option in options if not used.isdisjoint(option)]
        if taken and (len(taken) > 1 or not used.issuperset(taken[0]) or not used.isdisjoint(hard)):
            yield f"garbles the substitute for {edit.source.spell(edit.source.tokens[hard[-1]])!r}"
        if taken and hard == range(1) and 0 in edit.source.labelled("name"):
            yield f"changes the name {edit.source.words[0]!r}"


def _repeats(edit: Edit) -> Iterator[str]:
    def runs(words: list[str], size: int) -> Counter[tuple[str, ...]]:
        return Counter(zip(*(words[at:] for at in range(size)), strict=False))

    if edit.keeps_structure and len(set(edit.positions)) == len(edit.positions):
        return
    source = edit.source.folded
    sentences = [[fold(piece.text) for piece in sentence] for sentence in edit.sentences]
    if len(set(map(tuple, sentences))) < len(sentences):
        yield "repeats a sentence"
    start = 0
    for words in sentences:
        copied = [at for at in edit.positions[start : start + len(words)] if at >= 0]
        start += len(words)
        doubled = any(left == right and (left, right) not in runs(source, 2) for left, right in pairwise(words))
        extra = runs(words, 3) - runs(source, 3)
        if doubled or len(set(copied)) < len(copied) or any(runs(words, 3)[run] > 1 for run in extra):
            yield "repeats itself"


def _stays_joined(edit: Edit, left: int) -> bool:
    """Whether source word `left` is followed by the next one, or by its substitute, somewhere in the output."""
    both = any(left in piece.covers and left + 1 in piece.covers for piece in edit.pieces)
    return both or any(left in a.covers and left + 1 in b.covers for a, b in pairwise(edit.pieces))


def _names_and_numbers(edit: Edit) -> Iterator[str]:
    """A name stays whole, and a number keeps its sign, its bound and its unit."""
    words, folded = edit.source.words, edit.source.folded
    for kind, start, end in edit.source.facts:
        if kind == "negation" or edit.kept.isdisjoint(range(start, end)):
            continue
        first, last = start, end - 1
        if kind == "number":
            first -= start > 0 and folded[start - 1] in _BEFORE_NUMBER
            unit = folded[end] if end < len(words) else "."
            is_year = len(folded[last]) == 4 and folded[last].isdigit() and folded[last][:2] in ("18", "19", "20")
            last += not (is_year or unit in PAUSES or unit in ("and", "but", "which", "who", "when", "while"))
        if not all(_stays_joined(edit, at) for at in range(first, last)):
            yield f"changes the {kind} {' '.join(words[start:end])!r}"


def _clause_around(words: list[str], at: int) -> range:
    start = next((before + 1 for before in range(at, -1, -1) if words[before] in PAUSES), 0)
    return range(start, next((after for after in range(at, len(words)) if words[after] in PAUSES), len(words)))


def _scopes(edit: Edit) -> Iterator[str]:
    """Negations, conditions and hedges stay with what they govern."""
    if edit.keeps_structure:
        return
    words = edit.source.folded
    homes = [{at for piece in sentence for at in piece.covers} for sentence in edit.sentences]
    negations = {span.start for span in edit.source.facts if span.kind == "negation"}
    for at, word in enumerate(words):
        if at in negations:
            clause = _clause_around(words, at)
            if at not in edit.kept:  # a short one, as in ", not 25", corrects its neighbour
                if len(clause) < 4 or not edit.kept.isdisjoint(clause):
                    yield f"drops the negation {word!r} from a clause that it keeps"
                continue
            scope = range(at + 1, next((end for end in clause[clause.index(at) :] if words[end] == "but"), clause.stop))
            parted = any(at not in home and not home.isdisjoint(scope) for home in homes)
            if parted or (scope and not _stays_joined(edit, at)):
                yield f"parts the negation {word!r} from its clause"
        elif word in _CONDITIONS:
            if at not in edit.kept and word != "until":
                yield f"drops the condition {word!r}"
            elif word in ("if", "unless") and len(homes) > 1 + words.count(";"):
                yield f"splits a sentence that depends on {word!r}"
        elif word in _HEDGES and at not in edit.kept and at + 1 in edit.kept and words[at + 1] not in PAUSES:
            yield f"drops the qualifier {word!r}"
    if words[-1] == "?" and len(homes) > 1:
        yield "splits a question"


def _fixed_text(edit: Edit) -> Iterator[str]:
    """Code and addresses appear once, quotations whole or not at all, and brackets in pairs."""
    words = edit.source.words
    before, after = Counter(words), Counter(piece.text for piece in edit.pieces)
    for word in before:
        if before[word] != after[word] and is_verbatim(word):
            yield "drops or repeats code, a link or an address"
    for at, inside in enumerate(quoted(words)):
        for left in (at - 1, at) if inside else ():
            touched = left in edit.kept or left + 1 in edit.kept
            if touched and 0 <= left < len(words) - 1 and not _stays_joined(edit, left):
                yield "alters a quotation"
    unpaired = any(before[a] - before[b] != after[a] - after[b] for a, b in _BRACKETS)
    if unpaired or (before['"'] - after['"']) % 2:
        yield "leaves a bracket or a quotation mark unpaired"
