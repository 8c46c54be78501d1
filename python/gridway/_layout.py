"""Where a building's storeys lie on its one grid. Positions and sheets pass only through here."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway._arguments import Cells, Shape

Positions = NDArray[np.int64]


class Layout:
    """``tops`` has the row of the grid in which each storey begins."""

    def __init__(self, tops: Sequence[int], shapes: Sequence[Shape], shape: Shape) -> None:
        self.shapes, self.shape = tuple(shapes), shape
        self._tops, self._sizes = np.array(tops, np.int64), np.array(shapes, np.int64)

    def _storeys(self, positions: Positions) -> NDArray[np.int64]:
        return positions[:, 0].clip(0, len(self.shapes) - 1)

    def outside(self, name: str, positions: Positions) -> dict[int, Exception]:
        """The error of each position that the building does not have, by its index."""
        storeys = self._storeys(positions)
        is_outside = ((positions[:, 1:] < 0) | (positions[:, 1:] >= self._sizes[storeys])).any(axis=1)
        indexes = np.flatnonzero(is_outside | (storeys != positions[:, 0])).tolist()
        return {index: self._error(name, tuple(positions[index].tolist())) for index in indexes}

    def _error(self, name: str, position: tuple[int, ...]) -> IndexError:
        storey, top = position[0], len(self.shapes) - 1
        where = f"the building, whose storeys are 0 to {top}"
        if 0 <= storey <= top:
            rows, cols = self.shapes[storey]
            where = f"storey {storey}, which has {rows} rows and {cols} columns"
        return IndexError(f"{name} {position} is outside {where}; positions are (storey, row, col), from 0")

    def cells(self, name: str, positions: Positions, *, may_be_outside: bool = False) -> Cells:
        """One that may be outside, and is, becomes a cell that is outside the grid."""
        errors = self.outside(name, positions)
        if errors and not may_be_outside:
            raise next(iter(errors.values()))
        cells = np.column_stack([self._tops[self._storeys(positions)] + positions[:, 1], positions[:, 2]])
        if errors:
            cells[list(errors)] = -1
        return cells

    def cut(self, positions: Positions) -> Positions:
        """Those beyond the last row or column of their storey, brought back to it."""
        lasts = self._sizes[self._storeys(positions)] - 1
        return np.column_stack([positions[:, 0], np.minimum(positions[:, 1:], lasts)])

    def positions(self, cells: Cells) -> Positions:
        """Also for the cells just off storey 0, to which a move off the edge leads."""
        storeys = np.searchsorted(self._tops[1:], cells[:, 0], side="right")
        return np.column_stack([storeys, cells[:, 0] - self._tops[storeys], cells[:, 1]])

    def _parts(self, layer: NDArray[Any]) -> list[NDArray[Any]]:
        return [
            layer[top : top + rows, :cols] for top, (rows, cols) in zip(self._tops, self.shapes, strict=True)
        ]

    def layer(self, sheets: Sequence[NDArray[Any] | None], no_data: np.generic) -> NDArray[Any]:
        """Of the type of ``no_data``, which also stands in for a sheet that is None."""
        layer = np.full(self.shape, no_data)
        for part, sheet in zip(self._parts(layer), sheets, strict=True):
            if sheet is not None:
                part[...] = sheet
        return layer

    def sheets(self, layer: NDArray[Any]) -> list[NDArray[Any]]:
        return [np.ascontiguousarray(part) for part in self._parts(layer)]

    def moves(self, offsets: NDArray[Any]) -> list[NDArray[Any]]:
        """From each cell's change of row and column on the grid, its change of storey, row and column."""
        sheets = []
        for top, part in zip(self._tops, self._parts(offsets), strict=True):
            cells = np.indices(part.shape[:2]).reshape(2, -1).T + np.array([top, 0])
            changes = self.positions(cells + part.reshape(-1, 2)) - self.positions(cells)
            sheets.append(changes.astype(offsets.dtype).reshape(*part.shape[:2], 3))
        return sheets
