#!/usr/bin/env python3
"""Time this build with AVX2 beside another build, or itself, at the processor's widest vectors. Writes Markdown.

builds.py OTHER_KITH
"""

from __future__ import annotations

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from timing import BIN, auc_command, run, seconds_for

# Each shape's generator, and its nodes for an index of common neighbours and for walks.
SHAPES = {
    "hubs": ("ba links=4", 200_000, 5000),
    "lattice": ("ws neighbours=8 rewire=0.01", 500_000, 20_000),
    "clustered": ("ws neighbours=20 rewire=0.2", 100_000, 5000),
    "dense": ("er probability=0.02", 6000, 3000),
}
SWEEP = {"hem": {"alpha": [0, 0.25, 0.5, 0.75, 1], "k": [2, 4, 8]}}
ROUNDS = 3


def ratio(other: Path, job: list[object]) -> float:
    sides = [[BIN / "kith", *job, "--vector-bits", 256], [other, *job]]
    times = [[seconds_for(partial(run, *side, output=Path("/dev/null"))) for side in sides] for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*times, strict=True))
    return float(ours / theirs)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| Shape | HEM's sweep | Exact AUC | Top 1,000 | Each node's top 10 |\n|---|--:|--:|--:|--:|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for shape, (generator, many, few) in SHAPES.items():
            large, small = (Path(folder) / f"{shape}-{nodes}.csv" for nodes in (many, few))
            run("kith", "generate", f"{generator} nodes={many}", "--out", large)
            run("kith", "generate", f"{generator} nodes={few}", "--out", small)
            predict: list[object] = ["predict", large, "--index", "ra"]
            jobs = [
                auc_command(small, SWEEP),
                auc_command(large, "ra"),
                [*predict, "--top", 1000],
                [*predict, "--per-node", 10],
            ]
            ratios += [ratio(Path(sys.argv[1]).resolve(), job) for job in jobs]
            print(f"| {shape} | {' | '.join(f'{each:.2f}' for each in ratios[-len(jobs) :])} |", flush=True)
    print(f"\nThe geometric mean is {geometric_mean(ratios):.2f}.")


if __name__ == "__main__":
    main()
