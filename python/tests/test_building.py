"""Buildings, against their storeys laid side by side."""

import math
import pickle

import gridway
import numpy as np
import pytest
import xarray as xr

SHAPES = (4, 5), (3, 3), (5, 4)
# Side by side, with a blocked column between.
LEFTS = np.array([0, 6, 10])
STAIRS = [(0, 1, 1, 1, 1, 1, 2), (1, 2, 2, 2, 4, 3, 1)]
TOP, DOOR = (2, 0, 0), (0, 3, 4)


def beside(sheets, between):
    layer = np.full((5, 14), between, float)
    for left, sheet in zip(LEFTS, sheets, strict=True):
        layer[: sheet.shape[0], left : left + sheet.shape[1]] = sheet
    return layer


def flat(rows, positions=1):
    """A table of a building's, for the storeys side by side."""
    rows = np.atleast_2d(rows)
    storey, row, col = rows[:, : 3 * positions].astype(int).reshape(-1, 3).T
    cells = np.column_stack([row, LEFTS[storey] + col]).reshape(len(rows), 2 * positions)
    return np.hstack([cells, rows[:, 3 * positions :]])


@pytest.fixture
def house():
    return gridway.Building([gridway.Grid(shape=shape) for shape in SHAPES], stairs=STAIRS)


def twins(seed):
    """A building and a grid, each with a start, a goal and keywords that mean the same."""
    rng = np.random.default_rng(seed)
    costs = [rng.random(shape) + 0.5 for shape in SHAPES]
    building, grid = gridway.Building(costs), gridway.Grid(cost=beside(costs, math.inf))

    def anywhere(*numbers):
        storey = rng.integers(3)
        return [storey, *rng.integers(SHAPES[storey]), *numbers]

    tables = {
        "link": ([anywhere() + anywhere(3) for _ in range(2)], 2),
        "closed": ([anywhere(time, time + 4) for time in range(1, 9)], 1),
        "fire": ([anywhere(7)], 1),
        "avoid": ([anywhere()], 1),
    }
    layers = {
        "directions": [rng.choice([15, 15, 15, 7, 11], shape) for shape in SHAPES],
        "fire_pace": [rng.integers(1, 4, shape) for shape in SHAPES],
        "hazard_duration": [rng.integers(1, 9, shape) for shape in SHAPES],
        "start_cost": [rng.random(shape) for shape in SHAPES],
    }
    own = {"moves": rng.choice([4, 8, 16]), "stairs": STAIRS}
    other = own | {"stairs": flat(STAIRS, 2)}
    for name in rng.choice([*tables, *layers], 4, replace=False).tolist():
        own[name] = tables[name][0] if name in tables else layers[name]
        other[name] = flat(*tables[name]) if name in tables else beside(layers[name], math.nan)
    return (building, (TOP, DOOR), own), (grid, (flat(TOP), flat(DOOR)), other)


def test_a_building_answers_as_its_storeys_side_by_side():
    found = 0
    for seed in range(40):
        (building, ends, own), (grid, cells, other) = twins(seed)
        route, expected = building.route(*ends, **own), grid.route(*cells, **other)
        assert building.explain(*ends, **own) == grid.explain(*cells, **other)
        field = building.field("from-start", ends[0], **own)
        np.testing.assert_allclose(beside(field, math.inf), grid.field("from-start", cells[0], **other))
        if expected is None:
            assert route is None
            continue
        found += 1
        assert flat(route.path).tolist() == expected.path.tolist()
        assert (route.cost, route.steps, route.links) == (expected.cost, expected.steps, expected.links)
        assert building.routes(*ends, **own) == [route]
        assert building.each_start(*ends, **own)[0].route == route
        assert building.tradeoffs(*ends, **own)[0] == route
        assert building.matrix(*ends, **own)[0, 0] == pytest.approx(route.cost)
    assert found > 25


def test_following_the_flow_leaves_by_the_ground(house):
    totals, moves = house.flow("edge")
    assert [sheet.shape for sheet in moves] == [(*shape, 3) for shape in SHAPES]
    for start in (TOP, (0, 3, 2), (0, 0, 2)):
        position, steps = np.array(start), 0
        while all(0 <= part < size for part, size in zip(position[1:], SHAPES[position[0]], strict=True)):
            position, steps = position + moves[position[0]][tuple(position[1:])], steps + 1
        route = house.route(start, "edge")
        assert (position[0], steps, totals[start[0]][start[1:]]) == (0, route.steps, route.cost)


