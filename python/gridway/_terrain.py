"""The guards for heights and lengths that may not be those of the ground."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _engine, _notes

KEYWORDS = frozenset({"preset", "cell_size", "slope", "max_slope", "langmuir"})
"""A query that has none of these needs no check."""
# Near the equator Mercator's lengths are true enough.
_TOLERATED_SCALE = 1e-3
# In a map of no known system, smaller cells than this are likelier to be in degrees than in metres.
_FINE_CELLS = 0.01
# What elevations hold for no-data, often without declaring it.
_NO_HEIGHTS = (-9999.0, -32767.0, -32768.0, float(np.finfo(np.float32).min))


def sides(transform: list[float] | tuple[float, ...]) -> tuple[float, float]:
    """A cell's width and height, in the map's units."""
    _, a, b, _, c, d = transform
    return math.hypot(a, c), math.hypot(b, d)


def check_heights(heights: NDArray[np.float64] | None) -> None:
    lowest = math.nan if heights is None else float(np.fmin.reduce(heights, axis=None))
    if lowest in _NO_HEIGHTS:
        _notes.warn(
            f"the elevation holds {lowest:g}, which is read as a height; if it means no-data, mask those "
            "cells or declare it in the file"
        )


def check(grid: _engine.Grid, rules: _engine.Rules, given: Mapping[str, Any]) -> None:
    slope = given.get("slope")
    if given.get("langmuir") is not None and not (isinstance(slope, str) and slope == "langmuir"):
        _notes.warn('langmuir has no effect without slope="langmuir"')
    if measure := rules.measure():
        asked = f'cell_size="{measure}"' if "cell_size" in given else f'preset="{given["preset"]}"'
        _check_measure(grid, measure, asked)
    elif "cell_size" not in given and (slope is not None or given.get("max_slope") is not None):
        transform = grid.transform()
        if transform and sides(transform) != (1, 1):
            _notes.warn(
                "the grid has coordinates, but slopes are measured as if each cell were 1 wide; "
                'pass cell_size="ground", or cell_size=1 if that is meant'
            )


def _check_measure(grid: _engine.Grid, measure: str, asked: str) -> None:
    """For cell sizes that come from the coordinates."""
    transform = grid.transform()
    if transform is None:
        raise ValueError(
            f"{asked} needs a grid with coordinates, from its file, Grid(transform=) or Grid.from_xarray; "
            "give cell_size a number instead"
        )
    if grid.is_geographic():
        if measure == "map":
            _notes.warn(f'{asked} measures this grid in degrees; cell_size="ground" gives metres')
        elif transform[2] or transform[4]:
            raise ValueError(
                f"{asked} cannot measure a map of latitude and longitude that is rotated; "
                "bring north up with gdalwarp, or give cell_size=(width, height)"
            )
    elif measure == "ground" and grid.system() is None and sides(transform)[0] < _FINE_CELLS:
        _notes.warn(
            f"the grid has no coordinate system, so {asked} takes its cells to be {sides(transform)[0]:g} "
            "wide; if that is in degrees, give its file or its DataArray a system"
        )
    scale = grid.mercator_scale()
    if scale is not None and abs(scale - 1) > _TOLERATED_SCALE:
        width, height = (side / scale for side in sides(transform))
        _notes.warn(
            f"on this Mercator map lengths are {scale:.3g} times those on the ground; "
            f"reproject it, or pass cell_size=({width:.4g}, {height:.4g})"
        )
