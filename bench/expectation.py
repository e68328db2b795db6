#!/usr/bin/env python3
"""Holds the figure that `kith predict` states against what it finds, as a table in Markdown.

    expectation.py KITH NETWORK... [--timed NETWORK...]

A network is an edge list of two columns, or with --timed one whose last column is a time. A tenth of its edges is held
out, several times: at random, or else the newest, of ever shorter histories. A cell is stated / found, as means.
"""

from __future__ import annotations

import argparse
import gzip
import lzma
import random
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

Edge = tuple[str, str]
QUESTIONS = {"--top 100": [], "--per-node 3": ["--per-node", "3"], "--nodes, 30 of them": ["--nodes", "nodes"]}


def first_times(path: Path) -> dict[Edge, str]:
    """Each edge once, with the last field of its earliest row."""
    opener = {".xz": lzma.open, ".gz": gzip.open}.get(path.suffix, open)
    with opener(path, "rt") as lines:  # type: ignore[operator]
        rows = [line.replace(",", " ").split() for line in lines if line[0].isdigit()]
    rows.sort(key=lambda row: -float(row[-1]))
    return {(min(row[:2]), max(row[:2])): row[-1] for row in rows if row[0] != row[1]}


def stated_and_found(kith: Path, folder: Path, options: list[str], test: set[Edge]) -> tuple[int, int]:
    done = subprocess.run([kith, "predict", "train", *options], cwd=folder, capture_output=True, text=True, check=True)
    stated = re.search(r"expect about (\d+) of these", done.stderr)
    rows = (line.split(",")[:2] for line in done.stdout.splitlines()[1:])
    return int(stated[1]) if stated else 0, sum((min(row), max(row)) in test for row in rows)


def table_row(kith: Path, path: Path, timed: bool, repeats: int) -> str:
    times = first_times(path)
    edges = sorted(times, key=lambda edge: (float(times[edge]), edge))
    results: dict[str, list[tuple[int, int]]] = {question: [] for question in QUESTIONS}
    for repeat in range(repeats):
        chance = random.Random(repeat)
        if not timed:
            chance.shuffle(edges)
        elif repeat > 0:
            edges = edges[: len(edges) * 19 // 20]
        train, test = edges[: -(len(edges) // 10)], set(edges[-(len(edges) // 10) :])
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            rows = [f"{x},{y},{times[x, y]}" if timed else f"{x},{y}" for x, y in train]
            (folder / "train").write_text("\n".join(["source,target,time" if timed else "source,target", *rows]))
            nodes = sorted({x for edge in train for x in edge})
            for question, options in QUESTIONS.items():
                # Few of 30 nodes gain a link at any one time, so one draw of them says little.
                for _ in range(20 if timed and "--nodes" in options else 1):
                    if "--nodes" in options:
                        (folder / "nodes").write_text("\n".join(chance.sample(nodes, 30)))
                    results[question].append(stated_and_found(kith, folder, options, test))
    cells = [f"{fmean(s for s, _ in both):.1f} / {fmean(f for _, f in both):.1f}" for both in results.values()]
    return f"| {path.name}{', with times' if timed else ''} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kith", type=Path)
    parser.add_argument("networks", type=Path, nargs="*")
    parser.add_argument("--timed", type=Path, nargs="+", default=[])
    parser.add_argument("--repeats", type=int, default=10)
    given = parser.parse_args()
    print(f"| Network | {' | '.join(QUESTIONS)} |\n|---|---|---|---|")
    for path in [*given.networks, *given.timed]:
        print(table_row(given.kith.resolve(), path, path in given.timed, given.repeats), flush=True)


if __name__ == "__main__":
    main()
