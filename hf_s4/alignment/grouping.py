"""From the probability of each sentence pair to links that share no sentence."""

import numpy as np

from hf_s4.alignment.links import Link


def group(probabilities: np.ndarray, threshold: float) -> list[Link]:
    """Join the pairs [simple, complex] that reach the threshold, the surest first.

    A link claims every pair of its sentences, so two links are joined only if the pairs that this adds are likely
    enough on average. A link's score is the mean probability of the pairs that built it.
    """
    simple, hard = np.nonzero((probabilities >= threshold) & (probabilities > 0))
    chances = probabilities[simple, hard]
    Group = tuple[list[int], list[int], list[float]]
    of_complex: dict[int, Group] = {}
    of_simple: dict[int, Group] = {}
    for at in np.argsort(-chances, kind="stable"):
        i, j = int(hard[at]), int(simple[at])
        one, other = of_complex.get(i, ([i], [], [])), of_simple.get(j, ([], [j], []))
        if one is other:
            continue
        added = [probabilities[b, a] for x, y in ((one, other), (other, one)) for a in x[0] for b in y[1]]
        if sum(added) < threshold * len(added):
            continue
        joined = (one[0] + other[0], one[1] + other[1], [*one[2], *other[2], float(chances[at])])
        of_complex.update(dict.fromkeys(joined[0], joined))
        of_simple.update(dict.fromkeys(joined[1], joined))
    groups = {id(found): found for _, found in sorted(of_simple.items())}.values()
    return [Link(sorted(hard), sorted(easy), sum(scores) / len(scores)) for hard, easy, scores in groups]
