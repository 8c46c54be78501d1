"""Exact shortest routes on grids where a hazard spreads, walls can be broken and zones cost.

>>> import gridway
>>> grid = gridway.Grid(walls=[[0, 1, 0], [0, 1, 0], [0, 0, 0]])
>>> grid.route((0, 0), (0, 2)).steps, grid.route((0, 0), (0, 2), breaches=1).steps
(6, 2)

Positions are ``(row, col)``, from 0, with row 0 at the top. In a ``Building`` the storey comes first.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from gridway._building import Building
from gridway._engine import VERSION as __version__
from gridway._file import MapFile, read
from gridway._grid import Grid
from gridway._results import Explanation, Places, Route, Trip

__all__ = ["Building", "Explanation", "Grid", "MapFile", "Places", "Route", "Trip", "__version__", "read"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        """Dask is optional, and slow to import, so ``gridway.dask`` is imported only when it is asked for."""
        if name == "dask":
            return import_module("gridway.dask")
        raise AttributeError(f"module 'gridway' has no attribute {name!r}")
