#!/usr/bin/env python3
"""Time the indices that read weights, direction or vectors, as run.py times the others, and check that results agree.

A fifth job, `mrr`, ranks each test edge among the non-edges of its node.
Writes CSV, and on standard error a geometric mean for each kind of data. Needs what run.py needs.
"""

from __future__ import annotations

import argparse
import itertools
import json
import math
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from inputs import SHAPES, Files, save, spec_of
from peers.graph import read_pairs
from peers.products import product_peers
from run import JOBS, METRICS, command_of, time_command
from timing import fastest

# For each kind of data, its indices, and their networks: a kind of work in inputs.py, or else a number of nodes.
KINDS: dict[str, dict[str, str | int]] = {
    "weighted": {"ra weight=1": "local", "l3 weight=1 half_life=0.2": "walks"},
    "directed": {"ra via=path": "local", "lp": "walks", "l3": "walks"},
    "alike": {"alike": 16_000},
    "svd": {"svd": 12_000},
    "vectors": {"vectors": 12_000},
}


def write_data(files: Files, kind: str, seed: int) -> None:
    """Random weights, times, directions, words and vectors, which are about nothing."""
    random, edges = np.random.default_rng(seed), files.edges
    if kind == "directed":
        turned = [random.permuted(pairs, axis=1) for pairs in (edges, read_pairs(files.test))]
        edges = turned[0][np.lexsort(turned[0].T[::-1])]
        save(files.test, turned[1])
    columns = {"source": edges[:, 0], "target": edges[:, 1]}
    if kind == "weighted":
        columns |= {"weight": random.geometric(0.3, len(edges)), "time": random.integers(10**9, size=len(edges))}
    write_table(files.folder / "train.csv", columns)
    if kind == "alike":
        nodes = np.repeat(np.arange(files.nodes), 20)
        write_table(
            files.folder / "words.csv", {"node": nodes, "word": (5000 * random.random(len(nodes)) ** 2).astype(int)}
        )
    if kind == "vectors":
        np.save(files.folder / "vectors.npy", random.standard_normal((files.nodes, 128), np.float32))


def write_table(path: Path, columns: dict[str, np.ndarray]) -> None:
    rows = np.column_stack([*columns.values()])
    line = ",".join(["%d"] * len(columns)) + "\n"
    path.write_text(",".join(columns) + "\n" + (line * len(rows)) % tuple(rows.ravel().tolist()))


def compare(kind: str, index: str, job: str, files: Files, rounds: int) -> tuple[str, float, float]:
    folder = files.folder
    dataset: dict[str, object] = {"splits": [{"train": "train.csv", "test": "test"}], "directed": kind == "directed"}
    options: list[object] = ["--directed"] if kind == "directed" else []
    if attributes := {"alike": "words.csv", "vectors": "vectors.npy"}.get(kind):
        dataset["attributes"], options = attributes, ["--attributes", folder / attributes]
    experiment = folder / "bench.json"
    metrics = [METRICS.get(job)]
    experiment.write_text(json.dumps({"datasets": [dataset], "indices": [index], "metrics": metrics, "report": False}))
    theirs = fastest(product_peers(job, index, kind == "directed", folder), rounds)
    arguments = command_of(job, index, folder / "train.csv", files.pairs, experiment)
    ours = time_command(job, arguments + ([] if job in METRICS else options), folder, rounds)
    if not math.isclose(ours.result, theirs.result, rel_tol=1e-4):
        sys.exit(f"{index}, {job}: Kith has {ours.result}, and {theirs.peer} {theirs.result}")
    return theirs.peer, theirs.seconds, ours.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shapes", nargs="+", default=["hubs", "clustered"], choices=SHAPES)
    parser.add_argument("--kinds", nargs="+", default=[*KINDS], choices=KINDS)
    parser.add_argument("--jobs", nargs="+", default=[*JOBS, "mrr"], choices=[*JOBS, "mrr"])
    parser.add_argument("--scale", type=float, default=1, help="of the networks' sizes")
    parser.add_argument("--rounds", type=int, default=2, help="of which the best counts, for both sides")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("network,nodes,edges,kind,index,job,peer,peer_s,kith_s")
    ratios = defaultdict(list)
    for shape, kind in itertools.product(options.shapes, options.kinds):
        for index, size in KINDS[kind].items():
            network = (
                spec_of(shape, size, options.scale)
                if isinstance(size, str)
                else f"{SHAPES[shape][0]} nodes={round(size * options.scale)}"
            )
            with tempfile.TemporaryDirectory() as folder:
                files = Files(network, Path(folder), options.seed)
                write_data(files, kind, options.seed)
                for job in options.jobs:
                    peer, theirs, ours = compare(kind, index, job, files, options.rounds)
                    ratios[kind].append(theirs / ours)
                    row = (
                        f"{shape},{files.nodes},{len(files.edges)},{kind},{index},{job},{peer},{theirs:.4f},{ours:.4f}"
                    )
                    print(row, flush=True)
    for kind, found in ratios.items():
        print(f"{kind}: {geometric_mean(found):.1f}, from {min(found):.1f} to {max(found):.1f}", file=sys.stderr)


if __name__ == "__main__":
    main()
