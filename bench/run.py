#!/usr/bin/env python3
"""Time Kith beside the peers of peers.py, on one split of each network, and check that their results agree.

A NETWORK is a file, or a generator's spec such as 'ba nodes=5000'. Needs numpy, scipy and networkit.
Kith is timed as a whole process; a peer's time leaves out starting Python and importing. Each is its best of three.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import peers

KITH = Path(os.environ.get("KITH_BUILD_DIR", Path(__file__).resolve().parent.parent / "build")) / "bin/kith"
NETWORKS = ["ba nodes=4000 links=5", "ws nodes=4000 neighbours=10", "ba nodes=200000", "ws nodes=500000"]
MOST_DENSE_NODES = 8000  # beyond this, the peers' dense matrices take gigabytes

Job = Callable[[], float]


def kith(*arguments: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([KITH, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done


def rows(*arguments: object) -> list[dict[str, str]]:
    return list(csv.DictReader(kith(*arguments).stdout.splitlines()))


class Files:
    """A network and a split of it, as plain lists with the nodes numbered from 0."""

    def __init__(self, network: str, folder: Path) -> None:
        self.folder = folder
        self.whole, self.train, self.test = folder / "whole", folder / "train", folder / "test"
        source = Path(network)
        if not source.is_file():
            source = folder / "generated.csv"
            kith("generate", network, "--out", source)
        kith("split", source, "--test", 0.1, "--out", folder / "split")
        parts = [
            np.loadtxt(next(folder.glob(f"split/*/1.{part}")), dtype=str, delimiter=",", skiprows=1, quotechar='"')
            for part in ("train", "test")
        ]
        names = np.vstack(parts)
        numbers = np.unique(names.astype(int) if np.char.isdigit(names).all() else names, return_inverse=True)[1]
        edges = numbers.reshape(-1, 2)
        self.nodes = int(edges.max()) + 1
        np.savetxt(self.train, edges[: len(parts[0])], fmt="%d")
        np.savetxt(self.test, edges[len(parts[0]) :], fmt="%d")
        np.savetxt(self.whole, np.unique(edges, axis=0), fmt="%d")

    def experiment(self, dataset: dict[str, Any], index: object) -> Path:
        path = self.folder / "bench.json"
        path.write_text(json.dumps({"datasets": [dataset], "indices": [index], "metrics": ["auc"], "report": False}))
        return path

    def best_auc(self, index: object) -> float:
        experiment = self.experiment({"splits": [{"train": "train", "test": "test"}]}, index)
        return max(float(row["mean"]) for row in rows("run", experiment, "--out", self.folder / "out"))

    def last_of_top(self) -> float:
        return float(rows("predict", self.train, "--index", "ra", "--top", peers.TOP)[-1]["score"])

    def edges_read(self) -> float:
        note = kith("run", self.experiment({"path": "whole"}, "ra"), "--dry-run", "--out", self.folder / "out").stderr
        return float(re.findall(r"([\d,]+) edges", note)[0].replace(",", ""))

    def jobs(self) -> dict[str, tuple[str, Job, Job]]:
        split = (self.train, self.test)
        if self.nodes > MOST_DENSE_NODES:
            return {
                "read": ("NetworKit", partial(peers.read, self.whole), self.edges_read),
                "ra, exact AUC": ("SciPy", partial(peers.ra_auc, *split), partial(self.best_auc, "ra")),
                "ra, top 1,000": ("SciPy", partial(peers.ra_top, *split), self.last_of_top),
            }
        hem = {"hem": {"alpha": peers.ALPHAS, "k": peers.WALK_LENGTHS}}
        katz = {"katz": {"beta": peers.KATZ_BETA}}
        return {
            "hem, 15 points": ("SciPy", partial(peers.hem_sweep, *split), partial(self.best_auc, hem)),
            "katz, exact AUC": ("SciPy", partial(peers.katz_auc, *split), partial(self.best_auc, katz)),
        }


def timed(job: Job) -> tuple[float, float]:
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("networks", metavar="NETWORK", nargs="*", default=NETWORKS)
    print("| Network | Job | Peer | Peer, s | Kith, s | Ratio |\n|---|---|---|--:|--:|--:|")
    for network in parser.parse_args().networks:
        with tempfile.TemporaryDirectory() as folder:
            for job, (peer, theirs, ours) in Files(network, Path(folder)).jobs().items():
                rounds = [(timed(theirs), timed(ours)) for _ in range(3)]
                (slow, expected), (fast, found) = map(min, zip(*rounds, strict=True))
                if abs(found - expected) > 1e-5:
                    sys.exit(f"{network}, {job}: Kith has {found}, and {peer} {expected}")
                cells = [Path(network).name, job, peer, f"{slow:.3f}", f"{fast:.3f}", f"{slow / fast:.1f}"]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