def test_masks_rectangles_and_allocations(house):
    masks = [np.zeros(shape, bool) for shape in SHAPES]
    masks[0][3, 4] = masks[2][0, 1] = True
    assert house.route(TOP, masks).path[-1].tolist() == [2, 0, 1]
    assert house.field("arrival", fire=masks)[2][0, 0] == 1
    assert [sheet[0, 0] for sheet in house.allocation("to-goal", goal=masks)[1]] == [1, 1, 2]
    # A rectangle is cut to its own storey.
    for avoid in ((0, 3, 0, 0, 99, 3), [((0, 3, 0), (0, 99, 3))], [(0, 3, 0, 0, 99, 2), (0, 3, 3)]):
        field = house.field("from-start", TOP, avoid=avoid)
        assert [np.isinf(sheet).sum() for sheet in field] == [4, 0, 0]
    cube = gridway.Building(np.zeros((2, 3, 3), bool), stairs=(0, 0, 0, 1, 0, 0))
    assert cube.route((1, 2, 2), (0, 0, 0), arrival=np.full((2, 3, 3), 9)).slack == 4
    assert cube.route((1, 2, 2), (0, 0, 0), directions=[None, np.full((3, 3), 1)]) is None


def test_positions_may_be_nested_in_rows(house):
    nested = {"closed": [(DOOR, 0, 30)], "fire": [((2, 0, 1), 5)], "link": [(TOP, (1, 0, 0), 2)]}
    plain = {"closed": (*DOOR, 0, 30), "fire": (2, 0, 1, 5), "link": (*TOP, 1, 0, 0, 2)}
    route = house.route(TOP, DOOR, **nested, hazard_duration=1)
    assert route == house.route(TOP, DOOR, **plain, hazard_duration=1)
    assert (route.steps, route.path[1].tolist()) == (30, [1, 0, 0])


def test_every_position_of_a_route_has_its_storey(house):
    house.set_kind([(2, 0, 0), (1, 2, 2)], "wall")
    route = house.route(TOP, DOOR, snap=1, breaches=1, waypoints=True)
    assert (route.snapped_start, route.breached.tolist()) == (TOP, [[1, 2, 2]])
    assert route.waypoints[-1].tolist() == list(DOOR)
    assert route._repr_png_().startswith(b"\x89PNG")
    assert "the start (2, 0, 0) was snapped to (2, " in house.explain(TOP, DOOR, snap=1).reason


def test_edits_stay_in_the_building_and_its_pickles():
    ground = gridway.Grid(shape=(1, 3))
    house = gridway.Building([ground, ground], stairs=(0, 0, 0, 1, 0, 0, 2))
    house.set_cost((1, 0, 1), 5)
    house.set_kind((0, 0, 2), "blocked")
    ground.set_kind((0, 1), "wall")
    house.storey(0).set_kind((0, 1), "wall")
    assert ground.cost.tolist() == [[1, 1, 1]]
    for each in (house, pickle.loads(pickle.dumps(house))):
        assert [each.storey(number).cost.tolist() for number in (0, 1)] == [[[1, 1, math.inf]], [[1, 5, 1]]]
        route = each.route((1, 0, 2), (0, 0, 1))
        assert route.cost == 9 and pickle.loads(pickle.dumps(route)) == route


def test_the_marks_of_maps_are_joined(tmp_path):
    maps = []
    for number, text in enumerate(["G.H.F", ".>H\nH..", "...\nH.S"]):
        (tmp_path / f"{number}.txt").write_text(text)
        maps.append(gridway.read(tmp_path / f"{number}.txt", legend={">": "west"}))
    house = gridway.Building(maps)
    for each in (house, pickle.loads(pickle.dumps(house))):
        assert (each.starts.tolist(), each.fires.tolist()) == ([[2, 1, 2]], [[0, 0, 4]])
        assert each.route(each.starts, each.goals).links == (2, 6)
        assert each.route(each.starts, each.goals, fire=each.fires) is None
        assert each.route((1, 0, 1), (1, 0, 2)).steps == 5
    assert gridway.Building([each.grid for each in maps]).route(house.starts, house.goals).steps == 9
    with pytest.warns(UserWarning, match=r"\(1, 1, 0\) lead nowhere"):
        gridway.Building(maps[:2])


def test_each_storey_keeps_its_coordinates():
    ones = [xr.DataArray(np.ones((2, 2)), coords={"y": [2.0, 0.0], "x": [x, x + 2.0]}) for x in (0, 50)]
    house = gridway.Building(
        [gridway.Grid.from_xarray(cost=each) for each in ones], stairs=(0, 0, 0, 1, 0, 0)
    )
    route = house.route((1, 0, 1), (0, 1, 0), cell_size="map")
    assert (route.cost, route.map_length) == (5, 4)
    assert route.poses[:, :2].tolist() == [[52, 2], [50, 2], [0, 2], [0, 0]]
    arrival = [(each * [[1, 2], [3, 4]])[::-1] for each in ones]
    assert house.field("arrival", arrival=arrival)[1].sel(x=52, y=2) == 2
    assert house.flow((0, 0, 0))[1][1].sel(x=50, y=2, change="storey") == -1


