#!/usr/bin/env python3
"""figure.py FILE.csv draws the ratios of a benchmark as SVG. FILE is the output of run.py, or of table.py.

Each job has a panel, each index a row, and each network a kind of marker.
"""

from __future__ import annotations

import html
import math
import sys
from collections.abc import Iterator

from table import Row, as_ratio, read_rows

JOB_TITLES = {"auc": "Exact AUC", "top": "Top 1,000", "per-node": "Top 10 for each node", "score": "100,000 pairs"}
# Okabe and Ito's colours, and a shape for each, so that the figure also reads in grey.
MARKERS = [
    ("#0072b2", "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z"),
    ("#d55e00", "m-3.2-3.2h6.4v6.4h-6.4z"),
    ("#009e73", "m0-4.2l4.2 7.4h-8.4z"),
    ("#cc79a7", "m0-4.4l4.4 4.4l-4.4 4.4l-4.4-4.4z"),
]
LEFT, TOP, PANEL_WIDTH, PANEL_GAP, ROW_HEIGHT = 72, 70, 180, 30, 32


def distinct(rows: list[Row], key: str) -> list[str]:
    return [*dict.fromkeys(row[key] for row in rows)]


def text(x: float, y: float, words: str, anchor: str = "middle", weight: str = "normal") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-weight="{weight}">{html.escape(words)}</text>'


def marker(x: float, y: float, kind: int, hollow: bool = False) -> str:
    colour, outline = MARKERS[kind % len(MARKERS)]
    return f'<path d="M{x:.1f} {y:.1f}{outline}" fill="{"#fff" if hollow else colour}" stroke="{colour}"/>'


def ticks_around(ratios: list[float]) -> list[float]:
    """Round values that span the ratios and 1, at which Kith and its peer are level."""
    values = [digit * 10.0**power for power in range(-3, 6) for digit in (1, 2, 5)]
    low = max(value for value in values if value <= min(1, *ratios))
    high = min(value for value in values if value >= max(2, *ratios))
    return [value for value in values if low <= value <= high]


def legend(networks: list[str]) -> Iterator[str]:
    entries = [(kind, False, network) for kind, network in enumerate(networks)]
    x = LEFT + 4
    for kind, hollow, label in [*entries, (0, True, "hollow: the peer took under half a second")]:
        yield marker(x, 20, kind, hollow)
        yield text(x + 10, 24, label, "start")
        x += 40 + 7 * len(label)


def panel(rows: list[Row], job: str, left: float) -> Iterator[str]:
    indices, networks = distinct(rows, "index"), distinct(rows, "network")
    ticks = ticks_around([float(row["ratio"]) for row in rows])
    bottom = TOP + ROW_HEIGHT * len(indices)

    def x_of(ratio: float) -> float:
        return left + PANEL_WIDTH * math.log(ratio / ticks[0]) / math.log(ticks[-1] / ticks[0])

    yield text(left + PANEL_WIDTH / 2, TOP - 10, JOB_TITLES[job], weight="bold")
    for stripe in range(TOP, bottom, 2 * ROW_HEIGHT):
        yield f'<rect x="{left}" y="{stripe}" width="{PANEL_WIDTH}" height="{ROW_HEIGHT}" fill="#f3f3f3"/>'
    for tick in ticks:
        yield f'<path d="M{x_of(tick):.1f} {TOP}V{bottom}" stroke="{"#444" if tick == 1 else "#d5d5d5"}"/>'
        yield text(x_of(tick), bottom + 16, f"{tick:g}")
    for row in rows:
        if row["job"] == job:
            kind = networks.index(row["network"])
            # Each network has its own height within the row, so that equal ratios do not hide each other.
            y = TOP + ROW_HEIGHT * (indices.index(row["index"]) + (kind + 1) / (len(networks) + 1))
            yield marker(x_of(float(row["ratio"])), y, kind, row["short"] == "yes")


def figure(rows: list[Row]) -> Iterator[str]:
    indices, jobs = distinct(rows, "index"), distinct(rows, "job")
    width, height = LEFT + (PANEL_WIDTH + PANEL_GAP) * len(jobs), TOP + ROW_HEIGHT * len(indices) + 52
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="12" fill="#222">'
    )
    yield "<title>How many times as fast Kith is as the fastest peer</title>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield from legend(distinct(rows, "network"))
    for place, index in enumerate(indices):
        yield text(LEFT - 10, TOP + ROW_HEIGHT * (place + 0.5) + 4, index, "end")
    for place, job in enumerate(jobs):
        yield from panel(rows, job, LEFT + (PANEL_WIDTH + PANEL_GAP) * place)
    yield text((LEFT + width - PANEL_GAP) / 2, height - 12, "The fastest peer's time over Kith's, on a log scale")
    yield "</svg>"


def main() -> None:
    rows = [row if "ratio" in row else as_ratio(row) for row in read_rows(sys.argv[1])]
    print("\n".join(figure(rows)))


if __name__ == "__main__":
    main()
