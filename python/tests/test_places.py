"""Places, and the answers that tell them apart."""

import json
import pickle

import gridway
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")

INF = np.inf


@pytest.fixture
def road():
    """One row of cells that are 10 wide, and whose last is a wall."""
    return gridway.Grid(walls=[[0, 0, 0, 0, 0, 0, 1]], transform=(100, 10, 0, 10, 0, -10))


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "places.csv").write_text(text)
        return tmp_path / "places.csv"

    return write


def test_the_corridor():
    grid = gridway.Grid(shape=(2, 3))
    assert grid.field("through", (0, 0), (0, 2)).tolist() == [[2, 2, 2], [4, 4, 4]]
    with pytest.raises(ValueError, match="hazard"):
        grid.field("through", (0, 0), (0, 2), fire=(1, 1))
    with pytest.raises(ValueError, match="goal="):
        grid.field("through", (0, 0))


def test_the_next_moves_of_those_who_leave_last(road):
    goals, hazard = [(0, 0), (0, 5)], {"arrival": [[2, 9, 9, 9, 9, 9, 9]]}
    times, moves = road.flow(goals, kind="leave-by", **hazard)
    np.testing.assert_array_equal(times, road.field("leave-by", goal=goals, **hazard))
    assert moves[0, 1:, 1].tolist() == [1, 1, 1, 1, 0, 0]
    assert road.allocation("leave-by", goal=goals, **hazard)[1][0, 1:].tolist() == [2, 2, 2, 2, 2, 0]
    with pytest.raises(ValueError, match="kind must be one of"):
        road.flow(goals, kind="arrival")


def test_an_allocation_goes_by_the_order_given(road):
    totals, owners = road.allocation("from-start", [(0, 4), (0, 0)])
    assert (totals.tolist(), owners.tolist()) == ([[0, 1, 2, 1, 0, 1, INF]], [[2, 2, 1, 1, 1, 1, 0]])
    assert road.allocation("from-start", [(0, 4), (0, 0)], start_cost=[2, 0])[1][0, 2] == 2
    assert road.allocation("to-goal", goal="edge")[1][0, :6].tolist() == [1] * 6
    with pytest.raises(TypeError, match="set has none"):
        road.allocation("from-start", {(0, 4), (0, 0)})
    with pytest.raises(ValueError, match="have an allocation"):
        road.allocation("arrival", fire=(0, 0))
    with pytest.raises(ValueError, match="no start"):
        road.allocation("from-start")


def test_an_allocation_holds_the_ids_that_it_can(road):
    def owners(ids):
        goals = road.places(x=[145, 105], y=[5, 5], ids=ids)
        return road.allocation("to-goal", goal=goals)[1][0, [0, 4, 6]].tolist()

    assert owners([70, -3]) == owners(np.array([70.0, -3])) == [-3, 70, 0]
    assert owners(["mill", "ford"]) == owners(None) == [2, 1, 0]
    for ids in ([0, 1], [1.5, 2], [2**70, 1]):
        with pytest.warns(UserWarning, match="position in ids"):
            assert owners(ids) == [2, 1, 0]


def test_a_raster_of_ids_serves_as_it_is(road):
    ids = np.array([[9, 9, 0, 0, 0, 4, 0]])
    assert road.allocation("to-goal", goal=ids)[1].tolist() == [[9, 9, 9, 4, 4, 4, 0]]
    assert road.route((0, 2), ids).steps == road.route(ids, (0, 2)).steps == 1
    assert road.route((0, 2), np.ma.masked_equal(ids, 9)).steps == 3
    assert road.route((0, 2), ids, goal_cost=[0, 7]).cost == 3
    assert road.field("arrival", fire=ids).tolist() == [[0, 0, 1, 2, 1, 0, INF]]
    assert road.route((0, 2), (0, 0), avoid=ids) is None
    with pytest.warns(UserWarning, match="1 cell is not floor"):
        assert road.matrix(np.array([[9, 0, 0, 0, 0, 4, 4]])).tolist() == [[0, 5], [5, 0]]


