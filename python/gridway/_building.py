"""Storeys, and the searches through them."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import _arguments, _batch, _engine, _grid, _many, _notes, _passages, _storeys
from gridway._file import MapFile
from gridway._grid import Grid
from gridway._layout import Layout
from gridway._results import Explanation, Route, Trip

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gridway._rules import Rules

_MARKS = ("starts", "goals", "fires")
_NO_CELLS = np.empty((0, 2), np.int64)


class Building:
    """Maps of any sizes, from the ground up, which only links and stairs join. It copies them.

    A storey is a ``Grid``, what ``read`` returns, a boolean array of walls or an array of costs. Cells that
    were read as stairs are joined to those right above and below, at ``stairs_cost`` a flight. ``stairs``
    adds more, for every search.

    The searches and their keywords are those of ``Grid``, but every position is ``(storey, row, col)``, in
    and out. A layer or a mask has a sheet for each storey: a list of arrays, or a 3-D array. Fields come as
    lists. ``"edge"`` is that of storey 0.

    >>> house = Building([Grid(shape=(1, 4)), Grid(shape=(1, 2))], stairs=[(0, 0, 1), (1, 0, 1)])
    >>> house.route((1, 0, 0), (0, 0, 2)).path.tolist()
    [[1, 0, 0], [1, 0, 1], [0, 0, 1], [0, 0, 2]]
    """

    starts: NDArray[np.int64]
    """The starts that were marked on the maps that were read, as an n x 3 array. So too the next two."""
    goals: NDArray[np.int64]
    fires: NDArray[np.int64]

    def __init__(
        self,
        storeys: Iterable[Grid | MapFile | ArrayLike],
        *,
        stairs: ArrayLike | None = None,
        stairs_cost: float = 1.0,
    ) -> None:
        if isinstance(storeys, str) or not isinstance(storeys, Iterable):
            raise TypeError(f"storeys must be a sequence of grids, maps or arrays, not {storeys!r}")
        given = list(storeys)
        self._stairs_cost = _arguments.number("stairs_cost", stairs_cost)
        if not 0 <= self._stairs_cost < np.inf:
            raise ValueError(f"stairs_cost must be a finite number, 0 or more, not {stairs_cost!r}")
        unmatched = self._stack(
            [_storey(f"storeys[{index}]", each) for index, each in enumerate(given)], stairs
        )
        for name in _MARKS:
            marks = [getattr(each, name) if isinstance(each, MapFile) else _NO_CELLS for each in given]
            setattr(self, name, _storeys.on_storeys(marks))
        if unmatched:
            others = f" (and {len(unmatched) - 1} more)" if len(unmatched) > 1 else ""
            _notes.warn(
                f"the stairs marked at {unmatched[0]}{others} lead nowhere; mark the same row and column on "
                "the storey above or below, or give both ends as stairs="
            )

    def _stack(self, grids: list[Grid], stairs: Any) -> list[tuple[int, int, int]]:
        """Returns the marks of stairs that lead nowhere."""
        marks = [_NO_CELLS if grid._stairs is None else grid._stairs for grid in grids]
        native, tops, marked, unmatched = _engine.stack([grid._native for grid in grids], marks)
        layout = Layout(tops, [grid.shape for grid in grids], native.shape())
        self._storeys = _storeys.Storeys(grids, layout)
        self._grid = _grid.wrap(native, is_raster=any(grid._is_raster for grid in grids))
        self._grid._is_narrowed = any(grid._is_narrowed for grid in grids)
        if any(grid._directions is not None for grid in grids):
            ways = [grid._directions for grid in grids]
            self._grid._directions = layout.layer(ways, np.uint8(_passages.EVERY_WAY))
        self._given_stairs = _storeys.stairs([] if stairs is None else stairs)
        ends = layout.positions(marked).reshape(-1, 6)
        if self._stairs_cost != 1 and not len(ends):
            _notes.warn(
                "stairs_cost has no effect, as no marked stairs join two storeys; stairs= takes costs"
            )
        flights = np.column_stack([ends, np.full(len(ends), self._stairs_cost)])
        self._stairs = np.vstack(
            [self._storeys.table("stairs", each) for each in (flights, self._given_stairs)]
        )
        joined = set(map(tuple, self._given_stairs[:, :6].reshape(-1, 3).tolist()))
        return [position for position in unmatched if position not in joined]

    @property
    def shapes(self) -> tuple[tuple[int, int], ...]:
        """Each storey's rows and columns."""
        return self._storeys.layout.shapes

    def storey(self, number: int) -> Grid:
        """A copy of one storey as it is now, from which to read its ``cost``, ``walls`` and the rest."""
        self._storeys.cells("the corner", (_arguments.count("the storey", number), 0, 0))
        return _grid.copy(self._storeys.grids[number])

    def set_kind(self, position: ArrayLike, kind: Literal["floor", "wall", "blocked"]) -> None:
        """Changes the kind of a position, a sequence of them, or a mask for each storey."""
        self._edit(Grid.set_kind, position, kind)

    def set_cost(self, position: ArrayLike, cost: float) -> None:
        """Gives a position, a sequence of them, or a mask for each storey a finite cost, 0 or more."""
        self._edit(Grid.set_cost, position, cost)

    def _edit(self, change: Any, position: Any, value: Any) -> None:
        positions = self._storeys.positions("position", position)
        # The one grid goes first, as it takes all of an edit or none.
        change(self._grid, self._storeys.layout.cells("position", positions), value)
        for storey in np.unique(positions[:, 0]):
            change(self._storeys.grids[storey], positions[positions[:, 0] == storey, 1:], value)

    def _rules(self, query: Rules, start: Any, goal: Any) -> Any:
        _arguments.refuse_unordered((start, goal), (query.get("start_cost"), query.get("goal_cost")))
        rules = {name: self._storeys.keyword(name, value) for name, value in query.items()}
        if len(self._stairs):
            given = rules.get("stairs")
            rules["stairs"] = self._stairs if given is None else np.vstack([self._stairs, given])
        return rules

    def _ends(self, start: Any, goal: Any) -> tuple[Any, Any]:
        return self._storeys.end("start", start), self._storeys.end("goal", goal)

    def route(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> Route | None:
        """The best safe route, or None. Its ``path``, ``breached`` and ``waypoints`` are n x 3."""
        found = self._grid.route(*self._ends(start, goal), **self._rules(query, start, goal))
        return None if found is None else self._storeys.route(found)

    def explain(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> Explanation:
        """Why there is no route."""
        return self._grid.explain(*self._ends(start, goal), **self._rules(query, start, goal))

    def routes(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        errors: Literal["raise", "return"] = "raise",
        **query: Unpack[Rules],
    ) -> list[Route | Exception | None]:
        """As ``Grid.routes``. Only with ``errors="return"`` does the list hold exceptions."""
        return self._routes(starts, goals, query, threads, errors, _batch.EVERY_PAIR)[1]

    def _routes(
        self, starts: Any, goals: Any, query: Rules, threads: int, errors: str, share: slice
    ) -> tuple[int, _batch.Answers]:
        layout, ends, outside = self._storeys.layout, {"goal": goals, "start": starts}, []
        for name, given in ends.items():
            if name == "start" or not isinstance(given, str):
                positions = self._storeys.positions(f"{name}s", given)
                ends[name] = layout.cells(f"{name}s", positions, may_be_outside=errors == "return")
                outside.append((len(positions), layout.outside(f"the {name}", positions)))
        rules = self._rules(query, starts, goals)
        count, found = self._grid._routes(ends["start"], ends["goal"], rules, threads, errors, share)
        answers = [self._storeys.route(each) if isinstance(each, Route) else each for each in found]
        for listed, faults in outside:
            for index, pair in enumerate(range(count)[share] if faults else ()):
                # One position serves every pair.
                if error := faults.get(0 if listed == 1 else pair):
                    answers[index] = IndexError(f"pair {pair}: {error}")
        return count, answers

    def tradeoffs(self, start: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> list[Route]:
        """Every route that no other beats in cost, steps and breaches at once, by cost and then steps."""
        found = self._grid.tradeoffs(*self._ends(start, goal), **self._rules(query, start, goal))
        return [self._storeys.route(route) for route in found]

    def field(
        self,
        kind: Literal["from-start", "to-goal", "arrival", "leave-by", "clearance", "through"],
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **query: Unpack[Rules],
    ) -> list[NDArray[np.float64]]:
        """As ``Grid.field``, with an array for each storey."""
        field = self._grid.field(kind, *self._ends(start, goal), **self._rules(query, start, goal))
        return self._storeys.sheets(kind, field)

    def flow(
        self, goal: ArrayLike, *, kind: Literal["to-goal", "leave-by"] = "to-goal", **query: Unpack[Rules]
    ) -> tuple[list[NDArray[np.float64]], list[NDArray[np.signedinteger[Any]]]]:
        """As ``Grid.flow``, with arrays for each storey. A move is a change of storey, row and column."""
        goals = self._storeys.end("goal", goal)
        totals, moves = self._grid.flow(goals, kind=kind, **self._rules(query, None, goal))
        return self._storeys.sheets(kind, totals), self._storeys.moves(moves)

    def allocation(
        self,
        kind: Literal["from-start", "to-goal", "leave-by"],
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **query: Unpack[Rules],
    ) -> tuple[list[NDArray[np.float64]], list[NDArray[np.int64]]]:
        """As ``Grid.allocation``, with arrays for each storey. Ends are numbered from 1, as given."""
        _many.refuse_set("start", start)
        _many.refuse_set("goal", goal)
        totals, owners = self._grid.allocation(
            kind, *self._ends(start, goal), **self._rules(query, start, goal)
        )
        return self._storeys.sheets(kind, totals), self._storeys.sheets("allocation", owners)

    def _in_order(self, starts: Any, goal: Any) -> tuple[Any, Any]:
        _many.refuse_set("goal", goal)
        return self._storeys.starts(starts), self._storeys.end("goal", goal)

    def each_start(self, starts: ArrayLike, goal: ArrayLike, **query: Unpack[Rules]) -> list[Trip]:
        """A ``Trip`` for each start, to its best goal, as from ``Grid.each_start``."""
        trips = self._grid.each_start(*self._in_order(starts, goal), **self._rules(query, starts, goal))
        return [
            dataclasses.replace(trip, route=self._storeys.route(trip.route)) if trip.route else trip
            for trip in trips
        ]

    def matrix(
        self, starts: ArrayLike, goals: ArrayLike | None = None, **query: Unpack[Rules]
    ) -> NDArray[np.float64]:
        """The least total from each start to each goal, as from ``Grid.matrix``."""
        return self._grid.matrix(*self._in_order(starts, goals), **self._rules(query, starts, goals))

    def __getstate__(self) -> dict[str, Any]:
        # The storeys' own pickles say which format they are of.
        marks = {name: getattr(self, name) for name in _MARKS}
        return {
            "storeys": self._storeys.grids,
            "stairs": self._given_stairs,
            "stairs_cost": self._stairs_cost,
            **marks,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._stairs_cost = state["stairs_cost"]
        self._stack([_grid.copy(grid) for grid in state["storeys"]], state["stairs"])
        self.starts, self.goals, self.fires = (state[name] for name in _MARKS)

    def __repr__(self) -> str:
        return f"<gridway.Building of {', '.join(f'{rows} x {cols}' for rows, cols in self.shapes)}>"


def _storey(name: str, given: Any) -> Grid:
    """A grid that nothing else can edit."""
    if isinstance(given, Grid | MapFile):
        return _grid.copy(given if isinstance(given, Grid) else given.grid)
    array = _arguments.numeric(name, given)
    layer = _arguments.layer(name, array, None)
    if array.dtype != np.bool_ and np.isin(layer, (0, 1)).all() and not layer.all():
        raise ValueError(
            f"{name} holds only 0 and 1, which may be walls or costs; pass Grid(walls=) or Grid(cost=)"
        )
    try:
        return Grid(walls=given) if array.dtype == np.bool_ else Grid(cost=given)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
