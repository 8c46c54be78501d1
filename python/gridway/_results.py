"""What searches and ``Grid.places`` return."""

from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from gridway import _engine
from gridway._arguments import Cells, Shape

Id = int | float | str


@dataclass(frozen=True, eq=False)
class Route:
    """A safe route. In a notebook it shows as a picture, unless it has been through a pickle.

    ``path`` and ``breached`` are n x 2 arrays of positions, start first. ``exits`` says that one more step
    leaves the map. ``slack`` is the least ``arrival - time`` on the way, or None if the hazard never comes.
    ``length`` is in the units of ``cell_size``. With a hazard, closures, ``depart`` or ``clock="cost"``,
    ``times`` says when each cell of the path is entered. The cells that a knight's move crosses are not in
    the path. In a ``Building`` every position has its storey first.

    ``waits`` has an index in the path and a duration for each wait. The path repeats no cell for it, but it
    counts in the total that the clock reads. ``links`` has the index of each cell that is left by a link or
    by stairs, which have no length.

    With ``nearest``, ``reached`` says whether it ends at a goal, and ``gap`` how many cells short. With
    ``snap``, ``snapped_start`` and ``snapped_goal`` are the ends as given, if they were moved. With
    ``waypoints``, that is an n x 2 array. If the grid has coordinates, ``map_length`` is the path's length in
    them, and ``poses`` has x, y and the heading for each waypoint, or else for each cell of the path. A
    heading is in radians, anticlockwise from the x axis, and NaN for a route of no steps.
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
    _: KW_ONLY
    length: float | None = field(default=None, repr=False)
    reached: bool = field(default=True, repr=False)
    gap: float = field(default=0.0, repr=False)
    snapped_start: tuple[int, ...] | None = field(default=None, repr=False)
    snapped_goal: tuple[int, ...] | None = field(default=None, repr=False)
    waypoints: NDArray[np.int64] | None = field(default=None, repr=False)
    map_length: float | None = field(default=None, repr=False)
    poses: NDArray[np.float64] | None = field(default=None, repr=False)
    times: NDArray[np.float64] | None = field(default=None, repr=False)
    waits: tuple[tuple[int, float], ...] = field(default=(), repr=False)
    links: tuple[int, ...] = field(default=(), repr=False)

    def _values(self) -> tuple[Any, ...]:
        return self.cost, self.steps, self.breaches, self.slack, self.path, self.exits, self.breached

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and all(map(np.array_equal, self._values(), other._values()))

    def __reduce__(self) -> tuple[Any, ...]:
        added = {each.name: getattr(self, each.name) for each in fields(self) if each.kw_only}
        return Route, self._values(), added

    def _repr_png_(self) -> bytes | None:
        return self._drawing.png() if self._drawing else None


# The engine leaves out the attributes that have their defaults.
_DEFAULTS = {each.name: each.default for each in fields(Route)}


def route(attributes: dict[str, Any]) -> Route:
    """Goes round ``__init__``, which for a frozen class takes as long as a short search."""
    found = object.__new__(Route)
    object.__setattr__(found, "__dict__", _DEFAULTS | attributes)
    return found


@dataclass(frozen=True, kw_only=True)
class Trip:
    """What ``Grid.each_start`` finds for one start."""

    start_id: Id
    goal_id: Id | None
    """That of the goal that the route reaches, or ``"edge"``."""
    route: Route | None
    leave_by: float | None
    """With a hazard, the time before which the start must be left. Leaving so late may take another route."""
    error: Exception | None
    """Why this is no place to start from, if it is not."""


@dataclass(frozen=True, eq=False, repr=False)
class Places:
    """Houses, refuges, fires or obstacles, each of one cell or many, as ``Grid.places`` gives them."""

    _ids: tuple[Id, ...]
    _cells: Cells
    _sizes: NDArray[np.int64]
    _shape: Shape
    # What they were read for. Points serve any role, and have neither costs nor times.
    _role: str | None = None
    _costs: NDArray[np.float64] | None = None
    _times: NDArray[np.float64] | None = None
    # By index, the errors of a building's starts that are outside, whose cells could not name them.
    _errors: dict[int, Exception] | None = None

    @property
    def ids(self) -> tuple[Id, ...]:
        """Each place's own id, or else its place in the order given, from 1."""
        return self._ids

    @property
    def cells(self) -> NDArray[np.int64]:
        """A copy of the cells of them all, place by place, as an n x 2 array."""
        return self._cells.copy()

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return f"<gridway.Places: {len(self)} on {len(self._cells)} cells>"


@dataclass(frozen=True)
class Explanation:
    """Why there is no route."""

    without_hazard: bool
    """Whether there is a route within the budget once the hazard and the closures are taken away."""
    breaches_needed: int | None
    """The least budget that gives a safe route, if any does."""
    _: KW_ONLY
    cause: str | None = field(default=None, repr=False, compare=False)
    """``"walls"``, ``"blocked"``, ``"keep_out"``, ``"avoid"``, ``"clearance"``, ``"body"``, ``"slope"``,
    ``"directions"``, ``"hazard"``, ``"closed"`` or ``"margin"``; None if there is a route."""
    at_goal: bool = field(default=False, repr=False, compare=False)
    """Whether the cause lies on the goal itself, and not on the way there."""
    reason: str = field(default="", repr=False, compare=False)
    """The cause in words, with the keywords that would help. ``print`` shows this."""

    def __str__(self) -> str:
        return self.reason or repr(self)
