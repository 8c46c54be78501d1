"""The keywords that searches share. The engine holds the rules and their defaults; here are their types."""

import difflib
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import _arguments, _engine


class Rules(TypedDict, total=False):
    breaches: int | Literal["any"] | None
    breach_cost: float
    minimize: Literal["cost", "steps", "breaches"]
    moves: Literal[4, 8]
    diagonal: float
    corners: Literal["never", "one", "always"]
    pricing: Literal["enter", "average"]
    cell_size: float | Literal["map"]
    avoid: ArrayLike | None
    body: int
    clearance: float
    inflate: tuple[float, float] | None
    start_cost: ArrayLike | None
    goal_cost: ArrayLike | None
    turn_cost: float
    facing: Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"] | None
    nearest: bool
    snap: float
    waypoints: bool
    fire: ArrayLike | None
    fire_pace: float
    arrival: ArrayLike | None
    no_hazard: bool
    margin: float
    shelter: bool
    clock: Literal["steps", "cost"]
    within: float | None
    max_memory: int


def _count_or_any(name: str, value: Any) -> int:
    if isinstance(value, str) and value != "any":
        raise ValueError(f'{name} must be a whole number or "any", not {value!r}')
    if isinstance(value, str) or (isinstance(value, float) and value == math.inf):
        value = 2**64
    return _arguments.count(name, value)


def _numeral(name: str, value: Any) -> str:
    return f"{_arguments.number(name, value):g}"


def _flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _pair(name: str, value: Any) -> tuple[float, float]:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of numbers, not {value!r}")
    return _arguments.number(name, value[0]), _arguments.number(name, value[1])


_CONVERTERS: dict[str, Callable[[str, Any], object]] = {
    "number": _arguments.number,
    "count": _count_or_any,
    "whole": _arguments.count,
    "pair": _pair,
    "switch": _flag,
    "numeral": _numeral,
    "word": _arguments.text,
}
_MAY_BE_NONE = ("breaches", "within", "inflate", "facing")
# How many sets of keywords are kept in the engine's form.
_MOST_KEPT = 256


def _convert(**given: Any) -> _engine.Rules:
    for name in given.keys() - Rules.__optional_keys__:
        near = "".join(
            f"; did you mean {near}?" for near in difflib.get_close_matches(name, Rules.__optional_keys__, 1)
        )
        hint = "; give it to Grid()" if name in ("cost", "base_cost", "zone", "zones", "walls") else near
        raise TypeError(f"{name} is not a keyword of a query{hint}")
    rules = {}
    for name, value in given.items():
        if name in _engine.FORMS and not (value is None and name in _MAY_BE_NONE):
            rules[name] = _CONVERTERS[_engine.FORMS[name]](name, value)
    _flag("no_hazard", given.get("no_hazard", False))
    return _engine.Rules(rules, _arguments.count("max_memory", given.get("max_memory", _engine.MAX_MEMORY)))


# Checking keywords takes longer than a short search. It goes by their types too, since True == 1 == 1.0.
_converted = functools.lru_cache(_MOST_KEPT, typed=True)(_convert)


def cell_size(transform: Sequence[float] | None) -> float | None:
    """The side of a cell, if there are coordinates and the cells are square."""
    _, a, b, _, c, d = transform or (math.nan,) * 6
    return math.hypot(a, c) if math.isclose(math.hypot(a, c), math.hypot(b, d), rel_tol=1e-6) else None


def _size_from_map(grid: _engine.Grid, word: str) -> float:
    if word != "map":
        raise TypeError(f'cell_size must be a number or "map", not {word!r}')
    size = cell_size(grid.transform())
    if size is None:
        lack = "square cells" if grid.transform() else "coordinates, from its file or from Grid(transform=)"
        raise ValueError(f'cell_size="map" needs a grid with {lack}; give a number instead')
    return size


def _priced(
    name: str, ends: Any, cost: Any, shape: _arguments.Shape
) -> tuple[Any, NDArray[np.float64] | None]:
    """The ends as an array and their costs, if they have any."""
    if cost is None or ends is None:
        return ends, None
    if isinstance(ends, str):
        raise ValueError(f'{name} needs cells as the goal, not "edge"')
    cells = np.array([ends], np.int64) if isinstance(ends, tuple) else ends
    return cells, _arguments.end_costs(name, cost, cells, shape)


def search(grid: _engine.Grid, start: Any, goal: Any, given: Any) -> _engine.Search:
    """Takes the keywords that hold arrays out of those ``given``."""
    shape, fire, arrival = grid.shape(), given.pop("fire", None), given.pop("arrival", None)
    avoid = start_cost = goal_cost = None
    if given:
        avoid, start_cost = given.pop("avoid", None), given.pop("start_cost", None)
        goal_cost = given.pop("goal_cost", None)
        if start_cost is not None or goal_cost is not None:
            _arguments.refuse_unordered((start, goal), (start_cost, goal_cost))
        if isinstance(given.get("cell_size"), str):
            given["cell_size"] = _size_from_map(grid, given["cell_size"])
    try:
        rules = _converted(**given)
    except TypeError:
        rules = None
    if rules is None:
        # A value cannot be hashed, or is wrong; this says which.
        rules = _convert(**given)
    if given.get("no_hazard"):
        fire = arrival = None
    if start is not None:
        start = _arguments.place("start", start, shape)
    if isinstance(goal, str):
        if goal != "edge":
            raise ValueError(f'goal must be cells or "edge", not {goal!r}')
    elif goal is not None:
        goal = _arguments.place("goal", goal, shape)
    if fire is not None:
        fire = _arguments.fires(fire, shape)
    if arrival is not None:
        arrival = _arguments.floats(_arguments.layer("arrival", arrival, shape))
    if avoid is None and start_cost is None and goal_cost is None:
        return _engine.Search(grid, rules, start, goal, fire, arrival, None)
    start, start_costs = _priced("start_cost", start, start_cost, shape)
    goal, goal_costs = _priced("goal_cost", goal, goal_cost, shape)
    avoided = None if avoid is None else _arguments.avoided(avoid, shape)
    return _engine.Search(grid, rules, start, goal, fire, arrival, (avoided, start_costs, goal_costs))
