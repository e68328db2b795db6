"""The four jobs, for any way to compute an index."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph
import networkit
import numpy as np
from scipy import sparse

from .graph import Array, Graph, Sparse, read_pairs, row_of_entries, symmetric
from .indices import NEIGHBOURS, Make, ways_to_score
from .scorers import Block, Classes

TOP, PER_NODE = 1000, 10


def wins(positives: Array, negatives: Array, counts: Array | None = None) -> float:
    """How often one of the sorted positives beats a negative, a tie within 1e-12 counting half."""
    margin = 1e-12 * np.abs(positives)
    if counts is not None:
        lower = np.searchsorted(positives + margin, negatives) + np.searchsorted(positives - margin, negatives, "right")
        return float(((len(positives) - lower / 2) * counts).sum())
    negatives = np.sort(negatives)
    return (
        float(
            np.searchsorted(negatives, positives - margin).sum()
            + np.searchsorted(negatives, positives + margin, "right").sum()
        )
        / 2
    )


def count_classes(far: Classes, x: Array, y: Array) -> Array:
    return np.bincount(far.of_node[x] * len(far.table) + far.of_node[y], minlength=far.table.size)


def auc(make: Make, train: Path, test: Path) -> float:
    held = read_pairs(test)
    graph = Graph(read_pairs(train), held)
    scorer, known = make(graph), np.vstack([graph.edges, held])
    positives = np.sort(scorer.pairs(*held.T))
    negatives = graph.size * (graph.size - 1) // 2 - len(known)
    far, left, total = scorer.far, np.array([float(negatives)]), 0.0
    if far:
        sizes = np.bincount(far.of_node).astype(float)
        left = (np.outer(sizes, sizes) - np.diag(sizes)).ravel() / 2 - count_classes(far, *known.T)
    for first, block in scorer.blocks(scorer.has_blocks and graph.matrix + symmetric(graph.size, held), lower=True):
        if not sparse.issparse(block):
            total += wins(positives, block[block > -np.inf])
            left = 0 * left
            continue
        total += wins(positives, block.data)
        left -= count_classes(far, row_of_entries(block) + first, block.indices) if far else block.nnz
    return (total + wins(positives, far.table.ravel() if far else np.zeros(1), left)) / len(held) / negatives


def far_rows(far: Classes, graph: Graph, rows: Array, count: int) -> Sparse:
    """Enough of each row's best far pairs to leave `count` once its edges are out."""
    own, members = far.of_node[rows], np.argsort(far.of_node, kind="stable")
    widths = np.minimum(graph.degrees[rows].astype(int) + count + 1, graph.size)
    sizes = np.bincount(far.of_node)
    of_class, starts = np.split(members, np.cumsum(sizes)), np.r_[0, np.cumsum(widths)]
    targets = np.empty(starts[-1], int)
    for kind in np.unique(own):
        mine, order = np.flatnonzero(own == kind), np.argsort(-far.table[kind])
        width = widths[mine[0]]
        best = np.concatenate(
            [of_class[other] for other in order[: np.searchsorted(np.cumsum(sizes[order]), width) + 1]]
        )
        targets[starts[mine, None] + np.arange(width)] = best[:width]
    sources = np.repeat(rows, widths)
    block = sparse.csr_array(
        (far.at(sources, targets) * (sources != targets), targets, starts), (len(rows), graph.size)
    )
    return block - block * graph.matrix[rows]


def with_far_rows(far: Classes | None, graph: Graph, first: int, block: Block, count: int) -> Block:
    if not far or not sparse.issparse(block):
        return block
    return block.maximum(far_rows(far, graph, np.arange(first, first + block.shape[0]), count))


def keep_best(best: Array, block: Block) -> Array:
    scores = block.data if sparse.issparse(block) else block
    return np.partition(np.concatenate([best, scores[scores > best.min()]]), -len(best))[-len(best) :]


