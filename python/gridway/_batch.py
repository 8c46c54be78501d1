"""Routes between many pairs of cells."""

from typing import Any

import numpy as np

from gridway import _arguments, _engine, _results


def routes(
    search: _engine.Search,
    shape: _arguments.Shape,
    ends: tuple[Any, Any],
    costs: tuple[Any, Any],
    threads: int,
    keeps_errors: bool,
) -> list[_results.Route | Exception | None]:
    """``ends`` and ``costs`` are the starts' and the goals'. A named goal is the search's own."""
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
    found = search.routes(starts, goals, (start_costs, goal_costs), threads, keeps_errors)
    answers = [_results.route(answer) if isinstance(answer, dict) else answer for answer in found]
    # To the engine a negative position is a huge one, which would read oddly.
    for name, cells in (("goal", goals), ("start", starts)):
        if keeps_errors and cells is not None:
            for pair in np.flatnonzero((cells < 0).any(axis=1)):
                answers[pair] = _arguments.negative(f"pair {pair}: the {name}", tuple(cells[pair].tolist()))
    return answers
