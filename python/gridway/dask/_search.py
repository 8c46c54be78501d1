"""What a worker does with one tile."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _engine, _notes, _places
from gridway._grid import Grid
from gridway.dask import _layers, _pieces, _tiles
from gridway.dask._pieces import Piece
from gridway.dask._tiles import Tile

Offers = NDArray[np.float64]
"""For each cell: its row and column in the raster, its value, and for a leave-by time what has elapsed."""
NO_OFFERS: Offers = np.empty((0, 4))


@dataclass(frozen=True)
class Job:
    """What is the same for every tile."""

    kind: str
    rules: dict[str, Any]
    """Those that hold neither cells nor layers."""
    base_cost: float
    placement: _layers.Placement | None
    is_to_edge: bool
    head_start: float
    """How long before time 0 the first fire is lit."""

    @property
    def sign(self) -> float:
        """Times this, a lower value is a better one."""
        return -1.0 if self.kind == "leave-by" else 1.0

    @property
    def source(self) -> str:
        """The ends that the field spreads from."""
        return {"from-start": "start", "arrival": "fire"}.get(self.kind, "goal")


class State(TypedDict):
    """A dictionary, because Dask knows how much memory one takes, and so when to spill it."""

    values: NDArray[np.float64]
    """Of the whole window."""
    news: tuple[Offers, list[str]]
    """The cells on both sides of the chunk's edge that the last search improved, and its warnings."""


def grid_of(job: Job, tile: Tile, piece: Piece) -> Grid:
    zones = [(np.int64(zone[:2]), np.int64(zone[2:4]), zone[4]) for zone in piece.get("zones", ())]
    layers: Any = {name: piece.get(name) for name in _layers.OF_THE_GRID}
    grid = Grid(**layers, shape=tile.shape, zones=zones, base_cost=job.base_cost)
    if job.placement is not None:
        ((x, a, b, y, c, d), system), (row, col) = job.placement, tile.origin
        grid._native.place([x + a * col + b * row, a, b, y + c * col + d * row, c, d], system)
    return grid


def search_of(job: Job, grid: Grid, piece: Piece) -> _engine.Search:
    """Only an arrival field has the fire itself. The others have the times at which it arrives."""
    is_spreading = job.kind == "arrival"
    used = ("fire_pace",) if is_spreading else ("arrival", "directions", "avoid")
    query: Any = {name: piece[name] for name in used if name in piece}
    ends: dict[str, Any] = {"start": None, "goal": "edge" if job.is_to_edge else None}
    for name in ends:
        if name in piece:
            ends[name] = _pieces.cells_of(piece[name])
            if piece[name][:, 4].any():
                query[f"{name}_cost"] = piece[name][:, 4]
    if is_spreading and "fire" in piece:
        sources = _places.of_cells(_pieces.cells_of(piece["fire"]), grid.shape)
        query["fire"] = dataclasses.replace(sources, _times=piece["fire"][:, 4])
    rules: Any = job.rules | query
    return grid._search(ends["start"], ends["goal"], rules, is_timed=False)


def search(job: Job, tile: Tile, reach: int, offers: Offers, before: State | None, *pieces: Piece) -> State:
    """It depends on its arguments alone and changes none, so Dask can run it again if a worker is lost.

    Of several pieces, the later wins.
    """
    piece = {name: value for each in pieces for name, value in each.items()}
    known = None if before is None else _arguments.floats(before["values"])
    origin = np.array([*tile.origin, 0, 0])
    try:
        with _notes.held() as notes:
            grid = grid_of(job, tile, piece)
        # The caller has had the warnings about the rules.
        with _notes.held():
            prepared = search_of(job, grid, piece)
        values, elapsed = prepared.resume(
            job.kind, tile.local(tile.inner), known, offers - origin, job.head_start
        )
    except ValueError as error:
        raise ValueError(_in_raster(str(error), tile)) from None
    border = tile.border(reach)
    earlier = job.sign * np.inf if known is None else known.take(border)
    gained = border[job.sign * values.take(border) < job.sign * earlier]
    spent = np.zeros(len(gained)) if elapsed is None else elapsed.take(gained)
    gains = np.column_stack([*np.divmod(gained, tile.shape[1]), values.take(gained), spent])
    return {"values": values, "news": (gains + origin, notes)}


def _in_raster(message: str, tile: Tile) -> str:
    """The engine names a cell by its place in the window."""
    row, col = tile.origin
    return re.sub(r"\((\d+), (\d+)\)", lambda cell: f"({int(cell[1]) + row}, {int(cell[2]) + col})", message)


def is_seeded(job: Job, tile: Tile, piece: Piece) -> bool:
    """Whether the field begins in this tile's chunk."""
    if job.source == "goal" and job.is_to_edge:
        # Only there does a window end with the cells that may be entered.
        return bool(np.equal(tile.inner, tile.window).any())
    cells, (firsts, ends) = (
        piece.get(job.source, _pieces.NO_CELLS)[:, :2],
        np.transpose(tile.local(tile.chunk)),
    )
    return bool(((cells >= firsts) & (cells < ends)).all(axis=1).any())


def finishing_layer(job: Job) -> str | None:
    """The one that ``chunk`` needs, if the raster has it."""
    return {"from-start": None, "arrival": "arrival"}.get(job.kind, "walls")


def chunk(job: Job, tile: Tile, state: State | None, piece: Piece | None) -> NDArray[np.float64]:
    """A tile's part of the answer. What is done here could not be done while values were still passed on."""
    values = np.full(tile.shape, job.sign * np.inf) if state is None else state["values"]
    piece = piece or {}
    if job.kind == "arrival" and "arrival" in piece:
        # The layer counts, but does not spread.
        values = np.fmin(values, piece["arrival"])
        if job.rules.get("shelter") and "goal" in piece:
            values[tuple(_pieces.cells_of(piece["goal"]).T)] = np.inf
    elif job.source == "goal" and "walls" in piece:
        # Routes pass through walls, but none starts in one.
        values = np.where(piece["walls"], job.sign * np.inf, values)
    return values[_tiles.slices_in(tile.window, tile.chunk)].copy()
