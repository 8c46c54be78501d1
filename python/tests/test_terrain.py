"""Elevation, the sizes of cells, and the hazard's own rules."""

import copy
import math
import pickle
from pathlib import Path

import gridway
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")

ROOT = Path(__file__).parents[2]
WGS_84 = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
    'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]'
)
UP, DOWN = ((0, 0), (0, 1)), ((0, 1), (0, 0))


@pytest.fixture
def hill():
    return gridway.Grid(elevation=[[100, 110]])


def esri(path, rows, corner=(0, 0), size=10):
    header = f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner {corner[0]}\nyllcorner {corner[1]}\n"
    values = "\n".join(" ".join(map(str, row)) for row in rows)
    path.write_text(f"{header}cellsize {size}\nNODATA_value -9999\n{values}\n")
    return path


def copies(grid):
    return grid, copy.copy(grid), copy.deepcopy(grid), pickle.loads(pickle.dumps(grid))


def test_heights_are_read_back_and_a_cell_without_one_is_blocked():
    heights = np.ma.masked_equal([[0.1, np.nan, 3], [4, 5, -1]], -1)
    for grid in copies(gridway.Grid(cost=np.ones((2, 3)), elevation=heights)):
        np.testing.assert_array_equal(grid.elevation, heights.filled(np.nan))
        assert np.argwhere(grid.blocked).tolist() == [[0, 1], [1, 2]]
        assert not grid.elevation.flags.writeable
        assert grid.route((0, 0), (1, 1), max_climb=3) is None
        with pytest.raises(ValueError, match="no height"):
            grid.set_kind((0, 1), "floor")
    assert gridway.Grid(shape=(1, 1)).elevation is None


def test_a_map_is_read_with_heights_from_a_file_or_an_array(tmp_path):
    costs = esri(tmp_path / "costs.asc", [[2, 2, 2]])
    file = gridway.read(costs, elevation=esri(tmp_path / "heights.asc", [[1, 2, 3]], corner=(10, 0)))
    np.testing.assert_array_equal(file.grid.elevation, [[np.nan, 1, 2]])
    assert any("heights.asc" in note and "covers only" in note for note in file.notes)
    assert gridway.read(costs, elevation=[[1, np.nan, 3]]).grid.blocked.tolist() == [[False, True, False]]
    with pytest.raises(ValueError, match="do not line up"):
        gridway.read(costs, elevation=esri(tmp_path / "coarse.asc", [[1, 2]], size=15))
    with pytest.raises(ValueError, match="elevation has the shape"):
        gridway.read(costs, elevation=[[1, 2]])
    with pytest.raises(FileNotFoundError):
        gridway.read(costs, elevation=tmp_path / "gone.tif")


def test_slopes_are_priced_by_name(hill):
    assert hill.route(*UP, cell_size=100, slope="tobler").cost == pytest.approx(60 * math.exp(3.5 * 0.15))
    assert hill.route(*UP, cell_size=100, slope="langmuir").cost == pytest.approx(100 + 72 + 60)
    assert hill.route(*DOWN, cell_size=100, slope="langmuir", langmuir=(1, 2, 3, -4, -0.2)).cost == 170
    assert hill.route(*UP, slope=None, preset=None, max_slope=None).cost == 1


def test_slopes_are_priced_by_a_table_or_by_a_file_as_it_is_now(hill, tmp_path):
    table, path = [(90, 5), (0, 1), (-10, 1)], tmp_path / "slopes.csv"
    path.write_text("degrees,factor\n-10,1\n0,1\n90,5\n")
    for slope in (table, tuple(table), np.array(table), path, str(path)):
        assert hill.route(*UP, cell_size=10, slope=slope).cost == pytest.approx(30)
        assert hill.route(*DOWN, cell_size=10, slope=slope) is None
    path.write_text("0,1\n90,7\n")
    assert hill.route(*UP, cell_size=10, slope=path).cost == pytest.approx(40)


@pytest.mark.parametrize(
    ("limit", "passes"),
    [
        ({"max_climb": 9}, [False, True]),
        ({"max_drop": 9}, [True, False]),
        ({"max_slope": 44}, [False, False]),
    ],
)
def test_limits_on_slopes(hill, limit, passes):
    assert [hill.route(*ends, cell_size=10, **limit) is not None for ends in (UP, DOWN)] == passes
    assert hill.explain(*(DOWN if passes[0] else UP), cell_size=10, **limit).cause == "slope"


