"""The keywords that searches share. The engine holds the rules and their defaults; here are their types."""

import difflib
import functools
import math
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from gridway import _arguments, _engine
from gridway._results import Places


class Rules(TypedDict, total=False):
    """The keywords of a search. ``help(gridway.Grid)`` gives their meanings and defaults."""

    preset: Literal["gis", "robot"] | None
    breaches: int | Literal["any"] | None
    breach_cost: float
    minimize: Literal["cost", "steps", "breaches"]
    moves: Literal[4, 8, 16]
    diagonal: float
    corners: Literal["never", "one", "always"]
    pricing: Literal["enter", "average"]
    cell_size: float | tuple[float, float] | Literal["map", "ground"]
    slope: Literal["tobler", "langmuir"] | os.PathLike[str] | ArrayLike | None
    langmuir: Sequence[float] | None
    max_climb: float | None
    max_drop: float | None
    max_slope: float | None
    avoid: ArrayLike | Places | None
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
    link: ArrayLike | Sequence[Any] | None
    stairs: ArrayLike | Sequence[Any] | None
    directions: ArrayLike | Sequence[ArrayLike | None] | None
    closed: ArrayLike | Sequence[Any] | None
    period: float | None
    hazard_duration: ArrayLike | None
    fire: ArrayLike | Places | None
    fire_pace: ArrayLike
    fire_moves: Literal[4, 8]
    depart: float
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


def _five(name: str, value: Any) -> list[float]:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 5:
        raise TypeError(f"{name} must be five numbers, not {value!r}")
    return [_arguments.number(name, each) for each in value]


def _size(name: str, value: Any) -> str | tuple[float, float]:
    if isinstance(value, str):
        return value
    return _pair(name, value if _arguments.is_layer(value) else (value, value))


def _slope(name: str, value: Any) -> str | list[tuple[float, float]]:
    if isinstance(value, str):
        return value
    table = _arguments.numeric(name, value)
    if table.ndim != 2 or table.shape[1] != 2:
        raise ValueError(f"{name} must be {_SLOPES}; this has the shape {table.shape}")
    return [
        (degrees, factor) for degrees, factor in _arguments.layer(name, table, None).astype(float).tolist()
    ]


def _slope_of_file(value: Any) -> Any:
    """A file's table. Anything else stays as it is."""
    if isinstance(value, str):
        if value in ("tobler", "langmuir"):
            return value
        if not os.path.exists(value):
            raise ValueError(f"slope must be {_SLOPES}; there is no file {value!r}")
    is_file = isinstance(value, str | os.PathLike)
    return tuple(_engine.read_slopes(_arguments.readable(value))) if is_file else value


_SLOPES = '"tobler", "langmuir", an n x 2 table of degrees and factors, or a file of one'
_CONVERTERS: dict[str, Callable[[str, Any], object]] = {
    "number": _arguments.number,
    "count": _count_or_any,
    "whole": _arguments.count,
    "pair": _pair,
    "five": _five,
    "size": _size,
    "slope": _slope,
    "switch": _flag,
    "numeral": _numeral,
    "word": _arguments.text,
}
_MAY_BE_NONE = (
    "breaches",
    "within",
    "inflate",
    "facing",
    "preset",
    "slope",
    "langmuir",
    "max_climb",
    "max_drop",
    "max_slope",
    "period",
    "hazard_duration",
)
_OF_THE_GRID = ("cost", "base_cost", "zone", "zones", "walls", "elevation")
# What other libraries call moves=8. The nearest keyword, diagonal, is only a length.
_OTHERS_DIAGONALS = ("diagonals", "allow_diagonal", "fully_connected", "connectivity")
# How many sets of keywords are kept in the engine's form.
_MOST_KEPT = 256


def check_names(given: Mapping[str, Any]) -> None:
    for name in given.keys() - Rules.__optional_keys__:
        near = "".join(
            f"; did you mean {near}?" for near in difflib.get_close_matches(name, Rules.__optional_keys__, 1)
        )
        hint = "; give it to Grid()" if name in _OF_THE_GRID else near
        if name in _OTHERS_DIAGONALS:
            hint = "; for diagonal moves, pass moves=8"
        raise TypeError(f"{name} is not a keyword of a query{hint}")


def _convert(**given: Any) -> _engine.Rules:
    check_names(given)
    rules = {}
    for name, value in given.items():
        if name in _engine.FORMS and not (value is None and name in _MAY_BE_NONE):
            rules[name] = _CONVERTERS[_engine.FORMS[name]](name, value)
    _flag("no_hazard", given.get("no_hazard", False))
    return _engine.Rules(rules, _arguments.count("max_memory", given.get("max_memory", _engine.MAX_MEMORY)))


# Checking keywords takes longer than a short search. It goes by their types too, since True == 1 == 1.0.
_kept = functools.lru_cache(_MOST_KEPT, typed=True)(_convert)


def read_files(given: dict[str, Any]) -> None:
    """Puts a file's table in place of its name: the file may change, and a worker may not see it."""
    if "slope" in given:
        given["slope"] = _slope_of_file(given["slope"])


def converted(given: dict[str, Any]) -> _engine.Rules:
    """From keywords that hold no layers or cells."""
    read_files(given)
    try:
        return _kept(**given)
    except TypeError:
        pass
    # A value cannot be hashed, or is wrong; this says which.
    return _convert(**given)


def is_without_hazard(given: Mapping[str, Any]) -> bool:
    return "no_hazard" in given and _flag("no_hazard", given["no_hazard"])
