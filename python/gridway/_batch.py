"""Routes between many pairs of cells."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gridway import _arguments, _engine, _places, _results

Answers = list[_results.Route | Exception | None]
EVERY_PAIR = slice(None)


def single_cells(
    grid: _engine.Grid, end: str, value: Any, cost: Any, query: Mapping[str, Any]
) -> tuple[Any, Any]:
    """The starts or the goals, as ``end`` says, with their costs. Places become plain cells."""
    places = _places.given(grid, f"{end}s", value, "end", query)
    if places is None:
        return value, cost
    cells, _, costs = _places.listing(f"{end}_cost", places, cost)
    if len(cells) != len(places):
        raise ValueError(
            f"routes pairs single cells, but {end}s has places of more; use each_start or matrix"
        )
    # One cell may serve every pair, and then its cost does too.
    return cells, costs[0] if costs is not None and len(costs) == 1 else costs


def routes(
    search: _engine.Search,
    shape: _arguments.Shape,
    ends: tuple[Any, Any],
    costs: tuple[Any, Any],
    threads: int,
    keeps_errors: bool,
    share: slice,
) -> tuple[int, Answers]:
    """How many pairs there are, and the answers to a ``share`` of them.

    ``ends`` and ``costs`` are the starts' and the goals'. A named goal is the search's own.
    """
    _arguments.refuse_unordered(ends, costs)
    starts = _arguments.cells("starts", ends[0], shape, may_be_negative=keeps_errors)
    goals = (
        None
        if isinstance(ends[1], str)
        else _arguments.cells("goals", ends[1], shape, may_be_negative=keeps_errors)
    )
    if goals is not None and len(starts) != len(goals):
        if 1 not in (len(starts), len(goals)):
            raise ValueError(f"starts has {len(starts)} cells but goals has {len(goals)}; they go in pairs")
        starts, goals = (np.array(cells, order="C") for cells in np.broadcast_arrays(starts, goals))
    start_costs = None if costs[0] is None else _arguments.end_costs("start_cost", costs[0], starts, shape)
    goal_costs = (
        None
        if costs[1] is None or goals is None
        else _arguments.end_costs("goal_cost", costs[1], goals, shape)
    )
    count, first = len(starts), share.start or 0
    starts, goals = starts[share], None if goals is None else goals[share]
    start_costs, goal_costs = (None if each is None else each[share] for each in (start_costs, goal_costs))
    found = search.routes((starts, goals), (start_costs, goal_costs), first, threads, keeps_errors)
    answers = [_results.route(answer) if isinstance(answer, dict) else answer for answer in found]
    # To the engine a negative position is a huge one, which would read oddly.
    for name, cells in (("goal", goals), ("start", starts)):
        if keeps_errors and cells is not None:
            for index in np.flatnonzero((cells < 0).any(axis=1)):
                title = f"pair {first + index}: the {name}"
                answers[index] = _arguments.negative(title, tuple(cells[index].tolist()))
    return count, answers
