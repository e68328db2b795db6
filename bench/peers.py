"""What a skilled user would run in place of Kith. Each job reads its own files, and returns one number to compare."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkit
import numpy as np
from scipy import linalg, sparse

Array = np.ndarray[Any, Any]
ALPHAS = (0, 0.25, 0.5, 0.75, 1)
WALK_LENGTHS = (2, 4, 8)
KATZ_BETA = 0.001
TOP = 1000


class Split:
    def __init__(self, train: Path, test: Path) -> None:
        edges, self.test = (np.loadtxt(path, dtype=np.int32) for path in (train, test))
        self.size = int(max(edges.max(), self.test.max())) + 1
        self.graph = self.matrix(edges)
        self.degrees = np.diff(self.graph.indptr).astype(float)
        self.non_edges = self.size * (self.size - 1) // 2 - len(edges) - len(self.test)

    def matrix(self, edges: Array) -> sparse.csr_array:
        ends = np.vstack([edges, edges[:, ::-1]])
        return sparse.csr_array((np.ones(len(ends)), tuple(ends.T)), shape=(self.size, self.size))

    def dense_places(self) -> tuple[Array, Array]:
        """Where the test edges and the non-edges lie in a flattened dense matrix."""
        known = (self.graph + self.matrix(self.test)).astype(bool).toarray()
        return self.test[:, 0] * self.size + self.test[:, 1], np.flatnonzero(np.tril(~known, -1))

    def shares(self) -> sparse.csr_array:
        """A, with each column divided by its degree."""
        return self.graph @ sparse.diags_array(1 / np.maximum(self.degrees, 1))

    def resource_allocation(self, known: sparse.csr_array) -> Iterator[Array]:
        """The scores that are not zero, of the pairs outside `known`, some rows at a time."""
        shares = self.shares()
        for first in range(0, self.size, 10_000):
            last = min(first + 10_000, self.size)
            block = sparse.tril(shares[first:last] @ self.graph[:, :last], first - 1).tocsr()
            yield (block - block * known[first:last, :last]).data


def wins(positives: Array, negatives: Array) -> float:
    """How often a positive beats a negative, a tie within 1e-12 counting half."""
    negatives, positives = np.sort(negatives), np.sort(positives)
    below = np.searchsorted(negatives, positives * (1 - 1e-12), "left")
    not_above = np.searchsorted(negatives, positives * (1 + 1e-12), "right")
    return float(below.sum() + not_above.sum()) / 2


def ra_auc(train: Path, test: Path) -> float:
    split = Split(train, test)
    positives = (split.shares()[split.test[:, 0]] * split.graph[split.test[:, 1]]).sum(axis=1)
    total, zeros = 0.0, split.non_edges
    for scores in split.resource_allocation(split.graph + split.matrix(split.test)):
        total += wins(positives, scores)
        zeros -= len(scores)
    return (total + zeros * wins(positives, np.zeros(1))) / len(positives) / split.non_edges


def ra_top(train: Path, test: Path) -> float:
    split, best = Split(train, test), np.zeros(TOP)
    for scores in split.resource_allocation(split.graph):
        best = np.partition(np.concatenate([best, scores[scores > best.min()]]), -TOP)[-TOP:]
    return float(best.min())


def hem_sweep(train: Path, test: Path) -> float:
    split = Split(train, test)
    places = split.dense_places()
    degrees, classes = np.unique(split.degrees, return_inverse=True)
    cells = [classes[place // split.size] * len(degrees) + classes[place % split.size] for place in places]
    reg = 1 / np.sqrt(np.outer(degrees, degrees) + 1)
    dfpa = (np.maximum.outer(degrees, degrees) + 1) / (np.minimum.outer(degrees, degrees) + 1)
    walks, best = (split.graph @ split.graph + split.graph).toarray(), 0.0
    for k in range(2, max(WALK_LENGTHS) + 1):
        walks = split.graph @ walks
        if k not in WALK_LENGTHS:
            continue
        counts = [walks.ravel()[place] + 1 for place in places]
        for alpha in ALPHAS:
            factor = (reg**alpha * dfpa ** (1 - alpha)).ravel()
            best = max(best, wins(counts[0] * factor[cells[0]], counts[1] * factor[cells[1]]))
    return best / len(split.test) / split.non_edges


def katz_auc(train: Path, test: Path) -> float:
    split = Split(train, test)
    scores = linalg.inv(np.eye(split.size) - KATZ_BETA * split.graph.toarray(), assume_a="pos").ravel()
    positives, negatives = (scores[place] for place in split.dense_places())
    return wins(positives, negatives) / len(positives) / len(negatives)


def read(whole: Path) -> float:
    return float(networkit.graphio.EdgeListReader(" ", 0).read(str(whole)).numberOfEdges())
