"""Masked arrays, pandas, xarray and rasters."""

import warnings

import gridway
import numpy as np
import pandas as pd
import pytest
import xarray as xr

INPUTS = "crates/gridway-cli/tests/inputs"
CHOSEN = np.array([[False, True, False], [False, False, False], [False, False, True]])
HIDDEN = np.array([[False, True, False], [False, False, False], [False, False, False]])


def nullable(values, dtype):
    return pd.DataFrame(values).astype(dtype).mask(HIDDEN)


@pytest.mark.parametrize("mask", [np.ma.masked_array(CHOSEN, HIDDEN), nullable(CHOSEN, "boolean")])
def test_a_masked_cell_is_not_chosen(mask):
    grid = gridway.Grid(shape=(3, 3))
    assert grid.route((0, 0), mask).steps == 4
    assert grid.route(mask, (0, 0)).steps == 4
    assert grid.field("arrival", fire=mask)[0, 1] == 3
    grid.set_kind(mask, "wall")
    assert np.argwhere(grid.walls).tolist() == [[2, 2]]
    with pytest.raises(ValueError, match="masked"):
        gridway.Grid(walls=mask)


def test_masked_pairs_are_refused():
    pairs = np.ma.masked_array([[0, 1], [2, 2]], [[True, False], [False, False]])
    with pytest.raises(ValueError, match="masked"):
        gridway.Grid(shape=(3, 3)).route((0, 0), pairs)


@pytest.mark.parametrize("dtype", ["Int64", "UInt8", "Float32", "Float64"])
def test_nullable_numbers(dtype):
    grid = gridway.Grid(cost=nullable(np.full((3, 3), 2), dtype))
    assert (grid.blocked == HIDDEN).all()
    assert grid.route((0, 0), (0, 2)).cost == 8


def test_nullable_cells_and_walls():
    grid = gridway.Grid(walls=pd.DataFrame(CHOSEN).convert_dtypes())
    assert (grid.walls == CHOSEN).all()
    goals = pd.DataFrame({"row": [2, 1], "col": [0, 2]}).convert_dtypes()
    assert [route.steps for route in grid.routes((0, 0), goals)] == [2, 3]
    with pytest.raises(TypeError, match="real numbers"):
        gridway.Grid(cost=pd.DataFrame([["a", "b"]]).convert_dtypes())


@pytest.mark.parametrize("kind", [np.asarray, np.ma.asarray, pd.Series, pd.Index, pd.array, xr.DataArray])
def test_where_is_not_mistaken_for_cells(kind):
    where = tuple(map(kind, np.where(CHOSEN)))
    grid = gridway.Grid(shape=(3, 3))
    with pytest.raises(ValueError, match=r"np\.where"):
        grid.route((0, 0), where)
    with pytest.raises(ValueError, match=r"np\.where"):
        grid.field("arrival", fire=where)


@pytest.mark.parametrize("kind", [pd.DataFrame, xr.DataArray])
def test_a_mask_of_numbers_is_not_mistaken_for_fires(kind):
    for mask in (kind(CHOSEN.astype(int)), kind(np.ones((3, 3))).where(CHOSEN)):
        with pytest.raises(TypeError, match="looks like a mask"):
            gridway.Grid(shape=(3, 3)).field("arrival", fire=mask)


def test_a_rasters_arrival_warns_until_the_clock_is_chosen():
    raster = gridway.read("examples/wildfire/arrival.asc").grid
    plain, times = gridway.Grid(shape=raster.shape), np.full(raster.shape, 99.0)
    placed = xr.DataArray(times, coords={"y": np.arange(5) * 30, "x": np.arange(8) * 30})
    for grid, arrival in [(plain, raster.cost), (plain, raster.cost[:]), (plain, placed), (raster, times)]:
        with pytest.warns(UserWarning, match="clock") as caught:
            grid.route((0, 0), (0, 1), arrival=arrival)
        assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        plain.route((0, 0), (0, 1), arrival=times)
        raster.route((0, 0), (0, 1), arrival=times, clock="steps")
        raster.route((0, 0), (0, 1), arrival=times, no_hazard=True)
        raster.field("arrival", arrival=times)


def test_read_takes_the_commands_flags():
    def steps(name, **keywords):
        return gridway.read(f"{INPUTS}/{name}", **keywords).grid.route((0, 0), (0, 2)).steps

    assert steps("tiles-minus-one.csv", classes={-1: "floor", 17: "wall"}) == 6
    assert steps("level.tmx", layer="walls", classes="0=floor,*=wall") == 6
    assert gridway.read(f"{INPUTS}/bands.tif", band=2).grid.route((0, 0), (2, 3)).cost == 35
    assert gridway.read(f"{INPUTS}/plan-light-walls.png", threshold=220).grid.walls.any()
    assert not gridway.read(f"{INPUTS}/maze-speck-in-margin.png", inside=False).grid.blocked.any()
    assert gridway.read(f"{INPUTS}/pandas-noheader.csv", header="index-only").grid.shape == (3, 4)
    albers = gridway.read(f"{INPUTS}/albers-b.tif")
    assert albers.epsg is None
    assert "Albers" in albers.wkt
