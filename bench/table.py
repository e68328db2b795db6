#!/usr/bin/env python3
"""table.py RESULTS.csv writes the output of run.py as a Markdown table of ratios: the peer's time over Kith's."""

from __future__ import annotations

import csv
import statistics
import sys
from collections import Counter

Row = dict[str, str]
LONG_ENOUGH = 0.5  # seconds of the peer


def ratio(row: Row, column: str = "kith_s") -> float:
    return float(row["peer_s"]) / float(row[column])


def summary(rows: list[Row], column: str) -> str:
    worst = min(rows, key=lambda row: ratio(row, column))
    mean = statistics.geometric_mean(ratio(row, column) for row in rows)
    return f"mean {mean:.1f}, least {ratio(worst, column):.1f} ({worst['index']}, {worst['job']}, {worst['network']})"


def main() -> None:
    with open(sys.argv[1]) as file:
        rows = [row for row in csv.DictReader(file) if row["network"] != "network"]
    networks, indices, jobs = ([*dict.fromkeys(row[key] for row in rows)] for key in ("network", "index", "job"))
    cells = {(row["network"], row["index"], row["job"]): row for row in rows}

    def shown(row: Row) -> str:
        text = f"{ratio(row):.{1 if ratio(row) < 10 else 0}f}"
        return text if float(row["peer_s"]) >= LONG_ENOUGH else f"({text})"

    print(f"Each cell has {', '.join(networks)}.\n\n| Index | {' | '.join(jobs)} |\n|---|{'---|' * len(jobs)}")
    for index in indices:
        texts = (" · ".join(shown(cells[network, index, job]) for network in networks) for job in jobs)
        print(f"| `{index}` | {' | '.join(texts)} |")
    long = [row for row in rows if float(row["peer_s"]) >= LONG_ENOUGH]
    for title, some in {
        "All": rows,
        "Long enough": long,
        **{job: [r for r in long if r["job"] == job] for job in jobs},
    }.items():
        if some:
            print(
                f"\n{title}, {len(some)}: command {summary(some, 'kith_s')}; library {summary(some, 'api_s')}", end=""
            )
    print(f"\nFastest peers: {dict(Counter(row['peer'] for row in rows))}")


if __name__ == "__main__":
    main()
