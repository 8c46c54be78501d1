"""The coordinates of a grid that came from xarray: layers are aligned with them, and answers labelled."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _coordinates, _engine, _notes
from gridway._coordinates import Axis, is_data_array

# No-data in these would call a cell safe.
_HAZARDS = ("fire", "fire_pace", "arrival")
_WGS_84 = "EPSG:4326"
_REGRID = "bring it to the grid's cells, for example with rioxarray's rio.reproject_match"


@dataclass(frozen=True)
class Frame:
    """It holds nothing of xarray's own, so that its pickles outlast xarray's versions."""

    dims: tuple[Hashable, Hashable]
    axes: tuple[Axis, Axis]
    coords: dict[Hashable, tuple[Any, NDArray[Any], dict[Any, Any]]]
    mapping: Hashable | None
    system: str | None
    """As a layer declared it."""
    is_in_degrees: bool

    @property
    def shape(self) -> tuple[int, int]:
        return self.axes[0].size, self.axes[1].size

    def placement(self) -> tuple[list[float], str | None]:
        """The transform and the system."""
        y, x = self.axes
        transform = [x.first - x.step / 2, x.step, 0.0, y.first - y.step / 2, 0.0, y.step]
        return transform, self.system or (_WGS_84 if self.is_in_degrees else None)

    def check_system(self, grid: _engine.Grid, name: str, value: Any) -> None:
        system = _coordinates.system(value) if self.system and is_data_array(value) else None
        if system and system != self.system and not grid.agrees_with(system):
            raise ValueError(f"{name} is in another coordinate system than the grid; {_REGRID}")

    def fit(self, name: str, value: Any) -> Any:
        """A raster's values on the grid's cells, masked where it has none. Anything else stays as it is."""
        if not is_data_array(value):
            return value
        found = self.cut(name, value)
        if found is None:
            return value
        values, covered = _coordinates.values(found[0]), found[1]
        if covered is None:
            return values
        filled = np.ma.masked_array(np.zeros(self.shape, values.dtype), True)
        filled[covered] = values
        return filled

    def cut(self, name: str, value: Any) -> tuple[Any, tuple[slice, slice] | None] | None:
        """The part of a ``DataArray`` that is on the grid, unread, and the cells that it covers unless all.

        None if it is no raster.
        """
        dims = _coordinates.dimensions(value)
        if dims is None:
            is_like_grid = sorted(value.shape[-2:]) == sorted(self.shape)
            if is_like_grid and (value.indexes or set(value.dims) & set(self.dims)):
                raise ValueError(f"{name} has the dimensions {value.dims}; rename them to {self.dims}")
            return (value, None) if is_like_grid else None
        sheet = _sheet(name, value, dims).transpose(*dims)
        (own_rows, rows), (own_cols, cols) = (
            _overlap(name, sheet, dim, axis) for dim, axis in zip(dims, self.axes, strict=True)
        )
        inside = sheet[own_rows, own_cols]
        if inside.shape == self.shape:
            if sheet.shape != self.shape:
                _notes.warn(f"{name} covers more than the grid, so it is cut")
            return inside, None
        part = f"rows {rows.start} to {rows.stop - 1} and columns {cols.start} to {cols.stop - 1}"
        shortfall = f"{name} covers only {part} of the grid's {self.shape[0]} x {self.shape[1]}"
        if name in _HAZARDS:
            raise ValueError(
                f"{shortfall}, and no-data would call the rest safe from the hazard; "
                "extend it, or cut the grid to it"
            )
        _notes.warn(f"{shortfall}; the rest is no-data")
        return inside, (rows, cols)

    def labelled(self, name: str, values: NDArray[Any]) -> Any:
        """A value for each cell, or a change of position."""
        import xarray

        coords = {key: (dims, data.copy(), dict(attrs)) for key, (dims, data, attrs) in self.coords.items()}
        array = xarray.DataArray(values, coords, (*self.dims, "change")[: values.ndim], name)
        if self.mapping is not None:
            array.encoding["grid_mapping"] = self.mapping
        if "change" not in array.dims:
            return array
        return array.assign_coords(change=["storey", "row", "col"][-values.shape[-1] :])


def table(totals: NDArray[np.float64], starts: Sequence[Any], goals: Sequence[Any]) -> Any:
    import xarray

    # NumPy would make text of the numbers among texts.
    ids = [np.array(each, object if len(set(map(type, each))) > 1 else None) for each in (starts, goals)]
    return xarray.DataArray(totals, {"start": ids[0], "goal": ids[1]}, ("start", "goal"), "total")


def _sheet(name: str, array: Any, dims: tuple[Hashable, Hashable]) -> Any:
    """Without the band of size 1 that rioxarray gives."""
    others = [dim for dim in array.dims if dim not in dims]
    for dim in others:
        if array.sizes[dim] != 1:
            raise ValueError(
                f"{name} has {array.sizes[dim]} values along {dim}; choose one with isel({dim}=0)"
            )
    return array.isel(dict.fromkeys(others, 0), drop=True)


def _overlap(name: str, sheet: Any, dim: Hashable, axis: Axis) -> tuple[slice, slice]:
    """The part of a raster that is on the grid along one axis, in the grid's direction, and where it goes."""
    if dim not in sheet.coords:
        if sheet.sizes[dim] != axis.size:
            raise ValueError(
                f"{name} has no coordinates for {dim}, so it needs the grid's {axis.size} values along it"
            )
        return slice(None), slice(0, axis.size)
    indexes = axis.indexes(np.asarray(sheet[dim]))
    if indexes is None:
        raise ValueError(
            f"the cells of {name} do not line up along {dim} with the grid's, which are "
            f"{abs(axis.step):g} apart from {axis.first:.12g}; {_REGRID}"
        )
    on_grid = np.flatnonzero((indexes >= 0) & (indexes < axis.size))
    if not len(on_grid):
        raise ValueError(f"{name} does not overlap the grid along {dim}; is it in another coordinate system?")
    first, last = int(on_grid[0]), int(on_grid[-1])
    target = slice(int(indexes[on_grid].min()), int(indexes[on_grid].max()) + 1)
    is_reversed = indexes[first] > indexes[last]
    return slice(last, first - 1 if first else None, -1) if is_reversed else slice(first, last + 1), target


