#!/usr/bin/env python3
"""Reruns the table of docs/accuracy.md, and prints it in Markdown.

    benchmarks.py --data DIR [--out DIR] [NAME...]

A NAME is that of a file in configs/benchmarks; the default is all of them. docs/accuracy.md gives the layout of DIR.
"""

from __future__ import annotations

import argparse
import csv
import os
import re
import subprocess
import tarfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean

ROOT = Path(__file__).resolve().parent.parent
CONFIGS = ROOT / "configs/benchmarks"
# As later papers quote them from Zhang and Chen 2018.
SEAL_AUC = {
    "usair": 96.62,
    "ns": 98.85,
    "pb": 94.72,
    "yeast": 97.91,
    "celegans": 90.30,
    "power": 87.61,
    "router": 96.38,
    "ecoli": 97.64,
}

# The mean of each label, for each dataset and metric.
Means = dict[tuple[str, str], dict[str, float]]
Rows = Iterator[tuple[str, str]]


@dataclass
class Runner:
    kith: Path
    data: Path
    out: Path

    def run(self, config: Path) -> Means:
        folder = self.out / config.stem
        options = ["--data", self.data, "--data", self.out, "--out", folder, "--fresh", "--force", "--quiet"]
        subprocess.run([self.kith, "run", config, *map(str, options)], check=True, stdout=subprocess.DEVNULL)
        means: Means = {}
        with (folder / "summary.csv").open() as rows:
            for row in csv.DictReader(rows):
                if row["mean"]:
                    means.setdefault((row["dataset"], row["metric"]), {})[row["label"]] = float(row["mean"])
        return means

    def unpack(self, archive: str) -> list[Path]:
        with tarfile.open(self.data / archive) as packed:
            packed.extractall(self.out, filter="data")
            return sorted(self.out / member.name for member in packed if member.isfile())


def each_label(means: Means) -> Rows:
    for (dataset, metric), of_label in means.items():
        yield f"{dataset}, `{metric}`", ", ".join(f"{label} {mean:.4f}" for label, mean in of_label.items())


def best_other(of_label: dict[str, float]) -> float:
    return max(mean for label, mean in of_label.items() if label != "stack")


def gowalla(runner: Runner, config: Path) -> Rows:
    train, lists = runner.data / "benchmarks/gowalla/train.csv.xz", runner.out / "gowalla-top-20.csv"
    began = time.perf_counter()
    options = ["--bipartite", "--per-node", "20", "--force", "--quiet"]
    subprocess.run([runner.kith, "predict", train, "--out", lists, *options], check=True)
    yield "gowalla, seconds for `predict`", f"{time.perf_counter() - began:.0f}"
    yield from each_label(runner.run(config))


def future(runner: Runner, config: Path) -> Rows:
    for (dataset, _), ap in runner.run(config).items():
        yield f"{dataset}, `ap`", f"stack {ap['stack']:.4f}, {ap['stack'] / best_other(ap):.2f} times the best other"


def small_networks(runner: Runner, config: Path) -> Rows:
    files = [path for path in runner.unpack("benchmarks/small-networks.tar.xz") if path.suffix == ".txt"]
    listed = ", ".join(str(path.relative_to(runner.out)) for path in files)
    whole = runner.out / config.name
    whole.write_text(re.sub(r"(?m)^datasets:.*", f"datasets: [{listed}]", config.read_text()))
    each = runner.run(whole).values()
    own, best = fmean(ap.get("stack", 0) for ap in each), fmean(best_other(ap) for ap in each)
    losses = sum(ap.get("stack", 0) < best_other(ap) for ap in each)
    yield (
        f"{len(each)} small networks, mean `ap`",
        f"stack {own:.4f}, {own / best:.3f} times the best other; behind it on {losses}",
    )


def seal(runner: Runner, config: Path) -> Rows:
    runner.unpack("seal/splits.tar.xz")
    aucs = {dataset: 100 * auc["stack"] for (dataset, _), auc in runner.run(config).items()}
    yield "SEAL's networks, `auc`", ", ".join(f"{dataset} {auc:.2f}" for dataset, auc in aucs.items())
    yield (
        "their error over SEAL's",
        f"{geometric_mean((100 - auc) / (100 - SEAL_AUC[name]) for name, auc in aucs.items()):.3f}",
    )


def plain(runner: Runner, config: Path) -> Rows:
    yield from each_label(runner.run(config))


SPECIAL: dict[str, Callable[[Runner, Path], Rows]] = {
    "gowalla": gowalla,
    "future": future,
    "small-networks": small_networks,
    "seal": seal,
}


def main() -> None:
    names = sorted(path.stem for path in CONFIGS.glob("*.yaml"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, default=Path("results/benchmarks"))
    given = parser.parse_args()
    if unknown := set(given.names) - set(names):
        parser.error(f"there is no benchmark {unknown.pop()!r}; choose among {', '.join(names)}")
    subprocess.run([ROOT / "scripts/build", "kith"], check=True)
    given.out.mkdir(parents=True, exist_ok=True)
    kith = Path(os.environ.get("KITH_BUILD_DIR", ROOT / "build")) / "bin/kith"
    runner = Runner(kith, given.data.resolve(), given.out.resolve())
    print("| Benchmark | Result | Seconds in all |\n|---|---|---|")
    for name in given.names or names:
        began = time.perf_counter()
        for what, result in list(SPECIAL.get(name, plain)(runner, CONFIGS / f"{name}.yaml")):
            print(f"| {what} | {result} | {time.perf_counter() - began:.0f} |", flush=True)


if __name__ == "__main__":
    main()
