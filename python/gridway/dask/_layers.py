"""Brings the layers of a field into the same chunks, without reading them."""

from collections.abc import Mapping
from typing import Any

import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from numpy.typing import NDArray

from gridway import _arguments, _coordinates, _engine, _frame, _notes, _plain
from gridway._arguments import Shape
from gridway._coordinates import is_data_array
from gridway.dask import _tasks
from gridway.dask._tiles import Chunks

Placement = tuple[list[float], str | None]
"""A transform and a coordinate system."""

OF_THE_GRID = ("cost", "walls", "blocked", "elevation")
MASKS = ("start", "goal", "fire", "avoid")
"""These may be lists of cells instead."""
# For layers of which none has chunks.
_SIDE = 2048


def given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that are layers, with those of the grid first."""
    found = {}
    for name in (*OF_THE_GRID, "arrival", "directions", "fire_pace", "start_cost", "goal_cost", *MASKS):
        value: Any = arguments.get(name)
        # Arrays of Dask, xarray and Zarr.
        is_lazy = hasattr(value, "chunks") and hasattr(value, "dtype")
        if name in MASKS:
            is_layer = _is_mask(name, value) and is_lazy
        elif name in ("fire_pace", "start_cost", "goal_cost"):
            is_layer = _arguments.is_layer(value) and (name == "fire_pace" or np.ndim(value) > 1)
        else:
            is_layer = value is not None
        if is_layer:
            found[name] = value if is_lazy else _arguments.numeric(name, value)
    return found


def _is_mask(name: str, value: Any) -> bool:
    if not hasattr(value, "dtype") or value.ndim < 2:
        return False
    # The widest list of cells is one of rectangles.
    if value.dtype != np.bool_ and value.shape[-1] > 4:
        raise TypeError(
            f"{name} must be a list of cells or a boolean mask; for a raster of ids pass {name} > 0"
        )
    return bool(value.dtype == np.bool_)


class Raster:
    """The layers as Dask arrays of one shape: walls and masks of booleans, the rest with NaN for no-data."""

    def __init__(self, layers: Mapping[str, Any], transform: Any) -> None:
        if not layers:
            raise TypeError("field() needs a layer, such as cost=dask.array.ones(shape, chunks=2048)")
        arrays = {name: _without_layers(value) for name, value in layers.items() if is_data_array(value)}
        # As for a `Grid`, a query's layers do not say where the raster lies, unless there are no others.
        own = [name for name in layers if name in OF_THE_GRID] or list(layers)
        placing = {name: arrays[name] for name in own if name in arrays}
        first = next(iter(placing), own[0])
        self._model = layers[first] if placing else None
        self.frame = _frame.of(placing) if _is_placed(self._model) else None
        self.shape: Shape = self.frame.shape if self.frame else tuple(layers[first].shape)
        self.placement = self._placement(arrays, transform)
        self.layers = {name: self._aligned(name, value) for name, value in (dict(layers) | arrays).items()}
        self.samples = {name: np.ones((1, 1), value.dtype) for name, value in layers.items()}
        """One cell of each layer's own type."""
        leader = next((name for name, value in layers.items() if getattr(value, "chunks", None)), first)
        self.chunks: Chunks = self.layers[leader].chunks
        if self.frame is not None and leader != first:
            # Turning or cutting it may have left small chunks anywhere, which Zarr cannot store.
            self.chunks = normalize_chunks(self.layers[leader].chunksize, self.shape)

    def _placement(self, arrays: Mapping[str, Any], transform: Any) -> Placement | None:
        if self.frame is None:
            numbers = None if transform is None else _arguments.transform(transform)
            if len(self.shape) == 2:
                _plain.alike(self.shape, numbers, arrays)
            return None if numbers is None else (numbers, None)
        if transform is not None:
            raise TypeError("transform is for arrays without coordinates; these have their own")
        corner = _engine.Grid((1, 1), None, 1.0, None, [])
        corner.place(*self.frame.placement())
        for name, value in arrays.items():
            self.frame.check_system(corner, name, value)
        return self.frame.placement()

    def _aligned(self, name: str, value: Any) -> da.Array:
        attrs, covered = {}, None
        if is_data_array(value):
            if self.frame is not None:
                value, covered = self.frame.cut(name, value) or (value, None)
            elif self._model is not None and set(value.dims) == set(self._model.dims):
                value = value.transpose(*self._model.dims)
            value, attrs = (value if value.chunks else value.chunk(_SIDE)).data, value.attrs
        elif not _coordinates.ENCODINGS.isdisjoint(getattr(value, "attrs", ())):
            _notes.warn(
                f"the attributes of {name} mark no-data or a scale, but it is taken as a plain array; "
                "open it with xarray.open_zarr"
            )
        if value.ndim != 2:
            raise ValueError(f"{name} must have 2 dimensions, not {value.ndim}")
        if np.isnan(value.shape).any():
            raise ValueError(f"the chunks of {name} are of unknown size; call its compute_chunk_sizes()")
        if covered is None and value.shape != self.shape:
            raise ValueError(f"{name} has the shape {value.shape}, but the raster's is {self.shape}")
        if not value.size:
            raise ValueError(f"{name} has no cells; a raster needs a row and a column at least")
        if not isinstance(value, da.Array):
            value = da.from_array(value, getattr(value, "chunks", None) or _SIDE, name=False)
        empty = _numbers(np.empty((0, 0), value.dtype), name, attrs)
        # The scheduler must not take these tasks for an earlier field's, which were fused in another way.
        numbers = value.map_blocks(_numbers, name, attrs, meta=empty, name=_tasks.named("read"))
        if covered is not None:
            widths = [(part.start, size - part.stop) for part, size in zip(covered, self.shape, strict=True)]
            numbers = da.pad(numbers, widths, constant_values=np.nan)
        if name in (*MASKS, "walls", "blocked"):
            numbers = numbers.map_blocks(_truths, name, meta=np.empty((0, 0), np.bool_))
        layer: da.Array = numbers
        return layer

    def labelled(self, name: str, values: Any) -> Any:
        """A ``DataArray``, if the raster's own layers have one."""
        if self._model is None:
            return values
        if self.frame is None:
            return type(self._model)(values, self._model.coords, self._model.dims, name)
        by_cell = {
            key: each.variable for key, each in self._model.coords.items() if each.dims == self.frame.dims
        }
        return self.frame.labelled(name, values).assign_coords(by_cell)


def _without_layers(array: Any) -> Any:
    """Coordinates are copied, and those with a value for each cell would be read whole."""
    return array.drop_vars([name for name, each in array.coords.items() if each.ndim > 1])


def _is_placed(array: Any) -> bool:
    dims = None if array is None else _coordinates.dimensions(array)
    return dims is not None and any(dim in array.coords for dim in dims)


def _numbers(block: NDArray[Any], name: str, attrs: Mapping[Any, Any]) -> NDArray[Any]:
    """Any block may have no-data, and all must be of one type: the least float that loses nothing."""
    values = _arguments.numeric(name, block)
    meant = _coordinates.decoded(np.ma.getdata(values), attrs)
    hidden = np.ma.getmask(values) | np.ma.getmask(meant)
    floats = np.ma.getdata(meant).astype(np.result_type(meant.dtype, np.float32), copy=False)
    return np.where(hidden, np.nan, floats) if hidden.any() else floats


def _truths(block: NDArray[Any], name: str) -> NDArray[np.bool_]:
    """A cell of a mask that has no data is not chosen, but walls must be known."""
    return block == 1 if name in MASKS else _arguments.mask(name, block).view(np.bool_)
