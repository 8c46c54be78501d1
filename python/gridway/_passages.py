"""Links, stairs, one-way cells, closures, and a hazard that passes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _notes, _places, _rules, _tables
from gridway._arguments import Shape
from gridway._results import Places
from gridway._tables import Form, Table

KEYWORDS = frozenset({"link", "stairs", "directions", "closed", "period", "hazard_duration"})
"""A query that has none of these needs nothing from here."""
EVERY_WAY = 15
_LINK = Form(("row", "col"), 2, ("cost",), default=1.0)
FORMS = {"link": _LINK, "stairs": _LINK, "closed": Form(("row", "col"), 1, ("from", "until"))}


def directions(name: str, value: Any, shape: Shape) -> NDArray[np.uint8]:
    layer = _arguments.layer(name, value, shape)
    meaning = f"from 0 to {EVERY_WAY}: a sum of 1 for east, 2 for south, 4 for west and 8 for north"
    if layer.dtype == np.bool_:
        raise TypeError(f"{name} must hold numbers and not booleans, {meaning}")
    is_float = layer.dtype.kind == "f"
    if is_float:
        layer = np.where(np.isnan(layer), EVERY_WAY, layer)
    if layer.min() < 0 or layer.max() > EVERY_WAY or (is_float and (np.floor(layer) != layer).any()):
        row, col = np.argwhere(~np.isin(layer, range(EVERY_WAY + 1)))[0].tolist()
        raise ValueError(f"{name} holds {layer[row, col]} at ({row}, {col}), but must be whole and {meaning}")
    return np.ascontiguousarray(layer, np.uint8)


def _of_places(name: str, value: Any, form: Form, shape: Shape) -> Table:
    """From ``Places`` where the positions would be. Each number is one for all, or one for each place."""
    ends, given = value[: form.positions], list(value[form.positions :])
    if not given and form.default is not None:
        given = [form.default]
    parts = ["Places"] * form.positions + list(form.numbers)
    if not all(isinstance(end, Places) for end in ends) or len(ends) + len(given) != len(parts):
        raise ValueError(f"with Places, {name} must be ({', '.join(parts)})")
    first, columns = ends[0], [_places.cells_of(name, end, shape) for end in ends]
    if len(ends) > 1 and any(len(end) != len(first) or len(end._cells) != len(first) for end in ends):
        raise ValueError(f"{name} joins single cells in pairs; give as many places of one cell for each end")
    for what, each in zip(form.numbers, given, strict=True):
        numbers = _arguments.numbers_in(f"the {what} of {name}", each)
        if len(numbers) not in (1, len(first)):
            raise ValueError(
                f"the {what} of {name} must be one number, or one for each of {len(first)} places"
            )
        columns.append(np.repeat(np.broadcast_to(numbers, len(first)), first._sizes))
    return _arguments.floats(np.column_stack(columns))


def _table(name: str, value: Any, shape: Shape) -> Table | None:
    """The engine checks the far bounds, the costs and the times."""
    form = FORMS[name]
    if value is None:
        return None
    if isinstance(value, Places):
        value = (value,)
    if isinstance(value, list | tuple) and value and isinstance(value[0], Places):
        return _of_places(name, value, form, shape)
    rows = _tables.table(name, value, form)
    _arguments.cells(name, _tables.positions(rows, form), shape)
    return rows


def taken(given: dict[str, Any], shape: Shape, marked: NDArray[np.uint8] | None) -> Any:
    """Takes the tables and layers out of those ``given``. ``marked`` holds the map's own one-way cells."""
    if _rules.is_without_hazard(given):
        for name in ("closed", "period", "hazard_duration"):
            given.pop(name, None)
    _check_period(given)
    link, stairs, closed = (_table(name, given.pop(name, None), shape) for name in FORMS)
    ways, durations = given.pop("directions", None), None
    if ways is None:
        ways = marked
    else:
        ways = directions("directions", ways, shape)
        ways = ways if marked is None else ways & marked
    if _arguments.is_layer(given.get("hazard_duration")):
        durations = _arguments.floats(
            _arguments.layer("hazard_duration", given.pop("hazard_duration"), shape)
        )
    if all(each is None for each in (link, stairs, closed, ways, durations)):
        return None
    return (link, stairs, closed, ways), durations


def _check_period(given: Mapping[str, Any]) -> None:
    if given.get("period") is not None and given.get("closed") is None:
        _notes.warn("period has no effect without closed; a hazard does not repeat")
