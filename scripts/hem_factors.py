#!/usr/bin/env python3
"""Say which of HEM's factors matters on each network, by both methods of the paper's section 4.

Method 1 takes the two factors that do best alone; of two walk lengths, only the better counts.
Method 2 takes HEM's five best points: their mean alpha points to reg or dfpa, and their usual k to a walk length.
"""

from __future__ import annotations

import argparse
import csv
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

CONFIG = "configs/hem/tables5-8-factors.yaml"


@dataclass
class Means:
    """One network's mean results: of each factor alone, and of HEM at each (alpha, k)."""

    factors: dict[str, float] = field(default_factory=dict)
    hem: dict[tuple[str, str], float] = field(default_factory=dict)

    def by_factors_alone(self) -> list[str]:
        best = sorted(self.factors, key=self.factors.__getitem__, reverse=True)[:2]
        return best[:1] if all(name.startswith("lw") for name in best) else best

    def best_points(self) -> list[tuple[str, str]]:
        return sorted(self.hem, key=self.hem.__getitem__, reverse=True)[:5]

    def mean_alpha(self) -> Fraction:
        return statistics.mean(Fraction(alpha) for alpha, _ in self.best_points())

    def usual_k(self) -> str:
        """Among equally common values, that of the better point."""
        return statistics.mode(k for _, k in self.best_points())

    def by_best_points(self) -> list[str]:
        lean = self.mean_alpha() - Fraction(1, 2)
        return (["reg"] if lean > 0 else ["dfpa"] if lean < 0 else []) + [f"lw{self.usual_k()}"]


def read_means(summary: Path, metric: str) -> dict[str, Means]:
    networks: dict[str, Means] = defaultdict(Means)
    with summary.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["metric"] != metric or not row["mean"]:
                continue
            means = networks[f"{row['dataset']} {row['setting']}".strip()]
            params = dict(pair.split("=") for pair in row["params"].split())
            if row["index"] == "hem":
                means.hem[params["alpha"], params["k"]] = float(row["mean"])
            elif row["index"] in ("reg", "dfpa", "lw"):
                means.factors[row["index"] + params.get("k", "")] = float(row["mean"])
    return networks


def print_table(title: str, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(title)
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help=f"the results folder of {CONFIG}")
    parser.add_argument("--metric", default="auc")
    args = parser.parse_args()
    summary = args.results / "summary.csv"
    networks = read_means(summary, args.metric) if summary.is_file() else {}
    if not networks or not all(means.hem and means.factors for means in networks.values()):
        sys.exit(f"{summary} has no {args.metric} for hem and its factors; run {CONFIG} into that folder")

    factors = list(dict.fromkeys(name for means in networks.values() for name in means.factors))
    alone = [["network", *factors]]
    points = [["network", "alpha/k, best first", "mean alpha", "usual k"]]
    verdicts = [["network", "method 1", "method 2", "best factor", "best hem"]]
    for name, means in networks.items():
        alone.append([name, *(f"{means.factors[f]:.3f}" if f in means.factors else "-" for f in factors)])
        best = "  ".join(f"{alpha}/{k}" for alpha, k in means.best_points())
        points.append([name, best, f"{float(means.mean_alpha()):g}", means.usual_k()])
        methods = [", ".join(means.by_factors_alone()), ", ".join(means.by_best_points())]
        verdicts.append([name, *methods, f"{max(means.factors.values()):.3f}", f"{max(means.hem.values()):.3f}"])
    print_table(f"Each factor alone, by {args.metric} (Table 5)", alone)
    print_table("HEM's five best points, on the test edges (Table 6)", points)
    print_table("The main factors, and what mixing them gains (Tables 7 and 8)", verdicts)


if __name__ == "__main__":
    main()
