#!/usr/bin/env python3
"""Time each index and job in Kith and in its fastest peer, and check that their results agree.

Kith's command is timed as a whole process, formatting its output. A peer is timed from reading its files to its
result, without starting Python, importing or writing; `api_s` is Kith's library, timed in the same way, and `avx2_s`
the command with vectors of 256 bits at most.
Writes CSV; table.py makes a table of it. Needs numpy, scipy, networkit, python-igraph and python-graphblas.
"""

from __future__ import annotations

import argparse
import itertools
import math
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from inputs import SHAPES, WORKS, Files, spec_of, work_of
from peers.indices import FAMILIES
from peers.jobs import PER_NODE, TOP, peers_for
from timing import Timed, fastest, run, seconds_for

JOBS = ["auc", "top", "per-node", "score"]
WIDTHS: list[list[object]] = [[], ["--vector-bits", 256]]
METRICS = {"auc": "auc", "mrr": "mrr/edge"}  # of the jobs that are experiments
HEADLINE = ["cn", "jaccard", "aa", "pa", "ch", "lp", "l3", "hem", "dhin", "katz", "rwr", "act"]


def command_of(job: str, index: str, train: Path, pairs: Path, experiment: Path) -> list[object]:
    if job in METRICS:
        return ["run", experiment, "--out", experiment.parent / "results"]
    commands: dict[str, list[object]] = {
        "top": ["predict", train, "--index", index, "--top", TOP],
        "per-node": ["predict", train, "--index", index, "--per-node", PER_NODE],
        "score": ["score", train, pairs, "--index", index],
    }
    return commands[job]


def time_command(job: str, arguments: list[object], folder: Path, rounds: int) -> Timed:
    results, output = folder / "results", folder / "output.csv"
    shutil.rmtree(results, ignore_errors=True)
    run("kith", *arguments, output=output)
    seconds = math.inf
    for _ in range(rounds):
        shutil.rmtree(results, ignore_errors=True)
        seconds = min(seconds, seconds_for(partial(run, "kith", *arguments, output=Path(os.devnull))))
    values = np.loadtxt(output, delimiter=",", skiprows=1, usecols=6 if job in METRICS else 2, ndmin=1)
    return Timed(
        seconds, float(values[-1] if job == "top" else values[values > 0].sum() if job == "per-node" else values.sum())
    )


def compare(index: str, job: str, files: Files, rounds: int) -> str:
    theirs = fastest(peers_for(job, index, files.train, files.test, files.pairs), rounds)
    command = command_of(job, index, files.train, files.pairs, files.experiment(index))
    ours, avx2 = (time_command(job, command + width, files.folder, rounds) for width in WIDTHS)
    if not math.isclose(ours.result, theirs.result, rel_tol=1e-4) or avx2.result != ours.result:
        sys.exit(f"{index}, {job}: Kith has {ours.result}, with AVX2 {avx2.result}, and {theirs.peer} {theirs.result}")
    pairs = {"auc": [files.test], "score": [files.pairs]}.get(job, [])
    api = min(float(run("kith-bench", job, index, files.train, *pairs)) for _ in range(rounds))
    return f"{theirs.peer},{theirs.seconds:.4f},{ours.seconds:.4f},{api:.4f},{avx2.seconds:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "networks",
        metavar="NETWORK",
        nargs="*",
        default=[*SHAPES],
        help="a shape, a generator's spec or a file of numbered nodes",
    )
    parser.add_argument("--indices", nargs="+", default=HEADLINE, help="names, or all")
    parser.add_argument("--jobs", nargs="+", default=JOBS, choices=JOBS)
    parser.add_argument("--scale", type=float, default=1, help="of the shapes' sizes")
    parser.add_argument("--rounds", type=int, default=2, help="of which the best counts, for both sides")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("network,nodes,edges,index,job,peer,peer_s,kith_s,api_s,avx2_s")
    for network, work in itertools.product(options.networks, WORKS):
        cells = [
            (index, job)
            for family, members in FAMILIES.items()
            for index, job in itertools.product(members, options.jobs)
            if work_of(family, index, job) == work and (options.indices == ["all"] or index in options.indices)
        ]
        if not cells:
            continue
        with tempfile.TemporaryDirectory() as folder:
            files = Files(
                spec_of(network, work, options.scale) if network in SHAPES else network, Path(folder), options.seed
            )
            for index, job in cells:
                times = compare(index, job, files, options.rounds)
                print(f"{Path(network).name},{files.nodes},{len(files.edges)},{index},{job},{times}", flush=True)


if __name__ == "__main__":
    main()
