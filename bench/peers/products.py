"""Indices with weights, direction or vectors, as products of matrices, and the jobs for those."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import graphblas
import numpy as np
from scipy import sparse

from .graph import Array, Sparse, ratio, read_pairs, row_of_entries
from .jobs import TOP, keep_best, sum_of_best, wins
from .scorers import ENTRIES, Block, masked, stretches


@dataclass
class Product:
    """(direct·left + further·left·middle)·right. The matrices are sparse, or else dense and with no middle."""

    left: Sparse
    right: Sparse
    middle: Sparse = None
    direct: float = 1
    further: float = 1

    def start(self, rows: slice | Array) -> Sparse:
        start = self.left[rows]
        if self.middle is None:
            return start
        further = self.further * (start @ self.middle)
        return further + self.direct * start if self.direct else further

    def paths(self) -> Array:
        """At most how many entries each row has."""
        paths = np.ones(self.right.shape[1])
        for matrix in (self.right, self.middle, self.left):
            paths = paths if matrix is None else (matrix != 0) @ paths
        return np.asarray(np.minimum(paths, self.right.shape[1]))

    def pairs(self, x: Array, y: Array) -> Array:
        ends = self.right.T.tocsr() if sparse.issparse(self.right) else self.right.T
        parts = stretches(np.ones(len(x)), 20_000)
        return np.concatenate([(self.start(x[part]) * ends[y[part]]).sum(axis=1) for part in parts])


Blocks = Callable[[Product, Sparse, bool], Iterator[tuple[int, Block]]]


def sparse_blocks(
    product: Product, lower: bool, multiply: Callable[[slice, int], Sparse]
) -> Iterator[tuple[int, Block]]:
    for rows in stretches(product.paths(), max(ENTRIES, product.right.nnz)):
        block = multiply(rows, rows.stop if lower else product.right.shape[1])
        x = row_of_entries(block) + np.int32(rows.start)
        block.data = block.data * (block.indices < x if lower else block.indices != x)
        block.eliminate_zeros()
        yield rows.start, block


def by_scipy(product: Product, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
    def multiply(rows: slice, columns: int) -> Sparse:
        block = product.start(rows) @ (product.right[:, :columns] if lower else product.right)
        return block - block * (known[rows, :columns] if lower else known[rows])

    return sparse_blocks(product, lower, multiply)


def by_graphblas(product: Product, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
    convert = graphblas.io.from_scipy_sparse
    right, middle = convert(product.right), None if product.middle is None else convert(product.middle)

    def multiply(rows: slice, columns: int) -> Sparse:
        start = convert(product.left[rows])
        if middle is not None:
            further = (product.further * (start @ middle).new()).new()
            start = further.ewise_add(product.direct * start).new() if product.direct else further
        mask = convert(known[rows, :columns] if lower else known[rows])
        block = (start @ (right[:, :columns].new() if lower else right)).new(mask=~mask.S)
        parts = block.ss.unpack("csr")
        values = np.broadcast_to(parts["values"], parts["col_indices"].shape)
        return sparse.csr_array(
            (values, parts["col_indices"].view(np.int64), parts["indptr"].view(np.int64)), block.shape
        )

    return sparse_blocks(product, lower, multiply)


def by_dense_blocks(product: Product, known: Sparse, lower: bool) -> Iterator[tuple[int, Block]]:
    """BLAS for dense vectors, and otherwise a sparse matrix times a dense block."""
    size, is_sparse = known.shape[0], sparse.issparse(product.right)
    backwards, height = (product.right.T.tocsr(), 64) if is_sparse else (product.right.T, 256)
    for first in range(0, size, height):
        start, ends = product.start(slice(first, first + height)), backwards[: first + height] if lower else backwards
        block = (ends @ start.T.toarray(order="C")).T if is_sparse else start @ ends.T
        yield first, masked(block, first, known, lower)


def scaled(rows: Sparse, sums: Array, power: float) -> Sparse:
    return sparse.diags_array(ratio(1, sums**power)) @ rows


def paths_of_three(matrix: Sparse) -> Product:
    back = matrix.T.tocsr()
    return Product(matrix, scaled(matrix, matrix.sum(axis=1), 0.5), scaled(back, back.sum(axis=1), 0.5), direct=0)


def alike(path: Path, size: int) -> Product:
    node, word = np.loadtxt(path, np.int32, delimiter=",", skiprows=1).T
    counts = sparse.csr_array((np.ones(len(node)), (node, word)), (size, word.max() + 1))
    rows = counts @ sparse.diags_array(1 + np.log((1 + size) / (1 + (counts > 0).sum(axis=0))))
    rows = scaled(rows, (rows * rows).sum(axis=1), 0.5)
    return Product(rows, rows.T.tocsr())


def low_rank(matrix: Sparse) -> Product:
    values, vectors = sparse.linalg.eigsh(matrix, 32, tol=1e-9)
    return Product(np.ascontiguousarray(vectors * values), np.ascontiguousarray(vectors).T)


def given_vectors(path: Path) -> Product:
    vectors = np.load(path).astype(float)
    return Product(vectors, vectors.T)


# From the adjacency matrix, with the weights that the index asks for, and the folder of the other files.
FORMULAS: dict[str, Callable[[Sparse, Path], Product]] = {
    "ra": lambda a, _: Product(a, scaled(a, a.sum(axis=1), 1)),
    "l3": lambda a, _: paths_of_three(a),
    "lp": lambda a, _: Product(a, a, a, further=0.001),
    "ra via=path": lambda a, _: Product(a, scaled(a, ((a + a.T) > 0).sum(axis=1), 1)),
    "alike": lambda a, folder: alike(folder / "words.csv", a.shape[0]),
    "svd": lambda a, _: low_rank(a),
    "vectors": lambda _, folder: given_vectors(folder / "vectors.npy"),
}


def adjacency(train: Path, index: str, directed: bool) -> Sparse:
    uses = 4 if "half_life" in index else 3 if "weight" in index else 2
    rows = np.loadtxt(train, float if uses > 2 else np.int32, delimiter=",", skiprows=1, usecols=range(uses))
    ends, weights = rows[:, :2].astype(np.int32), rows[:, 2] if uses > 2 else np.ones(len(rows))
    if uses == 4:
        _, place, counts = np.unique(rows[:, 3], return_inverse=True, return_counts=True)
        weights = weights * 2 ** (-(1 - np.cumsum(counts) / len(rows)) / 0.2)[place]
    matrix = sparse.csr_array((weights, tuple(ends.T)), (ends.max() + 1,) * 2)
    return matrix if directed else matrix + matrix.T


def mean_reciprocal_rank(blocks: Blocks, product: Product, known: Sparse, held: Sparse) -> float:
    """Each entry of `held` is ranked among the non-edges of its row, a tie within 1e-12 counting half."""
    sources = row_of_entries(held)
    own, behind = product.pairs(sources, held.indices), np.zeros(held.nnz)
    low, high = own - 1e-12 * np.abs(own), own + 1e-12 * np.abs(own)
    non_edges = known.shape[0] - 1 - np.diff(known.indptr)
    for first, block in blocks(product, known, False):
        some = slice(held.indptr[first], held.indptr[first + block.shape[0]])
        rows = block[sources[some] - first]
        if not sparse.issparse(rows):
            behind[some] = ((rows > high[some, None]).sum(axis=1) + (rows >= low[some, None]).sum(axis=1)) / 2
            continue
        of = row_of_entries(rows)
        halves = (rows.data > high[some][of]).astype(float) + (rows.data >= low[some][of])
        zeros = non_edges[sources[some]] - np.diff(rows.indptr)
        behind[some] = (np.bincount(of, halves, rows.shape[0]) + zeros * (1 - np.sign(own[some]))) / 2
    return float(np.mean(1 / (1 + behind)))


def answer(blocks: Blocks, job: str, index: str, directed: bool, folder: Path) -> float:
    matrix = adjacency(folder / "train.csv", index, directed)
    product, known = FORMULAS[index.split(" weight")[0]](matrix, folder), (matrix != 0).astype(float)
    if job == "score":
        return float(product.pairs(*read_pairs(folder / "pairs").T).sum())
    if job == "per-node":
        return sum(sum_of_best(block) for _, block in blocks(product, known, False))
    if job == "top":
        best = np.zeros(TOP)
        for _, block in blocks(product, known, not directed):
            best = keep_best(best, block)
        return float(best.min())
    test = read_pairs(folder / "test")
    held = sparse.csr_array((np.ones(len(test)), tuple(test.T)), matrix.shape)
    held = held if directed else held + held.T
    known = known + held
    if job == "mrr":
        return mean_reciprocal_rank(blocks, product, known, held)
    positives, size = np.sort(product.pairs(*test.T)), matrix.shape[0]
    negatives = left = (size * (size - 1) - known.nnz) // (1 if directed else 2)
    total = 0.0
    for _, block in blocks(product, known, not directed):
        scores = block.data if sparse.issparse(block) else block[block > -np.inf]
        total, left = total + wins(positives, scores), left - len(scores)
    return float((total + wins(positives, np.zeros(1), np.array([left]))) / len(test) / negatives)


def product_peers(job: str, index: str, directed: bool, folder: Path) -> dict[str, Callable[[], float]]:
    ways: dict[str, Blocks] = {"GraphBLAS": by_graphblas, "SciPy": by_scipy, "SciPy dense": by_dense_blocks}
    if index in ("svd", "vectors"):
        ways = {"BLAS": by_dense_blocks}
    elif job == "score":
        ways = {"SciPy": by_scipy}
    return {name: partial(answer, blocks, job, index, directed, folder) for name, blocks in ways.items()}
