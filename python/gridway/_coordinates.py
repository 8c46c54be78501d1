"""What an ``xarray.DataArray`` says of where it lies and which values are missing."""

import re
import sys
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# An axis is known by its own name, or by its attribute axis, standard_name or units, in lower case.
_DEGREES = {
    "y": {"lat", "latitude", "degrees_north", "degree_north", "degrees_n", "degree_n"},
    "x": {"lon", "long", "longitude", "degrees_east", "degree_east", "degrees_e", "degree_e"},
}
_NAMES = {
    "y": {"y", "northing", "projection_y_coordinate", *_DEGREES["y"]},
    "x": {"x", "easting", "projection_x_coordinate", *_DEGREES["x"]},
}
_NO_DATA = ("_FillValue", "missing_value", "nodata", "nodatavals")
ENCODINGS = frozenset({*_NO_DATA, "scale_factor", "add_offset"})
"""The attributes that may give numbers another meaning."""
# In cells: how far a coordinate may be from a cell's centre, and at most if its type holds few digits.
_TOLERANCE = 0.01
_COARSE_TOLERANCE = 0.25


def is_data_array(value: Any) -> bool:
    """Only a program that has imported xarray can have one."""
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(value, xarray.DataArray)


def _words(array: Any, dim: Hashable) -> set[str]:
    attrs = array[dim].attrs
    return {str(word).lower() for word in (dim, *map(attrs.get, ("axis", "standard_name", "units")))}


def dimensions(array: Any) -> tuple[Hashable, Hashable] | None:
    """The names of y and of x, if it has one of each."""
    ys, xs = ([dim for dim in array.dims if _words(array, dim) & _NAMES[axis]] for axis in "yx")
    return (ys[0], xs[0]) if len(ys) == len(xs) == 1 and ys != xs else None


def is_in_degrees(array: Any, dims: tuple[Hashable, Hashable]) -> bool:
    return all(_words(array, dim) & _DEGREES[axis] for dim, axis in zip(dims, "yx", strict=True))


def grid_mapping(array: Any) -> Hashable | None:
    """The coordinate that holds the system, by the CF conventions, which rioxarray follows."""
    found = [name for name, each in array.coords.items() if {"crs_wkt", "spatial_ref"} & each.attrs.keys()]
    named = array.encoding.get("grid_mapping", array.attrs.get("grid_mapping"))
    return named if named in found else next(iter(found), None)


def system(array: Any) -> str | None:
    """The coordinate system that it declares, as well-known text or as ``EPSG:CODE``."""
    mapping = grid_mapping(array)
    attrs = array.attrs if mapping is None else array[mapping].attrs
    if text := attrs.get("crs_wkt") or attrs.get("spatial_ref"):
        return str(text)
    crs = str(attrs.get("crs", ""))
    code = re.fullmatch(r"(?:\+init=)?epsg:(\d+)", crs, re.IGNORECASE)
    return f"EPSG:{code[1]}" if code else crs if "[" in crs else None


def _numbers(attrs: Mapping[Any, Any], attribute: str) -> Iterator[float]:
    """Those that an attribute holds. Writers also leave None there, or words."""
    for each in np.ravel(np.array(attrs.get(attribute), object)):
        try:
            yield float(each)
        except (TypeError, ValueError):
            continue


def is_encoded(array: Any) -> bool:
    """Whether its attributes give some of its numbers another meaning."""
    if array.dtype.kind not in "iuf" or ENCODINGS.isdisjoint(array.attrs):
        return False
    meant = np.ma.filled(values(array).astype(np.float64), np.nan)
    return not np.array_equal(meant, np.asarray(array, np.float64), equal_nan=True)


def values(array: Any) -> NDArray[Any]:
    return decoded(np.asarray(array), array.attrs)


def decoded(raw: NDArray[Any], attrs: Mapping[Any, Any]) -> NDArray[Any]:
    """With no-data masked, and packed numbers unpacked, where xarray has not done that in reading."""
    # A comparison may keep the attributes of the numbers that it compared.
    if raw.dtype.kind not in "iuf":
        return raw
    hidden = np.zeros(raw.shape, np.bool_)
    for name in _NO_DATA:
        for mark in _numbers(attrs, name):
            with np.errstate(over="ignore"):
                hidden |= raw == (raw.dtype.type(mark) if raw.dtype.kind == "f" else mark)
    scale, offset = next(_numbers(attrs, "scale_factor"), 1), next(_numbers(attrs, "add_offset"), 0)
    if (scale, offset) != (1, 0):
        raw = raw.astype(np.float64) * scale + offset
    return np.ma.masked_array(raw, hidden) if hidden.any() else raw


@dataclass(frozen=True)
class Axis:
    """Evenly spaced centres of cells."""

    first: float
    step: float
    size: int
    tolerance: float = _TOLERANCE

    def indexes(self, centres: NDArray[Any]) -> NDArray[np.int64] | None:
        """The cell at each of ``centres``, also beyond the ends, if they are those of adjacent cells."""
        if centres.dtype.kind not in "iuf" or not np.isfinite(centres).all():
            return None
        positions = (centres.astype(np.float64) - self.first) / self.step
        nearest = positions.round()
        steps = np.diff(nearest)
        are_near = (np.abs(positions - nearest) <= max(self.tolerance, _tolerance(centres, self.step))).all()
        return nearest.astype(np.int64) if are_near and ((steps == 1).all() or (steps == -1).all()) else None


def _tolerance(centres: NDArray[Any], step: float) -> float:
    """Single precision holds a UTM northing only to half a metre."""
    rounding = float(np.spacing(np.abs(centres).max(initial=0))) if centres.dtype.kind == "f" else 0.0
    return min(max(_TOLERANCE, 2 * rounding / abs(step)), _COARSE_TOLERANCE)


def _recorded_step(array: Any, axis: str) -> float:
    """One coordinate has no spacing, but rioxarray keeps the file's. NaN if it has not."""
    mapping = grid_mapping(array)
    numbers = [] if mapping is None else str(array[mapping].attrs.get("GeoTransform", "")).split()
    return float(numbers[1 if axis == "x" else 5]) if len(numbers) == 6 else np.nan


def axis_of(name: str, array: Any, dim: Hashable, axis: str) -> Axis:
    centres = np.asarray(array[dim])
    if dim not in array.coords or centres.dtype.kind not in "iuf" or not len(centres):
        raise ValueError(f"{name} has no numbers as coordinates for {dim}; assign some, or use Grid()")
    first, last, size = float(centres[0]), float(centres[-1]), len(centres)
    step = (last - first) / (size - 1) if size > 1 else _recorded_step(array, axis)
    if size == 1 and np.isnan(step):
        raise ValueError(f"{name} has only one {dim}, which gives its cells no size; use Grid(transform=)")
    if np.isfinite(step) and step != 0:
        found = Axis(first, step, size, _tolerance(centres, step))
        if found.indexes(centres) is not None:
            return found
    raise ValueError(f"{name} is not evenly spaced along {dim}; resample it, for example with interp")