def top(make: Make, train: Path) -> float:
    graph = Graph(read_pairs(train))
    scorer, best = make(graph), np.zeros(TOP)
    for _, block in scorer.blocks(graph.matrix, lower=True):
        best = keep_best(best, block)
    far = scorer.far
    if not far or far.table.max() <= best.min():
        return float(best.min())
    best = np.zeros(2 * TOP)  # whole rows hold each pair twice
    for first, block in scorer.blocks(graph.matrix, lower=False):
        best = keep_best(best, with_far_rows(far, graph, first, block, TOP))
    bounds = far.table.max(axis=1)[far.of_node]
    order = np.argsort(-bounds)
    for first in range(0, 0 if scorer.has_blocks else graph.size, 2000):
        if bounds[order[first]] <= best.min():
            break
        best = keep_best(best, far_rows(far, graph, order[first : first + 2000], TOP))
    return float(best.min())


def sum_of_best(block: Block) -> float:
    """Finds each row's best. Sparse rows of like lengths are padded into one dense array."""
    if not sparse.issparse(block):
        best = np.take_along_axis(block, np.argpartition(block, -PER_NODE)[:, -PER_NODE:], 1)
        return float(np.sort(best)[np.sort(best) > 0].sum())
    lengths, total = np.diff(block.indptr), 0.0
    widths = (2 ** (np.ceil(2 * np.log2(np.maximum(lengths, PER_NODE + 1))) / 2) + 0.5).astype(int)
    scores = np.append(block.data, 0)
    for width in np.unique(widths):
        rows, places = np.flatnonzero(widths == width), np.arange(width)
        total += sum_of_best(scores[np.where(places < lengths[rows, None], block.indptr[rows, None] + places, -1)])
    return total


def per_node(make: Make, train: Path) -> float:
    graph = Graph(read_pairs(train))
    scorer = make(graph)
    if scorer.far and not scorer.has_blocks:
        return sum_of_best(far_rows(scorer.far, graph, np.arange(graph.size), PER_NODE))
    blocks = scorer.blocks(graph.matrix, lower=False)
    return sum(sum_of_best(with_far_rows(scorer.far, graph, first, block, PER_NODE)) for first, block in blocks)


def score(make: Make, train: Path, pairs: Path) -> float:
    return float(make(Graph(read_pairs(train))).pairs(*read_pairs(pairs).T).sum())


def score_by_networkit(index: str, train: Path, pairs: Path) -> float:
    graph = networkit.graphio.EdgeListReader(" ", 0).read(str(train))
    return float(sum(it[1] for it in getattr(networkit.linkprediction, index)(graph).runOn(read_pairs(pairs).tolist())))


def score_by_igraph(similarity: str, train: Path, pairs: Path) -> float:
    graph = igraph.Graph.Read_Edgelist(str(train), directed=False)
    return float(sum(getattr(graph, similarity)(pairs=read_pairs(pairs).tolist(), loops=False)))


NETWORKIT = {
    "cn": "CommonNeighborsIndex",
    "jaccard": "JaccardIndex",
    "aa": "AdamicAdarIndex",
    "ra": "ResourceAllocationIndex",
    "pa": "PreferentialAttachmentIndex",
}
IGRAPH = {"jaccard": "similarity_jaccard", "sorensen": "similarity_dice"}


def peers_for(job: str, index: str, train: Path, test: Path, pairs: Path) -> dict[str, Callable[[], float]]:
    jobs: dict[str, Callable[[Make], float]] = {
        "auc": lambda make: auc(make, train, test),
        "top": lambda make: top(make, train),
        "per-node": lambda make: per_node(make, train),
        "score": lambda make: score(make, train, pairs),
    }
    peers: dict[str, Callable[[], float]] = {
        name: partial(jobs[job], make) for name, make in ways_to_score(index).items()
    }
    if job == "score":
        if index in NEIGHBOURS:
            del peers["SciPy dense"]  # for these pairs it is the sparse code again
        if index in NETWORKIT:
            peers["NetworKit"] = partial(score_by_networkit, NETWORKIT[index], train, pairs)
        if index in IGRAPH:
            peers["igraph"] = partial(score_by_igraph, IGRAPH[index], train, pairs)
    return peers
