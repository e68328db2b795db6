"""Times Kith and its peers."""

from __future__ import annotations

import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

BIN = Path(os.environ.get("KITH_BUILD_DIR", Path(__file__).resolve().parent.parent / "build")) / "bin"


class Timed(NamedTuple):
    seconds: float
    result: float
    peer: str = ""


def run(program: object, *arguments: object, output: Path | None = None) -> str:
    with open(output or os.devnull, "w") as file:
        done = subprocess.run(
            [BIN / str(program), *map(str, arguments)],
            stdout=file if output else subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def auc_command(network: Path, index: object) -> list[object]:
    """Writes an experiment beside the network, for the exact AUC of one holdout."""
    path = network.with_suffix(".json")
    experiment = {"datasets": [network.name], "split": {"method": "holdout"}, "indices": [index], "metrics": ["auc"]}
    path.write_text(json.dumps(experiment | {"report": False}))
    return ["run", path, "--out", network.with_suffix(".results"), "--fresh", "--force"]


def seconds_for(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def report_time(job: Callable[[], float], pipe: Connection) -> None:
    pipe.send(None)
    began = time.perf_counter()
    result = job()
    pipe.send((time.perf_counter() - began, result))


def fastest(peers: Mapping[str, Callable[[], float]], rounds: int) -> Timed:
    """Each peer runs in a child process, which is stopped once it cannot win. The winner then runs the other rounds."""
    best = Timed(600, float("nan"))
    for turn in range(len(peers) + rounds - 1):
        name = [*peers, *[best.peer] * rounds][turn]
        ours, theirs = multiprocessing.Pipe()
        child = multiprocessing.get_context("fork").Process(target=report_time, args=(peers[name], theirs))
        child.start()
        theirs.close()
        ours.recv()
        if ours.poll(best.seconds):
            seconds, result = ours.recv()
            best = min(best, Timed(seconds, result, name))
        child.kill()
        child.join()
    return best
