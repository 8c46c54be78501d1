"""Turns what callers pass into what the engine takes, or says which argument is wrong and why."""

import numbers
import os
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Shape = tuple[int, int]
Cell = tuple[int, int]
Cells = NDArray[np.int64]
Fires = list[tuple[Cell | Cells, float]]

# The types of a row or a column that need no further look. The first leaves bool out.
_WHOLE = frozenset({int, np.int64, np.int32})
_BEYOND_ANY_GRID = 2**31


def number(name: str, value: Any) -> float:
    if type(value) is float:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large") from None


def count(name: str, value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return min(int(value), 2 * sys.maxsize + 1)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return value


def readable(path: Any) -> str:
    """Python's own errors for a missing or unreadable file are the ones that callers catch."""
    with open(os.fspath(path), "rb"):
        return os.fsdecode(path)


def _from_pandas(value: Any) -> NDArray[Any]:
    """NumPy makes objects of pandas' nullable types. What is missing becomes NaN, or is masked if boolean."""
    kinds = {dtype.kind for dtype in (value.dtypes if value.ndim == 2 else [value.dtype])}
    if not kinds <= set("biuf"):
        return np.asarray(value)
    numbers = np.asarray(value.astype("Float64").to_numpy(np.float64, na_value=np.nan))
    missing = np.isnan(numbers)
    if kinds == {"b"}:
        return np.ma.masked_array(numbers == 1, missing)
    return numbers if "f" in kinds or missing.any() else numbers.astype(np.int64)


def numeric(name: str, value: Any) -> NDArray[Any]:
    """It is a masked array if, and only if, something is hidden."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if hasattr(value, "isna") and array.dtype.kind in "Of":
        value = _from_pandas(value)
        array = np.asarray(value)
    if isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be an array and not {value!r}; gridway.read and Grid.places read files")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers or booleans, not {array.dtype}")
    hidden = getattr(value, "mask", None)
    return np.ma.masked_array(array, hidden) if isinstance(hidden, np.ndarray) and hidden.any() else array


def _is_masked(array: NDArray[Any]) -> bool:
    # Asking numpy.ma would import it.
    return type(array) is not np.ndarray


def numbers_in(name: str, value: Any) -> list[float]:
    """One number, or a sequence of them."""
    array = numeric(name, value)
    if array.ndim > 1 or array.dtype == np.bool_ or _is_masked(array):
        raise ValueError(f"{name} must be a number or a sequence of numbers, none of them masked")
    return [float(each) for each in array.ravel()]


def _check_shape(name: str, array: NDArray[Any], shape: Shape | None) -> None:
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, not {array.ndim}")
    if shape is not None and array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but the grid's is {shape}")
    if array.size > 2**31:
        raise ValueError(f"{name} has more than the 2**31 cells that a grid may have")


def layer(name: str, value: Any, shape: Shape | None) -> NDArray[Any]:
    """A 2-D array of the given shape, if there is one. What a masked array hides becomes NaN."""
    array = numeric(name, value)
    _check_shape(name, array, shape)
    return np.where(np.ma.getmaskarray(array), np.nan, np.asarray(array)) if _is_masked(array) else array


def floats(array: NDArray[Any]) -> NDArray[np.float64]:
    converted = np.ascontiguousarray(array, np.float64)
    return converted if converted.flags.aligned else converted.copy()


def mask(name: str, array: NDArray[Any]) -> NDArray[np.uint8]:
    """1 where the array is not zero."""
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError(
            f"{name} holds NaN or masked cells, which are neither true nor false; fill them first"
        )
    truth = array.view(np.uint8) if array.dtype.kind == "b" else array
    return truth.astype(np.bool_, order="C").view(np.uint8)


def _is_array(value: Any) -> bool:
    """Of NumPy, pandas, xarray or any other library."""
    return hasattr(value, "__array__")


def is_layer(value: Any) -> bool:
    """For what may be a number or a layer."""
    return type(value) is not float and (isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0)


def _refuse_lookalikes(name: str, value: Any, array: NDArray[Any], shape: Shape) -> None:
    """Two things that are easily passed for cells, and would be misread as pairs or triples."""
    if isinstance(value, tuple) and len(value) == 2 and array.ndim == 2 and all(map(_is_array, value)):
        raise ValueError(f"{name} looks like the result of np.where; pass the mask, or a list of pairs")
    # The `where` of pandas and xarray leaves numbers and NaN.
    if (
        _is_array(value)
        and array.dtype != np.bool_
        and array.shape == shape
        and shape[1] > 2
        and (np.isin(array, (0, 1)).all() or np.isnan(array).any())
    ):
        advice = f"{name} == 1" if np.isnan(array).any() else f"{name}.astype(bool)"
        raise TypeError(
            f"{name} looks like a mask, which must be boolean; pass {advice}, or read ids with Grid.places"
        )


def negative(name: str, cell: tuple[int, ...]) -> IndexError:
    return IndexError(f"{name} {cell} is outside the grid; positions count from 0 and do not wrap")


def cells(name: str, value: Any, shape: Shape, *, may_be_negative: bool = False) -> Cells:
    """A pair, a sequence of pairs or a boolean mask, as an n x 2 array. The engine checks the far bounds."""
    array = numeric(name, list(value) if isinstance(value, set | frozenset) else value)
    if array.dtype == np.bool_:
        _check_shape(name, array, shape)
        # A masked cell is not chosen. This is many times faster than np.argwhere.
        chosen = np.ma.filled(array, False) if _is_masked(array) else array
        rows, cols = np.divmod(np.flatnonzero(chosen), shape[1])
        return np.column_stack([rows, cols]).astype(np.int64, copy=False)
    _refuse_lookalikes(name, value, array, shape)
    if _is_masked(array):
        raise ValueError(f"{name} holds masked rows or columns; leave those cells out")
    if array.size == 0:
        return np.empty((0, 2), np.int64)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise ValueError(f"{name} must be a (row, col) pair, a sequence of pairs or a boolean mask")
    if array.dtype.kind == "f":
        raise TypeError(f"{name} must be in whole numbers, not {array.dtype}")
    pairs = np.require(array.reshape(-1, 2), np.int64, ["C", "A"])
    if not may_be_negative and pairs.min() < 0:
        outside = tuple(array.reshape(-1, 2)[(pairs < 0).any(axis=1).argmax()].tolist())
        raise negative(name, outside)
    return pairs


def plain_cell(value: Any) -> Cell | None:
    """The usual ways of giving one cell, told without NumPy, which would take longer than a short search."""
    kind = type(value)
    if kind is np.ndarray and value.shape in ((2,), (1, 2)) and value.dtype.kind in "iu":
        value = value.ravel().tolist()
    elif (kind is not tuple and kind is not list) or len(value) != 2:
        return None
    row, col = value
    is_whole = type(row) in _WHOLE and type(col) in _WHOLE
    return (row, col) if is_whole and 0 <= row < _BEYOND_ANY_GRID and 0 <= col < _BEYOND_ANY_GRID else None


def place(name: str, value: Any, shape: Shape) -> Cell | Cells:
    """As ``cells``, but one cell may stay a pair."""
    return plain_cell(value) or cells(name, value, shape)


def cell(name: str, value: Any) -> tuple[int, int]:
    array = numeric(name, value)
    if array.shape != (2,) or array.dtype == np.bool_:
        raise ValueError(f"{name} must be a (row, col) pair, not {value!r}")
    row, col = cells(name, array, (0, 0))[0].tolist()
    return row, col


def avoided(value: Any, shape: Shape) -> Cells:
    """As ``cells``, or with rectangles, each four numbers or two corners, an n x 4 array."""
    if isinstance(value, set | frozenset):
        value = list(value)
    if isinstance(value, list | tuple):
        lengths = {len(item) if isinstance(item, list | tuple) else 0 for item in value}
        value = [(*item, *item)[:4] for item in value] if lengths == {2, 4} else value
    array = numeric("avoid", value)
    _refuse_lookalikes("avoid", value, array, shape)
    if array.shape[1:] == (2, 2):
        array = array.reshape(-1, 4)
    if array.dtype == np.bool_ or array.ndim not in (1, 2) or array.shape[-1] != 4:
        return cells("avoid", array, shape)
    corners = cells("avoid", array.reshape(-1, 2), shape).reshape(-1, 2, 2)
    firsts, lasts = corners.min(axis=1), np.minimum(corners.max(axis=1), np.subtract(shape, 1))
    # The engine names a rectangle that is wholly outside by its first corner.
    is_outside = (firsts > lasts).any(axis=1, keepdims=True)
    return np.hstack([firsts, np.where(is_outside, firsts, lasts)])


def refuse_unordered(ends: tuple[Any, Any], costs: tuple[Any, Any]) -> None:
    """For the starts and the goals, with their costs."""
    for name, cells, cost in zip(("start_cost", "goal_cost"), ends, costs, strict=True):
        if isinstance(cells, set | frozenset) and np.ndim(cost) == 1:
            raise TypeError(f"{name} goes by the order of the cells, and a set has none; pass a list")


def end_costs(name: str, value: Any, ends: Cells, shape: Shape) -> NDArray[np.float64]:
    """A cost for each of ``ends``: from one number, one for each, or an array of the grid's shape."""
    array = numeric(name, value)
    if array.ndim == 2:
        # The engine names an end that is outside.
        return floats(layer(name, array, shape)[tuple(ends.clip(0, np.subtract(shape, 1)).T)])
    if _is_masked(array) or array.shape not in ((), (len(ends),)):
        raise ValueError(
            f"{name} must be one number, one for each of the {len(ends)} cells, or an array like the grid"
        )
    return floats(np.broadcast_to(array, len(ends)).copy())


def transform(value: Any) -> list[float]:
    # Rasterio's Affine has another order, and knows GDAL's.
    numbers = value.to_gdal() if hasattr(value, "to_gdal") else value
    if np.shape(numbers) != (6,):
        raise ValueError(f"transform must be six numbers in GDAL's order, not {value!r}")
    return [number("transform", each) for each in numbers]


def fires(value: Any, shape: Shape) -> Fires:
    """Sources, grouped by ignition time."""
    if isinstance(value, list | tuple | set) and any(isinstance(item, list | tuple) for item in value):
        items = list(value)
        lengths = {len(item) if isinstance(item, list | tuple) else 0 for item in items}
        value = [(*item, 0)[:3] for item in items] if lengths == {2, 3} else items
    array = numeric("fire", value)
    _refuse_lookalikes("fire", value, array, shape)
    if array.dtype == np.bool_ or _is_masked(array) or array.ndim not in (1, 2) or array.shape[-1] != 3:
        return [(cells("fire", array, shape), 0.0)]
    triples = array.reshape(-1, 3)
    if not (
        np.isfinite(triples).all()
        and (np.abs(triples[:, :2].astype(float)) < 2**62).all()
        and (triples[:, :2] % 1 == 0).all()
    ):
        raise ValueError("fire must be (row, col, time), with whole rows and columns and a finite time")
    return by_time(cells("fire", triples[:, :2].astype(np.int64), shape), triples[:, 2])


def by_time(sources: Cells, times: NDArray[Any]) -> Fires:
    order = np.argsort(times, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(times[order])) + 1) if len(order) else []
    return [(sources[group], float(times[group[0]])) for group in groups]


def zone(index: int, value: Any) -> tuple[tuple[int, int], tuple[int, int], float]:
    name = f"zones[{index}]"
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise ValueError(f"{name} must be (corner, corner, cost), not {value!r}")
    corners = numeric(name, list(value[:2]))
    if corners.shape == (2, 2) and corners.dtype.kind == "i" and (corners.max(axis=0) >= 0).all():
        corners = corners.clip(0)
    return cell(name, corners[0]), cell(name, corners[1]), number(f"the cost of {name}", value[2])


def size(value: Any) -> Shape:
    if np.shape(value) != (2,):
        raise ValueError(f"shape must be (rows, cols), not {value!r}")
    return count("shape", value[0]), count("shape", value[1])
