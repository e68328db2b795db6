import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and gives its table."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = subprocess.run([sys.executable, "-m", "kith", *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return pd.read_csv(io.StringIO(done.stdout), float_precision="round_trip") if done.stdout else None

    return run


@pytest.fixture
def edges():
    """Each of 60 nodes has an edge, and no pair comes twice in either direction."""
    random = np.random.default_rng(1)
    pairs = {(x, y) for x in range(60) for y in range(x + 1, min(x + 5, 60)) if y == x + 1 or random.random() < 0.7}
    frame = pd.DataFrame(random.permutation(sorted(pairs)), columns=["source", "target"])
    return frame.assign(weight=random.integers(1, 9, len(frame)), time=random.permutation(len(frame)) + 1000)
