"""Fields and routes on a local cluster of two processes."""

import logging
import os
import signal
import time

import dask
import dask.array as da
import gridway
import gridway.dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

CHUNKS = (17, 1, 30, 12), (3, 25, 2, 19, 21)
SHAPE = tuple(map(sum, CHUNKS))
KINDS = ("from-start", "to-goal", "arrival", "leave-by")
ANY_PORT = "127.0.0.1:0"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # At 20 KB, a worker spills nearly all that it has.
    settings = {
        "distributed.worker.memory.target": 1e-5,
        "temporary-directory": tmp_path_factory.mktemp("spill"),
    }
    cluster = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "2GB", "dashboard_address": ANY_PORT}
    with dask.config.set(settings), Client(**cluster) as client:
        yield client


@pytest.fixture
def rounds(caplog):
    caplog.set_level(logging.INFO, "gridway.dask")
    return lambda: [record for record in caplog.records if record.name == "gridway.dask"]


def both(kind, layers, chunks=CHUNKS, **rules):
    """The chunked field and that in one piece, from the first cell or to it. A fire begins in the last."""
    shape = next(iter(layers.values())).shape
    if kind in ("arrival", "leave-by"):
        rules |= {"fire": (shape[0] - 1, shape[1] - 1, 0.5), "fire_pace": 9, "clock": "cost"}
    chunked = {name: da.from_array(layer, chunks) for name, layer in layers.items()}
    found = gridway.dask.field(kind, (0, 0), (0, 0), **chunked, **rules)
    return found, gridway.Grid(**layers).field(kind, (0, 0), (0, 0), **rules)


def hills():
    random = np.random.default_rng(1)
    return {"cost": random.uniform(0.5, 3, SHAPE).astype(np.float32), "elevation": random.random(SHAPE)}


def snake():
    blocked = np.zeros((21, 30), bool)
    blocked[1::4, :-1] = blocked[3::4, 1:] = True
    return {"blocked": blocked}


@pytest.mark.parametrize(("kind", "moves"), [*zip(KINDS, (16, 8, 4, 16), strict=True), ("to-goal", 4)])
def test_uneven_chunks(client, kind, moves):
    found, expected = both(kind, hills(), moves=moves, slope="langmuir", pricing="average")
    assert found.chunks == CHUNKS
    assert np.isfinite(expected).all()
    np.testing.assert_allclose(found, expected, rtol=1e-14, atol=1e-12)
    spilled = client.run(lambda dask_worker: dask_worker.data.spilled_total.disk)
    assert sum(spilled.values()) > 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_snake_that_crosses_the_same_borders_many_times(client, rounds, kind):
    found, expected = both(kind, snake(), chunks=(21, 10))
    np.testing.assert_array_equal(found, expected)
    # A round for each crossing: two in each of the eleven corridors, less where one turns back at once.
    assert rounds()[-1].args["rounds"] == 23


@pytest.mark.parametrize("kind", ["from-start", "leave-by"])
def test_free_cells(client, kind):
    cost = np.where(np.random.default_rng(2).random(SHAPE) < 0.55, 0, 1 / 3)
    cost[10:55, 20:60] = 0
    found, expected = both(kind, {"cost": cost})
    np.testing.assert_allclose(found, expected, rtol=1e-14)


def test_chunks_that_cannot_be_reached_are_not_searched(client, rounds):
    layers = hills()
    layers["cost"][10] = np.inf
    found, expected = both("from-start", layers, moves=16)
    assert np.isinf(expected[10:]).all()
    np.testing.assert_allclose(found, expected, rtol=1e-14)
    assert rounds()[-1].args["reached"] < rounds()[-1].args["chunks"] / 2


def test_within(client):
    found, expected = both("to-goal", hills(), moves=8, within=50)
    assert 0.1 < np.isfinite(expected).mean() < 0.9
    np.testing.assert_allclose(found, expected, rtol=1e-14)


def test_an_error_on_a_worker_reaches_the_caller(client):
    layers = hills()
    layers["cost"][50, 60] = -1
    with pytest.raises(ValueError, match=r"cost -1 at \(50, 60\)"):
        gridway.dask.field("from-start", (0, 0), cost=da.from_array(layers["cost"], CHUNKS))


def test_two_fields_on_one_layer_share_no_task(client):
    cost = da.from_array(hills()["cost"], 35)
    first = gridway.dask.field("to-goal", goal=(0, 0), cost=cost)
    gridway.dask.field("leave-by", goal=(9, 9), cost=cost, arrival=first * 3, clock="cost")
    assert not [log for log in client.get_scheduler_logs() if "run_spec" in log[1]]


