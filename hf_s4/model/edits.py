"""A candidate seen as edits to its source: the form in which the guard reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .facts import Span, find_facts
from .links import copy_links, wordings
from .rewrite import Fact
from .substitutes import KINDS
from .tokens import EOS, OPTION, OPTION_REST, UNK, Token
from .words import fold

_CLAUSE_ROLES = (OPTION + KINDS.index("clause-past"), OPTION + KINDS.index("clause-present"))
_LINKING_VERBS = frozenset(
    ["is", "are", "was", "were", "has", "have", "had", "includes", "include", "included", "means"]
)


class Piece(NamedTuple):
    """An output word. One of a substitute stands for the whole phrase that it replaces."""

    text: str
    covers: range  # the source words it stands for; empty if it was generated
    finite: bool


class Original:
    """A source sentence. `words` are its own, without the offered substitutes that `tokens` also holds.

    `labels` has the encoder's tags for each token, or is None for a model that has no tagger.
    """

    def __init__(self, tokens: list[Token], spell: Callable[[Token], str], labels: Sequence[set[str]] | None) -> None:
        self.tokens = tokens
        self.spell = spell
        self.own = [at for at, token in enumerate(tokens) if token.role < OPTION_REST and token.id != EOS]
        self.words = [spell(tokens[at]) for at in self.own]
        self.folded = [fold(word) for word in self.words]
        self.labels = None if labels is None else [labels[at] for at in self.own]

    @cached_property
    def choices(self) -> list[list[range]]:
        return wordings([token.role for token in self.tokens])

    @cached_property
    def covers(self) -> dict[int, range]:
        """For each token position, the own words that it is or stands for."""
        covers = {position: range(at, at + 1) for at, position in enumerate(self.own)}
        for hard, *options in self.choices:
            for option in options:
                covers.update(dict.fromkeys(option, range(covers[hard[0]].start, covers[hard[-1]].stop)))
        return covers

    @cached_property
    def facts(self) -> list[Span]:
        names = {at for at, position in enumerate(self.own) if self.tokens[position].id == UNK}
        return find_facts(self.words, names | self.labelled("name"))

    def labelled(self, label: str) -> set[int]:
        return {at for at, labels in enumerate(self.labels or ()) if label in labels}

    def locate(self, words: list[int], positions: list[int]) -> list[int]:
        """`positions`, with generated words traced too: without the linked objective, kept words may be generated."""
        numbers: dict[int | bytes, int] = {}
        source = [numbers.setdefault(token.identity, len(numbers)) for token in self.tokens]
        target = [source[at] if at >= 0 else numbers.get(word, -1) for word, at in zip(words, positions, strict=True)]
        return copy_links(source, [token.role for token in self.tokens], target, len(numbers))


@dataclass
class Edit:
    source: Original
    written: list[Token]
    positions: list[int]  # for each written token its position in `source.tokens`, or -1

    @cached_property
    def pieces(self) -> list[Piece]:
        finite = self.source.labelled("finite")
        pieces = []
        for token, position in zip(self.written, self.positions, strict=True):
            text, covers = self.source.spell(token), self.source.covers.get(position, range(0))
            if covers:
                is_finite = self.source.tokens[position].role in _CLAUSE_ROLES or not finite.isdisjoint(covers)
            else:
                is_finite = text in _LINKING_VERBS
            pieces.append(Piece(text, covers, is_finite))
        return pieces

    @cached_property
    def kept(self) -> set[int]:
        return {at for piece in self.pieces for at in piece.covers}

    @cached_property
    def sentences(self) -> list[list[Piece]]:
        """The output, cut after each full stop that it adds."""
        sentences: list[list[Piece]] = [[]]
        ending = len(self.source.words) - 1
        for piece in self.pieces:
            sentences[-1].append(piece)
            if piece.text == "." and (not piece.covers or ending in piece.covers):
                sentences.append([])
        return [sentence for sentence in sentences if sentence]

    @cached_property
    def keeps_structure(self) -> bool:
        """Whether all that it does is take substitutes."""
        order = [at for piece in self.pieces for at in piece.covers or [-1]]
        return list(dict.fromkeys(order)) == list(range(len(self.source.words)))

    def lost_facts(self) -> list[Fact]:
        """The source's facts that the output has nowhere."""
        present = {fold(piece.text) for piece in self.pieces}
        return [
            Fact(kind, " ".join(self.source.words[start:end]))
            for kind, start, end in self.source.facts
            if start not in self.kept and (kind == "negation" or not present.issuperset(self.source.folded[start:end]))
        ]
