"""Rewrites as people and programs read them: a word-level difference, a JSON record, a summary."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from hf_s4.model.rewrite import Rewrite
from hf_s4.model.words import split_words
from hf_s4.scoring.readability import Counts, count
from hf_s4.simplifier.markup import readable
from hf_s4.simplifier.passage import IN_QUOTATION

Paint = Callable[[str, str], str]  # (text, colour) -> text


def differences(source: str, text: str) -> Iterator[tuple[str, str]]:
    """Pieces that are "same", "removed" or "added". Without the added ones, they join to give `source`."""
    old, new = _spaced_words(source), _spaced_words(text)
    matcher = SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if end > start:
            yield "same" if kind == "equal" else "removed", "".join(old[start:end])
        if kind != "equal" and new_end > new_start:
            yield "added", "".join(new[new_start:new_end])


def as_diff(rewrite: Rewrite, paint: Paint) -> str:
    """The sentence with `[-removed-]` and `{+added+}` words, then a line for its dropped facts and its notice."""
    line, previous = "", "same"
    for kind, piece in differences(rewrite.source, rewrite.text) if rewrite.text != rewrite.source else ():
        words = piece.lstrip()
        line += "" if previous == "removed" and kind == "added" else piece[: len(piece) - len(words)]
        marked = {"removed": paint(f"[-{words}-]", "red"), "added": paint(f"{{+{words}+}}", "green")}
        line, previous = line + marked.get(kind, words), kind
    notes = [f"note: {rewrite.notice}"] if rewrite.notice else []
    if rewrite.dropped:
        notes.insert(0, "dropped: " + ", ".join(f'{fact.kind} "{fact.text}"' for fact in rewrite.dropped))
    return "\n".join([line or rewrite.source, *(paint(f"  ! {note}", "yellow") for note in notes)])


def as_json(rewrite: Rewrite, before: Counts, after: Counts) -> str:
    """One line of readable JSON. Only the characters that some readers take for line ends are escaped."""
    record = {**vars(rewrite), "flesch_before": _flesch(before), "flesch_after": _flesch(after)}
    line = json.dumps(record, ensure_ascii=False, default=vars)
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


@dataclass
class Tally:
    """Running totals over a document's sentences."""

    sentences: int = 0
    changed: int = 0
    dropped: int = 0
    notices: dict[str, int] = field(default_factory=dict)
    before: Counts = field(default_factory=Counts)
    after: Counts = field(default_factory=Counts)

    def add(self, rewrite: Rewrite) -> tuple[Counts, Counts]:
        """Count a sentence, and give its own counts before and after."""
        before = count(readable(rewrite.source))
        after = before if rewrite.text == rewrite.source else count(readable(rewrite.text))
        self.before, self.after = self.before + before, self.after + after
        self.sentences += bool(rewrite.source)
        self.changed += rewrite.text != rewrite.source
        self.dropped += len(rewrite.dropped)
        if (
            rewrite.notice
            and rewrite.notice != IN_QUOTATION
            and (rewrite.notice in self.notices or len(self.notices) < 5)
        ):
            self.notices[rewrite.notice] = self.notices.get(rewrite.notice, 0) + 1
        return before, after

    def summary(self) -> str:
        """A few lines for the end of a run."""
        if not self.before.words:
            return "Found no prose to simplify."
        lines = [
            f"Changed {self.changed:,} of {_several(self.sentences, 'sentence')}. "
            f"Flesch reading ease {self.before.flesch:.1f} -> {self.after.flesch:.1f} (higher is easier)."
        ]
        if self.dropped:
            lines.append(f"Dropped {_several(self.dropped, 'fact')}: --diff marks them, --level light keeps them.")
        lines += [f"{_several(number, 'sentence')}: {notice}" for notice, number in self.notices.items()]
        return "\n".join(lines)


def _spaced_words(text: str) -> list[str]:
    """Each word with the white space before it."""
    ends = [word.end for word in split_words(text)]
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _flesch(counts: Counts) -> float | None:
    return round(counts.flesch, 1) if counts.words else None


def _several(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
