"""spaCy parses, kept on disk so that changing a rule does not mean parsing again."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_file

SHARD = 2000
_ATTRIBUTES = ["ORTH", "NORM", "TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]


def load_parser(name: str) -> Language:
    try:
        parser = spacy.load(name, exclude=["ner", "senter"])
    except OSError as error:
        raise InputError(f"{name} is not a spaCy model; give its folder or the name of an installed one") from error
    if parser.lang != "en" or not {"tagger", "parser"} <= set(parser.pipe_names):
        raise InputError(f"{name} has no English tagger and parser")
    return parser


def _one_sentence(parser: Language, text: str) -> Doc:
    doc = parser.make_doc(text)
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


def parse(parser: Language, sentences: list[str], cache: Path | None = None) -> Iterator[Doc]:
    """One parse for each distinct sentence, those found in the cache first."""
    wanted = dict.fromkeys(sentences)
    if cache is not None:
        cache = cache / f"{parser.meta['name']}-{parser.meta['version']}"
        cache.mkdir(parents=True, exist_ok=True)
        for shard in sorted(cache.glob("*.spacy")):
            for doc in DocBin().from_disk(shard).get_docs(parser.vocab):
                if (text := doc.text) in wanted:
                    del wanted[text]
                    yield doc
    missing = list(wanted)
    for start in range(0, len(missing), SHARD):
        texts = missing[start : start + SHARD]
        docs = list(parser.pipe((_one_sentence(parser, text) for text in texts), batch_size=64))
        if cache is not None:
            name = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
            with atomic_file(cache / f"{name}.spacy", "wb") as file:
                file.write(DocBin(_ATTRIBUTES, docs=docs).to_bytes())
        yield from docs
