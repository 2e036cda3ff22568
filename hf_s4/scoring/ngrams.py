"""Tokens and n-gram counts for a whole batch at once; SARI and BLEU are arithmetic on these counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

ORDERS = 4
_TOKENIZER = Tokenizer13a()


@lru_cache(maxsize=1 << 16)
def split_chunk(chunk: str) -> tuple[str, ...]:
    """The tokens of a chunk without spaces. The two commonest shapes need none of the tokeniser's passes."""
    if chunk.isalnum():
        return (chunk,)
    if chunk[-1] in '.,;:?!)"' and chunk[:-1].isalnum():
        return chunk[:-1], chunk[-1]
    return tuple(_TOKENIZER(chunk).split())


def tokens(text: str) -> list[str]:
    """sacreBLEU's 13a tokens, in lower case. Its rules never look across a space, so each chunk is cached."""
    return list(chain.from_iterable(map(split_chunk, text.lower().split())))


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of one order. Every array has one entry for each distinct (sentence, n-gram)."""

    sentence: np.ndarray
    source: np.ndarray  # times in the source
    prediction: np.ndarray  # times in the prediction
    references: np.ndarray  # times in all the references together
    best_reference: np.ndarray  # most times in any one reference
    size: int  # sentences in the batch

    def total(self, values: np.ndarray) -> np.ndarray:
        """Sum a value of each n-gram by sentence."""
        return np.bincount(self.sentence, values, self.size)


@dataclass(frozen=True)
class NgramCounts:
    """A batch's n-grams of orders 1 to 4, and for each sentence what else SARI and BLEU need to know."""

    orders: list[Ngrams]
    reference_count: np.ndarray
    closest_reference_length: np.ndarray  # to the prediction's; the shorter on a tie


def count_ngrams(
    sources: Sequence[str], predictions: Sequence[str], references: Sequence[Sequence[str]]
) -> NgramCounts:
    size = len(sources)
    reference_count = np.array([len(group) for group in references])
    # Texts are numbered: the sources, then the predictions, then the references.
    ids, lengths = _token_ids([*sources, *predictions, *chain.from_iterable(references)])
    owner = np.repeat(np.arange(size), reference_count)
    sentence_of_text = np.concatenate([np.arange(size), np.arange(size), owner])

    reference_lengths = lengths[2 * size :]
    gaps = np.abs(reference_lengths - lengths[size + owner])
    closest = np.lexsort((reference_lengths, gaps, owner))[np.cumsum(reference_count) - reference_count]
    return NgramCounts(list(_orders(ids, lengths, sentence_of_text, size)), reference_count, reference_lengths[closest])


def _token_ids(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The ids of all the texts' tokens in one array, and each text's length."""
    chunks = [text.lower().split() for text in texts]
    distinct = {chunk: number for number, chunk in enumerate(dict.fromkeys(chain.from_iterable(chunks)))}
    used = np.fromiter(map(distinct.__getitem__, chain.from_iterable(chunks)), np.int64)

    vocabulary: dict[str, int] = {}
    pieces = list(map(split_chunk, distinct))
    piece_ids = np.array([vocabulary.setdefault(token, len(vocabulary)) for token in chain(*pieces)], np.int64)
    widths = np.fromiter(map(len, pieces), np.int64)

    bounds = np.concatenate([[0], np.cumsum(widths[used])])
    shift = (np.cumsum(widths) - widths)[used] - bounds[:-1]
    ids = piece_ids[np.arange(bounds[-1]) + np.repeat(shift, widths[used])]
    return ids, np.diff(bounds[np.cumsum([0, *map(len, chunks)])])


def _orders(ids: np.ndarray, lengths: np.ndarray, sentence_of_text: np.ndarray, size: int) -> Iterator[Ngrams]:
    """An n-gram is the (n-1)-gram at its position plus one token; the 0-gram is the sentence's number."""
    text_at = np.repeat(np.arange(len(lengths)), lengths)
    left_at = np.cumsum(lengths)[text_at] - np.arange(len(ids))
    position, gram = np.arange(len(ids)), sentence_of_text[text_at]
    for order in range(ORDERS):
        fits = left_at[position] > order
        position = position[fits]
        key = gram[fits] * (ids.max(initial=0) + 1) + ids[position + order]
        # Stable, so that each n-gram's occurrences stay grouped by text.
        ranking = np.argsort(key, kind="stable")
        position = position[ranking]
        text = text_at[position]
        new_gram = np.diff(key[ranking], prepend=-1) != 0
        gram = np.cumsum(new_gram) - 1

        runs = np.flatnonzero(new_gram | (np.diff(text, prepend=-1) != 0))
        times = np.diff(runs, append=len(text))
        role = np.minimum(text[runs] // size, 2)
        counts = np.bincount(gram[runs] * 3 + role, times, 3 * new_gram.sum()).reshape(-1, 3)
        best = np.zeros(len(counts), np.int64)
        np.maximum.at(best, gram[runs], times * (role == 2))
        yield Ngrams(sentence_of_text[text[new_gram]], counts[:, 0], counts[:, 1], counts[:, 2], best, size)
