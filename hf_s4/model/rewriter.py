"""Sentences in, simpler sentences out. The command and the pipeline both go through here, so they agree."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch

from .batching import ended
from .edits import Edit, Original
from .greedy import Hypothesis, greedy
from .guard import refusal
from .network import Encoded
from .rewrite import LEVELS, Rewrite
from .tokens import EOS, OPTION_REST, PAD, UNK, Token, write_ids, written_tokens
from .words import split_words

_BATCH = 128
_SENTENCE_ENDS = (".", "!", "?", '"', "”", "’", "'", ")", "…")

Candidates = Sequence[Mapping[str, float]]


class Rewriter:
    """Tries a level's candidates in order; the first that the guard passes is the result, else the source.

    `model` and `tokenizer` are an `S4Model` and an `S4Tokenizer`, installed or loaded as remote code.
    """

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model = model.eval()
        self.tokenizer = tokenizer
        self.config = model.config

    def rewrite(
        self,
        sentences: Sequence[str],
        *,
        level: str = "medium",
        controls: Mapping[str, float] | None = None,
        guard: bool = True,
    ) -> list[Rewrite]:
        """One result for each sentence. `controls` override those of the level's first candidate."""
        if level not in LEVELS:
            raise ValueError(f"unknown level {level!r}: choose {', '.join(LEVELS)}")
        first, *rest = self.config.candidates(level)
        candidates = [{**first, **(controls or {})}, *rest]
        if not self.model.control_values(candidates[0], 1).isfinite().all():
            raise ValueError("a control's value must be a finite number")
        parts = [_parts(sentence, self.config.max_source_words) for sentence in sentences]
        whole = [pieces[0] for pieces in parts if len(pieces) == 1]
        cut = [piece for pieces in parts if len(pieces) > 1 for piece in pieces]
        # A part is no sentence, so it gets only the mildest candidate, and loses no fact.
        done = iter(self._rewrite_all(whole, candidates, guard, keep_facts=level == "light"))
        done_in_parts = iter(self._rewrite_all(cut, self.config.candidates("light")[-1:], True, keep_facts=True))
        return [
            next(done) if len(pieces) == 1 else self._join([next(done_in_parts) for _ in pieces]) for pieces in parts
        ]

    def _join(self, parts: list[Rewrite]) -> Rewrite:
        return Rewrite(
            "".join(part.source for part in parts),
            "".join(part.text for part in parts),
            refused=tuple(reason for part in parts for reason in part.refused),
            notice=f"longer than {self.config.max_source_words} words, so it was handled in {len(parts)} parts",
        )

    @torch.inference_mode()
    def _rewrite_all(self, texts: list[str], candidates: Candidates, guard: bool, keep_facts: bool) -> list[Rewrite]:
        results = [Rewrite(text, text) for text in texts]
        frames = [_Frame(text) for text in texts]
        sources = [ended(self.tokenizer.to_tokens(frame.sentence)) for frame in frames]
        order = sorted(
            (at for at, tokens in enumerate(sources) if self._is_prose(tokens)), key=lambda at: len(sources[at])
        )
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            found = self._rewrite_batch([sources[at] for at in batch], candidates, guard, keep_facts)
            for at, (edit, refused) in zip(batch, found, strict=True):
                results[at] = replace(results[at], refused=tuple(refused))
                if edit is not None:
                    text = frames[at].restore(self.tokenizer.to_text(edit.written))
                    results[at] = replace(results[at], text=text, dropped=tuple(edit.lost_facts()))
        return results

    def _is_prose(self, tokens: list[Token]) -> bool:
        """Whether it has a few words, at least a third of them known, which leaves out other languages."""
        words = [t for t in tokens[:-1] if t.role < OPTION_REST and self.tokenizer.spell(t)[0].isalpha()]
        return len(words) > 1 and 3 * sum(token.id != UNK for token in words) >= len(words)

    def _rewrite_batch(
        self, sources: list[list[Token]], candidates: Candidates, guard: bool, keep_facts: bool
    ) -> list[tuple[Edit | None, list[str]]]:
        """For each source the accepted edit (None: leave it as it is) and the refusals before it."""
        encoded = self.model.encode(sources)
        originals = list(map(Original, sources, [self.tokenizer.spell] * len(sources), self._labels(encoded)))
        edits: list[Edit | None] = [None] * len(sources)
        refused: list[list[str]] = [[] for _ in sources]
        waiting = list(range(len(sources)))
        for controls in candidates:
            subset = encoded.rows(torch.tensor(waiting, device=encoded.words.device))
            subset.controls = self.model.control_values(controls, len(waiting))
            rows, waiting = waiting, []
            for row, hypothesis in zip(rows, self._decode([sources[row] for row in rows], subset), strict=True):
                edit = self._edit(originals[row], hypothesis)
                if edit is None:
                    continue
                if guard and (reason := self._refusal(edit, hypothesis, keep_facts)):
                    refused[row].append(reason)
                    waiting.append(row)
                else:
                    edits[row] = edit
            if not waiting:
                break
        return list(zip(edits, refused, strict=True))

    def _labels(self, encoded: Encoded) -> list[list[set[str]] | None]:
        tags = self.config.source_tags
        wanted = [at for at, tag in enumerate(tags) if tag in ("finite", "main", "name")]
        if "finite" not in tags:
            return [None] * len(encoded.words)
        found = self.model.encoder.tagger(encoded.last_hidden_state)[..., wanted] > 0
        labels: list[Any] = [[set() for _ in range(found.shape[1])] for _ in found]
        for row, position, column in found.nonzero().tolist():
            labels[row][position].add(tags[wanted[column]])
        return labels

    def _decode(self, sources: list[list[Token]], encoded: Encoded) -> list[Hypothesis]:
        settings = self.model.generation_config
        if not (settings.no_repeat_ngram_size or settings.do_sample or (settings.num_beams or 1) > 1):
            return greedy(self.model.stepper(), encoded)
        ids = {"input_ids": [write_ids(source, self.config.vocab_size) for source in sources]}
        inputs = self.tokenizer.pad(ids, return_tensors="pt").to(self.model.device)
        found = self.model.generate(**inputs, controls=encoded.controls, return_dict_in_generate=True)
        lengths = (found.words != PAD).sum(1).tolist()
        rows = zip(found.words.tolist(), found.copy_positions.tolist(), found.word_scores.sum(1).tolist(), strict=True)
        return [Hypothesis(w[:n], p[:n], score) for n, (w, p, score) in zip(lengths, rows, strict=True)]

    def _edit(self, source: Original, hypothesis: Hypothesis) -> Edit | None:
        """None if the hypothesis is the source again."""
        written = written_tokens(source.tokens, hypothesis.words, hypothesis.positions)
        if [token.identity for token in written] == [source.tokens[at].identity for at in source.own]:
            return None
        words, positions = hypothesis.words[: len(written)], hypothesis.positions[: len(written)]
        if self.config.copy_objective != "linked":
            positions = source.locate(words, positions)
        return Edit(source, written, positions)

    def _refusal(self, edit: Edit, hypothesis: Hypothesis, keep_facts: bool) -> str | None:
        if hypothesis.words[-1] != EOS:
            return "never ends"
        if reason := refusal(edit, keep_facts=keep_facts):
            return reason
        confidence = math.exp(hypothesis.log_probability)
        if confidence < self.config.min_confidence and not edit.keeps_structure:  # a doubt between wordings is harmless
            return f"the model is unsure of it (probability {confidence:.2f})"
        return None


