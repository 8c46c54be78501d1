"""Runs many calls as one graph, on any of Dask's schedulers.

A ``dask.delayed`` for each tile would go through the whole graph for each, which takes minutes on thousands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import dask.array as da
import numpy as np
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph

from gridway.dask._tiles import Chunks


@dataclass(frozen=True)
class Kept:
    """The result of a call, which Dask keeps, or can find again, for as long as this lives."""

    key: tuple[str, int]
    future: Any
    """Without a cluster, the result itself."""


Call = tuple[Callable[..., Any], Sequence[Kept | None]]


def named(title: str) -> str:
    return f"gridway-{title}-{uuid4().hex}"


def _graph(keys: Sequence[Any], calls: Sequence[Call]) -> dict[Any, Any]:
    graph: dict[Any, Any] = {}
    for key, (function, arguments) in zip(keys, calls, strict=True):
        graph.update({each.key: each.future for each in arguments if each is not None})
        graph[key] = (function, *(None if each is None else each.key for each in arguments))
    return graph


def persisted(name: str, tasks: dict[Any, Any], count: int, sources: Sequence[Any] = ()) -> list[Kept]:
    """Starts the tasks of this name, which are numbered from 0, and may use the blocks of the ``sources``."""
    graph = HighLevelGraph.from_collections(name, tasks, sources)
    # The blocks of this array are no arrays, which matters only to joining them.
    results = da.Array(graph, name, ((1,) * count,), object).persist().dask
    return [Kept((name, index), results[name, index]) for index in range(count)]


def kept(title: str, calls: Sequence[Call]) -> list[Kept]:
    name = named(title)
    return persisted(name, _graph([(name, index) for index in range(len(calls))], calls), len(calls))


def fetched(title: str, calls: Sequence[Call]) -> list[Any]:
    """For small results."""
    name = named(title)
    keys = [(name, index) for index in range(len(calls))]
    results: list[Any] = Delayed(name, _graph(keys, calls) | {name: (list, keys)}).compute()
    return results


def array(title: str, calls: Sequence[Call], chunks: Chunks) -> da.Array:
    """Each call gives a block, in reading order, when that is asked for."""
    name = named(title)
    keys = [(name, *index) for index in np.ndindex(len(chunks[0]), len(chunks[1]))]
    return da.Array(_graph(keys, calls), name, chunks, np.float64)
