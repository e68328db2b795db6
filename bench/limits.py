#!/usr/bin/env python3
"""Measures how Kith keeps its promises about time and memory, as a table in Markdown.

limits.py KITH
"""

from __future__ import annotations

import csv
import os
import random
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

KITH = Path(sys.argv[1]).resolve()


def start(command: str, folder: Path) -> subprocess.Popen[bytes]:
    words = [str(KITH), *shlex.split(command)]
    return subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, bufsize=0)


def finish(command: str, folder: Path) -> tuple[float, float, int]:
    """The seconds, the peak megabytes and the exit status."""
    begin = time.perf_counter()
    _, status, usage = os.wait4(start(command + " --quiet", folder).pid, 0)
    return time.perf_counter() - begin, usage.ru_maxrss * 1024 / 1e6, os.waitstatus_to_exitcode(status)


def estimate_and_interrupt(command: str, folder: Path) -> str:
    begin = time.perf_counter()
    process = start(command, folder)
    assert process.stderr is not None
    found = None
    while found is None and select.select([process.stderr], [], [], 60)[0] and (line := process.stderr.readline()):
        found = re.search(r"takes .*", line.decode())
    said = time.perf_counter()
    process.send_signal(signal.SIGINT)
    process.wait()
    estimate = f"'{found[0]}'" if found else "no estimate"
    return f"{estimate} after {said - begin:.1f} s; exits {time.perf_counter() - said:.2f} s after Ctrl-C"


def dry_run_and_run(folder: Path) -> str:
    (folder / "stack.yaml").write_text(
        "datasets: [{generator: {ba: {nodes: 200000}}}]\nsplit: {method: holdout, repeats: 2}\n"
        "negatives: {sample: 100000}\nindices: [stack]\nreport: false"
    )
    plan = subprocess.run([KITH, "run", "stack.yaml", "--dry-run"], cwd=folder, capture_output=True, text=True)
    seconds = next(csv.DictReader(plan.stdout.splitlines()))["seconds"]
    return f"estimated {seconds} s; took {finish('run stack.yaml', folder)[0]:.0f} s"


def write_inputs(folder: Path) -> None:
    chance = random.Random(1)

    def write(name: str, rows: int, row: Callable[[int], tuple[object, object]]) -> None:
        with (folder / name).open("w") as file:
            file.writelines("{} {}\n".format(*row(i)) for i in range(rows))

    write("hubs", 2_000_000, lambda _: (int(500_000 * chance.random() ** 3), int(500_000 * chance.random() ** 3)))
    write("ratings", 1_600_000, lambda i: (i // 4, int(100_000 * chance.random() ** 5)))
    write("path", 39_999, lambda i: (i, i + 1))
    write("pair", 1, lambda _: (0, 2))
    write("names", 20_000, lambda i: (f"{i // 2:x<3000}", f"{(i // 2 + 1 + i % 2) % 10_000:x<3000}"))
    (folder / "simrank.yaml").write_text(
        "datasets: [{generator: {ws: {nodes: 2000}}}]\nsplit: {folds: 2}\n"
        "indices: [{simrank: {c: {from: 0.05, to: 0.95, step: 0.1}}}]"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        print("| Job | Measured |\n|---|---|")
        for index in ("rwr", "katz", "ch length=3"):
            outcome = estimate_and_interrupt(f"predict hubs --index '{index}'", folder)
            print(f"| `{index}` on 500,000 nodes with hubs | {outcome} |", flush=True)
        for job, command in {
            "`predict --bipartite` on as many": "predict ratings --bipartite",
            "`katz`, one pair, on a path of 40,000 nodes": "score path pair --index katz",
            "`rwr`, the same": "score path pair --index rwr",
            "`--memory 400M`, ten points of `simrank` on two splits": "run simrank.yaml --memory 400M",
            "`--memory 400M`, names of 3,000 bytes": "predict names --index cn --per-node 10 --memory 400M",
        }.items():
            seconds, megabytes, status = finish(command, folder)
            print(f"| {job} | {seconds:.2f} s, {megabytes:.0f} MB{', refused' if status else ''} |", flush=True)
        print(f"| `--dry-run` of `stack` with sampled negatives | {dry_run_and_run(folder)} |")


if __name__ == "__main__":
    main()
