"""Between a user's matrices and the library's graph, in which a directed network has each node twice."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from . import _kith
from ._inputs import Array, sparse_pattern

ROWS_AT_A_TIME = 64


@dataclass
class Vectors:
    """What an index returns to have each pair scored by the dot product, or the cosine, of its nodes' rows.

    An array with fewer or more columns than there are nodes is taken for `Vectors` too.
    """

    rows: Any
    similarity: str = "dot"


def training_matrix(offsets: Array, neighbours: Array, weights: Array | None, directed: bool) -> Any:
    nodes = (len(offsets) - 1) // (2 if directed else 1)
    entries = int(offsets[nodes])
    columns = neighbours[:entries].view(np.int32) - (nodes if directed else 0)
    starts = offsets[: nodes + 1].astype(np.int32 if entries < 2**31 else np.int64)
    return sparse.csr_array(
        (np.ones(entries) if weights is None else weights[:entries], columns, starts), shape=(nodes, nodes)
    )


def dense(scores: Any, *shape: int) -> Array:
    array = np.ascontiguousarray(scores.toarray() if sparse.issparse(scores) else scores, np.float64)
    if array.shape != shape and not (len(shape) == 1 and array.size == shape[0]):
        raise ValueError(f"the index must return scores of the shape {shape}, and returns {array.shape}")
    return array.reshape(shape)


def sparse_form(scores: Any, directed: bool) -> tuple[Any, ...]:
    def arrays(matrix: Any) -> tuple[Array, Array, Array]:
        return *sparse_pattern(matrix), np.ascontiguousarray(matrix.data, np.float64)

    scores = sparse.csr_array(scores, dtype=np.float64)
    if directed:
        return "sparse", *arrays(sparse.bmat([[None, scores], [scores.T, None]], format="csr"))
    given = arrays(scores)
    return "sparse", *(given if _kith.is_symmetric(*given) else arrays(sparse.csr_array((scores + scores.T) / 2)))


def vector_form(vectors: Vectors, nodes: int, directed: bool) -> tuple[Any, ...]:
    rows = dense(vectors.rows, nodes, np.shape(vectors.rows)[-1])
    if vectors.similarity not in ("dot", "cosine"):
        raise ValueError(f"`similarity` must be 'dot' or 'cosine', not {vectors.similarity!r}")
    if vectors.similarity == "cosine":
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        rows = rows / np.where(lengths == 0, 1, lengths)
    return "vectors", np.vstack([rows, rows]) if directed else rows


def function_form(
    of_pairs: Callable[[Array], Array], of_rows: Callable[[Array], Array] | None, nodes: int, directed: bool
) -> tuple[Any, ...]:
    """The functions take places among the nodes. A pair begins with its sender, first side or lower node."""

    def score_pairs(pairs: Array) -> Array:
        return of_pairs(np.sort(pairs, axis=1).astype(np.int64) % nodes)

    def score_rows(sources: Array, first: int, end: int) -> Array:
        if of_rows is not None and not (directed and first == 0):
            return np.ascontiguousarray(of_rows(sources.astype(np.int64))[:, first % nodes :][:, : end - first])
        pairs = np.column_stack([np.repeat(sources, end - first), np.tile(np.arange(first, end), len(sources))])
        scores = np.zeros(len(pairs))
        apart = pairs[:, 0] % nodes != pairs[:, 1] % nodes
        scores[apart] = score_pairs(pairs[apart]) if apart.any() else 0
        return scores.reshape(len(sources), -1)

    return "functions", score_pairs, score_rows


def pairs_from_rows(of_rows: Callable[[Array], Array], pairs: Array) -> Array:
    sources, place = np.unique(pairs[:, 0], return_inverse=True)
    scores = np.empty(len(pairs))
    for first in range(0, len(sources), ROWS_AT_A_TIME):
        some = (place >= first) & (place < first + ROWS_AT_A_TIME)
        scores[some] = of_rows(sources[first : first + ROWS_AT_A_TIME])[place[some] - first, pairs[some, 1]]
    return scores


def form_of(function: Callable[..., Any], takes: str, nodes: int, directed: bool) -> tuple[Any, ...]:
    """See scorers.hpp. `function` has the training matrix already."""
    if takes == "pairs":
        return function_form(lambda pairs: dense(function(pairs), len(pairs)), None, nodes, directed)
    if takes == "rows":

        def of_rows(rows: Array) -> Array:
            return dense(function(rows), len(rows), nodes)

        return function_form(lambda pairs: pairs_from_rows(of_rows, pairs), of_rows, nodes, directed)
    scores = function()
    if isinstance(scores, Vectors):
        return vector_form(scores, nodes, directed)
    shape = np.shape(scores)
    if len(shape) != 2 or shape[0] != nodes:
        raise ValueError(
            f"the index must return a matrix with {nodes} rows, one for each node, "
            f"and returns {type(scores).__name__} {shape}"
        )
    if shape[1] != nodes:
        return vector_form(Vectors(scores), nodes, directed)
    if sparse.issparse(scores):
        return sparse_form(scores, directed)
    matrix = dense(scores, nodes, nodes)
    matrix = matrix if directed else (matrix + matrix.T) / 2
    return function_form(lambda pairs: matrix[pairs[:, 0], pairs[:, 1]], lambda rows: matrix[rows], nodes, directed)
