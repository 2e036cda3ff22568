"""The paper's recurrence as it is printed, on sacreBLEU: slow, and plainly right."""

from functools import cache

from sacrebleu.metrics import BLEU

from hf_s4.text.words import words

_BLEU = BLEU(tokenize="none", smooth_method="exp", effective_order=True)


def sigma(hypothesis, reference):
    return _BLEU.sentence_score(" ".join(hypothesis), [" ".join(reference)]).score


def one_to_one(c, s):
    return min(sigma(c, s), sigma(s, c))


def splits(c, s, t):
    """The score of each cut that leaves a word on both sides, in each order."""
    return [sigma(c[:p], x) + sigma(c[p:], y) for p in range(1, len(c)) for x, y in ((s, t), (t, s))]


def optimum(complex_sentences, simple_sentences, gamma=0.0):
    c, s = ([words(sentence.lower()) for sentence in document] for document in (complex_sentences, simple_sentences))

    @cache
    def a(i, j):
        if i >= len(c) or j >= len(s):
            return 0.0
        options = [one_to_one(c[i], s[j]) + a(i + 1, j + 1), gamma + a(i + 1, j), gamma + a(i, j + 1)]
        if j + 1 < len(s):
            options += [score + a(i + 1, j + 2) for score in splits(c[i], s[j], s[j + 1])]
        return max(options)

    return a(0, 0)
