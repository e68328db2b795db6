"""Threads, signals, forks, notes and errors."""

import logging
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import kith
import pytest


def test_a_predictor_serves_many_threads(edges):
    for index in ("ra", lambda A, rows: A[rows] @ A):
        predictor = kith.Predictor(edges, index)
        alone = [predictor.top_for(x, 3) for x in range(60)]
        with ThreadPoolExecutor(4) as pool:
            tops = [pool.submit(predictor.top, 5) for _ in range(8)]
            assert list(pool.map(predictor.top_for, list(range(60)) * 5, [3] * 300)) == alone * 5
            assert all(top.result().equals(predictor.top(5)) for top in tops)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_it_works_after_a_fork(edges):
    predictor = kith.Predictor(edges)
    before = predictor.top(5)

    def child():
        assert predictor.top(5).equals(before)
        assert kith.predict(edges, top=5).equals(before)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(60)
    assert process.exitcode == 0


LONG_WORK = """
import kith, numpy as np
def spin(A):
    while True: pass
try:
    kith.evaluate(np.random.default_rng(1).integers(0, 50_000, (500_000, 2)), [{}])
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.parametrize("index", ["'lrw t=30'", "spin"])
def test_long_work_shows_progress_and_stops_on_ctrl_c(index):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", LONG_WORK.format(index)], stdout=subprocess.PIPE, stderr=theirs, text=True
    ) as process:
        try:
            os.close(theirs)
            assert b"kith: network, split 1 of 10" in os.read(ours, 1000)
            process.send_signal(signal.SIGINT)
            began = time.monotonic()
            assert process.communicate(timeout=30)[0] == "stopped\n"
            assert time.monotonic() - began < 10
        finally:
            process.kill()
            os.close(ours)


def test_notes_are_log_records_and_doubts_are_warnings(edges, caplog):
    with caplog.at_level(logging.INFO, "kith"):
        frame = kith.predict(edges, top=7)
    assert caplog.messages == frame.attrs["notes"]
    assert f"expect about {frame.score.sum():.0f} of these 7 rows" in caplog.messages[-1]
    with pytest.warns(kith.KithWarning, match="1 name is not in the network: '--x'") as caught:
        kith.predict(edges, "ra", nodes=[1, "--x"])
    assert caught[0].filename == __file__


def test_errors_have_pythons_types_and_spelling(edges):
    with pytest.raises(MemoryError, match="raise `memory=`"):
        kith.predict(edges, "simrank", memory="1K")
    with pytest.raises(ValueError, match="^unknown index 'jacard'; did you mean 'jaccard'"):
        kith.evaluate(edges, ["jacard"])
    with pytest.raises(ValueError, match="is an edge"):
        kith.Predictor(edges, "ra").score(edges[:1])
    with pytest.raises(ValueError, match="'0' - '77' has a node that is not in the network"):
        kith.Predictor(edges, "ra").score([(0, 77)])
    with pytest.raises(ValueError, match="`top` must be a whole number from 1"):
        kith.predict(edges, top=-1)
    with pytest.raises(TypeError, match="give 'directed' to kith.Network"):
        kith.predict(kith.Network(edges), directed=True)
