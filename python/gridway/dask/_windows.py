"""Reads each chunk once, and joins it with the margins of its neighbours.

Dask's own ``overlap`` takes nine tasks for each chunk of each layer, which outweigh a small search.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.core import flatten
from numpy.typing import NDArray

from gridway.dask import _tasks
from gridway.dask._tiles import Area, Tile, Tiling, shared, slices_in

Blocks = Sequence[NDArray[Any]]
"""One of each layer."""
Margins = dict[Area, tuple[Area, Blocks]]
"""For each neighbour's chunk, the part of this one that is in its window, and what lies there."""


def _margins(chunk: Area, neighbours: Sequence[Tile], blocks: Blocks) -> Margins:
    areas = {tile.chunk: shared(chunk, tile.window) for tile in neighbours}
    # A view would keep the whole chunk in memory.
    return {
        to: (area, [block[slices_in(chunk, area)].copy() for block in blocks]) for to, area in areas.items()
    }


def _joined(tile: Tile, then: Callable[[Blocks], Any], blocks: Blocks, margins: Sequence[Margins]) -> Any:
    windows = [np.empty(tile.shape, block.dtype) for block in blocks]
    for area, parts in [(tile.chunk, blocks), *(each[tile.chunk] for each in margins)]:
        for window, part in zip(windows, parts, strict=True):
            window[slices_in(tile.window, area)] = part
    return then(windows)


def read(
    layers: Mapping[str, da.Array], tiling: Tiling, thens: Sequence[Callable[[Blocks], Any]]
) -> list[_tasks.Kept]:
    """What each tile's function makes of its windows. What the layers share is computed only once."""
    arrays = [layer.rechunk(tiling.chunks) for layer in layers.values()]
    keys = zip(*(flatten(array.__dask_keys__()) for array in arrays), strict=True)
    name, cut = _tasks.named("window"), _tasks.named("margins")
    graph: dict[Any, Any] = {}
    for number, (tile, blocks, then) in enumerate(zip(tiling.tiles, keys, thens, strict=True)):
        others = tiling.neighbours(number)
        graph[cut, number] = (
            partial(_margins, tile.chunk, [tiling.tiles[other] for other in others]),
            list(blocks),
        )
        graph[name, number] = partial(_joined, tile, then), list(blocks), [(cut, other) for other in others]
    return _tasks.persisted(name, graph, len(thens), arrays)