class _Frame:
    """A text as the full sentence that the model expects, and the way back to its own margins and ending."""

    def __init__(self, text: str) -> None:
        body = text.strip().rstrip(",;: ")
        self._head, self._tail = text[: len(text) - len(text.lstrip())], text.lstrip()[len(body) :]
        self._lent_stop = not body.endswith(_SENTENCE_ENDS)
        self._lower = body[:1].islower()
        self.sentence = body + "." * self._lent_stop

    def restore(self, sentence: str) -> str:
        if self._lower and sentence.partition(" ")[0][1:] == sentence.partition(" ")[0][1:].lower():
            sentence = sentence[:1].lower() + sentence[1:]
        return self._head + (sentence.removesuffix(".") if self._lent_stop else sentence) + self._tail


def _parts(text: str, limit: int) -> list[str]:
    """The text in pieces of at most `limit` words, cut after the strongest mark in the latter part of each."""
    words = split_words(text) if len(text) > limit else []
    strength = {".": 4, ";": 3, ":": 2, ",": 1}
    cuts, start = [0], 0
    while len(words) - start > limit:
        window = range(start + limit // 3, start + limit)
        start = 1 + max(window, key=lambda at: (strength.get(words[at].text, 0), at))
        cuts.append(words[start].start)
    return [text[begin:end] for begin, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
