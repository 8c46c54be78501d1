"""Links, one-way cells, closures and waiting on a grid."""

import math
import pickle

import gridway
import numpy as np
import pytest
import xarray as xr

ENDS = (0, 0), (0, 4)


@pytest.fixture
def gap():
    return gridway.Grid(blocked=[[0, 0, 1, 0, 0]], transform=(100, 10, 0, 50, 0, -10))


@pytest.fixture
def corridor():
    return gridway.Grid(shape=(1, 5))


@pytest.mark.parametrize(
    ("link", "cost"),
    [
        ((0, 1, 0, 3), 3),
        ((0, 1, 0, 3, 2.5), 4.5),
        ([(0, 1), (0, 3)], 3),
        (((0, 1), (0, 3), 5), 7),
        ([((0, 1), (0, 3))], 3),
        ([((0, 1), (0, 3), 5), (0, 0, 0, 1), (0, 1, 0, 3, 4)], 6),
        ([((0, 1), (0, 3)), ((0, 0), (0, 4), 2)], 2),
        ({(0, 1, 0, 3)}, 3),
        (np.array([[0, 1, 0, 3]], np.uint8), 3),
        (np.asfortranarray([[0, 1, 0, 3, 7], [0, 1, 0, 3, 0.5]]), 2.5),
    ],
)
def test_the_forms_of_a_link(gap, link, cost):
    assert gap.route(*ENDS, link=link).cost == cost
    assert gap.route(*ENDS[::-1], link=link) is None
    assert gap.route(*ENDS[::-1], stairs=link).cost == cost


def test_none_and_empty_tables_change_nothing(corridor):
    names = ("link", "stairs", "closed", "directions", "period", "hazard_duration")
    for query in (dict.fromkeys(names), {"link": [], "stairs": np.empty((0, 5)), "closed": []}):
        route = corridor.route(*ENDS, **query)
        assert (route.steps, route.links, route.waits, route.times) == (4, (), (), None)
        assert corridor.flow(ENDS[1], **query)[1].dtype == np.int8


def test_every_call_takes_the_keywords(gap):
    query = {"link": (0, 1, 0, 3, 2), "closed": (0, 3, 0, 10), "clock": "cost"}
    route = gap.route(*ENDS, **query)
    assert (route.cost, route.steps, route.links) == (11, 3, (1,))
    assert sum(duration for _, duration in route.waits) == 7
    assert gap.routes([ENDS[0]] * 2, ENDS[1], **query) == [route] * 2
    assert gap.tradeoffs(*ENDS, **query) == [route]
    assert gap.each_start([ENDS[0]], ENDS[1], **query)[0].route == route
    assert gap.matrix([ENDS[0]], [ENDS[1]], **query).tolist() == [[11]]
    assert gap.field("from-start", ENDS[0], **query).tolist() == [[0, 1, math.inf, 10, 11]]
    assert gap.allocation("from-start", ENDS[0], **query)[1].tolist() == [[1, 1, 0, 1, 1]]
    assert gap.explain(*ENDS, **query | {"closed": (0, 3, 0, math.inf)}).cause == "closed"
    assert gap.route(*ENDS, **query, no_hazard=True, hazard_duration=1, period=20).cost == 4
    with pytest.raises(ValueError, match="no_hazard=True"):
        gap.flow(ENDS[1], **query)


def test_a_link_has_no_length_and_may_be_far(gap):
    route = gap.route(*ENDS, link=(0, 1, 0, 3))
    assert (route.length, route.map_length, route.poses[:, 0].tolist()) == (2, 20, [105, 115, 135, 145])
    moves = gridway.Grid(shape=(1, 400)).flow((0, 399), link=(0, 0, 0, 399))[1]
    assert (moves.dtype, moves[0, 0].tolist()) == (np.int32, [0, 399])


def test_places_serve_as_cells(gap):
    docks, piers = gap.places(x=[105, 115], y=[45, 45]), gap.places(x=[145, 135], y=[45, 45])
    assert gap.route(*ENDS, link=(docks, piers)).cost == 1
    assert gap.route(*ENDS, link=(docks, piers, [9, 2])).cost == 4
    shore = gap.places([[0, 0, 0, 7, 7]])
    assert gap.route(*ENDS, link=(docks, piers), closed=(shore, 0, 6)).steps == 6
    for bad in (docks, (docks, shore), (docks, piers, [1, 2, 3]), (docks, (0, 4))):
        with pytest.raises(ValueError, match="link"):
            gap.route(*ENDS, link=bad)


