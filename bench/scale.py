#!/usr/bin/env python3
"""Time Kith on networks of growing size, and write Markdown tables of its time and peak memory."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import BIN, auc_command, run


def measured(*arguments: object) -> tuple[float, float]:
    """Seconds and megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen([BIN / "kith", *map(str, arguments), "--quiet"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"kith {arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def exact_auc(network: Path, index: str) -> tuple[float, float]:
    return measured(*auc_command(network, index))


def generated(path: Path, spec: str) -> Path:
    run("kith", "generate", spec, "--out", path, "--force")
    return path


def shown(figures: tuple[float, float]) -> str:
    return f"{figures[0]:.3g} s, {figures[1]:,.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sizes = [generated(Path(folder) / f"{n}.csv", f"ws neighbours=10 nodes={n}") for n in (100_000, 1_000_000)]
        print("| Exact AUC on `ws` | 100,000 nodes | 1,000,000 nodes | Time | Memory |\n|---|--:|--:|--:|--:|")
        for index in ("ra", "pa", "hem k=2", "dhin t=3"):
            small, large = (min(exact_auc(network, index) for _ in range(3)) for network in sizes)
            growth = f"{large[0] / small[0]:.1f}× | {large[1] / small[1]:.1f}×"
            print(f"| `{index}` | {shown(small)} | {shown(large)} | {growth} |", flush=True)
        print("\n| `ra` on 10 million nodes and 50 million edges | Exact AUC | Top 1,000 |\n|---|--:|--:|")
        for spec in ("ws neighbours=10", "ba links=5"):
            network = generated(Path(folder) / "huge.csv", f"{spec} nodes=10000000")
            top = measured("predict", network, "--index", "ra", "--top", 1000)
            print(f"| `{spec}` | {shown(exact_auc(network, 'ra'))} | {shown(top)} |", flush=True)


if __name__ == "__main__":
    main()
