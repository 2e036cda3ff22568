"""Where sentences begin and end."""

import sentencex


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence, without the white space around it."""
    spans, at = [], 0
    for piece in sentencex.segment("en", text):
        if piece := piece.strip():
            start = text.index(piece, at)
            at = start + len(piece)
            spans.append((start, at))
    return spans


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, each exactly as it stands there."""
    return [text[start:end] for start, end in sentence_spans(text)]
