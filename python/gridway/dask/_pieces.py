"""Deals the layers, and the lists of cells, out to the tiles."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _places
from gridway._arguments import Cells, Shape
from gridway._results import Places
from gridway.dask import _windows
from gridway.dask._tasks import Kept
from gridway.dask._tiles import Tile, Tiling

Table = NDArray[np.float64]
"""Rectangles, with a row for each: its top, left, bottom and right, and its cost or time."""
Piece = dict[str, NDArray[Any]]
"""What lies in one window, by keyword: layers, and for ``ENDS`` and zones, tables in its own positions."""

ENDS = ("start", "goal", "fire")
NO_CELLS: Table = np.empty((0, 5))


def _table(name: str, firsts: Cells, lasts: Cells, numbers: Any, shape: Shape) -> Table:
    for row, col in firsts[(firsts >= shape).any(axis=1)][:1].tolist():
        raise IndexError(
            f"the {name} ({row}, {col}) is outside the raster, which has {shape[0]} rows and {shape[1]} "
            "columns; positions are (row, col), from 0"
        )
    return np.column_stack([firsts, lasts, np.broadcast_to(numbers, len(firsts))]).astype(np.float64)


def _ends(name: str, value: Any, cost: Any, shape: Shape) -> Table:
    if isinstance(value, Places):
        cells, sizes, costs = _places.listing(
            f"{name}_cost", _places.checked(name, value, shape, "end"), cost
        )
        return _table(name, cells, cells, 0 if costs is None else np.repeat(costs, sizes), shape)
    cells = _arguments.cells(name, value, shape)
    own = 0 if cost is None else _arguments.end_costs(f"{name}_cost", cost, cells, shape)
    return _table(name, cells, cells, own, shape)


def _fires(value: Any, shape: Shape) -> Table:
    is_places = isinstance(value, Places)
    lit = (
        _places.lit(_places.checked("fire", value, shape, "fire"))
        if is_places
        else _arguments.fires(value, shape)
    )
    groups = [(np.reshape(cells, (-1, 2)), time) for cells, time in lit]
    return np.vstack([NO_CELLS, *(_table("fire", cells, cells, time, shape) for cells, time in groups)])


def listed(rest: Mapping[str, Any], shape: Shape) -> dict[str, Table]:
    """From the arguments that are not layers."""
    tables = {}
    _arguments.refuse_unordered(
        (rest.get("start"), rest.get("goal")), (rest.get("start_cost"), rest.get("goal_cost"))
    )
    for name in ("start", "goal"):
        if name in rest:
            tables[name] = _ends(name, rest[name], rest.get(f"{name}_cost"), shape)
        elif np.ndim(rest.get(f"{name}_cost", 0)) > 0:
            raise ValueError(f"unless {name} is a list of cells, {name}_cost must be one number or a layer")
    if "fire" in rest:
        tables["fire"] = _fires(rest["fire"], shape)
    if (avoid := _places.avoided(rest.get("avoid"), shape)) is not None:
        tables["avoid"] = _table("cell to avoid", avoid[:, :2], avoid[:, -2:], 0, shape)
    if zones := [_arguments.zone(*each) for each in enumerate(rest.get("zones", ()))]:
        corners, costs = np.array([zone[:2] for zone in zones]), [zone[2] for zone in zones]
        tables["zones"] = _table(
            "zone that begins at", corners.min(axis=1), corners.max(axis=1), costs, shape
        )
    return tables


def _in_window(table: Table, tile: Tile) -> Table:
    firsts = np.maximum(table[:, :2] - tile.origin, 0)
    lasts = np.minimum(table[:, 2:4] - tile.origin, np.subtract(tile.shape, 1))
    return np.column_stack([firsts, lasts, table[:, 4]])[(firsts <= lasts).all(axis=1)]


def _piece(tile: Tile, tables: Mapping[str, Table], names: tuple[str, ...], blocks: _windows.Blocks) -> Piece:
    """From what lies in a window."""
    layers = dict(zip(names, blocks, strict=True))
    found = {name: table for name, table in tables.items() if name != "avoid"}
    for name in ENDS:
        if name in layers:
            cells = _arguments.cells(name, layers.pop(name), tile.shape)
            found[name] = _table(name, cells, cells, 0, tile.shape)
        costs = layers.pop(f"{name}_cost", None)
        if costs is not None and name in found:
            rows, cols = cells_of(found[name]).T
            found[name] = np.column_stack([found[name][:, :4], costs[rows, cols]])
    if len(tables.get("avoid", ())):
        layers["avoid"] = np.zeros(tile.shape, np.bool_)
        for top, left, bottom, right in tables["avoid"][:, :4].astype(np.int64).tolist():
            layers["avoid"][top : bottom + 1, left : right + 1] = True
    return found | layers


def cells_of(table: Table) -> Cells:
    return table[:, :2].astype(np.int64)


def dealt(layers: Mapping[str, da.Array], tables: Mapping[str, Table], tiling: Tiling) -> list[Kept]:
    """Each tile's piece, which the workers begin to read, and keep."""
    makers = []
    for tile in tiling.tiles:
        own = {name: _in_window(table, tile) for name, table in tables.items()}
        makers.append(partial(_piece, tile, own, tuple(layers)))
    return _windows.read(layers, tiling, makers)
