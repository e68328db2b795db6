#!/usr/bin/env python3
"""Time a random network with three hubs beside one as large without, and write a Markdown table. Needs numpy."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
from scale import exact_auc, measured, shown

NODES, EDGES, HUB = 200_000, 1_000_000, 60_000


def write_network(path: Path, nodes: int, edges: int, hubs: list[int]) -> Path:
    """`hubs` has the degree of each. Their edges count among `edges`."""
    random = np.random.default_rng(1)
    parts = [random.integers(nodes, size=(edges - sum(hubs), 2))]
    for degree in hubs:
        parts.append(np.column_stack([np.full(degree, random.integers(nodes)), random.permutation(nodes)[:degree]]))
    np.savetxt(path, random.permutation(np.vstack(parts)), "%d")
    return path


def seconds(job: str, network: Path, index: str) -> float:
    if job == "exact AUC":
        return exact_auc(network, index)[0]
    return measured("predict", network, "--index", index, *job.split())[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        networks = [write_network(folder / f"{count}.txt", NODES, EDGES, [HUB] * count) for count in (0, 3)]
        jobs = ["exact AUC", "--top 1000", "--per-node 10"]
        print(f"| Index | {' | '.join(jobs)} |\n|---|--:|--:|--:|")
        for index in ("cn", "ra", "aa", "jaccard", "ch"):
            times = [[min(seconds(job, network, index) for _ in range(3)) for network in networks] for job in jobs]
            cells = [f"{with_hubs:.2f} s, {with_hubs / without:.1f}×" for without, with_hubs in times]
            print(f"| `{index}` | {' | '.join(cells)} |", flush=True)
        star = write_network(folder / "star.txt", 1_200_000, 3_000_000, [1_000_000])
        print(f"\n`predict` with no options, beside a hub of a million: {shown(measured('predict', star))}")


if __name__ == "__main__":
    main()
