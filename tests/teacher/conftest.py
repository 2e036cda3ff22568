from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def parses():
    """Docs by their text. In parses.txt a sentence is followed by its tokens as text|lemma|POS|tag|label|head."""
    spacy = pytest.importorskip("spacy")
    vocab = spacy.blank("en").vocab
    lines = Path(__file__).with_name("parses.txt").read_text(encoding="utf-8").splitlines()
    docs = {}
    for text, tokens in zip(lines[::2], lines[1::2], strict=True):
        words, lemmas, pos, tags, labels, heads = zip(*(token.split("|") for token in tokens.split()), strict=True)
        words, spaces = spacy.util.get_words_and_spaces(words, text)
        docs[text] = spacy.tokens.Doc(
            vocab,
            words=words,
            spaces=spaces,
            lemmas=[lemma or word.lower() for word, lemma in zip(words, lemmas, strict=True)],
            pos=list(pos),
            tags=list(tags),
            deps=list(labels),
            heads=[int(head) for head in heads],
        )
    return docs
