"""Extremely randomised regression trees, trained by scikit-learn and run by NumPy."""

from typing import NamedTuple

import numpy as np

TREES = 100


class Forest(NamedTuple):
    """The nodes of all trees in one list. A leaf is its own child, and has its prediction in `values`."""

    roots: np.ndarray
    children: np.ndarray  # (node, 2): where to go if the feature is at most the node's value, and if it is above
    features: np.ndarray
    values: np.ndarray

    def predict(self, inputs: np.ndarray) -> float:
        nodes = self.roots
        while True:
            following = self.children[nodes, (inputs[self.features[nodes]] > self.values[nodes]).astype(np.intp)]
            if (following == nodes).all():
                return float(self.values[nodes].mean())
            nodes = following


def train_forest(inputs: np.ndarray, targets: np.ndarray) -> Forest:
    from sklearn.ensemble import ExtraTreesRegressor

    # Leaves grow with the data, which bounds the size of the saved forest.
    leaf = max(3, len(inputs) // 500)
    model = ExtraTreesRegressor(TREES, min_samples_leaf=leaf, max_features=0.3, random_state=0).fit(inputs, targets)
    trees = [estimator.tree_ for estimator in model.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children, features, values = [], [], []
    for root, tree in zip(roots, trees, strict=True):
        leaves, own = tree.children_left < 0, np.arange(tree.node_count)
        children.append(root + np.where(leaves, own, [tree.children_left, tree.children_right]).T)
        features.append(np.where(leaves, 0, tree.feature))
        values.append(np.where(leaves, tree.value[:, 0, 0], tree.threshold))
    parts = zip((children, features, values), (np.int32, np.uint8, np.float32), strict=True)
    return Forest(roots.astype(np.int32), *(np.concatenate(part).astype(kind) for part, kind in parts))
