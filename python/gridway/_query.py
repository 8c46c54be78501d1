"""The keywords that searches share. The engine holds the rules and their defaults; here are their types."""

import difflib
import math
from collections.abc import Callable, Mapping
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


def query(shape: _arguments.Shape, start: Any, goal: Any, given: Mapping[str, Any]) -> _engine.Query:
    for name in given.keys() - Rules.__optional_keys__:
        near = "".join(
            f"; did you mean {near}?" for near in difflib.get_close_matches(name, Rules.__optional_keys__, 1)
        )
        hint = "; give it to Grid()" if name in ("cost", "base_cost", "zone", "zones", "walls") else near
        raise TypeError(f"{name} is not a keyword of a query{hint}")
    if isinstance(goal, str) and goal != "edge":
        raise ValueError(f'goal must be cells or "edge", not {goal!r}')
    rules = {}
    for name, value in given.items():
        if name in _engine.FORMS and not (value is None and name in _MAY_BE_NONE):
            rules[name] = _CONVERTERS[_engine.FORMS[name]](name, value)
    no_hazard = _flag("no_hazard", given.get("no_hazard", False))
    fire, arrival = (None, None) if no_hazard else (given.get("fire"), given.get("arrival"))
    return _engine.Query(
        _arguments.cells("start", () if start is None else start, shape),
        None if isinstance(goal, str) else _arguments.cells("goal", () if goal is None else goal, shape),
        [] if fire is None else _arguments.fires(fire, shape),
        None if arrival is None else _arguments.floats(_arguments.layer("arrival", arrival, shape)),
        rules,
        _arguments.count("max_memory", given.get("max_memory", _engine.MAX_MEMORY)),
    )
