"""The map, and the searches on it."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import (
    _arguments,
    _batch,
    _clock,
    _engine,
    _frame,
    _many,
    _places,
    _plain,
    _query,
    _results,
    _rules,
    _state,
    _terrain,
)
from gridway._results import Explanation, Places, Route, Trip

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gridway._rules import Rules

_WALL, _BLOCKED = 1, 2
# The keywords of a search that may hold a layer, and all that may hold a raster.
_LAYERS = frozenset({"arrival", "fire_pace", "hazard_duration", "directions"})
_RASTERS = ("avoid", "start_cost", "goal_cost", "fire", *sorted(_LAYERS))


class Grid:
    """A map whose cells each have a kind and a cost. It copies its arrays, and serves many threads.

    ``cost`` is 0 or more; infinity, NaN and masked cells are blocked. Entering one of ``walls`` takes a
    breach, and ``blocked`` cells cannot be entered. A zone is ``(corner, corner, cost)``, with ``math.inf``
    for blocked; where zones overlap the worst wins. Without any array, give a ``shape``. A ``transform``, six
    numbers in GDAL's order, gives the grid coordinates, as a map's file does. ``elevation`` is in the units
    of ``cell_size``, and a cell without one is blocked.

    >>> Grid(shape=(1, 4), zones=[((0, 2), (0, 3), 5)]).route((0, 0), (0, 3)).cost
    11.0

    Searches take cells as a pair, a sequence of pairs, a boolean mask, an integer raster of ids or
    ``Places``, and ``goal`` may be ``"edge"``. Ctrl-C stops any search. All take the keywords below, whose
    defaults are in brackets; ``docs/model.md`` in the source has the exact rules.

    Moves and prices::

        minimize         the total to make least: "cost", "steps" or "breaches" ["cost"]
        breaches         how many walls may be entered, or "any" [0, or "any" if breaches are minimized]
        breach_cost      what entering a wall adds to the cost [0]
        moves            4 neighbours, 8 with diagonals, or 16 with the knight's moves too [4]
        diagonal         the length of a diagonal move, from 1 to 2 [the square root of 2]
        corners          diagonals cut corners "never", if "one" side is floor, or "always" ["never"]
        pricing          a move costs as the cell entered, "enter", or as both, "average" ["enter"]
        cell_size        a straight move's length, (width, height), or by coordinates "map" or "ground" [1]
        preset           "gis" or "robot": the usual rules for such a map, unless others are given [None]

    Starts and goals::

        start_cost       what beginning at a start adds: a number, one for each cell, or a 2-D array [0]
        goal_cost        what ending at a goal adds, in the same forms [0]
        snap             how far an end may be moved, onto floor where the traveller can stand [0]
        nearest          if no goal can be reached, go as near to one as possible [False]

    The traveller. These distances and ``snap`` are in map units, or in cells without coordinates::

        avoid            cells, or rectangles as four numbers, to keep off except on a start or goal [None]
        clearance        the radius that a round traveller keeps clear of obstacles [0]
        body             the side in cells of a square traveller, whose position is its top left cell [1]
        inflate          (radius, cost): floor within radius of an obstacle is up to cost dearer [None]
        turn_cost        what a move adds for every 90 degrees that it turns [0]
        facing           the heading before the first move: "n" (up), "ne", "e" and so on [None: any]
        waypoints        also list a few cells of the path that straight lines can join [False]

    Terrain, on a grid with an ``elevation``::

        slope            prices slopes: "tobler", "langmuir", or a table or file of degrees and factors [None]
        langmuir         the five numbers of that formula [0.72, 6, 1.9998, -1.9998, -0.2125]
        max_climb        the most that one move may rise [None]
        max_drop         the most that one move may fall [None]
        max_slope        the steepest move, up or down, in degrees [None]

    Links and one-way cells::

        link             more moves, one way: rows of (row, col, row, col), or with a cost other than 1 [None]
        stairs           the same both ways, which the hazard follows too [None]
        directions       an array with the sum of each cell's ways out: 1 east, 2 south, 4 west, 8 north [15]

    The hazard, such as a fire, which must not get to a cell before or with the traveller::

        fire             the cells that it spreads from at time 0, or rows of (row, col, time) [None]
        fire_pace        the time that it takes to enter a cell: a number or an array [1]
        fire_moves       the neighbours that it spreads to: 4 or 8 [4]
        arrival          an array of the times at which it reaches each cell; NaN is never [None]
        shelter          keeps it out of the goals [False]
        clock            the traveller's time is the "steps" or the "cost" so far ["steps"]
        depart           the time at which the traveller leaves [0]
        margin           how far ahead of it the traveller must stay [0]
        no_hazard        ignores the hazard and the closures [False]

    Hazards that pass. With ``closed`` or ``hazard_duration`` the traveller may wait::

        closed           rows of (row, col, from, until): the cell is unsafe between those times [None]
        period           the time after which the closures repeat [None]
        hazard_duration  how long the hazard stays on a cell: a number or an array [None: for ever]

    Limits::

        within           stops a "from-start", "to-goal" or "through" field at this total [None]
        max_memory       the bytes beyond which a search raises MemoryError [4 GiB]
    """

    _is_narrowed = False
    """Whether it came from a format 1 pickle whose off-limits cells are blocked, and would stop a fire."""
    _is_raster = False
    """Whether it was read from a file with a GIS's coordinates, or came from xarray."""
    _xarray: _frame.Frame | None = None
    """Its coordinates, if it came from xarray."""
    _directions: NDArray[np.uint8] | None = None
    """The one-way cells that were marked in its file, which hold in every search."""
    _stairs: _arguments.Cells | None = None
    """The stairs that were marked in its file, for a building to join."""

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
        elevation: ArrayLike | None = None,
    ) -> None:
        size = None if shape is None else _arguments.size(shape)
        given, layers = {"cost": cost, "walls": walls, "blocked": blocked, "elevation": elevation}, {}
        for name, value in given.items():
            if value is not None:
                layers[name] = _arguments.layer(name, value, size)
                size = layers[name].shape[0], layers[name].shape[1]
        if size is None:
            raise TypeError("Grid() needs one of cost, walls, blocked, elevation and shape")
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
        if "elevation" in layers:
            heights = _arguments.floats(layers["elevation"])
            self._native.set_elevation(heights)
            _terrain.check_heights(heights)
        if transform is not None:
            self._native.place(_arguments.transform(transform), None)
        _plain.check(self._native, given)

    @classmethod
    def from_xarray(
        cls,
        *,
        cost: ArrayLike | None = None,
        walls: ArrayLike | None = None,
        blocked: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        zones: Iterable[tuple[ArrayLike, ArrayLike, float]] = (),
        base_cost: float = 1.0,
    ) -> Grid:
        """A grid with the coordinates of the first of these layers that is an ``xarray.DataArray``.

        That has evenly spaced ``y`` and ``x``, or ``lat`` and ``lon``, in this order. Every other
        ``DataArray``, here and in searches, is aligned with it. Fields, allocations, next moves and matrices
        come back as ``DataArray``. ``Grid()`` itself takes a ``DataArray`` as a plain array.
        """
        layers = {"cost": cost, "walls": walls, "blocked": blocked, "elevation": elevation}
        frame = _frame.of(layers)
        fitted = {name: frame.fit(name, value) for name, value in layers.items()}
        grid = cls(**fitted, shape=frame.shape, zones=zones, base_cost=base_cost)
        grid._native.place(*frame.placement())
        for name, value in layers.items():
            frame.check_system(grid._native, name, value)
        grid._xarray, grid._is_raster = frame, True
        return grid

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

    @property
    def elevation(self) -> NDArray[np.float64] | None:
        """A read-only copy of the heights, with NaN where there is none, if the grid has any."""
        heights = self._native.elevation()
        return None if heights is None else _read_only(heights)

    def set_kind(self, cell: ArrayLike, kind: Literal["floor", "wall", "blocked"]) -> None:
        """Changes the kind of a cell, a sequence of cells or a boolean mask.

        Searches that are running keep the grid as it was.

        >>> grid = Grid(shape=(2, 3))
        >>> grid.set_kind([(0, 1), (1, 1)], "wall")
        >>> print(grid.route((0, 0), (0, 2)))
        None
        """
        self._native.set_kind(self._cells(cell), _arguments.text("kind", kind))

    def set_cost(self, cell: ArrayLike, cost: float) -> None:
        """Gives a cell, a sequence of cells or a boolean mask a finite cost, 0 or more. Kinds stay."""
        self._native.set_cost(self._cells(cell), _arguments.number("cost", cost))

    def places(
        self,
        source: str | os.PathLike[str] | ArrayLike | None = None,
        *,
        role: Literal["end", "fire", "avoid"] = "end",
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        ids: Iterable[float | str] | None = None,
        **query: Unpack[Rules],
    ) -> Places:
        """Starts, goals, fires or cells to avoid, with their ids.

        ``source`` is a file (GeoJSON, a CSV of places, a raster) or an array of ids, in which 0 and no-data
        are no place. Its ``role`` says what it is read for, ``"end"`` being a start or a goal. An area keeps
        only the cells that can serve, by the ``body``, ``clearance``, ``avoid`` and ``snap`` of the query.
        Without a source, ``x`` and ``y`` are points in the map's coordinates, which serve any role and may
        have ``ids``.

        >>> grid = Grid(shape=(2, 3), transform=(100, 10, 0, 50, 0, -10))
        >>> grid.places(x=[105, 125], y=[45, 35]).cells.tolist(), grid.places([[7, 7, 0], [0, 0, 3]]).ids
        ([[0, 0], [1, 2]], (3, 7))
        """
        if source is None and x is not None and y is not None:
            return _places.of_points(self._native, x, y, ids)
        if source is None or x is not None or y is not None or ids is not None:
            raise TypeError("places() takes a file or a raster, or else both x and y, with or without ids")
        _rules.check_names(query)
        self._aligned(None, None, query)
        name = "fire" if _arguments.text("role", role) == "fire" else "the raster"
        return _places.read(self._native, name, self._fitted(name, source), role, query)

    def _fitted(self, name: str, value: Any) -> Any:
        if self._xarray is None:
            return value
        self._xarray.check_system(self._native, name, value)
        return self._xarray.fit(name, value)

    def _cells(self, cell: Any) -> _arguments.Cell | _arguments.Cells:
        return _arguments.place("cell", self._fitted("cell", cell), self.shape)

    def _aligned(self, start: Any, goal: Any, rules: Any) -> tuple[Any, Any]:
        """Puts the rasters among the ends and the rules on the grid's cells, if it came from xarray."""
        if self._xarray is not None:
            rules.update({name: self._fitted(name, rules[name]) for name in _RASTERS if name in rules})
        return self._fitted("start", start), self._fitted("goal", goal)

    def _in_order(self, name: str, start: Any, goal: Any, rules: Rules) -> tuple[Any, Any]:
        start, goal = self._aligned(start, goal, rules)
        return _many.in_order(self._native, name, start, rules), _many.in_order(
            self._native, "goal", goal, rules
        )

    def _labelled(self, name: str, values: NDArray[Any]) -> Any:
        return values if self._xarray is None else self._xarray.labelled(name, values)

    def _search(self, start: Any, goal: Any, rules: Rules, *, is_timed: bool = True) -> _engine.Search:
        if self._xarray is not None:
            start, goal = self._aligned(start, goal, rules)
        if rules and not _LAYERS.isdisjoint(rules):
            _plain.check(self._native, {name: value for name, value in rules.items() if name in _LAYERS})
            if is_timed:
                _clock.check(rules, self._is_raster)
        fire = rules.get("fire") if self._is_narrowed and not rules.get("no_hazard") else None
        if fire is not None and any(len(cells) for cells, _ in _places.fires(self._native, fire, rules)):
            raise ValueError(
                "this grid was pickled when clearance and keep_out blocked cells that a fire would pass; "
                "read its map again, or give the hazard as arrival"
            )
        return _query.search(self._native, start, goal, rules, self._directions)

    def route(
        self, start: ArrayLike | Places, goal: ArrayLike | Places, **query: Unpack[Rules]
    ) -> Route | None:
        """The best safe route, or None.

        >>> route = Grid(shape=(3, 5)).route((1, 2), "edge", fire=(0, 2))
        >>> route.path.tolist(), route.steps, route.slack
        ([[1, 2], [2, 2]], 2, 1.0)
        """
        found = self._search(start, goal, query).route()
        return None if found is None else _results.route(found)

    def explain(
        self, start: ArrayLike | Places, goal: ArrayLike | Places, **query: Unpack[Rules]
    ) -> Explanation:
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
        starts: ArrayLike | Places,
        goals: ArrayLike | Places,
        *,
        threads: int = 0,
        errors: Literal["raise"] = "raise",
        **query: Unpack[Rules],
    ) -> list[Route | None]: ...

    @overload
    def routes(
        self,
        starts: ArrayLike | Places,
        goals: ArrayLike | Places,
        *,
        threads: int = 0,
        errors: Literal["return"],
        **query: Unpack[Rules],
    ) -> list[Route | Exception | None]: ...

    def routes(
        self,
        starts: ArrayLike | Places,
        goals: ArrayLike | Places,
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
        return self._routes(starts, goals, query, threads, errors, _batch.EVERY_PAIR)[1]

    def _routes(
        self, starts: Any, goals: Any, query: Rules, threads: int, errors: str, share: slice
    ) -> tuple[int, _batch.Answers]:
        if errors not in ("raise", "return"):
            raise ValueError(f'errors must be "raise" or "return", not {errors!r}')
        is_named = isinstance(goals, str)
        starts, goals = self._aligned(starts, goals, query)
        starts, start_cost = _batch.single_cells(
            self._native, "start", starts, query.pop("start_cost", None), query
        )
        goal_cost = None if is_named else query.pop("goal_cost", None)
        goals, goal_cost = _batch.single_cells(self._native, "goal", goals, goal_cost, query)
        search = self._search(None, goals if is_named else None, query)
        return _batch.routes(
            search,
            self.shape,
            (starts, goals),
            (start_cost, goal_cost),
            _arguments.count("threads", threads),
            errors == "return",
            share,
        )

    def tradeoffs(
        self, start: ArrayLike | Places, goal: ArrayLike | Places, **query: Unpack[Rules]
    ) -> list[Route]:
        """Every route that no other beats in cost, steps and breaches at once, by cost and then steps.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 0, 0]])
        >>> [(route.steps, route.breaches) for route in grid.tradeoffs((0, 0), (0, 2), breaches="any")]
        [(2, 1), (4, 0)]
        """
        return [_results.route(route) for route in self._search(start, goal, query).tradeoffs()]

    def field(
        self,
        kind: Literal["from-start", "to-goal", "arrival", "leave-by", "clearance", "through"],
        start: ArrayLike | Places | None = None,
        goal: ArrayLike | Places | None = None,
        **query: Unpack[Rules],
    ) -> NDArray[np.float64]:
        """One number for each cell: infinity where there is none, or for ``"leave-by"`` minus infinity.

        ``"through"`` is the least total of a route from a start to a goal through each cell: the corridor.

        >>> Grid(cost=[[1, 2, 3]]).field("from-start", (0, 0), within=4).tolist()
        [[0.0, 2.0, inf]]
        """
        name = field_kind(kind, goal)
        totals = self._search(start, goal, query, is_timed=name != "arrival").field(name)
        field: NDArray[np.float64] = self._labelled(name, totals)
        return field

    def flow(
        self,
        goal: ArrayLike | Places,
        *,
        kind: Literal["to-goal", "leave-by"] = "to-goal",
        **query: Unpack[Rules],
    ) -> tuple[NDArray[np.float64], NDArray[np.signedinteger[Any]]]:
        """The field of this kind, and each cell's next move as a change of row and column.

        The move is ``(0, 0)`` on a goal, and where there is no route and so the total is infinite. For
        ``"leave-by"`` it is that of a route that can be started latest. The budget must be 0 or ``"any"``.
        The moves are ``int8``, or with links or stairs ``int32``.

        >>> totals, moves = Grid(shape=(1, 3)).flow((0, 1))
        >>> moves.tolist()
        [[[0, 1], [0, 0], [0, -1]]]
        """
        name = field_kind(kind, goal)
        totals, moves = self._search(None, goal, query).flow(name)
        return self._labelled(name, totals), self._labelled("next", np.stack(moves, axis=-1))

    def allocation(
        self,
        kind: Literal["from-start", "to-goal", "leave-by"],
        start: ArrayLike | Places | None = None,
        goal: ArrayLike | Places | None = None,
        **query: Unpack[Rules],
    ) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """The field of this kind, and which start or goal gives each cell its value, or 0 if none does.

        That is its id if all ids are whole numbers other than 0, and else its place in the order given,
        from 1. A tie goes to the first given.

        >>> totals, owners = Grid(shape=(1, 5)).allocation("to-goal", goal=[(0, 4), (0, 0)])
        >>> owners.tolist()
        [[2, 2, 1, 1, 1]]
        """
        name = field_kind(kind, goal)
        starts, goals = self._in_order("start", start, goal, query)
        totals, numbers = self._search(starts, goals, query).allocation(name)
        owners = _many.owners(numbers, starts if name == "from-start" else goals)
        return self._labelled(name, totals), self._labelled("allocation", owners)

    def each_start(
        self, starts: ArrayLike | Places, goal: ArrayLike | Places, **query: Unpack[Rules]
    ) -> list[Trip]:
        """A ``Trip`` for each start, to its best goal. The searches share their work, and use all cores.

        A start that is not floor gets a warning and an ``error``, and the rest are answered.

        >>> trips = Grid(shape=(1, 9)).each_start([(0, 6), (0, 1)], [(0, 0), (0, 8)], fire=(0, 3))
        >>> [(trip.start_id, trip.goal_id, trip.route.steps, trip.leave_by) for trip in trips]
        [(1, 2, 2, 3.0), (2, 1, 1, 2.0)]
        """
        origins, goals = self._in_order("starts", starts, goal, query)
        return _many.trips(self._search(origins, goals, query), origins, goals)

    def matrix(
        self, starts: ArrayLike | Places, goals: ArrayLike | Places | None = None, **query: Unpack[Rules]
    ) -> NDArray[np.float64]:
        """The least total from each start, a row, to each goal, a column, or infinity. It uses all cores.

        Without goals, the starts are the goals too. A start that is not floor gets a warning and a row
        of NaN.

        >>> Grid(cost=[[1, 2, 3]]).matrix([(0, 2), (0, 0)]).tolist()
        [[0.0, 3.0], [5.0, 0.0]]
        """
        rows, columns = self._in_order("starts", starts, goals, query)
        goal_ids = _many.columns(rows, columns)
        totals = _many.matrix(self._search(rows, columns, query), rows, len(goal_ids))
        return totals if self._xarray is None else _frame.table(totals, rows.ids, goal_ids)

    def __getstate__(self) -> dict[str, Any]:
        own = {"is_narrowed": self._is_narrowed, "is_raster": self._is_raster, "frame": self._xarray}
        return _state.of(self._native) | own | {"directions": self._directions, "stairs": self._stairs}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native, self._xarray = _state.restored(state), state.get("frame")
        self._is_narrowed, self._is_raster = state.get("is_narrowed", False), state.get("is_raster", False)
        self._directions, self._stairs = state.get("directions"), state.get("stairs")

    def __repr__(self) -> str:
        return f"<gridway.Grid of {self.shape[0]} x {self.shape[1]}>"


def field_kind(kind: str, goal: Any) -> str:
    name = _arguments.text("kind", kind).replace("_", "-")
    if goal is None and name in ("to-goal", "leave-by", "through"):
        raise ValueError(f"the {name} field needs a goal; pass it as goal=")
    return name


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would silently change nothing."""
    array.flags.writeable = False
    return array


def wrap(native: _engine.Grid, *, is_raster: bool) -> Grid:
    grid = Grid.__new__(Grid)
    grid._native = native
    grid._is_raster = is_raster
    return grid


def copy(grid: Grid) -> Grid:
    """The two share their cells until one is edited."""
    twin = Grid.__new__(Grid)
    vars(twin).update(vars(grid), _native=grid._native.copy())
    return twin
