"""A grid's cells and coordinates as plain data, for pickles and copies."""

from typing import Any

import numpy as np

from gridway import _arguments, _engine

_FORMAT = 2
_FLOOR = 0


def of(grid: _engine.Grid) -> dict[str, Any]:
    costs = grid.costs()
    kept_out, too_near = grid.off_limits()
    return {
        "format": _FORMAT,
        "kinds": grid.kinds(),
        "cost": float(costs[0, 0]) if costs.min() == costs.max() else costs,
        "elevation": grid.elevation(),
        "off_limits": kept_out,
        "too_near": too_near,
        "clearance": grid.clearance(),
        "transform": grid.transform(),
        "system": grid.system(),
    }


def restored(state: dict[str, Any]) -> _engine.Grid:
    if state["format"] not in range(1, _FORMAT + 1):
        raise ValueError("this grid was pickled by a later version of gridway; upgrade to read it")
    kinds, cost = np.array(state["kinds"], order="C"), state["cost"]
    off_limits = np.ascontiguousarray(state.get("off_limits", np.empty((0, 2))), np.int64)
    for rows, cols in (off_limits.T, state.get("too_near", off_limits).T):
        kinds[rows, cols] = _FLOOR
    base_cost, costs = (cost, None) if isinstance(cost, float) else (1.0, _arguments.floats(cost))
    grid = _engine.Grid((kinds.shape[0], kinds.shape[1]), kinds, base_cost, costs, [])
    if state.get("elevation") is not None:
        grid.set_elevation(_arguments.floats(state["elevation"]))
    if len(off_limits):
        grid.keep_out(off_limits)
    if state.get("transform"):
        grid.place(state["transform"], state.get("system"))
    if state.get("clearance"):
        grid.set_clearance(state["clearance"])
    return grid
