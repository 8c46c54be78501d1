"""The answers that tell starts and goals apart: an allocation, a route for each start, and a matrix."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _arguments, _engine, _notes, _places, _results
from gridway._results import Id, Places

_LARGEST_ID = np.iinfo(np.int64).max


def refuse_set(name: str, ends: Any) -> None:
    if isinstance(ends, set | frozenset):
        raise TypeError(f"the answer goes by the order of {name}, and a set has none; pass a list")


def in_order(grid: _engine.Grid, name: str, ends: Any, query: Mapping[str, Any]) -> Any:
    """As ``Places``, unless there are none or the goal is the edge."""
    if (ends is None and name != "starts") or (isinstance(ends, str) and name == "goal"):
        return ends
    refuse_set(name, ends)
    places = _places.given(grid, name, ends, "end", query)
    if places is not None:
        return places
    # A start among many that is outside has an error of its own.
    cells = _arguments.cells(name, ends, grid.shape(), may_be_negative=name == "starts")
    return _places.of_cells(cells, grid.shape())


def ids_of(ends: Places | str) -> Sequence[Id]:
    return ends.ids if isinstance(ends, Places) else [ends]


def owners(numbers: NDArray[np.int64], ends: Places | str) -> NDArray[np.int64]:
    """Turns places in the order given into ids, if an array of whole numbers can hold those."""
    ids = ids_of(ends)
    if any(isinstance(each, str) for each in ids):
        return numbers
    for each in ids:
        if not isinstance(each, int) or each == 0 or abs(each) > _LARGEST_ID:
            _notes.warn(
                f"an allocation holds whole numbers, with 0 for none, and so not the id {each}; "
                "it gives each place's position in ids instead, from 1"
            )
            return numbers
    return np.array([0, *ids], np.int64)[numbers]


def _errors_of_negative(starts: Places) -> dict[int, Exception]:
    """To the engine a negative position is a huge one, which would read oddly."""
    if starts._errors is not None:
        return starts._errors
    cells = starts.cells
    indexes = np.flatnonzero((cells < 0).any(axis=1)).tolist()
    return {index: _arguments.negative("the start", tuple(cells[index].tolist())) for index in indexes}


def trips(search: _engine.Search, starts: Places, goals: Places | str) -> list[_results.Trip]:
    goal_ids, errors, found = ids_of(goals), _errors_of_negative(starts), []
    for index, (answer, goal, leave_by) in enumerate(search.each_start()):
        trip = _results.Trip(
            start_id=starts.ids[index],
            goal_id=None if goal is None else goal_ids[goal],
            route=_results.route(answer) if isinstance(answer, dict) else None,
            leave_by=leave_by,
            error=errors.get(index, answer) if isinstance(answer, Exception) else None,
        )
        found.append(trip)
    _warn_of(
        [(trip.start_id, trip.error) for trip in found if trip.error], "no route, and its error says why"
    )
    return found


def columns(starts: Places, goals: Places | str | None) -> Sequence[Id]:
    """The ids of a matrix's goals."""
    if goals is None:
        # The starts are goals too, and a goal that is outside is no one row's fault.
        for error in _errors_of_negative(starts).values():
            raise error
        return starts.ids
    # To the engine, no goals would mean the starts.
    if not ids_of(goals):
        raise ValueError("there is no goal; give at least one, or None for the starts")
    return ids_of(goals)


def matrix(search: _engine.Search, starts: Places, width: int) -> NDArray[np.float64]:
    rows, errors, failed = search.matrix(), _errors_of_negative(starts), []
    totals = np.full((len(starts), width), np.nan)
    for index, row in enumerate(rows):
        if isinstance(row, Exception):
            failed.append((starts.ids[index], errors.get(index, row)))
        else:
            totals[index] = row
    _warn_of(failed, "a row of NaN")
    return totals


def _warn_of(failed: Sequence[tuple[Id, Exception]], outcome: str) -> None:
    """A start that is no place to start from could otherwise be taken for one that is cut off."""
    if failed:
        first, error = failed[0]
        others = f" (and {len(failed) - 1} more)" if len(failed) > 1 else ""
        _notes.warn(f"start {first!r}{others} is not valid: {error}. Such a start has {outcome}")
