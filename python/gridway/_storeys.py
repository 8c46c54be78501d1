"""Turns the arguments of a building's searches into those of its one grid, and the answers back."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _clock, _many, _passages, _places, _plain, _results, _tables
from gridway._arguments import Cells
from gridway._grid import Grid
from gridway._layout import Layout, Positions
from gridway._results import Places, Route
from gridway._tables import Form, Table

_AXES = ("storey", "row", "col")
_POSITION = Form(_AXES, 1)
_RECTANGLE = Form(_AXES, 2)
_FIRE = Form(_AXES, 1, ("time",), default=0.0)
_TABLES = {name: dataclasses.replace(form, axes=_AXES) for name, form in _passages.FORMS.items()}


def _depth(value: Any) -> int:
    """The dimensions, also of sheets that differ in size."""
    if isinstance(value, list | tuple):
        return 1 + (_depth(value[0]) if value else 0)
    return int(getattr(value, "ndim", 0))


def _is_mask(value: Any) -> bool:
    if isinstance(value, list | tuple) and _depth(value) == 3:
        return _depth(value[0]) == 2 and _is_mask(value[0])
    try:
        return _depth(value) > 1 and _arguments.numeric("a mask", value).dtype == np.bool_
    except (TypeError, ValueError):
        # Read as a table, it gets an error that names it.
        return False


class Storeys:
    """The storeys, each a grid of its own, and where they lie on the one grid."""

    def __init__(self, grids: Sequence[Grid], layout: Layout) -> None:
        self.grids, self.layout = grids, layout

    def _sheets(self, name: str, value: Any) -> list[tuple[str, Any, _arguments.Shape]]:
        """Each with its name and its storey's shape, and aligned with a storey that came from xarray."""
        if not (isinstance(value, list | tuple) or _depth(value) == 3) or len(value) != len(self.grids):
            raise ValueError(
                f"{name} needs a sheet for each of the {len(self.grids)} storeys: a list of 2-D arrays, "
                "or a 3-D array"
            )
        sheets = []
        for storey, (grid, given) in enumerate(zip(self.grids, value, strict=True)):
            title, sheet = f"{name}[{storey}]", grid._fitted(name, given)
            _plain.check(grid._native, {title: sheet})
            sheets.append((title, sheet, grid.shape))
        return sheets

    def _layer(self, name: str, value: Any) -> NDArray[np.float64]:
        sheets = [_arguments.layer(*sheet) for sheet in self._sheets(name, value)]
        layer = self.layout.layer(sheets, np.float64("nan"))
        if any(map(_clock.is_raster, value)):
            _clock.remember_raster(layer)
        return layer

    def _directions(self, value: Any) -> NDArray[np.uint8]:
        sheets = [
            None if sheet is None else _passages.directions(title, sheet, shape)
            for title, sheet, shape in self._sheets("directions", value)
        ]
        return self.layout.layer(sheets, np.uint8(_passages.EVERY_WAY))

    def _chosen(self, name: str, masks: Any) -> Positions:
        found = []
        for title, sheet, shape in self._sheets(name, masks):
            if not _is_mask(sheet):
                raise TypeError(f"{title} must be a boolean mask, as the first sheet is")
            found.append(_arguments.cells(title, sheet, shape))
        return on_storeys(found)

    def positions(self, name: str, value: Any) -> Positions:
        """From one, a sequence of them or a mask for each storey. They may be outside."""
        if _is_mask(value):
            return self._chosen(name, value)
        return _tables.positions(_rows(name, value, _POSITION), _POSITION)

    def cells(self, name: str, value: Any) -> Cells:
        return self.layout.cells(name, self.positions(name, value))

    def end(self, name: str, value: Any) -> Any:
        """The grid has the last word on one that is missing or named."""
        return value if value is None or isinstance(value, str) else self.cells(name, value)

    def starts(self, value: Any) -> Places:
        """For answers in which a start that is outside has an error of its own."""
        _many.refuse_set("starts", value)
        positions = self.positions("starts", value)
        places = _places.of_cells(self.layout.cells("", positions, may_be_outside=True), self.layout.shape)
        return dataclasses.replace(places, _errors=self.layout.outside("the start", positions))

    def _on_grid(self, name: str, rows: Table, form: Form) -> tuple[Cells, Table]:
        """The cells of each row, and its numbers."""
        cells = self.layout.cells(name, _tables.positions(rows, form))
        return cells.reshape(-1, 2 * form.positions), rows[:, form.split :]

    def table(self, name: str, value: Any) -> Table:
        """For links, stairs and closures."""
        return np.hstack(self._on_grid(name, _rows(name, value, _TABLES[name]), _TABLES[name]))

    def _fires(self, value: Any) -> Cells | Places:
        if _is_mask(value):
            return self.cells("fire", value)
        cells, times = self._on_grid("fire", _rows("fire", value, _FIRE), _FIRE)
        return dataclasses.replace(_places.of_cells(cells, self.layout.shape), _times=times[:, 0])

    def _avoided(self, value: Any) -> Cells:
        """Cells, or the corners of rectangles, which are cut to their storeys."""
        if _is_mask(value):
            return self.cells("avoid", value)
        if isinstance(value, list | tuple | set | frozenset):
            value = list(value)
            if {len(item) if _depth(item) == 1 else 0 for item in value} == {3, 6}:
                value = [(*item, *item)[:6] for item in value]
        if _depth(value) < 3 and _arguments.numeric("avoid", _plain_cells("avoid", value)).shape[-1:] != (6,):
            return self.cells("avoid", value)
        corners = _tables.positions(_rows("avoid", value, _RECTANGLE), _RECTANGLE).reshape(-1, 2, 3)
        firsts, lasts = corners.min(axis=1), corners.max(axis=1)
        for index in np.flatnonzero(firsts[:, 0] != lasts[:, 0]):
            raise ValueError(f"avoid[{index}] has its corners on two storeys; give a rectangle for each")
        return np.stack(
            [self.layout.cells("avoid", each) for each in (firsts, self.layout.cut(lasts))], axis=1
        )

    def keyword(self, name: str, value: Any) -> Any:
        """Those that hold neither positions nor layers stay as they are."""
        if value is None:
            return None
        if name in _TABLES:
            return self.table(name, value)
        if name == "fire":
            return self._fires(value)
        if name == "avoid":
            return self._avoided(value)
        if name == "directions":
            return self._directions(value)
        is_layer = (
            name == "arrival"
            or (name in ("fire_pace", "hazard_duration") and _arguments.is_layer(value))
            or (name in ("start_cost", "goal_cost") and _depth(value) > 1)
        )
        return self._layer(name, value) if is_layer else value

    def route(self, found: Route) -> Route:
        own = dict(vars(found))
        for name in ("path", "breached", "waypoints"):
            if own[name] is not None:
                own[name] = self.layout.positions(own[name])
        for name in ("snapped_start", "snapped_goal"):
            if own[name] is not None:
                own[name] = tuple(self.layout.positions(np.array([own[name]]))[0].tolist())
        return _results.route(own)

    def _labelled(self, name: str, sheets: Sequence[NDArray[Any]]) -> list[Any]:
        return [grid._labelled(name, sheet) for grid, sheet in zip(self.grids, sheets, strict=True)]

    def sheets(self, name: str, layer: NDArray[Any]) -> list[Any]:
        return self._labelled(name.replace("_", "-"), self.layout.sheets(layer))

    def moves(self, offsets: NDArray[Any]) -> list[Any]:
        return self._labelled("next", self.layout.moves(offsets))


def stairs(value: Any) -> Table:
    """A copy with every column, still in positions."""
    return _rows("stairs", value, _TABLES["stairs"]).copy()


def on_storeys(cells: Sequence[Cells]) -> Positions:
    """From each storey's own cells."""
    return np.vstack([np.insert(own, 0, storey, axis=1) for storey, own in enumerate(cells)])


def _plain_cells(name: str, value: Any) -> Any:
    if isinstance(value, Places) or (
        isinstance(value, list | tuple) and value and isinstance(value[0], Places)
    ):
        raise TypeError(f"{name} holds Places, which belong to one Grid; put the storey before their cells")
    return value


def _rows(name: str, value: Any, form: Form) -> Table:
    if isinstance(value, list | tuple) and _depth(value) == 3 and form is _POSITION:
        raise TypeError(f"{name} must be {form}, a sequence of those, or masks that are boolean")
    return _tables.table(name, _plain_cells(name, value), form)
