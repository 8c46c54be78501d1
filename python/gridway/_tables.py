"""Keywords whose rows each hold positions and then numbers, such as links and closures."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments

Table = NDArray[np.float64]
# From here on a float cannot tell whole numbers apart.
_TOO_LARGE = 2.0**53


@dataclass(frozen=True)
class Form:
    """What a row holds."""

    axes: tuple[str, ...]
    """The parts of one position."""
    positions: int
    numbers: tuple[str, ...] = ()
    default: float | None = None
    """Of the last number, if it may be left out."""

    @property
    def split(self) -> int:
        """The column in which the numbers begin."""
        return len(self.axes) * self.positions

    @property
    def width(self) -> int:
        return self.split + len(self.numbers)

    def __str__(self) -> str:
        columns = [*self.axes * self.positions, *self.numbers]
        if self.default is None:
            return f"({', '.join(columns)})"
        return f"({', '.join(columns[:-1])}[, {columns[-1]}])"


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _row(name: str, items: Any, form: Form) -> list[float]:
    """One whose positions may be nested."""
    row = list(items) if _is_sequence(items) else []
    heads = row[: form.positions]
    if all(_is_sequence(head) and len(head) == len(form.axes) for head in heads):
        row = [*(part for head in heads for part in head), *row[form.positions :]]
    if len(row) == form.width - 1 and form.default is not None:
        row.append(form.default)
    if len(row) != form.width or not all(isinstance(each, numbers.Real) for each in row):
        raise ValueError(f"{name} must be {form}, not {items!r}")
    return [_arguments.number(name, each) for each in row]


def _ragged(name: str, value: Any, form: Form) -> Table:
    """For rows that NumPy cannot make one array of."""
    if not _is_sequence(value[0]) or (len(value[0]) == len(form.axes) and not _is_sequence(value[-1])):
        return np.array([_row(name, value, form)])
    return np.array([_row(f"{name}[{index}]", items, form) for index, items in enumerate(value)])


def _regular(name: str, array: NDArray[Any], form: Form) -> Table:
    if array.size == 0:
        return np.empty((0, form.width))
    shape = array.shape
    if shape[-2:] == (form.positions, len(form.axes)):
        array = array.reshape(*shape[:-2], form.split)
    widths = (form.width,) if form.default is None else (form.width, form.width - 1)
    if array.dtype == np.bool_ or array.ndim not in (1, 2) or array.shape[-1] not in widths:
        given = "a mask" if array.dtype == np.bool_ else f"an array of the shape {shape}"
        raise ValueError(f"{name} must be {form} or a sequence of those, not {given}")
    rows = _arguments.floats(_arguments.layer(name, array.reshape(-1, array.shape[-1]), None))
    if form.default is None or rows.shape[1] == form.width:
        return rows
    return np.column_stack([rows, np.full(len(rows), form.default)])


def table(name: str, value: Any, form: Form) -> Table:
    """With every column, and positions that are whole. They may be negative or outside."""
    value = list(value) if isinstance(value, set | frozenset) else value
    try:
        array = _arguments.numeric(name, value)
    except ValueError:
        rows = _ragged(name, value, form)
    else:
        rows = _regular(name, array, form)
    positions = rows[:, : form.split]
    is_whole = (np.abs(positions) < _TOO_LARGE) & (np.floor(positions) == positions)
    if not is_whole.all():
        index = int(is_whole.all(axis=1).argmin())
        raise ValueError(
            f"{name}[{index}] is {tuple(rows[index].tolist())}, but it must be {form} with positions in "
            "whole numbers"
        )
    return _arguments.floats(rows)


def positions(rows: Table, form: Form) -> NDArray[np.int64]:
    """All those of a table, one a row."""
    return rows[:, : form.split].astype(np.int64).reshape(-1, len(form.axes))
