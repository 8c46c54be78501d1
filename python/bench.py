"""Times gridway against its Python peers at 1000 x 1000, from array to result, and on a small map."""

import math
import statistics
import time
import timeit
from collections.abc import Callable
from typing import Any

import dijkstra3d
import gridway
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt
from skimage.graph import MCP

SIDE = 1000
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
SHORT_ROUNDS, SHORT_CALLS = 200, 100
Array = NDArray[Any]
Calls = dict[str, Callable[[], float]]


def families() -> dict[str, Array]:
    """Where the walls are."""
    random = np.random.default_rng(1)
    rows, cols = np.indices((SIDE, SIDE))
    rooms = ((rows % 32 == 31) | (cols % 32 == 31)) & (random.random((SIDE, SIDE)) > 0.1)
    walls = {"open": rows < 0, "20% walls": random.random((SIDE, SIDE)) < 0.2, "rooms": rooms}
    for closed in walls.values():
        closed[:4, :4] = closed[-4:, -4:] = False
    return walls


def best_time(call: Callable[[], float]) -> tuple[float, float]:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.2 and len(times) < 20):
        began = time.perf_counter()
        total = call()
        times.append(time.perf_counter() - began)
    return min(times), total


def peers(cost: Array, walls: Array, job: str, moves: int) -> Calls:
    """Each peer's call, on arrays already in its own form. A diagonal is as long as a straight move."""
    doubles = np.where(walls, np.inf, cost)
    singles, whole = doubles.astype(np.float32), np.where(walls, 0, cost).astype(np.int32)
    ends, diagonal = [GOAL] if job == "route" else None, 1 if moves == 8 else None

    def along(path: Any) -> float:
        return float(doubles[tuple(np.asarray(path)[1:, :2].T)].sum())

    def scikit_image() -> float:
        search = MCP(doubles, fully_connected=moves == 8)
        totals, _ = search.find_costs([START], ends)
        return along(search.traceback(GOAL)) if ends else float(totals[GOAL] - cost[START])

    def tcod_field() -> float:
        totals = tcod.path.maxarray(cost.shape)
        totals[START] = 0
        tcod.path.dijkstra2d(totals, whole, 1, diagonal, out=totals)
        return float(totals[GOAL])

    def tcod_route() -> float:
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=whole, cardinal=1, diagonal=diagonal or 0))
        finder.add_root(START)
        return along(finder.path_to(GOAL))

    calls = {"scikit-image": scikit_image}
    if cost.dtype.kind == "i":
        calls["tcod"] = tcod_route if ends else tcod_field
    if ends:
        calls["pyastar2d"] = lambda: along(
            pyastar2d.astar_path(singles, START, GOAL, allow_diagonal=moves == 8)
        )
        calls["dijkstra3d"] = lambda: along(dijkstra3d.dijkstra(singles, START, GOAL, connectivity=moves))
        calls["dijkstra3d A*"] = lambda: along(
            dijkstra3d.dijkstra(singles, START, GOAL, connectivity=moves, compass=True)
        )
    else:
        calls["dijkstra3d"] = lambda: float(
            dijkstra3d.distance_field(singles, START, connectivity=moves)[GOAL]
        )
    return calls


def ours(cost: Array | None, walls: Array, job: str, moves: Any) -> float:
    grid = gridway.Grid(cost=cost, walls=walls)
    if job == "field":
        return float(grid.field("from-start", START, moves=moves, diagonal=1, corners="always")[GOAL])
    route = grid.route(START, GOAL, moves=moves, diagonal=1, corners="always")
    return route.cost if route else math.inf


def show(case: str, peer: str, their_time: float, our_time: float, remark: str = "") -> None:
    print(
        f"  {case:10} {peer:14}{their_time * 1e3:8.2f} ms"
        f"  gridway{our_time * 1e3:8.2f} ms{their_time / our_time:8.1f}x{remark}"
    )


def race(case: str, our_call: Callable[[], float], calls: Calls) -> float:
    our_time, expected = best_time(our_call)
    results = {name: best_time(call) for name, call in calls.items()}
    agreeing = {
        name: took for name, (took, total) in results.items() if math.isclose(total, expected, rel_tol=1e-4)
    }
    assert "scikit-image" in agreeing, f"{case}: {results} against {expected}"
    fastest = min(agreeing, key=agreeing.__getitem__)
    others = "".join(f"  ({name} gives another total)" for name in results.keys() - agreeing.keys())
    show(case, fastest, agreeing[fastest], our_time, others)
    return agreeing[fastest] / our_time


