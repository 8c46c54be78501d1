"""Which rules can cross from chunk to chunk, and how far each needs to see."""

import math
from collections.abc import Mapping
from typing import Any

from gridway import _arguments, _rules, _terrain
from gridway._arguments import Shape

KINDS = ("from-start", "to-goal", "arrival", "leave-by")

# Each search holds so many cells around its chunk. Without a limit, one could come to hold the whole raster.
_MOST_CONTEXT = 1000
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
        value: Any = kept.get(name)
        is_idle = not len(value) if _arguments.is_layer(value) else value is None or value in harmless
        if not is_idle:
            raise ValueError(
                f"{name} cannot cross chunks exactly, as {reason}; leave it out, or cut the raster to what "
                "Grid.field can hold"
            )
    return kept


def reach(rules: Mapping[str, Any]) -> int:
    """The most rows or columns of one move."""
    return 2 if rules.get("moves") == 16 else 1


def context(rules: Mapping[str, Any], transform: list[float] | None, shape: Shape) -> int:
    """How many cells beyond a position bear on it, and one, so that a window's edge is not the raster's."""
    side = 1 if transform is None else min(_terrain.sides(transform))
    radii = {"clearance": rules.get("clearance", 0) / side, "inflate": rules.get("inflate", (0, 0))[0] / side}
    overhang = int(rules.get("body", 1)) - 1
    for name, cells in (radii | {"body": overhang}).items():
        if min(cells, max(shape)) > _MOST_CONTEXT:
            units = (
                ""
                if transform is None or name == "body"
                else f"; it is in the map's units, of {side:g} a cell"
            )
            raise ValueError(
                f"{name} spans {cells:.0f} cells, but can cross chunks only up to {_MOST_CONTEXT}{units}"
            )
    # They add up: an end lifts `avoid` from the cells that its body covers, which the clearance then sees.
    return math.ceil(min(max(radii.values()) + overhang, max(shape))) + 1
