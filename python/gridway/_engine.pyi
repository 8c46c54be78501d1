from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "FORMS",
    "MAX_MEMORY",
    "VERSION",
    "Drawing",
    "Grid",
    "Rules",
    "Search",
    "cell_at",
    "read",
    "run_command",
]

_Cells = tuple[int, int] | NDArray[np.int64]
_Attributes = dict[str, Any]
_Costs = NDArray[np.float64] | None

FORMS: dict[str, str]
MAX_MEMORY: int
VERSION: str

@final
class Grid:
    def __new__(
        cls,
        shape: tuple[int, int],
        kinds: NDArray[np.uint8] | None,
        base_cost: float,
        cost: NDArray[np.float64] | None,
        zones: list[tuple[tuple[int, int], tuple[int, int], float]],
    ) -> Grid: ...
    def shape(self) -> tuple[int, int]: ...
    def kinds(self) -> NDArray[np.uint8]: ...
    def costs(self) -> NDArray[np.float64]: ...
    def off_limits(self) -> list[NDArray[np.int64]]: ...
    def clearance(self) -> float: ...
    def set_clearance(self, radius: float) -> None: ...
    def transform(self) -> list[float] | None: ...
    def place(self, transform: list[float]) -> None: ...
    def keep_out(self, cells: _Cells) -> None: ...
    def set_kind(self, cells: _Cells, kind: str) -> None: ...
    def set_cost(self, cells: _Cells, cost: float) -> None: ...

@final
class Rules:
    def __new__(cls, given: dict[str, Any], max_memory: int) -> Rules: ...

@final
class Drawing:
    def png(self) -> bytes: ...

@final
class Search:
    def __new__(
        cls,
        grid: Grid,
        rules: Rules,
        start: _Cells | None,
        goal: _Cells | str | None,
        fires: list[tuple[_Cells, float]] | None,
        arrival: NDArray[np.float64] | None,
        extras: tuple[NDArray[np.int64] | None, _Costs, _Costs] | None,
    ) -> Search: ...
    def route(self) -> _Attributes | None: ...
    def tradeoffs(self) -> list[_Attributes]: ...
    def explain(self) -> tuple[bool, int | None, str | None, bool, str]: ...
    def field(self, kind: str) -> NDArray[np.float64]: ...
    def flow(self) -> tuple[NDArray[np.float64], NDArray[np.int8], NDArray[np.int8]]: ...
    def routes(
        self,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64] | None,
        costs: tuple[_Costs, _Costs],
        threads: int,
        keeps_errors: bool,
    ) -> list[_Attributes | Exception | None]: ...

def read(
    path: str, options: dict[str, Any]
) -> tuple[
    Grid, list[NDArray[np.int64]], list[float] | None, tuple[int | None, str | None], str, list[str]
]: ...
def cell_at(
    transform: tuple[float, ...], point: tuple[float, float], shape: tuple[int, int]
) -> tuple[int, int] | None: ...
def run_command(arguments: list[str]) -> int: ...
