"""A training graph, and the quantities that the formulas share."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import igraph
import numpy as np
from scipy import sparse

Array: TypeAlias = np.ndarray[Any, Any]
Sparse: TypeAlias = Any


def read_pairs(path: Path) -> Array:
    return np.loadtxt(path, dtype=np.int32)


def ratio(top: Array | float, bottom: Array) -> Array:
    """top / bottom, and 0 where bottom is 0."""
    with np.errstate(all="ignore"):
        return np.where(bottom == 0, 0, top / bottom)


def symmetric(size: int, edges: Array) -> Sparse:
    half = sparse.csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(size, size))
    return half + half.T


def row_of_entries(matrix: Sparse) -> Array:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


class Graph:
    def __init__(self, edges: Array, others: Array | None = None) -> None:
        self.edges = edges
        self.size = int(max(edges.max(), 0 if others is None else others.max())) + 1

    @cached_property
    def matrix(self) -> Sparse:
        return symmetric(self.size, self.edges)

    @cached_property
    def degrees(self) -> Array:
        return np.bincount(self.edges.ravel(), minlength=self.size).astype(float)

    @cached_property
    def h_indices(self) -> Array:
        rows, top = row_of_entries(self.matrix), self.size
        ranked = top - np.sort(rows * np.int64(top + 1) + (top - self.degrees.astype(int))[self.matrix.indices]) % (
            top + 1
        )
        return np.bincount(rows, ranked > np.arange(len(rows)) - self.matrix.indptr[rows], self.size)

    @cached_property
    def corenesses(self) -> Array:
        return np.array(igraph.Graph(self.size, self.edges).coreness(), float)

    @cached_property
    def log_odds(self) -> Array:
        """Local naive Bayes: that a node's two neighbours are linked, over the network's own odds."""
        k, links = self.degrees, len(self.edges)
        wedges = k * (k - 1) / 2
        closed = np.rint(wedges * igraph.Graph(self.size, self.edges).transitivity_local_undirected(mode="zero"))
        prior = (self.size * (self.size - 1) / 2 - links) / links
        return np.asarray(np.log(prior * (closed + 1) / (wedges - closed + 1)))

    @cached_property
    def radius(self) -> float:
        return float(sparse.linalg.eigsh(self.matrix, 1, which="LA", v0=np.ones(self.size), tol=1e-9)[0][0])

    @cached_property
    def components(self) -> Array:
        return np.asarray(sparse.csgraph.connected_components(self.matrix, directed=False)[1])
