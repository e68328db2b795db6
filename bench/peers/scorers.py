"""The ways to compute an index: sparse products, dense blocks, degree classes and inverses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import graphblas
import numpy as np
from scipy import linalg, sparse

from .graph import Array, Graph, Sparse, row_of_entries

Finish = Callable[[Array, Array, Array], Array]  # (sums, sources, targets) -> scores
Block = Sparse  # or dense, with -inf where there is no candidate
ENTRIES = 4_000_000  # held at a time


@dataclass
class Classes:
    """The scores of the pairs that no block holds, by the two degrees."""

    of_node: Array
    table: Array

    @classmethod
    def of(cls, graph: Graph, formula: Callable[[Array, Array], Array]) -> Classes:
        degrees, of_node = np.unique(graph.degrees, return_inverse=True)
        return cls(of_node, formula(degrees[:, None], degrees[None, :]))

    def at(self, x: Array, y: Array) -> Array:
        return np.asarray(self.table[self.of_node[x], self.of_node[y]])


@dataclass
class Scorer:
    graph: Graph
    far: Classes | None = field(default=None, kw_only=True)
    has_blocks = True

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        """Some rows at a time, less the pairs in `known`, and with `lower` only below the diagonal."""
        raise NotImplementedError

    def pairs(self, x: Array, y: Array) -> Array:
        raise NotImplementedError


class DegreeScorer(Scorer):
    has_blocks = False

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        return iter(())

    def pairs(self, x: Array, y: Array) -> Array:
        assert self.far
        return self.far.at(x, y)


def stretches(costs: Array, most: float = ENTRIES) -> Iterator[slice]:
    cuts = np.flatnonzero(np.diff(np.cumsum(costs) // most)) + 1
    return map(slice, [0, *cuts], [*cuts, len(costs)])


def masked(block: Array, first: int, known: Sparse, lower: bool) -> Array:
    rows = np.arange(len(block))
    taken = known[first : first + len(block), : block.shape[1]]
    block[row_of_entries(taken), taken.indices] = -np.inf
    block[rows, first + rows] = -np.inf
    if lower:
        block[:, first:][np.triu_indices(len(block))] = -np.inf
    return block


@dataclass
class Walks(Scorer):
    """finish(two·ATA + three·ATATA), by SciPy's sparse product."""

    through: Array
    two: float = 1
    three: float = 0
    finish: Finish | None = None

    def __post_init__(self) -> None:
        matrix = self.graph.matrix
        self.step = sparse.csr_array(
            (np.repeat(self.through, np.diff(matrix.indptr)), matrix.indices, matrix.indptr), matrix.shape
        )
        self.two_steps = matrix @ self.graph.degrees
        self.paths = np.minimum(matrix @ self.two_steps if self.three else self.two_steps, self.graph.size)

    def before_last_step(self, rows: slice | Array) -> Sparse:
        start = self.graph.matrix[rows]
        if not self.three:
            return start
        further = self.three * (start @ self.step)
        return further + self.two * start if self.two else further

    def product(self, rows: slice, columns: int, known: Sparse) -> Sparse:
        block = self.before_last_step(rows) @ (self.step if columns == self.graph.size else self.step[:, :columns])
        return block - block * known

    def finished(self, sums: Array, x: Array, y: Array) -> Array:
        return self.finish(sums, x, y) if self.finish else sums

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        for rows in stretches(self.paths, max(ENTRIES, self.step.nnz)):
            columns = rows.stop if lower else self.graph.size
            block = self.product(rows, columns, known[rows, :columns] if lower else known[rows])
            x, y = row_of_entries(block) + np.int32(rows.start), block.indices
            block.data = self.finished(block.data, x, y) * (y < x if lower else y != x)
            block.eliminate_zeros()
            yield rows.start, block

    def sums(self, x: Array, y: Array) -> Array:
        return np.asarray((self.before_last_step(x) * self.graph.matrix[y]) @ self.through)

    def pairs(self, x: Array, y: Array) -> Array:
        turn = self.two_steps[x] > self.two_steps[y]
        x, y = np.where(turn, y, x), np.where(turn, x, y)
        costs = (self.two_steps if self.three else self.graph.degrees)[x] + self.graph.degrees[y]
        return self.finished(np.concatenate([self.sums(x[part], y[part]) for part in stretches(costs)]), x, y)


class GraphBlasWalks(Walks):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.right = graphblas.io.from_scipy_sparse(self.step)

    def before_last_step(self, rows: slice | Array) -> Sparse:
        start = graphblas.io.from_scipy_sparse(self.graph.matrix[rows])
        if not self.three:
            return start
        further = (self.three * (start @ self.right).new()).new()
        return further.ewise_add(self.two * start).new() if self.two else further

    def product(self, rows: slice, columns: int, known: Sparse) -> Sparse:
        right = self.right if columns == self.graph.size else self.right[:, :columns].new()
        block = (self.before_last_step(rows) @ right).new(mask=~graphblas.io.from_scipy_sparse(known).S)
        parts = block.ss.unpack("csr")
        values = np.broadcast_to(parts["values"], parts["col_indices"].shape)
        return sparse.csr_array(
            (values, parts["col_indices"].view(np.int64), parts["indptr"].view(np.int64)), block.shape
        )

    def sums(self, x: Array, y: Array) -> Array:
        ends = graphblas.io.from_scipy_sparse(self.graph.matrix[y])
        common = self.before_last_step(x).ewise_mult(ends).new()
        return np.asarray((common @ graphblas.Vector.from_dense(self.through)).new().to_dense(0.0))