def test_one_bad_start_among_many(house):
    house.set_kind((1, 0, 0), "wall")
    starts = [TOP, (1, 3, 0), (1, 0, 0)]
    answers = house.routes(starts, DOOR, errors="return")
    with pytest.warns(UserWarning, match=r"\(1, 3, 0\) is outside storey 1"):
        trips, totals = house.each_start(starts, DOOR), house.matrix(starts, DOOR)
    assert answers[0] == trips[0].route and np.isnan(totals[:, 0]).tolist() == [False, True, True]
    for outside, on_wall in (answers[1:], [trip.error for trip in trips[1:]]):
        assert "(1, 3, 0) is outside storey 1" in str(outside) and "start (1, 0, 0)" in str(on_wall)
    assert all("goal (3, 0, 0)" in str(each) for each in house.routes([TOP] * 2, (3, 0, 0), errors="return"))
    for call in (house.matrix, lambda starts: house.routes(starts, DOOR)):
        with pytest.raises(IndexError, match="storey 1"):
            call(starts)


def sheets(value):
    return [np.full(shape, value if storey == 2 else 1) for storey, shape in enumerate(SHAPES)]


@pytest.mark.parametrize(
    ("query", "error", "words"),
    [
        ({"start": (0, 0)}, ValueError, r"start must be \(storey, row, col\)"),
        ({"start": (3, 0, 0)}, IndexError, "storeys are 0 to 2"),
        ({"start": (-1, 0, 0)}, IndexError, "storeys are 0 to 2"),
        ({"start": (1, 0.5, 0)}, ValueError, "whole"),
        ({"start": gridway.Grid(shape=(1, 3)).places([[1, 2, 3]])}, TypeError, "Places"),
        ({"start": None}, ValueError, "no start"),
        ({"goal": (1, 0, 3)}, IndexError, r"goal \(1, 0, 3\) is outside storey 1"),
        ({"goal": "roof"}, ValueError, "edge"),
        ({"goal": sheets(1)}, TypeError, "boolean"),
        ({"goal": np.ones((14, 5), bool)}, ValueError, "each of the 3 storeys"),
        ({"fire": (1, -1, 0)}, IndexError, r"fire \(1, -1, 0\)"),
        ({"fire": (2, 1, 0, math.inf)}, ValueError, "ignition time"),
        ({"fire": DOOR, "fire_pace": sheets(-1)}, ValueError, r"at \(2, 0, 0\)"),
        ({"avoid": (0, 0, 0, 1, 0, 0)}, ValueError, "two storeys"),
        ({"link": (0, 0, 1, 1)}, ValueError, r"\(storey, row, col, storey, row, col\[, cost\]\)"),
        ({"link": (*TOP, *DOOR, -1)}, ValueError, r"from \(2, 0, 0\) to \(0, 3, 4\)"),
        ({"closed": (2, 1, 1, 5, 0)}, ValueError, r"closure of \(2, 1, 1\)"),
        ({"directions": sheets(16)}, ValueError, r"directions\[2\] holds 16 at \(0, 0\)"),
        ({"arrival": sheets(1)[::-1]}, ValueError, r"arrival\[0\] has the shape \(5, 4\)"),
        ({"arrival": np.ones((14, 5))}, ValueError, "each of the 3 storeys"),
        ({"start_cost": -1}, ValueError, r"start \(2, 0, 0\)"),
        ({"stair": STAIRS}, TypeError, "did you mean stairs"),
        ({"diagonals": True}, TypeError, "pass moves=8"),
    ],
)
def test_bad_input_is_named_in_positions(house, query, error, words):
    with pytest.raises(error, match=words):
        house.route(**{"start": TOP, "goal": DOOR} | query)


@pytest.mark.parametrize(
    ("storeys", "error", "words"),
    [
        ([], ValueError, "a storey at least"),
        (gridway.Grid(shape=(1, 1)), TypeError, "sequence"),
        (["ground.txt"], TypeError, "gridway.read"),
        ([[[0, 1]]], ValueError, "walls or costs"),
        ([[[1, 2]], [[1, -2]]], ValueError, r"storeys\[1\]: the cost -2 at \(0, 1\)"),
        ([[[1, 2]], gridway.Grid(elevation=[[1]])], ValueError, "storey 1 .* elevation"),
    ],
)
def test_bad_storeys(storeys, error, words):
    with pytest.raises(error, match=words):
        gridway.Building(storeys)