@pytest.mark.parametrize("hazard", [{}, {"fire": (2, 0, 99)}])
def test_keywords_win_over_a_preset_in_any_order(hazard):
    grid, ends = gridway.Grid(shape=(3, 3), transform=(0, 3, 0, 0, 0, -4)), ((0, 0), (1, 1))
    assert grid.route(*ends, preset="gis", **hazard).cost == pytest.approx(5)
    assert grid.route(*ends, moves=4, preset="gis", **hazard).cost == 7
    assert grid.route(*ends, preset="robot", moves=4, **hazard).cost == 7
    assert gridway.Grid(shape=(3, 3)).route(*ends, cell_size=[6, 8], preset="gis", **hazard).length == 10


def test_the_ground_is_in_metres_also_after_a_pickle(tmp_path):
    (tmp_path / "north.prj").write_text(WGS_84)
    file = gridway.read(esri(tmp_path / "north.asc", [[2, 2], [2, 2]], corner=(10, 59.5), size=1))
    for grid in copies(file.grid):
        # A degree of longitude at 60 degrees north.
        assert grid.route((1, 0), (1, 1), cell_size="ground").length == pytest.approx(55_800, abs=1)
        with pytest.warns(UserWarning, match="in degrees"):
            assert grid.route((1, 0), (1, 1), cell_size="map").length == 1


def test_a_rotated_map_of_degrees_has_no_ground(tmp_path):
    (tmp_path / "turned.pgm").write_text("P2 2 2 255 255 255 255 255\n")
    (tmp_path / "turned.wld").write_text("0.1\n0.01\n0.01\n-0.1\n10\n50\n")
    (tmp_path / "turned.prj").write_text(WGS_84)
    with pytest.raises(ValueError, match=r'preset="gis".*rotated'):
        gridway.read(tmp_path / "turned.pgm").grid.route((0, 0), (1, 1), preset="gis")


def test_slopes_on_a_map_warn_until_cells_have_a_size():
    grid = gridway.Grid(elevation=[[0, 1]], transform=(0, 30, 0, 0, 0, -30))
    for rule in ({"slope": "tobler"}, {"max_slope": 60}):
        with pytest.warns(UserWarning, match="cell_size") as caught:
            grid.route(*UP, **rule)
        assert caught[0].filename == __file__
        assert grid.route(*UP, cell_size=1, **rule) and grid.route(*UP, preset="gis", **rule)
    assert grid.route(*UP, max_climb=1).cost == 1
    with pytest.warns(UserWarning, match="no effect"):
        grid.route(*UP, langmuir=(1, 1, 0, 0, 0))


def test_likely_mistakes_in_heights_and_units_warn(tmp_path):
    with pytest.warns(UserWarning, match="holds -9999"):
        gridway.Grid(elevation=[[np.nan, -9999]])
    with pytest.warns(UserWarning, match="holds -32768"):
        gridway.read(esri(tmp_path / "a.asc", [[2, 2]]), elevation=esri(tmp_path / "b.asc", [[5, -32768]]))
    fine = gridway.Grid(shape=(1, 2), transform=(10, 0.001, 0, 50, 0, -0.001))
    with pytest.warns(UserWarning, match="if that is in degrees"):
        fine.route(*UP, preset="gis")
    assert fine.route(*UP, preset="robot").length == 0.001


def test_a_route_of_knights_moves_is_timed_drawn_and_pickled():
    grid = gridway.Grid(elevation=np.zeros((3, 5)))
    rules = {"moves": 16, "slope": "langmuir", "fire": (2, 0, 20), "fire_pace": np.full((3, 5), 2)}
    found = grid.route((0, 0), (2, 4), depart=10, clock="cost", **rules)
    assert found._repr_png_().startswith(b"\x89PNG")
    for route in (found, pickle.loads(pickle.dumps(found))):
        assert route.path.tolist() == [[0, 0], [1, 2], [2, 4]]
        np.testing.assert_allclose(route.times, 10 + np.arange(3) * 1.72 * math.sqrt(5))
    assert grid.route((0, 0), (2, 4), depart=40, **rules) is None
    assert grid.route((0, 0), (2, 4)).times is None
    assert grid.flow((2, 4), moves=16)[1][0, 0].tolist() == [1, 2]


