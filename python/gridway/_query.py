"""The keywords that searches share. The engine holds the rules and their defaults; here are their types."""

import difflib
import functools
import math
from collections.abc import Callable
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from gridway import _arguments, _engine


class Rules(TypedDict, total=False):
    breaches: int | Literal["any"] | None
    breach_cost: float
    minimize: Literal["cost", "steps", "breaches"]
    moves: Literal[4, 8]
    diagonal: float
    corners: Literal["never", "one", "always"]
    pricing: Literal["enter", "average"]
    cell_size: float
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


_CONVERTERS: dict[str, Callable[[str, Any], object]] = {
    "number": _arguments.number,
    "count": _count_or_any,
    "switch": _flag,
    "numeral": _numeral,
    "word": _arguments.text,
}
_MAY_BE_NONE = ("breaches", "within")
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


def search(grid: _engine.Grid, start: Any, goal: Any, given: Any) -> _engine.Search:
    """Takes the hazard out of the keywords ``given``."""
    shape, fire, arrival = grid.shape(), given.pop("fire", None), given.pop("arrival", None)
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
    return _engine.Search(grid, rules, start, goal, fire, arrival)
