"""The warning for a hazard's times in minutes or seconds that are compared with a count of steps."""

import weakref
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from gridway import _arguments, _notes

# Arrays cannot be hashed, so they go by their identity.
_rasters: "weakref.WeakValueDictionary[int, NDArray[Any]]" = weakref.WeakValueDictionary()


def remember_raster(values: NDArray[Any]) -> None:
    _rasters[id(values)] = values


def is_raster(values: Any) -> bool:
    """Whether these are a raster's values, a view of them, or an xarray with coordinates."""
    is_known = id(values) in _rasters or id(getattr(values, "base", None)) in _rasters
    return is_known or bool(getattr(values, "coords", None))


def check(query: Mapping[str, Any], is_on_raster: bool) -> None:
    """An array does not say where it came from, so one used on a raster's grid counts as a raster."""
    if "clock" in query or query.get("no_hazard"):
        return
    layers = {"arrival times": query.get("arrival")}
    if query.get("fire") is not None and _arguments.is_layer(query.get("fire_pace")):
        layers["paces"] = query["fire_pace"]
    is_burning = query.get("fire") is not None or query.get("arrival") is not None
    if is_burning and _arguments.is_layer(query.get("hazard_duration")):
        layers["durations"] = query["hazard_duration"]
    for what, values in layers.items():
        if values is not None and (is_on_raster or is_raster(values)):
            _notes.warn(
                f"a raster's {what} are probably minutes or seconds, but the traveller is timed in steps; "
                'pass clock="cost" if the costs are travel times in the same unit, or clock="steps" if '
                "a step takes one unit"
            )
            return