def test_a_spread_that_changes_is_not_taken_for_the_last_one():
    grid, paces = gridway.Grid(shape=(3, 3)), np.full((3, 3), 2.0)

    def slack(**rules):
        return grid.route((0, 0), (0, 0), fire=(2, 2), **rules).slack

    assert [slack(), slack(fire_moves=8, diagonal=1), slack(fire_moves=8, diagonal=1.5), slack()] == [
        4,
        2,
        3,
        4,
    ]
    assert [slack(fire_pace=paces), slack(), slack(fire_pace=paces), slack(arrival=paces)] == [8, 4, 8, 2]
    assert [slack(fire_pace=paces, fire_moves=8, diagonal=1), slack(fire_pace=paces, depart=3)] == [4, 5]
    paces[0, 0] = 5
    assert [slack(fire_pace=paces), slack(fire_pace=paces.tolist(), arrival=paces)] == [11, 5]
    assert slack(fire_pace=np.ma.masked_equal(paces, 5)) is None


def test_the_picture_shows_the_fire_at_its_own_paces():
    grid, paces = gridway.Grid(shape=(9, 9)), np.full((9, 9), 1.0)
    paces[4] = np.nan
    routes = [grid.route((0, 0), (0, 3), fire=(8, 8), fire_pace=pace) for pace in (paces, 1)]
    assert routes[0]._repr_png_() != routes[1]._repr_png_()


def test_a_rasters_paces_warn_until_the_clock_is_chosen():
    grid = gridway.read(ROOT / "examples/wildfire/minutes.asc").grid
    hazard = {"fire": (4, 7), "fire_pace": np.full(grid.shape, 9)}
    for each in copies(grid):
        with pytest.warns(UserWarning, match="paces are probably minutes"):
            each.route(*UP, **hazard)
    assert grid.route(*UP, clock="steps", **hazard) and grid.route(*UP, fire=(4, 7), fire_pace=9)
    assert grid.field("arrival", **hazard)[4, 6] == 9


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"preset": "gis"}, ValueError, 'preset="gis" needs a grid with coordinates'),
        ({"preset": "cad"}, ValueError, "preset must be one of"),
        ({"cell_size": "ground"}, ValueError, "coordinates"),
        ({"cell_size": "metres"}, ValueError, "cell_size must be one of"),
        ({"cell_size": (1, 2, 3)}, TypeError, "pair"),
        ({"cell_size": (1, 0)}, ValueError, "above 0"),
        ({"slope": "toblr"}, ValueError, "tobler.*no file 'toblr'"),
        ({"slope": 5}, ValueError, "n x 2"),
        ({"slope": [(5, 1), (10, 2)]}, ValueError, "level ground"),
        ({"slope": [(0, 1), (10, math.nan)]}, ValueError, "factor"),
        ({"slope": "tobler", "cell_size": 1e-3}, ValueError, "max_slope="),
        ({"slope": "langmuir", "langmuir": (1, 2)}, TypeError, "five"),
        ({"slope": "langmuir", "langmuir": (1, -1, 0, 0, 0)}, ValueError, "negative price"),
        ({"max_climb": -1}, ValueError, "climb"),
        ({"depart": math.nan}, ValueError, "depart"),
        ({"fire_moves": 16}, ValueError, "fire_moves"),
        ({"fire": (0, 1), "fire_pace": [[1, -1]]}, ValueError, "negative"),
        ({"fire": (0, 1), "fire_pace": [[1]]}, ValueError, "fire_pace has the shape"),
        ({"elevation": [[1, 2]]}, TypeError, "give it to Grid"),
    ],
)
def test_bad_keywords_are_named(hill, keywords, error, words):
    with pytest.raises(error, match=words):
        hill.route(*UP, **keywords)


def test_slopes_need_an_elevation():
    with pytest.raises(ValueError, match="elevation= of Grid or read"):
        gridway.Grid(shape=(1, 2)).route(*UP, slope="tobler")
    with pytest.raises(TypeError, match=r"gridway\.read"):
        gridway.Grid(elevation="heights.tif")
