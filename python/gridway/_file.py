"""Map files."""

import math
import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import _arguments, _engine, _grid, _plain, _terrain

_WHITE = 255
# Sides that differ by less than this share are equal.
_SQUARE = 1e-6


@dataclass(frozen=True, eq=False)
class MapFile:
    """A grid, with its marks as n x 2 arrays and its coordinates."""

    grid: _grid.Grid
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    fires: NDArray[np.int64]
    transform: tuple[float, ...] | None
    """Six numbers in GDAL's order, if the file has coordinates."""
    epsg: int | None
    notes: tuple[str, ...]
    """Choices that were made in reading."""
    wkt: str | None = None
    """The coordinate system as well-known text, which it has even without an EPSG code."""
    _: KW_ONLY
    stairs: NDArray[np.int64] = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """The cells that are marked as stairs. They are floor, until a ``Building`` joins them to others."""
    directions: NDArray[np.uint8] | None = None
    """If cells are marked as one-way, the ways out of each cell. Every search on the grid heeds them."""

    def _transform(self) -> tuple[float, ...]:
        if self.transform is None:
            raise ValueError("this map has no coordinates")
        return self.transform

    @property
    def cell_size(self) -> float | None:
        """The side of a cell, if the map has coordinates and its cells are square."""
        if self.transform is None:
            return None
        width, height = _terrain.sides(self.transform)
        return width if math.isclose(width, height, rel_tol=_SQUARE) else None

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell at a point in the map's coordinates."""
        point = _arguments.number("x", x), _arguments.number("y", y)
        cell = _engine.cell_at(self._transform(), point, self.grid.shape)
        if cell is None:
            raise IndexError(f"the point {point} is off the map")
        return cell

    def centers(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The x and y of the middles of cells, such as a route's path, as an n x 2 array."""
        x, a, b, y, c, d = self._transform()
        middles = _arguments.cells("cells", cells, self.grid.shape) + 0.5
        return _arguments.floats(middles @ np.array([[b, d], [a, c]]) + np.array([x, y]))


def _classes(classes: Mapping[Any, str | float] | str | os.PathLike[str]) -> list[tuple[str, str]] | str:
    """Pairs of a value and its meaning, or the path of a table of them."""
    if isinstance(classes, str) and "=" in classes and not os.path.isfile(classes):
        return [entry.partition("=")[::2] for entry in classes.split(",")]
    if isinstance(classes, str | os.PathLike):
        return _arguments.readable(classes)
    return [(str(value), str(meaning)) for value, meaning in dict(classes).items()]


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    values: Literal["walls", "floor", "cost"] | None = None,
    header: Literal["yes", "no", "indexed", "index-only"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    legend: Mapping[str, str | int] | None = None,
    classes: Mapping[Any, str | float] | str | os.PathLike[str] | None = None,
    band: int | None = None,
    layer: str | None = None,
    threshold: int | None = None,
    inside: bool | None = None,
    unknown: Literal["floor", "wall", "blocked"] = "blocked",
    base_cost: float = 1.0,
    elevation: str | os.PathLike[str] | ArrayLike | None = None,
    keep_out: str | os.PathLike[str] | None = None,
    clearance: float = 0.0,
    max_memory: int = _engine.MAX_MEMORY,
) -> MapFile:
    """Reads a map in any format that the command reads. The keywords are the command's flags.

    ``legend`` maps characters to ``"floor"``, ``"wall"``, ``"blocked"``, ``"start"``, ``"goal"``, ``"fire"``,
    ``"stairs"``, the ways out of a one-way cell such as ``"east"`` or ``"east+north"``, or a whole cost.
    ``classes`` maps numbers, ranges such as ``"20..29"``, colours such as ``"#2878ff"``
    and ``"*"`` to the same words or any cost; it may also be the flag's text or a file.
    ``keep_out`` and ``clearance`` put cells off limits: they read as blocked, but a
    fire still passes them. The clearance stays true through edits.
    ``elevation`` is a file, which is cut or filled to fit the map, or an array of the map's shape.

    >>> marsh = read("examples/marsh.txt")
    >>> marsh.grid.route(marsh.starts, marsh.goals).cost
    42.0
    """
    path = _arguments.readable(path)
    heights_file = _arguments.readable(elevation) if isinstance(elevation, str | os.PathLike) else None
    if threshold is not None and _arguments.count("threshold", threshold) > _WHITE:
        raise ValueError(f"threshold must be from 0 to {_WHITE}, not {threshold}")
    choices = {
        "format": format,
        "values": values,
        "header": header,
        "decimal": decimal,
        "layer": layer,
        "unknown": unknown,
    }
    options = {
        **{name: None if value is None else _arguments.text(name, value) for name, value in choices.items()},
        "legend": {
            each: str(meaning) for characters, meaning in dict(legend or {}).items() for each in characters
        },
        "classes": None if classes is None else _classes(classes),
        "band": None if band is None else _arguments.count("band", band),
        "threshold": threshold,
        "inside": None if inside is None else bool(inside),
        "base_cost": _arguments.number("base_cost", base_cost),
        "elevation": heights_file,
        "keep_out": None if keep_out is None else _arguments.readable(keep_out),
        "clearance": _arguments.number("clearance", clearance),
        "max_memory": _arguments.count("max_memory", max_memory),
    }
    native, marks, directions, transform, (epsg, wkt), found, notes = _engine.read(path, options)
    if elevation is not None and heights_file is None:
        native.set_elevation(_arguments.floats(_arguments.layer("elevation", elevation, native.shape())))
        _plain.check(native, {"elevation": elevation})
    _terrain.check_heights(native.elevation())
    grid = _grid.wrap(native, is_raster=transform is not None and found != "ros")
    starts, goals, fires, stairs = marks
    if len(stairs):
        grid._stairs = stairs.copy()
        notes.append("the cells that are marked as stairs are plain floor, until a Building joins them")
    if directions is not None:
        grid._directions = directions.copy()
        # Writing to it would silently change nothing.
        directions.flags.writeable = False
    corner = tuple(transform) if transform else None
    return MapFile(
        grid, starts, goals, fires, corner, epsg, tuple(notes), wkt, stairs=stairs, directions=directions
    )
