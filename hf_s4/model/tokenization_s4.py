"""The S4 tokenizer: whole words, with their spelling kept in the ids (see `tokens.py`)."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from transformers import PreTrainedTokenizer

from .detokenize import detokenize
from .substitutes import KINDS, Substitute, Substitutes
from .tokens import BYTES, CPY, HARD, MARKS, OPTION, OPTION_REST, SPECIALS, UNK, Token, read_ids, write_ids
from .words import fold, split_words


class S4Tokenizer(PreTrainedTokenizer):
    """Text to ids and back. Decoding gives the text again, with each run of white space as one space.

    Build one from `words` (output words first) and `substitutes`, or from the files that hold them.
    Words are looked up folded; the case they have in `words` is used when one is generated.
    A source's ids also hold the substitutes offered for its hard phrases; decoding leaves those out.
    """

    vocab_files_names: ClassVar[dict[str, str]] = {"vocab_file": "vocab.json", "substitutes_file": "substitutes.json"}
    model_input_names: ClassVar[list[str]] = ["input_ids", "attention_mask"]
    _auto_class = "AutoTokenizer"

    def __init__(
        self,
        vocab_file: str | None = None,
        substitutes_file: str | None = None,
        *,
        words: Sequence[str] = (),
        substitutes: Substitutes | None = None,
        **kwargs: Any,
    ) -> None:
        if vocab_file is not None:
            words = json.loads(Path(vocab_file).read_text(encoding="utf-8"))
        if substitutes_file is not None:
            substitutes = Substitutes.from_records(json.loads(Path(substitutes_file).read_text(encoding="utf-8")))
        self.words = list(words)
        self.substitutes = substitutes or Substitutes()
        self._names = [*SPECIALS, *map(fold, self.words), *MARKS, *BYTES]
        self._ids = {name: at for at, name in enumerate(self._names)}
        self._offering = True
        specials = dict(zip(("pad_token", "unk_token", "bos_token", "eos_token"), SPECIALS, strict=False))
        # "<" is always a word of its own, so no text can reach a special token.
        fixed = {"special_tokens_pattern": "eos", "split_special_tokens": True, "clean_up_tokenization_spaces": False}
        super().__init__(**{**specials, "extra_special_tokens": [SPECIALS[CPY]], **kwargs, **fixed})

    @property
    def vocab_size(self) -> int:
        return len(self._names)

    def get_vocab(self) -> dict[str, int]:
        return dict(self._ids)

    def to_tokens(self, text: str, *, offers: bool = True) -> list[Token]:
        """The text's words, and with `offers` each substitute right after the phrase that it may replace."""
        words = split_words(text)
        tokens = [self._token(word.text, at > 0 and words[at - 1].end == word.start) for at, word in enumerate(words)]
        if offers:
            for start, end, options in reversed(self.substitutes.offers([word.text for word in words])):
                hard = [token._replace(role=HARD) for token in tokens[start:end]]
                tokens[start:end] = hard + [token for option in options for token in self._option_tokens(option)]
        return tokens

    def spell(self, token: Token) -> str:
        if token.spelling:
            return token.spelling.decode("utf-8", "replace")
        return self.words[token.id - len(SPECIALS)] if token.new and token.id > CPY else self._names[token.id]

    def to_text(self, tokens: Sequence[Token]) -> str:
        tokens = [token for token in tokens if token.role < OPTION_REST]
        return detokenize(tokens, [self.spell(token) for token in tokens])

    def _option_tokens(self, option: Substitute) -> list[Token]:
        first, *rest = self.to_tokens(option.simple, offers=False)
        return [first._replace(role=OPTION + KINDS.index(option.kind))] + [t._replace(role=OPTION_REST) for t in rest]

    def _token(self, word: str, joined: bool) -> Token:
        folded = fold(word)
        if folded == "an" and self.substitutes.entries:
            folded = "a"  # one word to the model: `detokenize` picks the form that suits the substitute
        word_id = self._ids.get(folded, UNK)
        borrowed = word_id == UNK and "-" in folded[1:]
        if borrowed:
            word_id = self._ids.get(folded.rpartition("-")[2], UNK)
        spelling = b"" if word == self._names[word_id] else word.encode("utf-8", "replace")
        return Token(word_id, spelling, joined=joined, borrowed=borrowed)

    def _switch_to_input_mode(self) -> None:
        self._offering = True

    def _switch_to_target_mode(self) -> None:
        self._offering = False

    def tokenize(self, text: str, **kwargs: Any) -> list[str]:
        return [self._names[at] for at in write_ids(self.to_tokens(text, offers=self._offering), self.vocab_size)]

    def _convert_token_to_id(self, token: str) -> int:
        return self._ids.get(token, UNK)

    def _convert_id_to_token(self, index: int) -> str:
        return self._names[index]

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        return self.to_text(read_ids(map(self._convert_token_to_id, tokens), self.vocab_size))

    def _decode(self, token_ids: int | list[int], skip_special_tokens: bool = False, **kwargs: Any) -> str:
        tokens = read_ids([token_ids] if isinstance(token_ids, int) else token_ids, self.vocab_size)
        if skip_special_tokens:  # a spelt-out unknown word is no special token
            tokens = [token for token in tokens if token.id > CPY or token.spelling]
        return self.to_text(tokens)

    def save_vocabulary(self, save_directory: str, filename_prefix: str | None = None) -> tuple[str, ...]:
        contents: tuple[list[Any], ...] = (self.words, [entry._asdict() for entry in self.substitutes.entries])
        paths = []
        for name, items in zip(self.vocab_files_names.values(), contents, strict=True):
            path = Path(save_directory) / (f"{filename_prefix}-{name}" if filename_prefix else name)
            lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
            path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
            paths.append(str(path))
        return tuple(paths)
