"""Grids that take their coordinates from xarray, and give them back."""

import pickle
import subprocess
import sys

import gridway
import numpy as np
import pytest
import xarray as xr

pytestmark = pytest.mark.filterwarnings("error")

VALUES = np.arange(1.0, 13).reshape(3, 4)
UTM = gridway.read("crates/gridway-cli/tests/inputs/utm.asc").wkt


def raster(values=VALUES, left=0, top=0, step=30, **attrs):
    """Its first cell is so many cells right of and below that of the others."""
    rows, cols = np.shape(values)
    y, x = 4_100_075 - step * (top + np.arange(rows)), 500_015 + step * (left + np.arange(cols))
    return xr.DataArray(values, {"y": y, "x": x}, ("y", "x"), attrs=attrs)


def in_system(array, wkt):
    return array.assign_coords(spatial_ref=xr.DataArray(0, attrs={"crs_wkt": wkt}))


@pytest.fixture
def grid():
    return gridway.Grid.from_xarray(cost=in_system(raster(), UTM).expand_dims(band=[1]))


def test_xarray_is_not_imported_for_those_who_do_not_use_it():
    search = "gridway.Grid(cost=[[1, 2]]).matrix((0, 0), (0, 1), arrival=[[9, 9]])"
    program = f"import gridway, sys; {search}; print('xarray' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_plain_grid_takes_a_data_array_as_a_plain_array():
    plain = gridway.Grid(cost=raster(_FillValue=-1), walls=raster() > 99)
    assert type(plain.field("from-start", (0, 0))) is np.ndarray
    assert plain.route((0, 0), (0, 1)).poses is None
    with pytest.warns(UserWarning, match="coordinates of elevation.*from_xarray"):
        assert gridway.Grid(cost=raster(), elevation=raster()[::-1]).elevation[0, 0] == 9
    with pytest.warns(UserWarning, match="attributes of cost.*from_xarray"):
        assert gridway.Grid(cost=raster(nodata=1)).cost[0, 0] == 1
    placed = gridway.Grid(shape=(3, 4), transform=(500_000, 30, 0, 4_100_090, 0, -30))
    assert placed.field("arrival", arrival=raster())[0, 0] == 1
    with pytest.warns(UserWarning, match="coordinates of arrival"):
        placed.field("arrival", arrival=raster(left=1))


def test_answers_come_back_with_the_coordinates(grid):
    plain, coords = gridway.Grid(cost=VALUES), in_system(raster(), UTM).coords
    for each in (grid, pickle.loads(pickle.dumps(grid))):
        wells = each.places(x=[500_100, 500_001], y=[4_100_089, 4_100_001], ids=[7, 3])
        totals, owners = each.allocation("to-goal", goal=wells)
        field, (_, moves) = each.field("to-goal", goal=wells), each.flow(wells)
        for array in (totals, owners, field, moves.sel(change="row", drop=True)):
            assert array.dims == ("y", "x") and array.coords.identical(coords)
        np.testing.assert_array_equal(field, plain.field("to-goal", goal=[(0, 3), (2, 0)]))
        np.testing.assert_array_equal(moves, plain.flow([(0, 3), (2, 0)])[1])
        assert owners.sel(x=500_105, y=4_100_075) == 7
        assert each.matrix(wells, cell_size="ground").sel(start=3, goal=7) == 30 * 15
        assert each.matrix((0, 0), "edge").sel(start=1, goal="edge") == 1


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -1)])
@pytest.mark.parametrize("kind", [int, np.float32])
def test_y_runs_either_way(rows, kind):
    cost = raster()[rows]
    grid = gridway.Grid.from_xarray(cost=cost.assign_coords(y=cost.y.astype(kind)), elevation=raster())
    np.testing.assert_array_equal(grid.elevation, cost)
    route = grid.route(
        grid.places(x=500_015, y=4_100_015), grid.places(x=500_015, y=4_100_075), cell_size="map"
    )
    assert (route.cost, route.poses[-1].tolist()) == (30 * 6, [500_015, 4_100_075, np.pi / 2])


@pytest.mark.parametrize(
    "describe",
    [
        lambda array: array.rename(y="lat", x="lon"),
        lambda array: array.rename(y="j", x="i").assign_coords(
            j=("j", array.y.data, {"units": "degrees_north"}),
            i=("i", array.x.data, {"units": "degrees_east"}),
        ),
        lambda array: array.assign_attrs(crs="+init=epsg:4326"),
    ],
)
def test_degrees_are_measured_in_metres(describe):
    flat = xr.DataArray(np.ones((2, 2)), {"y": [60, 61], "x": [10, 11]}, ("y", "x"))
    grid = gridway.Grid.from_xarray(cost=describe(flat))
    for each in (grid, pickle.loads(pickle.dumps(grid))):
        assert each.route((0, 0), (0, 1), preset="gis").cost == pytest.approx(55_800, abs=1)