def test_a_raster_that_may_be_something_else_goes_through_places(road):
    ones, times = np.array([[1, 1, 0, 0, 0, 0, 0]]), np.array([[2.0, 3, 0, 0, 0, 0, 0]])
    with pytest.raises(TypeError, match=r"Grid\.places"):
        road.route(ones, (0, 3))
    with pytest.raises(ValueError, match="fire must be"):
        road.field("arrival", fire=times)
    assert (road.places(ones).ids, road.places(times).ids) == ((1,), (2, 3))
    pairs = np.array([[2, 0], [2, 1], [1, 1]])
    assert gridway.Grid(shape=(3, 2)).matrix(pairs, (2, 0)).tolist() == [[0], [1], [2]]


def test_a_table_gives_ids_costs_and_times(road, table):
    with pytest.warns(UserWarning, match='places.csv: left out 1 place off the map: "far"') as caught:
        homes = road.places(table("name,x,y,cost\nmill,145,5,10\nfar,999,5,0\nford,105,5,0\n"))
    assert caught[0].filename == __file__
    homes = pickle.loads(pickle.dumps(homes))
    assert (homes.ids, homes.cells.tolist(), len(homes)) == (("mill", "ford"), [[0, 4], [0, 0]], 2)
    assert [road.route(homes, (0, 5)).cost, road.route(homes, (0, 5), start_cost=0).cost] == [5, 1]
    assert [route.cost for route in road.routes(homes, (0, 5))] == [11, 5]
    fires = road.places(table("row,col,time\n0,0,3\n0,5,0\n"), role="fire")
    assert fires.ids == (1, 2)
    assert road.field("arrival", fire=fires).tolist() == [[3, 4, 3, 2, 1, 0, INF]]
    with pytest.raises(ValueError, match='read them with role="fire"'):
        road.field("arrival", fire=homes)


def test_an_area_keeps_the_cells_that_serve_its_role(tmp_path):
    grid, path = (
        gridway.Grid(walls=[[0, 0, 0, 1], [0, 0, 0, 0]], transform=(0, 1, 0, 2, 0, -1)),
        tmp_path / "a",
    )
    geometry = {"type": "Polygon", "coordinates": [[[1, 0], [4, 0], [4, 2], [1, 2], [1, 0]]]}
    path.write_text(json.dumps({"type": "Feature", "id": 12, "properties": {}, "geometry": geometry}))
    obstacle = grid.places(path, role="avoid")
    assert len(obstacle.cells) == 6 and grid.route((0, 0), (1, 3), avoid=obstacle) is None
    with pytest.warns(UserWarning, match="not floor"):
        field, narrow = grid.places(path), grid.places(path, body=2)
    assert (field.ids, len(field.cells), narrow.cells.tolist()) == ((12,), 5, [[0, 1]])
    with pytest.raises(ValueError, match="each_start"):
        grid.routes((0, 0), field)
    with pytest.raises(ValueError, match="one for each place"):
        grid.route((0, 0), field, goal_cost=np.ones((2, 4)))
    (tmp_path / "map.asc").write_text("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n2 2\n")
    assert gridway.read(tmp_path / "map.asc", keep_out=path).grid.blocked.tolist() == [[False, True]]


def test_a_bad_start_loses_no_other_route(road):
    starts, goals = [(0, 4), (0, 6), (0, 1), (0, -1), (3, 0), (0, 3)], road.places([[8, 0, 0, 0, 0, 5, 0]])
    with pytest.warns(
        UserWarning, match=r"start 2 \(and 2 more\) is not valid: the start \(0, 6\) is a wall"
    ):
        trips = pickle.loads(pickle.dumps(road.each_start(starts, goals, fire=(0, 3))))
    assert [trip.start_id for trip in trips] == [1, 2, 3, 4, 5, 6]
    assert [trip.goal_id for trip in trips] == [5, None, 8, None, None, None]
    assert [trip.leave_by for trip in trips] == [1, None, 2, None, None, 0]
    assert trips[0].route == road.route((0, 4), goals, fire=(0, 3))
    assert [type(trip.error) for trip in trips[1:5]] == [ValueError, type(None), IndexError, IndexError]
    assert "(0, -1)" in str(trips[3].error) and (trips[5].route, trips[5].error) == (None, None)