class DenseWalks(Walks):
    def dense_rows(self, lower: bool) -> Iterator[tuple[Array, Array]]:
        size, backwards = self.graph.size, self.step.T.tocsr()
        for first in range(0, size, 64):
            x = np.arange(first, min(first + 64, size))
            yield x, (backwards[: x[-1] + 1 if lower else size] @ self.before_last_step(x).T.toarray(order="C")).T

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        for x, sums in self.dense_rows(lower):
            yield x[0], masked(self.finished(sums, x[:, None], np.arange(sums.shape[1])[None, :]), x[0], known, lower)

    def pairs(self, x: Array, y: Array) -> Array:
        if self.two_steps[x].sum() < self.graph.size * self.step.nnz / 30:
            return super().pairs(x, y)
        x, y, sums = np.maximum(x, y), np.minimum(x, y), np.empty(len(x))
        for rows, block in self.dense_rows(lower=True):
            here = np.flatnonzero((rows[0] <= x) & (x <= rows[-1]))
            sums[here] = block[x[here] - rows[0], y[here]]
        return self.finished(sums, x, y)


@dataclass
class Communities(Scorer):
    """Cannistraci's family at length 2. If B links the edges z-x and z-w of each triangle, B² counts internal links."""

    term: Callable[[Array, Array], Array]  # (internal links, degree)
    times_paths: bool = False

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        matrix, k = self.graph.matrix, self.graph.degrees
        centres, ends, count = row_of_entries(matrix), matrix.indices, matrix.nnz
        numbered = sparse.csr_array((np.arange(1.0, count + 1), ends, matrix.indptr), matrix.shape)
        closing = sparse.vstack(
            [numbered[centres[part]] * matrix[ends[part]] for part in stretches(k[centres] + k[ends])]
        )
        triangles = sparse.csr_array(
            (np.ones(closing.nnz), closing.data.astype(int) - 1, closing.indptr), (count, count)
        )
        to_ends = sparse.csr_array((np.ones(count), ends, np.arange(count + 1)), (count, len(k)))
        from_ends, plain = to_ends.T.tocsr(), self.term(0 * k, np.maximum(k, 2))
        walks = Walks(self.graph, plain)
        for rows in stretches(walks.two_steps):
            leaving = from_ends[rows]
            inner = triangles[leaving.indices] @ triangles
            z = centres[inner.indices]
            inner.data = self.term(inner.data, np.maximum(k[z], inner.data + 2)) - plain[z]
            gather = sparse.csr_array(
                (leaving.data, np.arange(leaving.nnz), leaving.indptr), (leaving.shape[0], leaving.nnz)
            )
            block = gather @ (inner @ to_ends) + matrix[rows] @ walks.step
            if self.times_paths:
                block = block * (matrix[rows] @ matrix)
            block = block - block * known[rows]
            x = row_of_entries(block) + rows.start
            block.data *= block.indices < x if lower else block.indices != x
            block.eliminate_zeros()
            yield rows.start, block

    def pairs(self, x: Array, y: Array) -> Array:
        matrix, k = self.graph.matrix, self.graph.degrees
        common = matrix[x] * matrix[y]
        inner = (common @ matrix) * common + common
        inner.data = self.term(inner.data - 1, k[inner.indices])
        return np.asarray(inner.sum(axis=1) * (common.sum(axis=1) if self.times_paths else 1))


@dataclass
class Whole(Scorer):
    """An index read off one dense symmetric matrix."""

    entries: Array
    finish: Finish

    def blocks(self, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
        for first in range(0, self.graph.size, 256):
            x = np.arange(first, min(first + 256, self.graph.size))
            y = np.arange(x[-1] + 1 if lower else self.graph.size)
            with np.errstate(all="ignore"):
                block = self.finish(self.entries[first : x[-1] + 1, : len(y)].copy(), x[:, None], y[None, :])
            yield first, masked(block, first, known, lower)

    def pairs(self, x: Array, y: Array) -> Array:
        return self.finish(self.entries[x, y], x, y)


def lapack_inverse(matrix: Sparse) -> Array:
    if matrix.dtype == complex:
        return np.asarray(linalg.inv(matrix.toarray(), overwrite_a=True, check_finite=False))
    return np.asarray(linalg.inv(matrix.toarray(), overwrite_a=True, check_finite=False, assume_a="pos"))


def superlu_inverse(matrix: Sparse) -> Array:
    size = matrix.shape[0]
    factor = sparse.linalg.splu(matrix.tocsc(), "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
    inverse = np.empty((size, size), matrix.dtype)
    for first in range(0, size, 64):
        inverse[first : first + 64] = factor.solve(np.eye(size, min(64, size - first), -first, matrix.dtype, "F")).T
    return inverse
