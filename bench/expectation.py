#!/usr/bin/env python3
"""Holds what the default of `kith predict` states against what it finds, as a table in Markdown.

    expectation.py KITH NETWORK... [--timed NETWORK...]

A network is an edge list of two columns, or with --timed one whose last column is a time. A tenth of its edges is held
out, several times: at random, or else the newest, of ever shorter histories. A cell is stated / found, as means. Beside
them stands the single index of plugins/auto.txt that finds the most in its top 100, picked on the held-out edges.
"""

from __future__ import annotations

import argparse
import gzip
import lzma
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

Edge = tuple[str, str]
QUESTIONS = {"--top 100": [], "--per-node 3": ["--per-node", "3"]}


def first_times(path: Path) -> dict[Edge, str]:
    """Each edge once, with the last field of its earliest row."""
    opener = {".xz": lzma.open, ".gz": gzip.open}.get(path.suffix, open)
    with opener(path, "rt") as lines:  # type: ignore[operator]
        rows = [line.replace(",", " ").split() for line in lines if line[0].isdigit()]
    rows.sort(key=lambda row: -float(row[-1]))
    return {(min(row[:2]), max(row[:2])): row[-1] for row in rows if row[0] != row[1]}


def single_indices(timed: bool) -> list[str]:
    lines = (Path(__file__).parent.parent / "plugins/auto.txt").read_text().splitlines()
    rows = [[field.strip() for field in line.split("|")] for line in lines if not line.startswith("#")]
    return [row[0] for row in rows if row[1] != "learning" and (row[3:] == [] or (timed and row[3] == "times"))]


def stated_and_found(kith: Path, train: Path, options: list[str], test: set[Edge]) -> tuple[float, int]:
    done = subprocess.run([kith, "predict", train, *options], capture_output=True, text=True, check=True)
    rows = [line.split(",") for line in done.stdout.splitlines()[1:]]
    return sum(float(row[2]) for row in rows), sum((min(row[:2]), max(row[:2])) in test for row in rows)


def table_row(kith: Path, path: Path, timed: bool, repeats: int) -> str:
    times = first_times(path)
    edges = sorted(times, key=lambda edge: (float(times[edge]), edge))
    results: dict[str, list[tuple[float, int]]] = defaultdict(list)
    singles: dict[str, list[int]] = defaultdict(list)
    seconds = 0.0
    for repeat in range(repeats):
        if not timed:
            random.Random(repeat).shuffle(edges)
        elif repeat > 0:
            edges = edges[: len(edges) * 9 // 10]
        kept, test = edges[: -(len(edges) // 10)], set(edges[-(len(edges) // 10) :])
        with tempfile.TemporaryDirectory() as folder:
            train = Path(folder) / "train"
            rows = [f"{x},{y},{times[x, y]}" if timed else f"{x},{y}" for x, y in kept]
            train.write_text("\n".join(["source,target,time" if timed else "source,target", *rows]))
            for question, options in QUESTIONS.items():
                began = time.perf_counter()
                results[question].append(stated_and_found(kith, train, options, test))
                seconds += 0 if options else time.perf_counter() - began
            for index in single_indices(timed):
                singles[index].append(stated_and_found(kith, train, ["--index", index], test)[1])
    cells = [f"{fmean(s for s, _ in both):.1f} / {fmean(f for _, f in both):.1f}" for both in results.values()]
    best = max(singles, key=lambda index: fmean(singles[index]))
    cells += [f"{fmean(singles[best]):.1f}, `{best}`", f"{seconds / repeats:.1f}"]
    return f"| {path.name}{', with times' if timed else ''} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kith", type=Path)
    parser.add_argument("networks", type=Path, nargs="*")
    parser.add_argument("--timed", type=Path, nargs="+", default=[])
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    print(f"| Network | {' | '.join(QUESTIONS)} | best single index | seconds |\n|---|---|---|---|---|")
    for path in [*given.networks, *given.timed]:
        print(table_row(given.kith.resolve(), path, path in given.timed, given.repeats), flush=True)


if __name__ == "__main__":
    main()