def test_routes_for_each_start_are_those_of_each_alone():
    random = np.random.default_rng(1)
    grid = gridway.Grid(cost=random.random((20, 20)) + 1, elevation=random.random((20, 20)))
    starts, rules = random.integers(0, 20, (12, 2)), {"moves": 16, "slope": "tobler"}
    trips = grid.each_start(starts, "edge", **rules)
    alone = [route.cost for route in grid.routes(starts, "edge", **rules)]
    assert [trip.route.cost for trip in trips] == pytest.approx(alone)
    assert grid.matrix(starts, "edge", **rules)[:, 0] == pytest.approx(alone)
    assert (trips[0].goal_id, trips[0].leave_by) == ("edge", None)
    assert trips[0].route._repr_png_().startswith(b"\x89PNG")


def test_a_matrix_keeps_its_order_and_marks_a_bad_start(road):
    goals = [(0, 5), (0, 6), (0, 0), (0, 5)]
    with pytest.warns(UserWarning, match=r"start 2 is not valid: the start \(-1, 0\).*NaN"):
        totals = road.matrix([(0, 4), (-1, 0), (0, 1)], goals, goal_cost=[0, 0, 0, 10], start_cost=1)
    np.testing.assert_array_equal(totals, [[2, INF, 5, 12], [np.nan] * 4, [5, INF, 2, 15]])


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "both x and y", lambda grid: grid.places(x=105)),
        (TypeError, "both x and y", lambda grid: grid.places("a.csv", ids=[1])),
        (TypeError, "roll is not a keyword", lambda grid: grid.places("a.csv", roll="fire")),
        (ValueError, "role must be", lambda grid: grid.places(np.ones((1, 7)), role="start")),
        (ValueError, "no places", lambda grid: grid.places(np.zeros((1, 7)))),
        (ValueError, r"\(snap= reaches", lambda grid: grid.places([[0, 0, 0, 0, 0, 0, 3]])),
        (FileNotFoundError, "gone", lambda grid: grid.places("gone.csv")),
        (IndexError, "index 1.*swapped", lambda grid: grid.places(x=[105, 5], y=[5, 105])),
        (IndexError, "off the map", lambda grid: grid.places(x=np.nan, y=5)),
        (ValueError, "ids has 1", lambda grid: grid.places(x=[105, 115], y=[5, 5], ids="ab")),
        (ValueError, "coordinates", lambda grid: gridway.Grid(shape=(1, 1)).places(x=0, y=0)),
        (ValueError, "shape", lambda grid: gridway.Grid(shape=(9, 9)).route((0, 0), grid.places(x=105, y=5))),
        (TypeError, r"Grid\.places", lambda grid: grid.each_start("houses.csv", (0, 0))),
        (ValueError, r"Grid\.places", lambda grid: grid.matrix((0, 0), "wells.csv")),
        (ValueError, "no start", lambda grid: grid.each_start([], (0, 0))),
        (ValueError, "no goal", lambda grid: grid.each_start((0, 0), [])),
        (ValueError, "no goal", lambda grid: grid.matrix([(0, 0), (0, 1)], [])),
        (ValueError, "nearest", lambda grid: grid.matrix((0, 0), nearest=True)),
        (IndexError, r"\(-1, 0\)", lambda grid: grid.matrix([(0, 0), (-1, 0)])),
        (IndexError, "goal", lambda grid: grid.matrix((0, 0), (5, 5))),
    ],
)
def test_bad_places_are_named(road, error, words, call):
    with pytest.raises(error, match=words):
        call(road)
