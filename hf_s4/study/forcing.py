"""Leading a model along linked pairs. The links are moved from the pairs' words to the model's own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hf_s4.errors import InputError
from hf_s4.model.batching import Target, batch_targets, ended
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.network import Encoded
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import Token
from hf_s4.model.words import split_words
from hf_s4.study.decoding import BATCH
from hf_s4.study.links import LinkedPair


class Batch(NamedTuple):
    pairs: list[LinkedPair]  # word for word with the tensors, but for their closing `EOS`
    encoded: Encoded
    target: Target


def batches(model: S4Model, tokenizer: S4Tokenizer, pairs: Sequence[LinkedPair]) -> Iterator[Batch]:
    """No substitutes are offered, since links name only the sentence's own words."""
    if not model.config.use_attention:
        raise InputError("this analysis needs a model with attention")
    if not any(any(pair.links) for pair in pairs):
        raise InputError("this analysis needs at least one word link")

    def tokens(words: list[str]) -> list[Token]:
        return ended(tokenizer.to_tokens(_text(words)[0], offers=False))

    for start in range(0, len(pairs), BATCH):
        some = pairs[start : start + BATCH]
        sources, targets = [tokens(pair.source) for pair in some], [tokens(pair.target) for pair in some]
        target = batch_targets(sources, targets, model.config.output_vocab_size, model.device)
        yield Batch(list(map(in_model_words, some)), model.encode(sources), target)


def in_model_words(pair: LinkedPair) -> LinkedPair:
    """The same pair, split as the model splits it. The parts of two equal words are linked one to one."""
    (source, source_parts), (target, target_parts) = _parts(pair.source), _parts(pair.target)
    links: list[list[int]] = [[] for _ in target]
    for word, parts, linked in zip(pair.target, target_parts, pair.links, strict=True):
        for position in linked:
            theirs = source_parts[position]
            alike = word.lower() == pair.source[position].lower() and len(parts) == len(theirs)
            for at, part in enumerate(parts):
                links[part] += [theirs[at]] if alike else theirs
    return LinkedPair(source, target, links)


def _text(words: list[str]) -> tuple[str, list[int]]:
    """The words as one text, and the word that each character belongs to."""
    spaced = [word if word.lower() in ("'s", "’s") else " " + word for word in words]
    return "".join(spaced), [at for at, word in enumerate(spaced) for _ in word]


def _parts(words: list[str]) -> tuple[list[str], list[list[int]]]:
    """The model's words, and for each given word the positions of those that start in it."""
    text, owners = _text(words)
    found = split_words(text)
    parts: list[list[int]] = [[] for _ in words]
    for position, word in enumerate(found):
        parts[owners[word.start]].append(position)
    return [word.text for word in found], parts
