"""Ctrl-C, and the command's progress bar."""

import contextlib
import os
import signal
import subprocess
import sys
import threading

import gridway
import numpy as np
import pytest

pty = pytest.importorskip("pty")

SIDE = 3000
FIRST, LAST = (0, 0), (SIDE - 1, SIDE - 1)
SLOW = {"moves": 8, "pricing": "average"}


@pytest.fixture(scope="module")
def cost():
    return np.random.default_rng(1).random((SIDE, SIDE))


@pytest.fixture(scope="module")
def grid(cost):
    return gridway.Grid(cost=cost)


@contextlib.contextmanager
def stopped_by_the_third_signal(meanwhile=lambda: None):
    """Signals that go unheard count as one, so only a search that listens gets to the third."""
    heard = []

    def hear(*_):
        heard.append(meanwhile())
        if len(heard) == 3:
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, 0.01)

    before = signal.signal(signal.SIGALRM, hear)
    signal.setitimer(signal.ITIMER_REAL, 0.01)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield heard
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


SEARCHES = {
    "route": lambda grid: grid.route(FIRST, LAST, **SLOW),
    "field": lambda grid: grid.field("from-start", FIRST, **SLOW),
    "flow": lambda grid: grid.flow(LAST, **SLOW),
    "tradeoffs": lambda grid: grid.tradeoffs(FIRST, LAST, **SLOW),
    "explain": lambda grid: grid.explain(FIRST, LAST, fire=(*LAST, 300), clock="cost", **SLOW),
    "allocation": lambda grid: grid.allocation("from-start", [FIRST, LAST], **SLOW),
    "each start": lambda grid: grid.each_start([FIRST, (0, 1), LAST], LAST, **SLOW),
    "matrix": lambda grid: grid.matrix([FIRST, LAST], **SLOW),
    "batch on one thread": lambda grid: grid.routes(FIRST, [LAST] * 2, threads=1, **SLOW),
    "batch with one long search": lambda grid: grid.routes(FIRST, [FIRST, FIRST, LAST], threads=3, **SLOW),
}


@pytest.mark.parametrize("search", SEARCHES)
def test_a_signal_stops_a_search_and_leaves_the_grid_usable(grid, search):
    before = grid.route(FIRST, (9, 9))
    with stopped_by_the_third_signal():
        SEARCHES[search](grid)
    assert grid.route(FIRST, (9, 9)) == before
    assert grid.routes(FIRST, [(9, 9)] * 3, threads=3) == [before] * 3


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_batch_of_short_searches(threads):
    # With no route there is no result to keep, however many pairs there are.
    grid, starts = gridway.Grid(walls=[[0, 1, 0]]), np.zeros((5_000_000, 2), np.int64)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            # The last pair would raise another error if it were reached.
            starts[-1] = 9
            grid.routes(starts, (0, 2), threads=threads)
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_handler_may_search_too(grid):
    with stopped_by_the_third_signal(lambda: grid.route(FIRST, (0, 3), minimize="steps").steps) as heard:
        SEARCHES["field"](grid)
    assert heard == [3, 3, 3]


def on_a_terminal(arguments, until=None):
    """The command's status and what it shows on standard error. It is told to end once it shows ``until``."""
    terminal, its_end = pty.openpty()
    command, shown = [sys.executable, "-m", "gridway", *map(str, arguments)], b""
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=its_end, env=environment) as process:
        os.close(its_end)
        with open(terminal, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while text := screen.read(4096):
                shown += text
                if until and until in shown:
                    process.terminate()
    return process.returncode, shown


def test_the_command_shows_a_bar_for_a_long_search_and_clears_it(cost, tmp_path):
    np.save(tmp_path / "cost.npy", cost)
    long = ["tradeoffs", tmp_path / "cost.npy", "--moves", 8]
    status, shown = on_a_terminal(long, until=b"searching, pass ")
    assert status == -signal.SIGTERM and shown.endswith(b"\r\x1b[2K")
    assert on_a_terminal(["route", "--size", "9,9"]) == (0, b"")
