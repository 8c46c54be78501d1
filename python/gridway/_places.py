"""Starts, goals, fires and obstacles that have ids and an order."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _engine, _notes, _rules
from gridway._arguments import Cells, Shape
from gridway._results import Id, Places

# The keywords that say where in an area the traveller can stand, and how much memory reading may take.
_FOR_READING = ("body", "clearance", "snap", "max_memory")
# For each role, how many columns a list of cells may have. A raster of that width could be one.
_WIDTHS_OF_LISTS = {"end": (2,), "fire": (2, 3), "avoid": (2, 4)}


def of_cells(cells: Cells, shape: Shape, ids: tuple[Id, ...] | None = None) -> Places:
    """Each cell is a place."""
    return Places(ids or tuple(range(1, len(cells) + 1)), cells, np.ones(len(cells), np.int64), shape)


def of_points(grid: _engine.Grid, x: Any, y: Any, ids: Iterable[Any] | None) -> Places:
    transform, shape = grid.transform(), grid.shape()
    if transform is None:
        raise ValueError("x and y need a grid with coordinates; give cells as (row, col) instead")
    xs, ys = _arguments.numbers_in("x", x), _arguments.numbers_in("y", y)
    named = None if ids is None else tuple(map(_id, [ids] if np.isscalar(ids) else ids))
    for name, values in (("y", ys), ("ids", named)):
        if values is not None and len(values) != len(xs):
            raise ValueError(f"x has {len(xs)} values but {name} has {len(values)}")
    cells = np.empty((len(xs), 2), np.int64)
    for index, point in enumerate(zip(xs, ys, strict=True)):
        cell = _engine.cell_at(transform, point, shape)
        if cell is None:
            is_swapped = _engine.cell_at(transform, (point[1], point[0]), shape) is not None
            advice = "x and y look swapped" if is_swapped else "x and y are in the map's own coordinates"
            raise IndexError(f"the point {point} at index {index} is off the map; {advice}")
        cells[index] = cell
    return of_cells(cells, shape, named)


def _id(value: Any) -> Id:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    number = _arguments.number("an id that is not a string", value)
    return int(number) if number.is_integer() else number


def read(grid: _engine.Grid, name: str, source: Any, role: str, query: Mapping[str, Any]) -> Places:
    """From a file or a raster of ids. What is left out gets a warning."""
    if isinstance(source, str | os.PathLike):
        name = source = _arguments.readable(source)
    else:
        source = _arguments.floats(_arguments.layer(name, source, grid.shape()))
    rules = _rules.converted({key: query[key] for key in _FOR_READING if key in query})
    avoid = avoided(query.get("avoid"), grid.shape())
    ids, cells, sizes, costs, times, notes = _engine.read_places(grid, source, role, rules, avoid)
    for note in notes:
        _notes.warn(f"{name}: {note}")
    return Places(
        tuple(map(_id, ids)), cells, sizes, grid.shape(), role, costs if costs.any() else None, times
    )


def _is_raster_of_ids(value: Any, shape: Shape, role: str) -> bool:
    """One of only 0 and 1 may mean one place or many, and one of floats is likelier to hold times."""
    if getattr(value, "shape", None) != shape or shape[1] in _WIDTHS_OF_LISTS[role]:
        return False
    array = _arguments.numeric("a raster of ids", value)
    return array.dtype.kind in "iu" and bool(((array > 1) | (array < 0)).any())


def checked(name: str, places: Places, shape: Shape, role: str | None) -> Places:
    if places._shape != shape:
        raise ValueError(f"{name} holds places for a grid of the shape {places._shape}, not {shape}")
    if places._role not in (None, role):
        raise ValueError(
            f'{name} holds places that were read with role="{places._role}", which skips other cells and '
            f'reads other columns; read them with role="{role}"'
        )
    return places


def cells_of(name: str, places: Places, shape: Shape) -> Cells:
    """Whatever they were read for."""
    return checked(name, places, shape, places._role)._cells


def given(grid: _engine.Grid, name: str, value: Any, role: str, query: Mapping[str, Any]) -> Places | None:
    """The places that an argument holds, unless it is plain cells."""
    if isinstance(value, Places):
        return checked(name, value, grid.shape(), role)
    return read(grid, name, value, role, query) if _is_raster_of_ids(value, grid.shape(), role) else None


def avoided(value: Any, shape: Shape) -> Cells | None:
    """Cells, or rectangles."""
    if isinstance(value, Places):
        return checked("avoid", value, shape, "avoid")._cells
    if _is_raster_of_ids(value, shape, "avoid"):
        value = _arguments.numeric("avoid", value) != 0
    return None if value is None else _arguments.avoided(value, shape)


def fires(grid: _engine.Grid, value: Any, query: Mapping[str, Any]) -> _arguments.Fires:
    """Sources, grouped by ignition time."""
    places = given(grid, "fire", value, "fire", query)
    return _arguments.fires(value, grid.shape()) if places is None else lit(places)


def lit(places: Places) -> _arguments.Fires:
    if places._times is None:
        return [(places._cells, 0.0)]
    return _arguments.by_time(places._cells, np.repeat(places._times, places._sizes))


def listing(
    name: str, places: Places, cost: Any
) -> tuple[Cells, NDArray[np.int64], NDArray[np.float64] | None]:
    """The cells, and each place's count of them and its cost. A ``cost`` that is given replaces a file's."""
    costs = places._costs
    if cost is not None:
        if np.ndim(cost) == 2 and len(places) != len(places._cells):
            raise ValueError(
                f"a place of many cells has one cost; give {name} one number, or one for each place"
            )
        firsts = places._cells[np.cumsum(places._sizes) - places._sizes]
        costs = _arguments.end_costs(name, cost, firsts, places._shape)
    return places._cells, places._sizes, costs
