"""How a text is laid out as token ids, so that the ids alone give its exact spelling back.

    vocabulary:  specials | output words | other words | marks | 256 bytes
    one word:    mark* id byte*

The id is the word's folded form, which is all that the GRUs step over. The bytes are its spelling, present
when the id does not give it ("Oslo", "Zyrquell"). So a copy is the same ids again, and no side channel is needed.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .substitutes import KINDS

SPECIALS = ("<pad>", "<unk>", "<bos>", "<eos>", "<cpy>")
PAD, UNK, BOS, EOS, CPY = range(len(SPECIALS))

# A word's role in a source: plain, part of a phrase that has substitutes, or part of an offered substitute.
# The first word of a substitute has the role OPTION + the index of its kind.
PLAIN, HARD, OPTION_REST, OPTION = range(4)
MAX_ROLES = 64
assert OPTION + len(KINDS) <= MAX_ROLES

_FLAGS = ("joined", "borrowed", "seam", "opener", "new")
MARKS = (*(f"<{flag}>" for flag in _FLAGS), *(f"<role:{role}>" for role in range(MAX_ROLES)))
BYTES = tuple(f"<0x{byte:02X}>" for byte in range(256))
RESERVED = len(MARKS) + len(BYTES)


class Token(NamedTuple):
    """One word. The flags are in the order of `_FLAGS`."""

    id: int
    spelling: bytes = b""
    role: int = PLAIN
    joined: bool = False  # no space before it
    borrowed: bool = False  # the id is a related word's: "known" for "little-known"
    seam: bool = False  # in an output: its left neighbour is new, so spacing and case are decided afresh
    opener: bool = False  # in an output: it was the source's first word, so its capital may mean nothing
    new: bool = False  # in an output: the source lacks it, so it takes the vocabulary's case

    @property
    def identity(self) -> int | bytes:
        """Equal for the same word in any case. Two unknown words share an id, but not this."""
        return self.spelling.lower() if self.id == UNK or self.borrowed else self.id


def write_ids(tokens: Iterable[Token], vocab_size: int) -> list[int]:
    first_mark, first_byte = vocab_size - RESERVED, vocab_size - len(BYTES)
    ids = []
    for token in tokens:
        ids += [first_mark + at for at, flag in enumerate(token[3:]) if flag]
        if token.role:
            ids.append(first_mark + len(_FLAGS) + token.role)
        ids.append(token.id)
        ids += [first_byte + byte for byte in token.spelling]
    return ids


def read_ids(ids: Iterable[int], vocab_size: int) -> list[Token]:
    """The inverse of `write_ids`. Padding, as `PAD` or as a negative label, is skipped."""
    first_mark, first_byte = vocab_size - RESERVED, vocab_size - len(BYTES)
    found: list[tuple[int, bytearray, int, list[bool]]] = []
    flags, role = [False] * len(_FLAGS), PLAIN
    for value in ids:
        if value >= first_byte:
            if found:
                found[-1][1].append(value - first_byte)
        elif value >= first_mark + len(_FLAGS):
            role = value - first_mark - len(_FLAGS)
        elif value >= first_mark:
            flags[value - first_mark] = True
        elif value > PAD:
            found.append((value, bytearray(), role, flags))
            flags, role = [False] * len(_FLAGS), PLAIN
    return [Token(word, bytes(spelling), role, *flags) for word, spelling, role, flags in found]


def written_tokens(source: list[Token], words: Iterable[int], positions: Iterable[int]) -> list[Token]:
    """The output, up to `EOS`, given each step's word id and the source position it was copied from (or -1)."""
    output = []
    following = 0  # the position that would continue the source without a seam
    for word, position in zip(words, positions, strict=True):
        if word in (EOS, PAD):
            break
        if position < 0:  # a generated word that the source has is spelt as it is there
            places = [at for at, token in enumerate(source) if token.identity == word]
            if following in places:
                position = following
            elif places and all(source[at].spelling[:1].isupper() for at in places):
                position = places[-1]
        if position < 0:
            output.append(Token(word, seam=True, new=not places))
            following = -1
            continue
        token = source[position]
        seam = position != following or token.role >= OPTION_REST
        output.append(token._replace(role=PLAIN, seam=seam, opener=seam and position == 0))
        following = position + 1
        if token.role >= OPTION_REST:
            following = -1
        while 0 <= following < len(source) and source[following].role >= OPTION_REST:
            following += 1
    return output
