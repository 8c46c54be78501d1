"""What searches return."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from gridway import _engine


@dataclass(frozen=True, eq=False)
class Route:
    """A safe route. In a notebook it shows as a picture, unless it has been through a pickle.

    ``path`` and ``breached`` are n x 2 arrays of positions, start first. ``exits`` says that one more step
    leaves the map. ``slack`` is the least ``arrival - time`` on the way, or None if the hazard never comes.
    """

    found: ClassVar[bool] = True
    cost: float
    steps: int
    breaches: int
    slack: float | None
    path: NDArray[np.int64] = field(repr=False)
    exits: bool
    breached: NDArray[np.int64] = field(repr=False)
    _drawing: _engine.Drawing | None = field(default=None, repr=False)

    def _values(self) -> tuple[Any, ...]:
        return self.cost, self.steps, self.breaches, self.slack, self.path, self.exits, self.breached

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and all(map(np.array_equal, self._values(), other._values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, self._values()

    def _repr_png_(self) -> bytes | None:
        return self._drawing.png() if self._drawing else None


def route(attributes: dict[str, Any]) -> Route:
    """Goes round ``__init__``, which for a frozen class takes as long as a short search."""
    found = object.__new__(Route)
    object.__setattr__(found, "__dict__", attributes)
    return found


@dataclass(frozen=True)
class Explanation:
    """Why there is no route."""

    without_hazard: bool
    """Whether there is a route within the budget once the hazard is taken away."""
    breaches_needed: int | None
    """The least budget that gives a safe route, if any does."""
