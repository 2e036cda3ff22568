"""One sentence on its way to the model and back, with placeholders standing for its markup."""

import re
from dataclasses import dataclass, replace

from hf_s4.model.rewrite import Rewrite
from hf_s4.simplifier.markup import ADDRESS, Markup, find_markup
from hf_s4.simplifier.wrapping import starts_block

_PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
_LOST_MARKUP = "the rewrite would have damaged markup or an address"


@dataclass(frozen=True)
class Sentence:
    """`text[start:end]` of a paragraph. `masked` is what the model reads, if it `is_wanted` there."""

    start: int
    end: int
    source: str
    masked: str
    is_wanted: bool
    pieces: tuple[str, ...] = ()  # what each placeholder stands for
    marks: tuple[int, ...] = ()  # the placeholders that cling to a neighbour
    notice: str | None = None

    @classmethod
    def cut(cls, text: str, start: int, end: int, markup: list[Markup]) -> "Sentence":
        """The sentence at that place, given the markup inside it. Line ends in prose become spaces."""
        parts, at = [], start
        for number, piece in enumerate(markup):
            parts += [text[at : piece.start], f"\ue000{number}\ue001"]
            at = piece.end
        masked = ("".join(parts) + text[at:end]).replace("\n", " ")
        pieces = tuple(text[piece.start : piece.end] for piece in markup)
        marks = tuple(number for number, piece in enumerate(markup) if piece.is_mark)
        has_words = any(map(str.isalpha, masked))
        return cls(start, end, text[start:end].replace("\n", " "), masked, has_words, pieces, marks)

    def settle(self, answer: Rewrite | None) -> tuple[Rewrite, str | None]:
        """The model's answer as the user sees it, and the new text for the document (None: no change).

        Only the text for the document keeps a line end that stood inside markup.
        """
        if answer is None:
            return Rewrite(self.source, self.source, notice=self.notice), None
        text = re.sub(r"(?<!\s)\s*[\r\n]\s*", " ", answer.text.strip())
        if text != self.masked and not self._is_sound(text):
            answer, text = replace(answer, dropped=(), refused=(*answer.refused, _LOST_MARKUP)), self.masked
        shown = Rewrite(
            self.source,
            self._shown(text),
            tuple(replace(fact, text=self._shown(fact.text)) for fact in answer.dropped),
            tuple(map(self._shown, answer.refused)),
            answer.notice,
        )
        return shown, None if text == self.masked else self._restored(text)

    def unchanged(self) -> str:
        """The source, as text for the document."""
        return self._restored(self.masked)

    def _is_sound(self, text: str) -> bool:
        """Whether all markup and every address came back once, still works, and none is new."""
        masked = self.masked
        if not text or (starts_block(self._restored(text)) and text.split()[0] != masked.split()[0]):
            return False
        if any(sorted(pattern.findall(text)) != sorted(pattern.findall(masked)) for pattern in (_PLACEHOLDER, ADDRESS)):
            return False
        return self._clinging(text) == self._clinging(masked) and _markup(self._restored(text)) == _markup(self.source)

    def _clinging(self, text: str) -> list[tuple[str, bool, bool]]:
        """Each mark in order, and whether it touches text on its left and on its right."""
        return [
            (found[1], bool(text[: found.start()][-1:].strip()), bool(text[found.end() :][:1].strip()))
            for found in _PLACEHOLDER.finditer(text)
            if int(found[1]) in self.marks
        ]

    def _restored(self, text: str) -> str:
        known = dict(enumerate(self.pieces))
        return _PLACEHOLDER.sub(lambda found: known.get(int(found[1]), ""), text)

    def _shown(self, text: str) -> str:
        return self._restored(text).replace("\n", " ")


def _markup(text: str) -> list[str]:
    return sorted(text[start:end].replace("\n", " ") for start, end, _ in find_markup(text))
