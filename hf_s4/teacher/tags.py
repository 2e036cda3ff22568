"""Grammatical labels for each word, which the model learns to predict beside its rewrite."""

from bisect import bisect_left, bisect_right

from .syntax import FINITE, SUBJECTS, Parse, finite_word, is_name


def _main_finites(parse: Parse) -> set[int]:
    verbs = [parse.root, *parse.root.conjuncts]
    # The parser hangs the clause before a semicolon on the one after it.
    verbs += [verb for verb in parse.root.lefts if verb.dep_ == "ccomp" and ";" in parse.lower[verb.i : parse.root.i]]
    return {finite.i for verb in verbs if (finite := finite_word(verb)) is not None}


def word_tags(parse: Parse) -> list[str]:
    """For each word: its Penn tag, its dependency label, and whichever of finite, main, subject and name hold."""
    main = _main_finites(parse)
    starts = [token.idx for token in parse.tokens]
    tags = []
    for word in parse.words:
        first, stop = bisect_right(starts, word.start) - 1, bisect_left(starts, word.end)
        head = parse.tokens[first]
        if stop - first > 1:
            # "don't" and "it's" take the labels of their verb, "well-known" those of its head.
            verbs = [token for token in parse.tokens[first:stop] if token.tag_ in FINITE]
            head = verbs[0] if verbs else parse.doc[first:stop].root
        tag, label = head.tag_, head.dep_
        flags = {"finite": tag in FINITE, "main": head.i in main, "subject": label in SUBJECTS, "name": is_name(head)}
        tags.append(" ".join([tag, label, *(flag for flag, holds in flags.items() if holds)]))
    return tags