def test_a_period_and_a_duration(corridor):
    assert corridor.route(*ENDS, closed=((0, 2), 20, 25)).steps == 4
    assert corridor.route(*ENDS, closed=((0, 2), 20, 25), period=10).steps == 7
    arrival = [[math.inf, math.inf, 0, math.inf, math.inf]]
    assert corridor.route(*ENDS, arrival=arrival, hazard_duration=6).steps == 8
    durations = np.ma.masked_array([[1, 1, 9, 1, 1]], False)
    route = corridor.route(*ENDS, arrival=arrival, hazard_duration=durations)
    assert route.steps == 11 and route._repr_png_().startswith(b"\x89PNG")
    durations[0, 2] = np.ma.masked
    assert corridor.route(*ENDS, arrival=arrival, hazard_duration=durations) is None
    with pytest.warns(UserWarning, match="period has no effect"):
        corridor.route(*ENDS, period=3)


@pytest.mark.parametrize("hazard", [{}, {"fire": (0, 0, 99)}, {"arrival": np.full((1, 5), 99)}])
def test_arrays_that_were_written_to_are_read_again(corridor, hazard):
    link, closed, ways = np.array([0, 3, 0, 4, 1]), np.array([0, 2, 0, 5]), np.full((1, 5), 15, np.uint8)
    query = {"link": link, "closed": closed, "directions": ways, **hazard}
    assert corridor.route(*ENDS, **query).steps == 7
    closed[3] = 8
    assert corridor.route(*ENDS, **query).steps == 10
    link[1] = 2
    assert corridor.route(*ENDS, **query).steps == 9
    ways[0, 1] = 4
    assert corridor.route(*ENDS, **query) is None
    assert corridor.route(*ENDS, **hazard).steps == 4


def test_directions_without_data_are_free(corridor):
    for ways in ([[1, math.nan, 1, 1, 0]], np.ma.masked_equal([[1, -1, 1, 1, 0]], -1)):
        assert corridor.route(*ENDS, directions=ways).steps == 4
        assert corridor.route((0, 1), (0, 0), directions=ways).steps == 1
        assert corridor.explain((0, 2), (0, 0), directions=ways).cause == "directions"


def test_layers_from_xarray_are_aligned():
    ones = xr.DataArray(np.ones((2, 2)), coords={"y": [1.0, 0.0], "x": [0.0, 1.0]})
    grid, ways = gridway.Grid.from_xarray(cost=ones), ones.copy(data=[[2, 15], [15, 15]])
    assert grid.route((0, 0), (0, 1), directions=ways[::-1].T).steps == 3
    query = {
        "arrival": [[99, 0], [99, 99]],
        "hazard_duration": (ones * [[1, 7], [1, 1]])[::-1],
        "clock": "steps",
    }
    assert grid.route((0, 0), (0, 1), **query).steps == 7
    with pytest.warns(UserWarning, match="coordinates of directions"):
        gridway.Grid(cost=ones, transform=(-0.5, 1, 0, 1.5, 0, -1)).route(
            (0, 0), (0, 1), directions=ways[::-1]
        )


def test_a_route_pickles_whole(gap):
    route = gap.route(*ENDS, link=(0, 1, 0, 3), closed=(0, 3, 0, 10))
    twin = pickle.loads(pickle.dumps(route))
    assert (twin, twin.links, twin.waits, twin.times.tolist()) == (route, (1,), ((1, 8),), [0, 1, 10, 11])
    built = gridway.Route(route.cost, route.steps, 0, None, route.path, False, route.breached)
    assert (built, built.links, built.waits) == (route, (), ())
    assert route._repr_png_().startswith(b"\x89PNG")


