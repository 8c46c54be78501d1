"""The traveller's keywords."""

import math
import pickle
from pathlib import Path

import gridway
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def test_the_clearance_follows_edits_also_after_a_pickle():
    lab = gridway.read(ROOT / "examples/lab/map.yaml", clearance=0.22)
    for grid in (pickle.loads(pickle.dumps(lab.grid)), lab.grid):
        assert grid.route((55, 10), (55, 34), cell_size="map").length == pytest.approx(1.2)
        grid.set_kind((55, 22), "blocked")
        route = grid.route((55, 10), (55, 34), moves=8)
        gaps = np.maximum(np.abs(route.path - (55, 22)) - 0.5, 0) * 0.05
        assert np.hypot(*gaps.T).min() >= 0.22 and grid.blocked[55, 18]
        grid.set_kind((55, 22), "floor")
        assert not grid.blocked[55, 18] and grid.route((55, 10), (55, 34)).steps == 24


def test_a_route_keeps_what_it_has_gained_through_a_pickle():
    grid = gridway.Grid(walls=[[1, 0, 0, 1, 0]], transform=(10, 2, 0, 2, 0, -2))
    found = grid.route((0, 0), (0, 4), snap=2, nearest=True, waypoints=True, cell_size="map")
    assert found._repr_png_().startswith(b"\x89PNG")
    for route in (found, pickle.loads(pickle.dumps(found))):
        assert (route.length, route.map_length, route.reached, route.gap) == (2, 2, False, 2)
        assert (route.snapped_start, route.snapped_goal) == ((0, 0), None)
        assert (route.waypoints.tolist(), route.poses.tolist()) == (
            [[0, 1], [0, 2]],
            [[13, 1, 0], [15, 1, 0]],
        )


def test_a_batch_has_its_own_exemptions_and_costs_and_can_keep_errors():
    grid, units = gridway.Grid(walls=[[0, 0, 0, 0, 0, 1]]), [(0, 0), (0, 2), (0, 4)]
    starts, goals = [(0, 0), (0, 5), (0, 0), (0, -1), (0, 2)], [(0, 2), (0, 0), (0, 4), (0, 0), (0, 4)]
    for threads in (1, 2):
        costs = {"start_cost": [1, 0, 0, 0, 2], "goal_cost": 10}
        found = grid.routes(starts, goals, avoid=units, errors="return", threads=threads, **costs)
        assert [found[0].cost, found[2], found[4].cost] == [13, None, 14]
        assert isinstance(found[1], ValueError) and "pair 1: the start (0, 5) is a wall" in str(found[1])
        assert isinstance(found[3], IndexError) and "(0, -1)" in str(found[3])
    with pytest.raises(ValueError, match="pair 1"):
        grid.routes(starts[:2], goals[:2], avoid=units)


def test_cells_to_avoid_and_the_costs_of_ends_come_in_every_form():
    grid, mask = gridway.Grid(shape=(3, 3)), np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]], bool)
    for avoid in (
        mask,
        [(0, 1), (1, 1)],
        {(0, 1), (1, 1)},
        (1, 1, 0, 1),
        [((0, 1), (1, 1))],
        [(0, 1), (1, 1, 1, 1)],
    ):
        assert grid.route((0, 0), (0, 2), avoid=avoid).steps == 6
    assert grid.route((0, 0), (0, 2), avoid=[]).steps == 2
    assert grid.route((0, 0), (0, 2), avoid=(0, 1, 99, 1)) is None
    with pytest.raises(TypeError, match="set has none"):
        grid.route((0, 0), {(0, 1), (1, 1)}, goal_cost=[5, 1])
    for costs in ([5, 1], [[0, 5, 0], [0, 1, 0], [0, 0, 0]]):
        assert grid.route((0, 0), mask, goal_cost=costs, start_cost=0.5).cost == 3.5


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"body": 1.5}, TypeError, "body"),
        ({"body": 2**70}, ValueError, "no room"),
        ({"inflate": 2}, TypeError, "pair"),
        ({"facing": "up"}, ValueError, "facing"),
        ({"avoid": (3, 0)}, IndexError, "avoid"),
        ({"avoid": (3, 0, 4, 0)}, IndexError, "avoid"),
        ({"goal_cost": [1, 2]}, ValueError, "one for each"),
        ({"goal_cost": math.nan}, ValueError, "cost of the goal"),
        ({"cell_size": "map"}, ValueError, "coordinates"),
    ],
)
def test_bad_keywords_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        gridway.Grid(shape=(3, 3)).route((0, 0), (1, 1), **keywords)