def test_mercator_warns_of_its_scale():
    flat = xr.DataArray(
        np.ones((2, 2)), {"y": [8_399_800, 8_399_700], "x": [0, 100]}, attrs={"crs": "EPSG:3857"}
    )
    grid = gridway.Grid.from_xarray(cost=flat)
    with pytest.warns(UserWarning, match=r"2 times.*cell_size=\(50, 50\)"):
        assert grid.route((0, 0), (0, 1), cell_size="ground").cost == 100
    assert grid.route((0, 0), (0, 1), cell_size=50).cost == 50


@pytest.mark.parametrize(
    "heights",
    [
        raster(VALUES.astype("i2"), _FillValue=2),
        raster(np.where(VALUES == 2, -3.4e38, VALUES).astype("f4"), nodata=-3.4e38),
        raster(VALUES * 2 - 6, nodatavals=(-2,), scale_factor=0.5, add_offset=3),
        raster(nodatavals=(None,), missing_value="none").where(VALUES != 2),
    ],
)
def test_attributes_mark_no_data(heights):
    grid = gridway.Grid.from_xarray(elevation=heights)
    np.testing.assert_array_equal(grid.elevation, np.where(VALUES == 2, np.nan, VALUES))


def test_layers_are_turned_to_lie_as_the_grid_does(grid):
    unplaced = xr.DataArray(VALUES.T, dims=("x", "y"))
    for layer in (raster().T, raster()[::-1, ::-1], raster().rename(y="northing"), unplaced, VALUES):
        np.testing.assert_array_equal(grid.field("arrival", arrival=layer), VALUES)
    turned = raster().T[::-1]
    assert grid.route(turned == 1, turned == 3, avoid=turned == 2, goal_cost=turned).cost == 21 + 3
    assert grid.routes(turned == 1, turned == 2, start_cost=turned)[0].cost == 2 + 1
    assert grid.field("arrival", fire=turned == 1, fire_pace=turned)[0, 2] == 5
    assert grid.each_start(turned.astype(int) * (turned > 10), turned == 1)[1].start_id == 12
    grid.set_kind(turned == 2, "wall")
    assert np.argwhere(grid.walls).tolist() == [[0, 1]]
    with pytest.warns(UserWarning, match="clock"):
        grid.route((0, 0), (1, 0), arrival=turned)


def test_layers_are_cut_and_filled_but_a_hazard_must_cover_all(grid):
    wide = raster(np.pad(VALUES, 1), left=-1, top=-1)[::-1]
    with pytest.warns(UserWarning, match="arrival covers more") as caught:
        np.testing.assert_array_equal(grid.field("arrival", arrival=wide), VALUES)
    assert [each.filename for each in caught] == [__file__]
    short = raster(left=2, top=-1)
    with pytest.warns(UserWarning, match="elevation covers only rows 0 to 1 and columns 2 to 3"):
        heights = gridway.Grid.from_xarray(cost=raster(), elevation=short).elevation
    assert np.nan_to_num(heights).tolist() == [[0, 0, 5, 6], [0, 0, 9, 10], [0, 0, 0, 0]]
    with pytest.warns(UserWarning, match="covers only"):
        assert grid.places(short).ids == (5, 6, 9, 10)
    for hazard in ({"arrival": short}, {"fire": short == 5}, {"fire": (0, 0), "fire_pace": short}):
        with pytest.raises(ValueError, match="safe from the hazard"):
            grid.field("arrival", **hazard)
    with pytest.raises(ValueError, match="safe from the hazard"):
        grid.places(short, role="fire")


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        (raster(left=0.5), "do not line up along x"),
        (raster(step=60), "do not line up"),
        (raster().isel(x=[0, 2, 1, 3]), "do not line up"),
        (raster(top=9), "does not overlap"),
        (raster(crs="EPSG:3857"), "another coordinate system"),
        (raster().rename(x="i", y="j"), "rename"),
        (raster().expand_dims(band=[1, 2]), r"isel\(band=0\)"),
        (xr.DataArray(VALUES[:2], dims=("y", "x")), "no coordinates for y"),
    ],
)
def test_a_layer_that_cannot_be_aligned_is_refused(grid, layer, words):
    with pytest.raises(ValueError, match=words):
        grid.field("arrival", arrival=layer)
    with pytest.raises(ValueError, match=words):
        gridway.Grid.from_xarray(cost=in_system(raster(), UTM), elevation=layer)


@pytest.mark.parametrize(
    ("cost", "error", "words"),
    [
        (VALUES, TypeError, "needs an xarray"),
        (xr.DataArray(VALUES), ValueError, "rename"),
        (xr.DataArray(VALUES, dims=("y", "x")), ValueError, "no numbers as coordinates"),
        (raster().T, ValueError, "transpose"),
        (raster()[:1], ValueError, "only one y"),
        (raster().assign_coords(x=[0, 1, 2, 4]), ValueError, "not evenly spaced along x"),
        (raster().assign_coords(x=[0, 1, np.nan, 3]), ValueError, "not evenly spaced along x"),
        (raster().assign_coords(x=[0, 0, 0, 0]), ValueError, "not evenly spaced along x"),
        (in_system(raster(), "mine"), ValueError, "well-known text"),
    ],
)
def test_a_grid_needs_even_coordinates(cost, error, words):
    with pytest.raises(error, match=words):
        gridway.Grid.from_xarray(cost=cost)
