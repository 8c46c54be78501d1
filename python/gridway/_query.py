"""The keywords that searches share."""

import difflib
import math
import sys
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from gridway import _arguments, _engine

MAX_MEMORY = min(4 << 30, sys.maxsize)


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


_NUMBERS = {"breach_cost": 0.0, "diagonal": math.sqrt(2), "cell_size": 1.0, "fire_pace": 1.0, "margin": 0.0}
_CHOICES = {"minimize": "cost", "corners": "never", "pricing": "enter", "clock": "steps"}


def _budget(value: Any) -> int | None:
    if isinstance(value, str) and value != "any":
        raise ValueError(f'breaches must be a whole number or "any", not {value!r}')
    if isinstance(value, str) or (isinstance(value, float) and value == math.inf):
        value = 2**64
    return None if value is None else _arguments.count("breaches", value)


def _flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def query(shape: _arguments.Shape, start: Any, goal: Any, given: Mapping[str, Any]) -> _engine.Query:
    for name in given.keys() - Rules.__optional_keys__:
        near = "".join(
            f"; did you mean {near}?" for near in difflib.get_close_matches(name, Rules.__optional_keys__, 1)
        )
        hint = "; give it to Grid()" if name in ("cost", "base_cost", "zone", "zones", "walls") else near
        raise TypeError(f"{name} is not a keyword of a query{hint}")
    if isinstance(goal, str) and goal != "edge":
        raise ValueError(f'goal must be cells or "edge", not {goal!r}')
    within = given.get("within")
    rules = {
        **{
            name: _arguments.number(name, given[name]) if name in given else usual
            for name, usual in _NUMBERS.items()
        },
        **{name: _arguments.text(name, given.get(name, usual)) for name, usual in _CHOICES.items()},
        "breaches": _budget(given.get("breaches")),
        "moves": f"{_arguments.number('moves', given.get('moves', 4)):g}",
        "shelter": _flag("shelter", given.get("shelter", False)),
        "within": None if within is None else _arguments.number("within", within),
        "max_memory": _arguments.count("max_memory", given.get("max_memory", MAX_MEMORY)),
    }
    is_calm = _flag("no_hazard", given.get("no_hazard", False))
    fire, arrival = (None, None) if is_calm else (given.get("fire"), given.get("arrival"))
    return _engine.Query(
        _arguments.cells("start", () if start is None else start, shape),
        None if isinstance(goal, str) else _arguments.cells("goal", () if goal is None else goal, shape),
        [] if fire is None else _arguments.fires(fire, shape),
        None if arrival is None else _arguments.floats(_arguments.layer("arrival", arrival, shape)),
        rules,
    )
