#!/usr/bin/env python3
"""table.py TIMES.csv turns the output of run.py into a CSV table of ratios: the peer's time over Kith's.

The column `short` says whether the peer took under half a second. A summary goes to standard error.
"""

from __future__ import annotations

import csv
import statistics
import sys
from collections import Counter

Row = dict[str, str]
LONG_ENOUGH = 0.5  # seconds of the peer


def read_rows(path: str) -> list[Row]:
    """Several outputs may have been joined, each with its header."""
    with open(path) as file:
        return [row for row in csv.DictReader(file) if row["network"] != "network"]


def ratio(row: Row, column: str = "kith_s") -> float:
    return float(row["peer_s"]) / float(row[column])


def is_short(row: Row) -> bool:
    return float(row["peer_s"]) < LONG_ENOUGH


def rounded(value: float) -> str:
    return f"{value:.{1 if value < 10 else 0}f}"


def as_ratio(row: Row) -> Row:
    return {
        **{key: row[key] for key in ("network", "index", "job")},
        "ratio": rounded(ratio(row)),
        "avx2": rounded(ratio(row, "avx2_s")),
        "short": "yes" if is_short(row) else "no",
    }


def summary(rows: list[Row], column: str) -> str:
    worst = min(rows, key=lambda row: ratio(row, column))
    mean = statistics.geometric_mean(ratio(row, column) for row in rows)
    return f"mean {mean:.1f}, least {ratio(worst, column):.1f} ({worst['index']}, {worst['job']}, {worst['network']})"


def main() -> None:
    rows = read_rows(sys.argv[1])
    writer = csv.DictWriter(sys.stdout, [*as_ratio(rows[0])], lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(as_ratio, rows))

    long = [row for row in rows if not is_short(row)]
    by_job = {job: [row for row in long if row["job"] == job] for job in dict.fromkeys(row["job"] for row in rows)}
    for title, some in {"All": rows, "Long enough": long, **by_job}.items():
        if some:
            command, avx2, library = (summary(some, column) for column in ("kith_s", "avx2_s", "api_s"))
            print(f"{title}, {len(some)}: command {command}; with AVX2 {avx2}; library {library}", file=sys.stderr)
    print(f"Fastest peers: {dict(Counter(row['peer'] for row in rows))}", file=sys.stderr)


if __name__ == "__main__":
    main()