def test_the_one_way_cells_of_a_file_always_hold(tmp_path):
    (tmp_path / "lane.txt").write_text("S>HG\n")
    (tmp_path / "lane.csv").write_text("1,2,3,1\n")
    lanes = [
        gridway.read(tmp_path / "lane.txt", legend={">": "east+north"}),
        gridway.read(tmp_path / "lane.csv", classes={1: "floor", 2: "east+north", 3: "stairs"}),
    ]
    for lane in lanes:
        assert (lane.directions.tolist(), lane.stairs.tolist()) == ([[15, 9, 15, 15]], [[0, 2]])
        assert any("Building" in note for note in lane.notes)
        for grid in (lane.grid, pickle.loads(pickle.dumps(lane.grid))):
            assert grid.route((0, 0), (0, 3)).steps == 3
            assert grid.route((0, 0), (0, 3), directions=[[15, 8, 15, 15]]) is None
            for query in ({}, {"directions": None}, {"directions": np.full((1, 4), 15)}):
                assert grid.route((0, 3), (0, 0), **query) is None
    with pytest.raises(ValueError, match=r"legend.*east\+north"):
        gridway.read(tmp_path / "lane.txt", legend={">": "right"})


def test_marked_stairs_have_a_cost(tmp_path):
    (tmp_path / "landing.txt").write_text(".H\n")
    landing = gridway.read(tmp_path / "landing.txt")
    house = gridway.Building([landing, landing], stairs_cost=2.5)
    for each in (house, pickle.loads(pickle.dumps(house))):
        assert each.route((1, 0, 0), (0, 0, 0)).cost == 4.5
    assert gridway.Building([landing, landing]).route((1, 0, 0), (0, 0, 0)).cost == 3
    for bad in (-1, math.inf, math.nan):
        with pytest.raises(ValueError, match="stairs_cost"):
            gridway.Building([landing, landing], stairs_cost=bad)
    with pytest.warns(UserWarning, match="stairs_cost has no effect"):
        gridway.Building([gridway.Grid(shape=(1, 2))] * 2, stairs_cost=2)


@pytest.mark.parametrize(
    ("query", "error", "words"),
    [
        ({"link": (0, 1, 0)}, ValueError, r"link must be \(row, col, row, col\[, cost\]\)"),
        ({"link": [(0, 1, 0, 3), (0, 1)]}, ValueError, r"link\[1\] must be"),
        ({"link": [(0, 1, 0, 3), 4]}, ValueError, r"link\[1\] must be"),
        ({"link": [(0, 1, 0, 3), (0, 1.5, 0, 3)]}, ValueError, r"link\[1\].*whole"),
        ({"link": (0, math.inf, 0, 3)}, ValueError, "whole"),
        ({"link": np.ma.masked_equal([[0, 1, 0, 3]], 3)}, ValueError, "whole"),
        ({"link": "links.csv"}, TypeError, "link must be an array"),
        ({"link": 3}, ValueError, "link must be"),
        ({"link": (0, 1, 0, 3, -1)}, ValueError, "cost of the link"),
        ({"stairs": (0, 1, 0, -1)}, IndexError, r"stairs \(0, -1\) is outside"),
        ({"stairs": (0, 1, 0, 5)}, IndexError, r"stairs \(0, 5\) is outside"),
        ({"closed": (0, 1, 5)}, ValueError, r"\(row, col, from, until\)"),
        ({"closed": np.ones((1, 4), bool)}, ValueError, "not a mask"),
        ({"closed": (0, 1, 5, 2)}, ValueError, "earlier first"),
        ({"closed": (0, 1, math.nan, 2)}, ValueError, "two numbers"),
        ({"closed": (1, 1, 0, 2)}, IndexError, "closed cell"),
        ({"closed": (0, 1, 0, 2), "period": 2.5}, ValueError, "period must be whole"),
        ({"directions": [[15, 15, 271, 15, 15]]}, ValueError, r"271 at \(0, 2\)"),
        ({"directions": [[15, 1.5, 15, 15, 15]]}, ValueError, r"1.5 at \(0, 1\)"),
        ({"directions": [[-1, 15, 15, 15, 15]]}, ValueError, r"-1 at \(0, 0\)"),
        ({"directions": np.ones((1, 5), bool)}, TypeError, "not booleans"),
        ({"directions": np.ones((5, 1))}, ValueError, "shape"),
        ({"hazard_duration": -1}, ValueError, "duration"),
        ({"hazard_duration": [[1, 1, -1, 1, 1]]}, ValueError, r"at \(0, 2\) is negative"),
    ],
)
def test_bad_input(corridor, query, error, words):
    with pytest.raises(error, match=words):
        corridor.route(*ENDS, **query)