def of(layers: Mapping[str, Any]) -> Frame:
    """That of the first of the layers that is a ``DataArray``, with the first system that any declares."""
    arrays = {name: value for name, value in layers.items() if is_data_array(value)}
    if not arrays:
        raise TypeError(f"from_xarray() needs an xarray.DataArray as one of {', '.join(layers)}")
    name, array = next(iter(arrays.items()))
    dims = _coordinates.dimensions(array)
    if dims is None:
        raise ValueError(
            f"{name} has the dimensions {array.dims}; rename two of them to y and x, or lat and lon"
        )
    sheet = _sheet(name, array, dims)
    # Turning it here would make (row, col), and any plain array that goes with it, mean something else.
    if sheet.dims != dims:
        raise ValueError(
            f"{name} has {dims[1]} before {dims[0]}; pass its transpose(..., {dims[0]!r}, {dims[1]!r})"
        )
    axes = _coordinates.axis_of(name, sheet, dims[0], "y"), _coordinates.axis_of(name, sheet, dims[1], "x")
    declaring = next((each for each in arrays.values() if _coordinates.system(each)), array)
    mapping, kept = _coordinates.grid_mapping(declaring), dict(sheet.coords)
    if mapping is not None:
        kept[mapping] = declaring[mapping]
    coords = {key: (each.dims, np.array(each), dict(each.attrs)) for key, each in kept.items()}
    is_in_degrees = _coordinates.is_in_degrees(sheet, dims)
    return Frame(dims, axes, coords, mapping, _coordinates.system(declaring), is_in_degrees)
