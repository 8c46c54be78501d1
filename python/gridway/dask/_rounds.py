"""Passes values between the tiles until none improves: Dijkstra's search over chunks, each with many turns.

Every value is that of a real route, so none is too good. And none is left too poor: the best route to a cell
last enters its chunk by a move from a neighbour, whose search sees both ends of that move and offers what it
leads to.

Only the cells along the borders are held here. The order of the turns decides the work and not the answer. It
does not depend on the cluster, so the last digits too are the same on every run.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from gridway import _notes
from gridway.dask import _search, _tasks
from gridway.dask._search import NO_OFFERS, Job, Offers
from gridway.dask._tasks import Kept
from gridway.dask._tiles import Tiling

_log = logging.getLogger("gridway.dask")

# Totals that are equal on paper differ by a rounding for each border crossed, which is worth no search.
_ROUNDING = 8 * np.finfo(np.float64).eps
# Only this share of the tiles that are due, the cheapest, may have a turn in one round. The others are likely
# to get better offers from these. All of them would take a third fewer rounds, but up to twice the work.
_SHARE_OF_A_ROUND = 0.5


class _Border:
    """The best that is known of the cells of a chunk that a move from outside can enter. Lower is better."""

    def __init__(self, tiling: Tiling, number: int) -> None:
        tile, self._width = tiling.tiles[number], tiling.shape[1]
        rows, cols = np.divmod(np.sort(tile.border(tiling.reach)), tile.shape[1])
        rows, cols = rows + tile.origin[0], cols + tile.origin[1]
        self._cells = (rows * self._width + cols)[tiling.owners(rows, cols) == number]
        self._best = np.full(len(self._cells), np.inf)

    def improve(self, cells: NDArray[np.int64], values: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Takes those of the values that are better by more than rounding, and says which they are."""
        places = np.searchsorted(self._cells, cells[:, 0] * self._width + cells[:, 1])
        best = self._best[places]
        with np.errstate(invalid="ignore"):
            # Sums of whole numbers are not rounded.
            is_rounding = (best - values <= _ROUNDING * np.abs(best)) & ((best % 1 > 0) | (values % 1 > 0))
        is_better: NDArray[np.bool_] = (values < best) & ~(is_rounding & np.isfinite(best))
        self._best[places[is_better]] = values[is_better]
        return is_better


class _Ledger:
    """Which tiles are due for a turn, and with what."""

    def __init__(self, tiling: Tiling, sign: float, seeded: list[int]) -> None:
        self._tiling, self._sign = tiling, sign
        self._borders: dict[int, _Border] = {}
        self._offers: defaultdict[int, list[Offers]] = defaultdict(list)
        self.due = dict.fromkeys(seeded, -np.inf)
        """With the best of each one's offers."""

    def next_round(self) -> dict[int, Offers]:
        """The cheapest tiles with their offers. Of two that touch, the dearer waits for the other's."""
        ranked = sorted(self.due, key=lambda number: (self.due[number], number))
        chosen, beside = {}, set()
        for number in ranked[: int(np.ceil(len(ranked) * _SHARE_OF_A_ROUND))]:
            if number not in beside:
                chosen[number] = np.vstack([NO_OFFERS, *self._offers.pop(number, ())])
                del self.due[number]
                beside.update(self._tiling.neighbours(number))
        return chosen

    def enter(self, sender: int, gains: Offers) -> None:
        cells = gains[:, :2].astype(np.int64)
        owners = self._tiling.owners(*cells.T)
        for owner in np.unique(owners).tolist():
            if owner not in self._borders:
                self._borders[owner] = _Border(self._tiling, owner)
            own = gains[owners == owner]
            better = own[self._borders[owner].improve(cells[owners == owner], self._sign * own[:, 2])]
            if owner != sender and len(better):
                self._offers[owner].append(better)
                self.due[owner] = min(self.due.get(owner, np.inf), (self._sign * better[:, 2]).min())


def seeded(job: Job, tiling: Tiling, pieces: list[Kept]) -> list[int]:
    """The tiles in which the field begins."""
    calls = [
        (partial(_search.is_seeded, job, tile), [piece])
        for tile, piece in zip(tiling.tiles, pieces, strict=True)
    ]
    return [number for number, is_seeded in enumerate(_tasks.fetched("ends", calls)) if is_seeded]


def settled(job: Job, tiling: Tiling, pieces: Sequence[Sequence[Kept]], first: list[int]) -> dict[int, Kept]:
    """The last state of each tile that the field reaches from the ``first`` ones, kept on the workers."""
    ledger = _Ledger(tiling, job.sign, first)
    states: dict[int, Kept] = {}
    told: set[str] = set()
    rounds = searches = 0
    while ledger.due:
        turns, calls = ledger.next_round(), []
        for number, offers in turns.items():
            search = partial(_search.search, job, tiling.tiles[number], tiling.reach, offers)
            calls.append((search, [states.get(number), *pieces[number]]))
        states.update(zip(turns, _tasks.kept(job.kind, calls), strict=True))
        news = _tasks.fetched("border", [(itemgetter("news"), [states[number]]) for number in turns])
        for number, (gains, notes) in zip(turns, news, strict=True):
            ledger.enter(number, gains)
            for note in set(notes) - told:
                told.add(note)
                _notes.warn(note)
        rounds, searches = rounds + 1, searches + len(turns)
        progress = {"rounds": rounds, "searches": searches, "reached": len(states), "chunks": len(pieces)}
        _log.info(
            "round %(rounds)d: %(searches)d searches so far, in %(reached)d of %(chunks)d chunks", progress
        )
    return states
