"""Simplifying strings, lists of strings and streams of lines."""

import io
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import NamedTuple, Protocol, TypedDict, Unpack, overload

from hf_s4.errors import InputError
from hf_s4.model.rewrite import LEVELS, Rewrite
from hf_s4.simplifier.passage import Passage, document_passages, line_passages

_BATCH_SENTENCES = 512
_BATCH_CHARACTERS = 1_000_000

Controls = Mapping[str, float] | None


class _Options(TypedDict, total=False):
    model: str | Path | None
    device: str | None
    lines: bool
    controls: Controls
    guard: bool


class _Rewriter(Protocol):
    def rewrite(self, sentences: list[str], *, level: str, controls: Controls, guard: bool) -> list[Rewrite]: ...


class Part(NamedTuple):
    """A stretch of a document before and after, and the rewrite of each sentence in it."""

    source: str
    text: str
    rewrites: list[Rewrite]


class Simplifier:
    """A loaded model that simplifies plain text and Markdown.

    `model` is a checkpoint folder or a Hub id (default: the bundled checkpoint); `device` is a torch device.
    In every method, `lines=True` takes each line as one sentence, `controls` overrides the level's raw
    controls, and `guard=False` lets through rewrites that change a fact.
    """

    def __init__(self, model: str | Path | None = None, device: str | None = None) -> None:
        self._rewriter = _load(model, device)

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, text: str, level: str = ..., *, lines: bool = ..., controls: Controls = ..., guard: bool = ...
    ) -> str: ...
    @overload
    def __call__(
        self, text: Iterable[str], level: str = ..., *, lines: bool = ..., controls: Controls = ..., guard: bool = ...
    ) -> list[str]: ...
    def __call__(
        self,
        text: str | Iterable[str],
        level: str = "medium",
        *,
        lines: bool = False,
        controls: Controls = None,
        guard: bool = True,
    ) -> str | list[str]:
        """A simpler string for a string, or a list for a list. Each string may be a sentence or a whole document."""
        texts = _as_texts(text)
        pieces: list[list[str]] = [[] for _ in texts]
        for number, part in self._parts(_numbered(texts, lines), level, controls, guard):
            pieces[number].append(part.text)
        results = ["".join(parts) for parts in pieces]
        return results[0] if isinstance(text, str) else results

    def rewrites(
        self,
        text: str | Iterable[str],
        level: str = "medium",
        *,
        lines: bool = False,
        controls: Controls = None,
        guard: bool = True,
    ) -> list[Rewrite]:
        """What happened to each sentence, in order: its source and text, dropped facts, refusals and notice."""
        parts = self._parts(_numbered(_as_texts(text), lines), level, controls, guard)
        return [rewrite for _, part in parts for rewrite in part.rewrites]

    def stream(
        self,
        source: Iterable[str],
        level: str = "medium",
        *,
        lines: bool = False,
        plain: bool = False,
        controls: Controls = None,
        guard: bool = True,
    ) -> Iterator[Part]:
        """Simplify a document of any length in flat memory. `source` gives its lines with their ends, as a file does.

        `plain=True` says that it is not Markdown, so an indented paragraph is not code.
        """
        source = _lines(source) if isinstance(source, str) else source
        passages = line_passages(source) if lines else document_passages(source, plain=plain)
        return (part for _, part in self._parts(((0, passage) for passage in passages), level, controls, guard))

    def _parts(
        self, passages: Iterable[tuple[int, Passage]], level: str, controls: Controls, guard: bool
    ) -> Iterator[tuple[int, Part]]:
        check_settings(level, controls)
        for batch in _batches(passages):
            wanted = [sentence.masked for _, passage in batch for sentence in passage.sentences if sentence.is_wanted]
            answers = self._answers(wanted, level, controls, guard)
            for number, passage in batch:
                settled = [each.settle(next(answers) if each.is_wanted else None) for each in passage.sentences]
                text = passage.render([new for _, new in settled])
                yield number, Part(passage.source, text, [rewrite for rewrite, _ in settled])

    def _answers(self, sentences: list[str], level: str, controls: Controls, guard: bool) -> Iterator[Rewrite]:
        step = 2 * _BATCH_SENTENCES  # one paragraph may hold any number
        for at in range(0, len(sentences), step):
            try:
                answers = self._rewriter.rewrite(sentences[at : at + step], level=level, controls=controls, guard=guard)
            except ValueError as error:
                raise InputError(str(error)) from error
            yield from answers


@overload
def simplify(text: str, level: str = ..., **options: Unpack[_Options]) -> str: ...  # type: ignore[overload-overlap]
@overload
def simplify(text: Iterable[str], level: str = ..., **options: Unpack[_Options]) -> list[str]: ...
def simplify(
    text: str | Iterable[str],
    level: str = "medium",
    *,
    model: str | Path | None = None,
    device: str | None = None,
    lines: bool = False,
    controls: Controls = None,
    guard: bool = True,
) -> str | list[str]:
    """A simpler string for a string, or a list for a list; see `Simplifier`.

    The bundled model is loaded once and kept. Another `model` is loaded at each call: hold a `Simplifier` instead.
    """
    check_settings(level, controls)
    texts = _as_texts(text)
    simplifier = _bundled(device) if model is None else Simplifier(model, device)
    results = simplifier(texts, level, lines=lines, controls=controls, guard=guard)
    return results[0] if isinstance(text, str) else results


def check_settings(level: str, controls: Controls) -> None:
    """Refuse what is wrong for any model, before one is loaded."""
    if level not in LEVELS:
        raise InputError(f"unknown level {level!r}: choose {', '.join(LEVELS)}")
    for name, value in (controls or {}).items():
        if not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(f"the control {name!r} must be a number, not {value!r}")


def _load(model: str | Path | None, device: str | None) -> _Rewriter:
    from hf_s4.simplifier.loading import load_rewriter

    return load_rewriter(model, device)


@lru_cache(maxsize=2)
def _bundled(device: str | None) -> Simplifier:
    return Simplifier(None, device)


def _as_texts(text: str | Iterable[str]) -> list[str]:
    if isinstance(text, bytes | Mapping) or not isinstance(text, Iterable):
        raise InputError(f"expected a string or a list of strings, not {type(text).__name__}")
    texts = [text] if isinstance(text, str) else list(text)
    for number, item in enumerate(texts):
        if not isinstance(item, str):
            raise InputError(f"item {number} is {type(item).__name__}, not a string")
    return texts


def _lines(text: str) -> Iterable[str]:
    return io.StringIO(text, newline="")


def _numbered(texts: list[str], lines: bool) -> Iterator[tuple[int, Passage]]:
    for number, text in enumerate(texts):
        if text.startswith("\ufeff"):
            yield number, Passage("\ufeff")
            text = text[1:]
        for passage in line_passages(_lines(text) if text else [""]) if lines else document_passages(_lines(text)):
            yield number, passage


def _batches(passages: Iterable[tuple[int, Passage]]) -> Iterator[list[tuple[int, Passage]]]:
    batch, sentences, characters = [], 0, 0
    for number, passage in passages:
        batch.append((number, passage))
        sentences, characters = sentences + len(passage.sentences), characters + len(passage.source)
        if sentences >= _BATCH_SENTENCES or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, sentences, characters = [], 0, 0
    yield batch
