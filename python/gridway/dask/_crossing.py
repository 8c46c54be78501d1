"""Which rules can cross from chunk to chunk, and how far each needs to see."""

import math
from collections.abc import Mapping
from typing import Any

from gridway import _arguments, _rules, _terrain

KINDS = ("from-start", "to-goal", "arrival", "leave-by")

_WAITING = "a cell needs a value for each stretch of time in which it is safe"
# For each rule that is refused: why, and the values besides None with which it has no effect.
_REFUSED: dict[str, tuple[str, tuple[Any, ...]]] = {
    "breaches": (
        'a cell needs a value for each count of them, unless it is 0 or "any"',
        (0, "any", math.inf),
    ),
    "turn_cost": ("a cell needs a value for each heading", (0,)),
    "closed": (_WAITING, ()),
    "hazard_duration": (_WAITING, ()),
    "link": ("values pass only between neighbours", ()),
    "stairs": ("values pass only between neighbours", ()),
    "snap": ("an end could move to another chunk", (0,)),
}
_HAZARDS = ("fire", "arrival", "closed", "period", "hazard_duration")


def kind_of(kind: str) -> str:
    if kind not in KINDS:
        advice = "; for the corridor, add a from-start and a to-goal field" if kind == "through" else ""
        raise ValueError(f"across chunks the kind must be one of {', '.join(KINDS)}, not {kind!r}{advice}")
    return kind


def allowed(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are in force. The engine refuses the same, but not by keyword, and only where they lie."""
    _rules.check_names(rules)
    dropped = _HAZARDS if _rules.is_without_hazard(rules) else ()
    kept = {name: value for name, value in rules.items() if name not in dropped}
    for name, (reason, harmless) in _REFUSED.items():
        value = kept.get(name)
        is_empty = isinstance(value, list | tuple) and not value
        if not (value is None or is_empty or (not _arguments.is_layer(value) and value in harmless)):
            raise ValueError(
                f"{name} cannot cross chunks exactly, as {reason}; leave it out, or cut the raster to what "
                "Grid.field can hold"
            )
    return kept


def reach(rules: Mapping[str, Any]) -> int:
    """The most rows or columns of one move."""
    return 2 if rules.get("moves") == 16 else 1


def context(rules: Mapping[str, Any], transform: list[float] | None) -> int:
    """How many cells beyond a position bear on it, and one, so that a window's edge is not the raster's."""
    radius = max(rules.get("clearance", 0), 0 if rules.get("inflate") is None else rules["inflate"][0])
    cells = radius / (1 if transform is None else min(_terrain.sides(transform)))
    # They add up: an end lifts `avoid` from the cells that its body covers, which the clearance then sees.
    return math.ceil(min(cells, 2**62)) + (int(rules.get("body", 1)) - 1) + 1
