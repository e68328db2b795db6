#!/usr/bin/env python3
"""Times the Python package beside the C++ library, networkx and SciPy, as tables in Markdown.

    PYTHONPATH=build/python build-python/bin/python bench/python.py NETWORK

NETWORK is an edge list of whole numbers. Each time is the least of several, and the two sides take turns.
"""

from __future__ import annotations

import heapq
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import kith
import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from timing import run, seconds_for

ROUNDS = 7


def least_of(one: Callable[[], float], other: Callable[[], float], rounds: int = ROUNDS) -> tuple[float, float]:
    times = [(one(), other()) for _ in range(rounds)]
    return min(first for first, _ in times), min(second for _, second in times)


def symmetric(edges: Any, nodes: int) -> Any:
    upper = sparse.csr_array((np.ones(len(edges)), edges.T.astype(np.int32)), shape=(nodes, nodes))
    return upper + upper.T


def in_cpp(job: str, folder: Path) -> float:
    return float(run("kith-bench", "--in-memory", job, "ra", folder / "edges", folder / "pairs"))


def beside_cpp(network: kith.Network) -> None:
    edges, nodes = network.edges, len(network.nodes)
    (split,) = kith.split(edges, {"test": 0.01}, negatives=1_000_000)
    pairs = np.random.default_rng(1).permutation(split.nodes[split.negatives])
    jobs: dict[str, Callable[[Any], object]] = {
        "holdout": lambda data: kith.evaluate(data, "ra", "auc", split={"test": 0.1}),
        "top": lambda data: kith.predict(data, "ra", top=1000),
        "per-node": lambda data: kith.predict(data, "ra", per_node=10),
        "score": lambda data: kith.Predictor(data, "ra").score(pairs),
    }
    print("| Job | From | C++, ms | Python, ms | Ratio |\n|---|---|--:|--:|--:|")
    matrix = symmetric(edges, nodes)
    inputs = {
        "a frame": (pd.DataFrame(edges, columns=["source", "target"]), edges),
        "a matrix": (matrix, np.transpose(matrix.nonzero())),
    }
    with tempfile.TemporaryDirectory() as name:
        np.savetxt(Path(name) / "pairs", pairs, "%d")
        for kind, (data, rows) in inputs.items():
            np.savetxt(Path(name) / "edges", rows, "%d")
            for job, work in jobs.items():
                cpp, python = least_of(partial(in_cpp, job, Path(name)), partial(seconds_for, partial(work, data)))
                print(f"| {job} | {kind} | {1e3 * cpp:.1f} | {1e3 * python:.1f} | {python / cpp:.2f} |", flush=True)


def beside_peers(network: kith.Network) -> None:
    print("\n| Job | Measured |\n|---|---|")
    graph = nx.powerlaw_cluster_graph(2000, 5, 0.5, seed=1)
    ours, theirs = least_of(
        lambda: seconds_for(lambda: kith.predict(graph, "ra")),
        lambda: seconds_for(lambda: heapq.nlargest(100, nx.resource_allocation_index(graph), key=lambda row: row[2])),
        rounds=2,
    )
    print(f"| top 100 of a networkx graph | {1e3 * ours:.0f} ms, {theirs / ours:.0f} times as fast as networkx |")
    predictor = kith.Predictor(network, "ra")
    nodes = np.random.default_rng(1).permutation(network.nodes).tolist()
    typical = median(seconds_for(partial(predictor.top_for, x, 10)) for x in nodes)
    print(f"| `top_for(node, 10)`, median | {1e6 * typical:.1f} µs |")
    train = symmetric(kith.split(network, {"test": 0.1})[0].train, len(nodes))
    whole, product = least_of(
        lambda: seconds_for(lambda: kith.evaluate(network, lambda A: A @ A, "auc", split={"test": 0.1})),
        lambda: seconds_for(lambda: train @ train),
    )
    print(f"| exact AUC of `lambda A: A @ A` | {whole:.2f} s, {whole / product:.2f} times that product |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    given = kith.Network(sys.argv[1])
    beside_cpp(given)
    beside_peers(given)
