"""A field on a chunked raster, from its arguments to its array."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import dask.array as da
import numpy as np
from numpy.typing import ArrayLike

from gridway import _clock, _grid, _query, _rules
from gridway._results import Places
from gridway.dask import _crossing, _layers, _pieces, _rounds, _search, _tasks
from gridway.dask._pieces import Table
from gridway.dask._search import Job
from gridway.dask._tasks import Kept
from gridway.dask._tiles import Tile, Tiling

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gridway._rules import Rules


def field(
    kind: Literal["from-start", "to-goal", "arrival", "leave-by"],
    start: ArrayLike | Places | None = None,
    goal: ArrayLike | Places | None = None,
    *,
    cost: ArrayLike | None = None,
    walls: ArrayLike | None = None,
    blocked: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    zones: Iterable[tuple[ArrayLike, ArrayLike, float]] = (),
    base_cost: float = 1.0,
    transform: Sequence[float] | None = None,
    **query: Unpack[Rules],
) -> Any:
    """``Grid(cost=cost, ...).field(kind, start, goal, **query)``, for layers that no one process could hold.

    Any layer or mask may be a Dask array or a ``DataArray``. The answer is a Dask array, or if ``cost``,
    ``walls``, ``blocked`` or ``elevation`` is a ``DataArray`` a chunked one, as from ``Grid.from_xarray``.
    The searches run in this call, on the current ``Client``, whose workers keep the answer until it is let
    go. Without a client they run on threads, and this process holds it all.

    ``breaches`` other than 0 and ``"any"``, ``turn_cost``, ``closed``, ``hazard_duration``, ``link``,
    ``stairs`` and ``snap`` cannot cross chunks, and raise ``ValueError``. So does a hazard in a
    ``"from-start"`` field, unless the clock reads the total that is minimized.
    """
    name = _crossing.kind_of(_grid.field_kind(kind, goal))
    is_to_edge = isinstance(goal, str)
    if is_to_edge:
        _query.check_named(str(goal), query.get("goal_cost"))
    of_grid = {"cost": cost, "walls": walls, "blocked": blocked, "elevation": elevation, "zones": zones}
    arguments = of_grid | {"start": start, "goal": None if is_to_edge else goal} | _crossing.allowed(query)
    layers = _layers.given(arguments)
    raster = _layers.Raster(layers, transform)
    rest = {key: value for key, value in arguments.items() if key not in layers and value is not None}
    tables = _pieces.listed(rest, raster.shape)
    if not len(tables.get("fire", ())):
        tables.pop("fire", None)

    in_tables = {*tables, "fire", "zones", *(f"{end}_cost" for end in tables)}
    rules = {key: value for key, value in rest.items() if key not in in_tables}
    _rules.read_files(rules)
    head_start = -tables.get("fire", _pieces.NO_CELLS)[:, 4].min(initial=0)
    job = Job(name, rules, base_cost, raster.placement, is_to_edge, float(head_start))
    has_fire = "fire" in tables or "fire" in layers
    _rehearse(job, raster, has_fire=has_fire)
    if name != "arrival":
        _clock.check(arguments, raster.frame is not None)
    return raster.labelled(name, _solved(job, raster, tables, has_fire=has_fire).rechunk(raster.chunks))


def _rehearse(job: Job, raster: _layers.Raster, *, has_fire: bool) -> None:
    """Searches one cell in the middle, so that errors and warnings about rules come before any reading."""
    row, col = (size // 2 for size in raster.shape)
    cell = (row, row + 1), (col, col + 1)
    tile = Tile(cell, cell, cell)
    left_out = (*_layers.MASKS, "walls", "blocked")
    piece = {name: sample for name, sample in raster.samples.items() if name not in left_out}
    if has_fire:
        piece["arrival"] = np.ones((1, 1))
    search = _search.search_of(job, _search.grid_of(job, tile, piece), piece)
    search.resume(job.kind, tile.local(cell), None, _search.NO_OFFERS, job.head_start)


def _solved(job: Job, raster: _layers.Raster, tables: dict[str, Table], *, has_fire: bool) -> da.Array:
    transform = None if job.placement is None else job.placement[0]
    context = _crossing.context(job.rules, transform, raster.shape)
    tiling = Tiling(raster.chunks, _crossing.reach(job.rules), context)
    pieces = _pieces.dealt(raster.layers, tables, tiling)

    def answer(job: Job, first: list[int], *more: list[Kept]) -> da.Array:
        states = _rounds.settled(job, tiling, list(zip(pieces, *more, strict=True)), first)
        # What the answer does not depend on, the workers can forget.
        needs_pieces = _search.finishing_layer(job) in raster.layers
        calls = [
            (
                partial(_search.chunk, job, tile),
                [states.get(number), pieces[number] if needs_pieces else None],
            )
            for number, tile in enumerate(tiling.tiles)
        ]
        return _tasks.array("field", calls, tiling.chunks)

    first = _rounds.seeded(job, tiling, pieces)
    if not first and job.kind != "arrival":
        raise ValueError(f"there is no {job.source}; give at least one")
    if job.kind == "arrival" or not has_fire:
        return answer(job, first)
    # The fire is spread over the whole raster first.
    spread = dataclasses.replace(job, kind="arrival", rules=job.rules | {"within": None})
    times = _pieces.dealt({"arrival": answer(spread, _rounds.seeded(spread, tiling, pieces))}, {}, tiling)
    return answer(job, first, times)
