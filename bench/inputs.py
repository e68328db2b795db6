"""The networks of the benchmark, and their files."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from peers.graph import Array
from peers.indices import DEGREES
from timing import run

# For each shape, a generator and its nodes for each kind of work: enough to keep a peer busy for a second or so.
WORKS = ["local", "light", "walks", "walk pairs", "global"]
SHAPES = {
    "hubs": ("ba links=4", [400_000, 2_500_000, 30_000, 600_000, 5000]),
    "lattice": ("ws neighbours=8 rewire=0.01", [1_000_000, 3_500_000, 500_000, 2_000_000, 7000]),
    "clustered": ("ws neighbours=20 rewire=0.2", [200_000, 1_400_000, 30_000, 500_000, 5000]),
    "dense": ("er probability=0.02", [10_000, 36_000, 6000, 6000, 4500]),
}
PAIRS = 100_000


def work_of(family: str, index: str, job: str) -> str:
    """Light work is little more than reading the network."""
    if family == "local" and (job == "score" or (index in DEGREES and job != "per-node")):
        return "light"
    return "walk pairs" if family == "walks" and job == "score" else family


def spec_of(shape: str, work: str, scale: float) -> str:
    generator, sizes = SHAPES[shape]
    return f"{generator} nodes={round(sizes[WORKS.index(work)] * scale)}"


def save(path: Path, pairs: Array) -> None:
    path.write_text(("%d %d\n" * len(pairs)) % tuple(pairs.ravel().tolist()))


class Files:
    """A 90/10 split and pairs to score, as plain lists. Nodes are numbered from 0, and each has a training edge."""

    def __init__(self, network: str, folder: Path, seed: int) -> None:
        self.folder = folder
        self.train, self.test, self.pairs = folder / "train", folder / "test", folder / "pairs"
        source = Path(network)
        if not source.is_file():
            source = folder / "generated.csv"
            run("kith", "generate", network, "--seed", seed, "--out", source)
        run("kith", "split", source, "--test", 0.1, "--seed", seed, "--out", folder / "split")
        train, test = (
            np.loadtxt(next(folder.glob(f"split/*/1.{part}")), int, delimiter=",", skiprows=1, usecols=(0, 1))
            for part in ("train", "test")
        )
        linked = np.bincount(train.ravel(), minlength=test.max() + 1) > 0
        train, test = ((np.cumsum(linked) - 1)[part] for part in (train, test[linked[test].all(axis=1)]))
        self.nodes, self.edges = int(linked.sum()), train
        random = np.random.default_rng(seed)
        drawn = np.sort(random.integers(self.nodes, size=(3 * PAIRS, 2)))
        keys, wanted = train @ [self.nodes, 1], drawn @ [self.nodes, 1]  # kith split writes edges in order
        drawn = drawn[(drawn[:, 0] < drawn[:, 1]) & (keys[np.searchsorted(keys, wanted) % len(keys)] != wanted)]
        save(self.train, train)
        save(self.test, test)
        save(self.pairs, random.permutation(np.vstack([random.permutation(test)[: PAIRS // 2], drawn])[:PAIRS]))

    def experiment(self, index: str) -> Path:
        path = self.folder / "bench.json"
        dataset = {"splits": [{"train": "train", "test": "test"}]}
        path.write_text(json.dumps({"datasets": [dataset], "indices": [index], "metrics": ["auc"], "report": False}))
        return path
