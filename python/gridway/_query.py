"""Puts a search together from its ends and its keywords."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _engine, _passages, _places, _rules, _terrain
from gridway._arguments import Cell, Cells, Shape
from gridway._results import Places

# How many cells each place has, and the costs.
_Listing = tuple[NDArray[np.int64] | None, NDArray[np.float64] | None]
_UNLISTED = None, None


def _several(grid: _engine.Grid, name: str, value: Any, given: Any) -> Cells | Places:
    places = _places.given(grid, name, value, "end", given)
    return _arguments.cells(name, value, grid.shape()) if places is None else places


def _listed(
    name: str, ends: Cell | Cells | Places | str | None, cost: Any, shape: Shape
) -> tuple[Any, _Listing]:
    """The ends as the engine takes them, with what else there is to say of them."""
    if isinstance(ends, Places):
        cells, sizes, costs = _places.listing(name, ends, cost)
        return cells, (sizes, costs)
    if cost is None or ends is None or isinstance(ends, str):
        return ends, _UNLISTED
    cells = np.array([ends], np.int64) if isinstance(ends, tuple) else ends
    return cells, (None, _arguments.end_costs(name, cost, cells, shape))


def _hazard(grid: _engine.Grid, fire: Any, arrival: Any, paces: Any, given: Any) -> Any:
    sources: _arguments.Fires = []
    if source := _arguments.plain_cell(fire):
        sources = [(source, 0.0)]
    elif fire is not None:
        sources = _places.fires(grid, fire, given)
    if arrival is not None:
        arrival = _arguments.floats(_arguments.layer("arrival", arrival, grid.shape()))
    if paces is not None:
        paces = _arguments.floats(_arguments.layer("fire_pace", paces, grid.shape()))
    return sources, arrival, paces


def check_named(goal: str, cost: Any) -> None:
    if goal != "edge":
        raise ValueError(f'goal must be cells or "edge", not {goal!r}; Grid.places reads a file')
    if cost is not None:
        raise ValueError('goal_cost needs cells as the goal, not "edge"')


def search(
    grid: _engine.Grid, start: Any, goal: Any, given: Any, marked: NDArray[np.uint8] | None
) -> _engine.Search:
    """Takes the keywords that hold arrays out of those ``given``. ``marked`` is the map's own directions."""
    hazard = passing = avoid = start_cost = goal_cost = None
    if given:
        start_cost, goal_cost = given.pop("start_cost", None), given.pop("goal_cost", None)
        if start_cost is not None or goal_cost is not None:
            _arguments.refuse_unordered((start, goal), (start_cost, goal_cost))
    if start is not None:
        start = _arguments.plain_cell(start) or _several(grid, "start", start, given)
    if isinstance(goal, str):
        check_named(goal, goal_cost)
    elif goal is not None:
        goal = _arguments.plain_cell(goal) or _several(grid, "goal", goal, given)
    if given:
        fire, arrival = given.pop("fire", None), given.pop("arrival", None)
        paces = (
            given.pop("fire_pace")
            if "fire_pace" in given and _arguments.is_layer(given["fire_pace"])
            else None
        )
        if (fire is not None or arrival is not None) and not _rules.is_without_hazard(given):
            hazard = _hazard(grid, fire, arrival, paces, given)
        if "avoid" in given:
            avoid = _places.avoided(given.pop("avoid"), grid.shape())
    if marked is not None or (given and not _passages.KEYWORDS.isdisjoint(given)):
        passing = _passages.taken(given, grid.shape(), marked)
    rules = _rules.converted(given)
    if not _terrain.KEYWORDS.isdisjoint(given):
        _terrain.check(grid, rules, given)
    has_places = type(start) is Places or type(goal) is Places
    if avoid is None and start_cost is None and goal_cost is None and not has_places:
        return _engine.Search(grid, rules, start, goal, hazard, passing, None)
    start, starts = _listed("start_cost", start, start_cost, grid.shape())
    goal, goals = _listed("goal_cost", goal, goal_cost, grid.shape())
    return _engine.Search(grid, rules, start, goal, hazard, passing, (avoid, starts, goals))
