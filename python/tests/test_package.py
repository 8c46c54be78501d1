"""Threads, processes, files and the command."""

import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import gridway
import numpy as np
import pytest

HERE = Path(__file__).parent
GOALS = [(row, 59) for row in range(40)]


@pytest.fixture
def grid():
    return gridway.Grid(cost=np.random.default_rng(1).random((40, 60)), walls=np.eye(40, 60, -5))


def test_threads_and_processes_agree_with_a_batch(grid):
    expected = grid.routes((0, 0), GOALS)
    assert len({route.cost for route in expected}) == len(GOALS)
    for pool in (ThreadPoolExecutor(4), ProcessPoolExecutor(2, get_context("spawn"))):
        with pool:
            assert list(pool.map(grid.route, [(0, 0)] * len(GOALS), GOALS)) == expected


def test_a_search_lets_other_threads_run():
    grid, is_done = gridway.Grid(cost=np.random.default_rng(1).random((700, 700))), threading.Event()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        thread = threading.Thread(target=lambda: (grid.route((0, 0), (699, 699)), is_done.set()))
        thread.start()
        assert not is_done.is_set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)


def test_pickles_of_format_1_still_open():
    grid, route = pickle.loads((HERE / "format-1.pickle").read_bytes())
    assert grid.cost.tolist() == [[1, 2.5, 3], [1, np.inf, 1]]
    assert grid.route((0, 0), (1, 2), breaches=1) == route
    assert (route.cost, route.breached.tolist()) == (6.5, [[0, 1]])


def test_pickles_of_format_2_still_open():
    hill, route, house = pickle.loads((HERE / "format-2.pickle").read_bytes())
    assert (hill.cost.tolist(), hill.elevation.tolist()) == ([[1, 2, 1]], [[0, 3, 9]])
    assert hill.route((0, 0), (0, 2), cell_size="map", closed=(0, 1, 0, 4)) == route
    assert (route.cost, route.waits, route.map_length) == (90, ((0, 3),), 60)
    assert house.route((1, 0, 0), (0, 0, 0)).cost == 4.5


def test_a_route_is_a_picture_in_notebooks(grid):
    assert grid.route((0, 0), (39, 59), fire=(39, 0, 99))._repr_png_().startswith(b"\x89PNG")


def test_the_command_writes_what_numpy_reads(tmp_path):
    raster = HERE.parents[1] / "examples/wildfire/minutes.asc"
    file = gridway.read(raster)
    start = file.cell_at(500001, 4100001)
    assert (start, file.cell_size, file.centers(start).tolist()) == ((4, 0), 30, [[500015, 4100015]])
    command = [
        Path(sys.executable).with_name("gridway"),
        "field",
        raster,
        "--from",
        "4,0",
        "--kind",
        "from-start",
    ]
    subprocess.run([*command, "-o", tmp_path / "out.npy"], check=True)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), file.grid.field("from-start", start))
    np.save(tmp_path / "turned.npy", file.grid.cost.T.astype(">f4"))
    np.testing.assert_array_equal(gridway.read(tmp_path / "turned.npy").grid.cost, file.grid.cost.T)


def test_a_fire_passes_where_a_robot_may_not(tmp_path):
    room, mask = tmp_path / "room.txt", tmp_path / "mask.txt"
    room.write_text("S....\n.....\nF....\n")
    mask.write_text(".....\n#####\n.....\n")
    robot = gridway.read(room, keep_out=mask)
    for grid in (robot.grid, pickle.loads(pickle.dumps(robot.grid))):
        assert grid.blocked.sum() == 5
        assert grid.route(robot.starts, (0, 4), fire=robot.fires).slack == 2
        assert grid.route(robot.starts, (0, 4), fire=robot.fires, margin=2) is None
        with pytest.raises(ValueError, match="keep-out"):
            grid.route((1, 0), (0, 4))


def test_a_narrowed_pickle_of_format_1_still_refuses_a_fire():
    old = pickle.loads((HERE / "format-1-narrowed.pickle").read_bytes())
    for grid in (old, pickle.loads(pickle.dumps(old))):
        assert grid.blocked[1].all() and grid.route((0, 0), (0, 4)).steps == 4
        assert grid.route((0, 0), (0, 4), arrival=np.full((3, 5), 9)).slack == 5
        with pytest.raises(ValueError, match="arrival"):
            grid.route((0, 0), (0, 4), fire=(2, 0))


def test_a_pickle_from_a_later_version_is_refused(grid):
    with pytest.raises(ValueError, match="upgrade"):
        grid.__setstate__({**grid.__getstate__(), "format": 3})
