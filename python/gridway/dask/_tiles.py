"""How a raster is cut up. Each search has one chunk, and sees a margin of its neighbours.

window   the chunk with its whole margin
inner    the window less the context, which the rules look at but nobody enters
chunk    whose values are the answer
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from gridway._arguments import Shape

Chunks = tuple[tuple[int, ...], tuple[int, ...]]
Span = tuple[int, int]
"""The first row or column, and the one after the last."""
Area = tuple[Span, Span]

# Larger chunks are split, which keeps a search to some hundred megabytes.
_MOST_SIDE = 2560
# Smaller ones are joined, as Dask would take longer over each than its search does; but not down
# to fewer than so many along a side, which would leave the workers nothing to share.
_LEAST_SIDE = 1000
_FEW_CHUNKS = 8
# A search may enter this share of a chunk's side beyond it. A route that only strays over a border is then
# found at once, where each crossing would else take a round. More would be searched twice for little gain.
_STRAY = 1 / 64


@dataclass(frozen=True)
class Tile:
    """In the raster's rows and columns."""

    window: Area
    inner: Area
    chunk: Area

    @property
    def origin(self) -> tuple[int, int]:
        return self.window[0][0], self.window[1][0]

    @property
    def shape(self) -> Shape:
        (top, bottom), (left, right) = self.window
        return bottom - top, right - left

    def local(self, area: Area) -> Area:
        """In the window's rows and columns."""
        ((top, bottom), (left, right)), (row, col) = area, self.origin
        return (top - row, bottom - row), (left - col, right - col)

    def border(self, reach: int) -> NDArray[np.int64]:
        """The window's cells on either side of the chunk's edge that one move can join, as flat indexes."""
        sides = []
        for (first, end), size in zip(self.local(self.chunk), self.shape, strict=True):
            near = np.arange(max(first - reach, 0), min(end + reach, size))
            sides.append((near, (near < first + reach) | (near >= end - reach)))
        (rows, is_row_on_edge), (cols, is_col_on_edge) = sides
        across = np.add.outer(rows[is_row_on_edge] * self.shape[1], cols)
        down = np.add.outer(rows[~is_row_on_edge] * self.shape[1], cols[is_col_on_edge])
        return np.concatenate([across.ravel(), down.ravel()])


def shared(one: Area, other: Area) -> Area:
    rows, cols = ((max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(one, other, strict=True))
    return rows, cols


def slices_in(whole: Area, part: Area) -> tuple[slice, ...]:
    """Where a part lies in an array of the whole."""
    return tuple(slice(first - at, end - at) for (at, _), (first, end) in zip(whole, part, strict=True))


class Tiling:
    """A move goes at most ``reach`` rows or columns, and a rule looks at most ``context`` from a cell."""

    def __init__(self, chunks: Chunks, reach: int, context: int) -> None:
        self.shape: Shape = sum(chunks[0]), sum(chunks[1])
        self.reach = reach
        rows, cols = (_Axis(sizes, reach, context) for sizes in chunks)
        self.chunks: Chunks = rows.sizes, cols.sizes
        self.tiles = [Tile(*zip(row, col, strict=True)) for row in rows.spans for col in cols.spans]
        """In reading order."""
        self._edges = rows.edges, cols.edges

    def owners(self, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> NDArray[np.intp]:
        """The number of the tile whose chunk has each cell."""
        down = np.searchsorted(self._edges[0], rows, side="right") - 1
        across = np.searchsorted(self._edges[1], cols, side="right") - 1
        return down * len(self.chunks[1]) + across

    def neighbours(self, number: int) -> list[int]:
        """The tiles that touch this one."""
        height, width = map(len, self.chunks)
        row, col = divmod(number, width)
        rows, cols = range(max(row - 1, 0), min(row + 2, height)), range(max(col - 1, 0), min(col + 2, width))
        return [down * width + across for down in rows for across in cols if (down, across) != (row, col)]


class _Axis:
    def __init__(self, given: tuple[int, ...], reach: int, context: int) -> None:
        length = sum(given)
        sizes = _joined(_split(given), min(_LEAST_SIDE, length // _FEW_CHUNKS))
        entered = max(reach, int(max(sizes) * _STRAY))
        # A margin must come from one neighbour.
        self.sizes = _joined(sizes, entered + context)
        self.edges = list(accumulate(self.sizes, initial=0))
        self.spans = [
            [(max(first - by, 0), min(end + by, length)) for by in (entered + context, entered, 0)]
            for first, end in pairwise(self.edges)
        ]


def _split(sizes: Sequence[int]) -> list[int]:
    parts = []
    for size in sizes:
        count = math.ceil(size / _MOST_SIDE)
        parts += [(size + part) // count for part in range(count)]
    return parts


def _joined(sizes: Sequence[int], least: int) -> tuple[int, ...]:
    """Each is joined by the next until it is so large, and the last by the one before."""
    joined = [sizes[0]]
    for size in sizes[1:]:
        if joined[-1] < least:
            joined[-1] += size
        else:
            joined.append(size)
    if joined[-1] < least:
        joined[-2:] = [sum(joined[-2:])]
    return tuple(joined)
