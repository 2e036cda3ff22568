"""A small part-of-speech tagger over the bundled vectors."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hf_s4.quality.network import Network
from hf_s4.vectors import load_vectors

# Penn Treebank tags. The order is part of the stored format.
_TAGS = (
    "NN NNS NNP CD JJ JJR JJS RB RBR RBS RP VB VBD VBG VBN VBP VBZ MD DT PDT PRP PRP$ POS EX IN TO CC WDT WP WP$ WRB "
    ", . : -LRB- -RRB- $ SYM"
)
TAGS = _TAGS.split()
FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
OPEN = frozenset(tag for tag in TAGS if tag.startswith(("NN", "CD", "JJ", "RB", "VB")))

_REACH = 2
_COMPONENTS = 112
_ENDINGS = ("s", "ss", "ed", "en", "ing", "ly", "er", "est", "al", "ic", "ion", "ous", "ive", "y", "a", "e")


class Tagger:
    """Tags each word from the vectors and spelling of it and of two neighbours on each side."""

    def __init__(self, projection: np.ndarray, network: Network | None = None) -> None:
        self.projection, self.network = projection, network
        self._table = load_vectors()
        self._code = lru_cache(maxsize=1 << 16)(self._encode)

    def _encode(self, token: str) -> np.ndarray:
        word = token.lower()
        row = self._table.index.get(word, self._table.index.get(word.rpartition("-")[2]))
        vector = np.zeros(self._table.dim) if row is None else self._table.vectors(row)
        spelling = [
            row is None,
            not word,
            token != word,
            "-" in word,
            word[:1].isdigit(),
            *map(word.endswith, _ENDINGS),
        ]
        return np.concatenate([vector / (np.linalg.norm(vector) or 1) @ self.projection, spelling], dtype=np.float32)

    def windows(self, words: Sequence[str]) -> np.ndarray:
        """The network's input, a row for each word."""
        codes = np.array([self._code(word) for word in ("",) * _REACH + tuple(words) + ("",) * _REACH])
        return np.hstack([codes[shift : shift + len(words)] for shift in range(2 * _REACH + 1)])

    def tag(self, words: Sequence[str]) -> list[str]:
        assert self.network is not None
        return [TAGS[best] for best in self.network.logits(self.windows(words)).argmax(1)]

    def tag_all(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        """The tags of many sentences in one list. They are tagged in one pass, with empty words between them."""
        padded = [word for sentence in sentences for word in (*sentence, *[""] * _REACH)]
        return [tag for word, tag in zip(padded, self.tag(padded), strict=True) if word]


def train_tagger(sentences: Sequence[Sequence[str]], tags: Sequence[Sequence[str]], epochs: int = 5) -> Tagger:
    """Learn from tokenised sentences and another tagger's tags for them."""
    from sklearn.neural_network import MLPClassifier

    common = load_vectors().vectors(np.arange(10_000))
    common /= np.linalg.norm(common, axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(np.cov(common.T))
    tagger = Tagger((0.4 * axes / np.sqrt(variances))[:, -_COMPONENTS:].astype(np.float32))
    number = {tag: at for at, tag in enumerate(TAGS)} | {"NNPS": TAGS.index("NNP"), "FW": TAGS.index("NNP")}
    random = np.random.RandomState(0)
    model = MLPClassifier((128,), batch_size=256, learning_rate_init=0.002, alpha=0.003, random_state=random)
    for _ in range(epochs):
        for part in np.array_split(random.permutation(len(sentences)), 1 + len(sentences) // 1000):
            inputs = np.vstack([tagger.windows(sentences[at]) for at in part])
            targets = [number.get(tag, number["SYM"]) for at in part for tag in tags[at]]
            model.partial_fit(inputs, targets, classes=np.arange(len(TAGS)))
    tagger.network = Network.from_sklearn(model)
    return tagger
