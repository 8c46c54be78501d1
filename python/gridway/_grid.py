"""The map, and the searches on it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import _arguments, _batch, _clock, _engine, _query, _results
from gridway._results import Explanation, Route

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gridway._query import Rules

_FLOOR, _WALL, _BLOCKED = 0, 1, 2
_PICKLE_FORMAT = 2


class Grid:
    """A map whose cells each have a kind and a cost. It copies its arrays, and serves many threads.

    ``cost`` is 0 or more; infinity, NaN and masked cells are blocked. Entering one of ``walls`` takes a
    breach, and ``blocked`` cells cannot be entered. A zone is ``(corner, corner, cost)``, with ``math.inf``
    for blocked; where zones overlap the worst wins. Without any array, give a ``shape``. A ``transform``, six
    numbers in GDAL's order, gives the grid coordinates, as a map's file does.

    >>> Grid(shape=(1, 4), zones=[((0, 2), (0, 3), 5)]).route((0, 0), (0, 3)).cost
    11.0

    Searches take cells as a pair, a sequence of pairs or a boolean mask, and ``goal`` may be ``"edge"``.
    Their keywords are the command's flags with underscores: ``breaches`` (a count or ``"any"``),
    ``breach_cost``, ``minimize``, ``moves``, ``diagonal``, ``corners``, ``pricing``, ``cell_size``, ``fire``
    (cells, or triples with the ignition time), ``fire_pace``, ``arrival`` (an array), ``no_hazard``,
    ``margin``, ``shelter``, ``clock``, ``within`` and ``max_memory`` (bytes). Ctrl-C stops any search.

    For the traveller there are ``avoid`` (cells, or rectangles as four numbers), ``body``, ``clearance``,
    ``inflate`` (radius and cost), ``turn_cost``, ``facing``, ``nearest``, ``snap`` and ``waypoints``.
    Distances are in map units, or in cells without coordinates. ``start_cost`` and ``goal_cost`` are one
    number, one for each cell, or an array of the grid's shape.
    """

    _is_narrowed = False
    """Whether it came from a format 1 pickle whose off-limits cells are blocked, and would stop a fire."""
    _is_raster = False
    """Whether it was read from a file with a GIS's coordinates."""

    def __init__(
        self,
        *,
        cost: ArrayLike | None = None,
        walls: ArrayLike | None = None,
        blocked: ArrayLike | None = None,
        zones: Iterable[tuple[ArrayLike, ArrayLike, float]] = (),
        shape: tuple[int, int] | None = None,
        base_cost: float = 1.0,
        transform: Sequence[float] | None = None,
    ) -> None:
        size = None if shape is None else _arguments.size(shape)
        layers = {}
        for name, value in (("cost", cost), ("walls", walls), ("blocked", blocked)):
            if value is not None:
                layers[name] = _arguments.layer(name, value, size)
                size = layers[name].shape[0], layers[name].shape[1]
        if size is None:
            raise TypeError("Grid() needs one of cost, walls, blocked and shape")
        kinds = _arguments.mask("walls", layers["walls"]) if "walls" in layers else None
        if "blocked" in layers:
            closed = _arguments.mask("blocked", layers["blocked"]) * np.uint8(_BLOCKED)
            kinds = closed if kinds is None else np.maximum(kinds, closed)
        self._native = _engine.Grid(
            size,
            kinds,
            _arguments.number("base_cost", base_cost),
            _arguments.floats(layers["cost"]) if "cost" in layers else None,
            [_arguments.zone(index, zone) for index, zone in enumerate(zones or ())],
        )
        if transform is not None:
            self._native.place(_arguments.transform(transform))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns."""
        return self._native.shape()

    @property
    def cost(self) -> NDArray[np.float64]:
        """A read-only copy of the costs, with infinity where blocked."""
        costs = _read_only(np.where(self.blocked, math.inf, self._native.costs()))
        if self._is_raster:
            _clock.remember_raster(costs)
        return costs

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of where the walls are."""
        return _read_only(self._native.kinds() == _WALL)

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """A read-only copy of where the blocked cells are."""
        return _read_only(self._native.kinds() == _BLOCKED)

    def set_kind(self, cell: ArrayLike, kind: Literal["floor", "wall", "blocked"]) -> None:
        """Changes the kind of a cell, a sequence of cells or a boolean mask.

        Searches that are running keep the grid as it was.

        >>> grid = Grid(shape=(2, 3))
        >>> grid.set_kind([(0, 1), (1, 1)], "wall")
        >>> print(grid.route((0, 0), (0, 2)))
        None
        """
        self._native.set_kind(_arguments.place("cell", cell, self.shape), _arguments.text("kind", kind))

    def set_cost(self, cell: ArrayLike, cost: float) -> None:
        """Gives a cell, a sequence of cells or a boolean mask a finite cost, 0 or more. Kinds stay."""
        self._native.set_cost(_arguments.place("cell", cell, self.shape), _arguments.number("cost", cost))

    def _search(self, start: Any, goal: Any, rules: Rules, *, is_timed: bool = True) -> _engine.Search:
        if is_timed and "arrival" in rules:
            _clock.check(rules, self._is_raster)
        fire = rules.get("fire") if self._is_narrowed and not rules.get("no_hazard") else None
        if fire is not None and any(len(cells) for cells, _ in _arguments.fires(fire, self.shape)):
            raise ValueError(
                "this grid was pickled when clearance and keep_out blocked cells that a fire would pass; "
                "read its map again, or give the hazard as arrival"
            )
        return _query.search(self._native, start, goal, rules)

    def route(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> Route | None:
        """The best safe route, or None.

        >>> route = Grid(shape=(3, 5)).route((1, 2), "edge", fire=(0, 2))
        >>> route.path.tolist(), route.steps, route.slack
        ([[1, 2], [2, 2]], 2, 1.0)
        """
        found = self._search(start, goal, query).route()
        return None if found is None else _results.route(found)

    def explain(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> Explanation:
        """Why there is no route.

        >>> Grid(walls=[[0, 1, 1, 0]]).explain((0, 0), (0, 3))
        Explanation(without_hazard=False, breaches_needed=2)
        >>> Grid(walls=[[0, 0, 1, 0], [0, 0, 0, 0]]).explain((0, 0), (0, 3), clearance=1).cause
        'clearance'
        """
        without_hazard, needed, cause, at_goal, reason = self._search(start, goal, query).explain()
        return Explanation(without_hazard, needed, cause=cause, at_goal=at_goal, reason=reason)

    @overload
    def routes(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        errors: Literal["raise"] = "raise",
        **query: Unpack[Rules],
    ) -> list[Route | None]: ...

    @overload
    def routes(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        errors: Literal["return"],
        **query: Unpack[Rules],
    ) -> list[Route | Exception | None]: ...

    def routes(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        errors: str = "raise",
        **query: Unpack[Rules],
    ) -> Sequence[Route | Exception | None]:
        """A route or None for each pair of a start and a goal, on all cores or on ``threads``.

        One start, one goal or ``"edge"`` serves for all the pairs. Each pair has its own exemptions from
        ``avoid``. With ``errors="return"`` a bad pair's place holds its exception, and the rest are answered.

        >>> [route.steps for route in Grid(shape=(9, 9)).routes([(0, 0), (4, 4)], [(0, 3), (8, 8)])]
        [3, 8]
        """
        if errors not in ("raise", "return"):
            raise ValueError(f'errors must be "raise" or "return", not {errors!r}')
        is_named = isinstance(goals, str)
        costs = query.pop("start_cost", None), None if is_named else query.pop("goal_cost", None)
        search = self._search(None, goals if is_named else None, query)
        return _batch.routes(
            search,
            self.shape,
            (starts, goals),
            costs,
            _arguments.count("threads", threads),
            errors == "return",
        )

    def tradeoffs(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> list[Route]:
        """Every route that no other beats in cost, steps and breaches at once, by cost and then steps.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 0, 0]])
        >>> [(route.steps, route.breaches) for route in grid.tradeoffs((0, 0), (0, 2), breaches="any")]
        [(2, 1), (4, 0)]
        """
        return [_results.route(route) for route in self._search(start, goal, query).tradeoffs()]

    def field(
        self,
        kind: Literal["from-start", "to-goal", "arrival", "leave-by", "clearance"],
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **query: Unpack[Rules],
    ) -> NDArray[np.float64]:
        """One number for each cell: infinity where there is none, or for ``"leave-by"`` minus infinity.

        >>> Grid(cost=[[1, 2, 3]]).field("from-start", (0, 0), within=4).tolist()
        [[0.0, 2.0, inf]]
        """
        if goal is None and kind in ("to-goal", "leave-by"):
            raise ValueError(f"the {kind} field needs a goal; pass it as goal=")
        return self._search(start, goal, query, is_timed=kind != "arrival").field(
            _arguments.text("kind", kind)
        )

    def flow(self, goal: ArrayLike, **query: Unpack[Rules]) -> tuple[NDArray[np.float64], NDArray[np.int8]]:
        """The ``"to-goal"`` field, and each cell's next move as a change of row and column.

        The move is ``(0, 0)`` on a goal, and where there is no route and so the total is infinite. The budget
        must be 0 or ``"any"``.

        >>> totals, moves = Grid(shape=(1, 3)).flow((0, 1))
        >>> moves.tolist()
        [[[0, 1], [0, 0], [0, -1]]]
        """
        totals, down, right = self._search(None, goal, query).flow()
        return totals, np.stack([down, right], axis=-1)

    def __getstate__(self) -> dict[str, Any]:
        costs = self._native.costs()
        cost = float(costs[0, 0]) if costs.min() == costs.max() else costs
        kept_out, too_near = self._native.off_limits()
        return {
            "format": _PICKLE_FORMAT,
            "kinds": self._native.kinds(),
            "cost": cost,
            "off_limits": kept_out,
            "too_near": too_near,
            "clearance": self._native.clearance(),
            "transform": self._native.transform(),
            "is_narrowed": self._is_narrowed,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] not in range(1, _PICKLE_FORMAT + 1):
            raise ValueError("this grid was pickled by a later version of gridway; upgrade to read it")
        kinds, cost = np.array(state["kinds"], order="C"), state["cost"]
        off_limits = np.ascontiguousarray(state.get("off_limits", np.empty((0, 2))), np.int64)
        for rows, cols in (off_limits.T, state.get("too_near", off_limits).T):
            kinds[rows, cols] = _FLOOR
        base_cost, costs = (cost, None) if isinstance(cost, float) else (1.0, _arguments.floats(cost))
        self._native = _engine.Grid((kinds.shape[0], kinds.shape[1]), kinds, base_cost, costs, [])
        if len(off_limits):
            self._native.keep_out(off_limits)
        if state.get("transform"):
            self._native.place(state["transform"])
        if state.get("clearance"):
            self._native.set_clearance(state["clearance"])
        self._is_narrowed = state.get("is_narrowed", False)

    def __repr__(self) -> str:
        return f"<gridway.Grid of {self.shape[0]} x {self.shape[1]}>"


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would silently change nothing."""
    array.flags.writeable = False
    return array


def wrap(native: _engine.Grid, *, is_raster: bool) -> Grid:
    grid = Grid.__new__(Grid)
    grid._native = native
    grid._is_raster = is_raster
    return grid