def compare(name: str, cost: Array | None, job: str, moves: int) -> None:
    print(f"{job}, {name}, {moves} moves")
    plain = np.ones((SIDE, SIDE), np.int32) if cost is None else cost

    def on(family: str, walls: Array) -> float:
        return race(family, lambda: ours(cost, walls, job, moves), peers(plain, walls, job, moves))

    print(
        f"  geometric mean {statistics.geometric_mean(on(*family) for family in families().items()):.1f}x",
        flush=True,
    )


def repeated(cost: Array) -> None:
    print("20 nearby routes on one grid, costs 1 to 9, 4 moves")
    grid, singles = gridway.Grid(cost=cost), cost.astype(np.float32)
    search = MCP(cost, fully_connected=False)
    pairs = [((40 * step, 100), (40 * step + 15, 120)) for step in range(20)]

    def by_pyastar2d() -> float:
        return float(sum(cost[tuple(pyastar2d.astar_path(singles, *pair)[1:].T)].sum() for pair in pairs))

    calls: Calls = {
        "scikit-image": lambda: float(sum(search.find_costs([a], [b])[0][b] - cost[a] for a, b in pairs)),
        "pyastar2d": by_pyastar2d,
    }
    race("open", lambda: sum(route.cost for pair in pairs if (route := grid.route(*pair))), calls)


def short(name: str, cost: Array, moves: Any) -> None:
    """Times the calls alone: summing a path would take as long as finding it."""
    singles, grid = cost.astype(np.float32), gridway.Grid(cost=cost)
    rules: Any = {"moves": 8, "diagonal": 1, "corners": "always"} if moves == 8 else {}
    start, goal = (5, 5), (12, 17)
    path, route = pyastar2d.astar_path(singles, start, goal, moves == 8), grid.route(start, goal, **rules)
    assert route and route.cost == cost[tuple(path[1:].T)].sum()

    calls = [
        lambda: pyastar2d.astar_path(singles, start, goal, moves == 8),
        lambda: grid.route(start, goal, **rules),
        lambda: gridway.Grid(cost=singles).route(start, goal, **rules),
        lambda: grid.route(start, start, **rules),
    ]
    # They take turns, so that a busy spell of the machine slows them alike.
    rounds = [[timeit.timeit(call, number=SHORT_CALLS) for call in calls] for _ in range(SHORT_ROUNDS)]
    theirs, kept, built, idle = np.min(rounds, axis=0) / SHORT_CALLS * 1e6
    print(
        f"  {name:13}{moves} moves  pyastar2d{theirs:6.1f}  gridway{kept:6.1f}{theirs / kept:5.1f}x"
        f"  with a new Grid{built:6.1f}{theirs / built:5.1f}x  a route of no steps{idle:5.1f}"
    )


def clearance() -> None:
    """SciPy measures to the centres of obstacles and gridway to their sides, which are a little nearer."""
    print("clearance field")
    rows, cols = np.indices((SIDE, SIDE))
    maps = {**families(), "open": np.minimum(np.minimum(rows, cols), SIDE - 1 - np.maximum(rows, cols)) == 0}
    maps["specks"] = np.random.default_rng(3).random((SIDE, SIDE)) < 0.001

    def on(family: str, walls: Array) -> float:
        floor = ~walls
        nearer = distance_transform_edt(floor) - gridway.Grid(walls=walls).field("clearance")
        assert np.all((nearer[floor] > 0.4999) & (nearer[floor] < 0.7072))
        theirs, _ = best_time(lambda: float(distance_transform_edt(floor)[GOAL]))
        our_time, _ = best_time(lambda: float(gridway.Grid(walls=walls).field("clearance")[GOAL]))
        show(family, "SciPy", theirs, our_time)
        return theirs / our_time

    print(f"  geometric mean {statistics.geometric_mean(on(*family) for family in maps.items()):.1f}x")


def main() -> None:
    random = np.random.default_rng(2)
    whole, fractional = random.integers(1, 10, (SIDE, SIDE), np.int32), random.uniform(1, 9, (SIDE, SIDE))
    for name, cost, moves in [
        ("unit cost", None, 4),
        ("costs 1 to 9", whole, 4),
        ("fractional costs", fractional, 4),
        ("unit cost", None, 8),
        ("costs 1 to 9", whole, 8),
    ]:
        for job in ("field", "route"):
            compare(name, cost, job, moves)
    repeated(whole)
    clearance()
    print("a short route on 40 x 25, in microseconds")
    for moves in (4, 8):
        short("unit cost", np.ones((25, 40)), moves)
        short("costs 1 to 9", whole[:25, :40], moves)


if __name__ == "__main__":
    main()