def kill_a_worker_that_holds(client, prefix):
    def held(dask_worker):
        return sum(str(key[0]).startswith(prefix) for key in dask_worker.data)

    counts, processes = client.run(held), client.run(os.getpid)
    address = max(counts, key=counts.get)
    assert counts[address] > 0
    os.kill(processes[address], getattr(signal, "SIGKILL", signal.SIGTERM))
    deadline = time.monotonic() + 60
    while address in client.nthreads():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return address


def test_a_worker_that_is_killed_on_the_way_or_afterwards_changes_no_digit(client, rounds):
    layers = hills()
    layers["cost"][5::12, :-3] = layers["cost"][11::12, 3:] = np.inf
    undisturbed, expected = both("from-start", layers, moves=8)
    undisturbed, middle, killed = undisturbed.compute(), rounds()[-1].args["rounds"] // 2, []

    def strike(record):
        if record.args["rounds"] == middle:
            killed.append(kill_a_worker_that_holds(client, "gridway-from-start"))
        return True

    logging.getLogger("gridway.dask").addFilter(strike)
    try:
        found, _ = both("from-start", layers, moves=8)
    finally:
        logging.getLogger("gridway.dask").removeFilter(strike)
    client.wait_for_workers(2, timeout=60)
    killed.append(kill_a_worker_that_holds(client, "gridway-from-start"))
    assert middle > 5 and len(set(killed)) == 2
    np.testing.assert_array_equal(found, undisturbed)
    np.testing.assert_allclose(undisturbed, expected, rtol=1e-14)
    client.wait_for_workers(2, timeout=60)


class WatchedGrid(gridway.Grid):
    """Notes in a file each process that receives it, and each that searches it."""

    def __getstate__(self):
        return super().__getstate__() | {"log": self.log}

    def __setstate__(self, state):
        super().__setstate__(state)
        self.log = state["log"]
        self.note("received")

    def _routes(self, *arguments):
        self.note("searched")
        return super()._routes(*arguments)

    def note(self, event):
        with self.log.open("a") as file:
            file.write(f"{event} {os.getpid()}\n")


def test_routes_are_shared_out_and_each_worker_gets_the_grid_once(client, tmp_path):
    grid = WatchedGrid(**hills())
    grid.log = tmp_path / "log"
    starts, goals = np.random.default_rng(3).integers(0, SHAPE, (2, 101, 2))
    query = {
        "moves": 8,
        "slope": "tobler",
        "start_cost": np.arange(101),
        "fire": (30, 30, 50),
        "clock": "cost",
    }
    found = gridway.dask.routes(grid, starts, goals, **query)
    events, workers = grid.log.read_text().splitlines(), client.run(os.getpid).values()
    assert sorted(event for event in events if "received" in event) == sorted(
        f"received {pid}" for pid in workers
    )
    assert all(f"searched {pid}" in events for pid in workers)
    assert found == grid.routes(starts, goals, **query)
    assert 0 < found.count(None) < 101


def said(answers):
    return [repr(each) if isinstance(each, Exception) else each for each in answers]


@pytest.mark.parametrize("scheduler", [None, "threads"])
def test_bad_pairs_are_numbered_as_in_one_batch(client, scheduler):
    grid = gridway.Grid(walls=np.eye(40))
    starts = [(row, 0) for row in range(1, 40)]
    starts[20], starts[25], starts[30] = (3, 3), (-1, 0), (99, 0)
    house = gridway.Building([grid, grid], stairs=((0, 1, 0), (1, 1, 0)))
    upstairs = [(1, *start) for start in starts]
    with dask.config.set({"scheduler": scheduler} if scheduler else {}):
        for place, ends in ((grid, (starts, "edge")), (house, (upstairs, (0, 9, 0)))):
            found = said(gridway.dask.routes(place, *ends, errors="return"))
            assert found == said(place.routes(*ends, errors="return"))
            assert [pair for pair, each in enumerate(found) if f"pair {pair}: " in str(each)] == [20, 25, 30]
        with pytest.raises(ValueError, match=r"pair 20: the start \(3, 3\)"):
            gridway.dask.routes(grid, starts[:25] + starts[26:], "edge")
        with pytest.raises(MemoryError, match="pair 0: "):
            gridway.dask.routes(gridway.Grid(**hills()), starts[:20], (59, 69), moves=16, max_memory=60_000)
        assert gridway.dask.routes(grid, [], []) == []
        with pytest.raises(TypeError, match="grid must be a"):
            gridway.dask.routes(np.ones((3, 3)), (0, 0), (1, 1))


def test_routes_start_the_first_worker_of_a_cluster_that_scales_itself():
    with LocalCluster(n_workers=0, processes=False, dashboard_address=ANY_PORT) as cluster, Client(cluster):
        cluster.adapt(minimum=0, maximum=1, interval="100ms", wait_count=100)
        assert gridway.dask.routes(gridway.Grid(shape=(9, 9)), (0, 0), (8, 8))[0].steps == 16
