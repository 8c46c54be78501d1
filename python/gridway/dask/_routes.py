"""Routes between many pairs of cells, shared out among the workers."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from dask.base import compute, get_scheduler, is_dask_collection
from dask.delayed import delayed
from dask.system import CPU_COUNT
from numpy.typing import ArrayLike

from gridway import _batch, _notes, _rules
from gridway._building import Building
from gridway._grid import Grid
from gridway._results import Places

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gridway._rules import Rules

# Routes differ in how long they take, and a share that has begun cannot be stopped. But each costs Dask a few
# milliseconds.
_SHARES_A_THREAD = 32


@dataclass(frozen=True)
class _Batch:
    """All that a worker needs, so that it is sent once."""

    grid: Grid | Building
    starts: Any
    goals: Any
    errors: str
    query: Rules

    def run(self, share: slice) -> tuple[int, _batch.Answers]:
        # Dask has its own thread for each core.
        return self.grid._routes(self.starts, self.goals, self.query.copy(), 1, self.errors, share)


def _answers(batch: _Batch, share: slice) -> _batch.Answers | Exception:
    """An error is returned, so that the caller can raise that of the first bad pair."""
    try:
        with _notes.held():
            return batch.run(share)[1]
    except (ValueError, IndexError, MemoryError) as error:
        return error


def _computed(value: Any) -> Any:
    """Or else every share would compute it again."""
    return value.compute() if is_dask_collection(value) else value


def routes(
    grid: Grid | Building,
    starts: ArrayLike | Places,
    goals: ArrayLike | Places,
    *,
    errors: Literal["raise", "return"] = "raise",
    **query: Unpack[Rules],
) -> _batch.Answers:
    """``grid.routes(starts, goals, **query)`` on the workers of the current ``Client``, or else on threads.

    Each worker is sent the grid and the query once, and must have the memory for them.

    >>> [route.steps for route in routes(Grid(shape=(9, 9)), [(0, 0), (4, 4)], [(0, 3), (8, 8)])]
    [3, 8]
    """
    if not isinstance(grid, Grid | Building):
        raise TypeError(f"grid must be a gridway.Grid or a gridway.Building, not {type(grid).__name__}")
    rules: Any = {name: _computed(value) for name, value in query.items()}
    _rules.read_files(rules)
    batch = _Batch(grid, _computed(starts), _computed(goals), errors, rules)
    # Answering no pair checks the arguments, and gives their warnings here.
    count, _ = batch.run(slice(0, 0))
    if not count:
        return []
    if isinstance(grid, Grid):
        # Every share reads all the pairs, which in a long list takes longer than its routes.
        starts, goals = (
            np.asarray(ends) if isinstance(ends, list) else ends for ends in (batch.starts, batch.goals)
        )
        batch = replace(batch, starts=starts, goals=goals)
    client = getattr(get_scheduler(), "__self__", None)
    if client is None:
        sent, threads = delayed(batch, traverse=False), CPU_COUNT
    else:
        # A cluster that scales itself starts a worker for a task, but not for data.
        client.submit(int, pure=False).result()
        sent, threads = client.scatter(batch, broadcast=True, hash=False), sum(client.nthreads().values())
    size = math.ceil(count / (_SHARES_A_THREAD * max(threads, 1)))
    shares = [delayed(_answers)(sent, slice(first, first + size)) for first in range(0, count, size)]
    answers: _batch.Answers = []
    for found in compute(*shares):
        if isinstance(found, Exception):
            raise found
        answers += found
    return answers
