"""Warnings for a ``DataArray`` that is taken as a plain array, though it says that it is more."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _coordinates, _engine, _notes
from gridway._arguments import Shape

# Whether y comes first, and the centres of the rows and of the columns.
_Lattice = tuple[bool, NDArray[np.float64], NDArray[np.float64]]
# In cells: centres that are nearer than this belong to one cell.
_SAME_CELL = 0.25


def check(grid: _engine.Grid, layers: Mapping[str, Any]) -> None:
    arrays = {name: array for name, array in layers.items() if _coordinates.is_data_array(array)}
    for name in alike(grid.shape(), grid.transform(), arrays) if arrays else ():
        if _coordinates.is_encoded(arrays[name]):
            _warn(f"the attributes of {name} mark no-data or a scale")


def alike(shape: Shape, transform: list[float] | None, arrays: Mapping[str, Any]) -> list[str]:
    """Those that lie where the grid does, or else the first of them. The others get a warning."""
    first, found = _of_grid(shape, transform), []
    for name, array in arrays.items():
        if array.shape != shape:
            continue
        own = _lattice(array)
        first = first or own
        if own and first and not _are_alike(own, first):
            _warn(f"the coordinates of {name} are not those of the grid")
        else:
            found.append(name)
    return found


def _warn(cause: str) -> None:
    _notes.warn(f"{cause}, but it is taken as a plain array; a grid from Grid.from_xarray heeds them")


def _lattice(array: Any) -> _Lattice | None:
    dims = _coordinates.dimensions(array)
    if dims is None or not all(dim in array.coords and array[dim].dtype.kind in "iuf" for dim in dims):
        return None
    rows, cols = (np.asarray(array[dim], np.float64) for dim in array.dims)
    return array.dims == dims, rows, cols


def _of_grid(shape: Shape, transform: list[float] | None) -> _Lattice | None:
    rows, cols = shape
    if transform is None or transform[2] or transform[4]:
        return None
    x, width, _, y, _, height = transform
    return True, y + height * (np.arange(rows) + 0.5), x + width * (np.arange(cols) + 0.5)


def _are_alike(first: _Lattice, second: _Lattice) -> bool:
    for own, other in zip(first[1:], second[1:], strict=True):
        spacing = np.abs(np.diff(other)).min(initial=np.inf)
        if (np.abs(own - other) > _SAME_CELL * spacing).any():
            return False
    return first[0] == second[0]
