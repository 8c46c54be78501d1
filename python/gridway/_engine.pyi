from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "FORMS",
    "MAX_MEMORY",
    "VERSION",
    "Grid",
    "Query",
    "Route",
    "Search",
    "cell_at",
    "read",
    "run_command",
]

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
    def off_limits(self) -> NDArray[np.int64]: ...
    def keep_out(self, cells: NDArray[np.int64]) -> None: ...
    def set_kind(self, cell: tuple[int, int], kind: str) -> None: ...
    def set_cost(self, cell: tuple[int, int], cost: float) -> None: ...

@final
class Query:
    def __new__(
        cls,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64] | None,
        fires: list[tuple[NDArray[np.int64], float]],
        arrival: NDArray[np.float64] | None,
        rules: dict[str, Any],
        max_memory: int,
    ) -> Query: ...

@final
class Route:
    def totals(self) -> tuple[float, int, int, float | None]: ...
    def cells(self) -> tuple[NDArray[np.int64], bool, NDArray[np.int64]]: ...

@final
class Search:
    def __new__(cls, grid: Grid, query: Query) -> Search: ...
    def route(self) -> Route | None: ...
    def tradeoffs(self) -> list[Route]: ...
    def explain(self) -> tuple[bool, int | None]: ...
    def field(self, kind: str) -> NDArray[np.float64]: ...
    def flow(self) -> tuple[NDArray[np.float64], NDArray[np.int8], NDArray[np.int8]]: ...
    def routes(
        self, starts: NDArray[np.int64], goals: NDArray[np.int64] | None, threads: int
    ) -> list[Route | None]: ...
    def picture(self, route: Route) -> bytes: ...

def read(
    path: str, options: dict[str, Any]
) -> tuple[Grid, list[NDArray[np.int64]], list[float] | None, int | None, list[str]]: ...
def cell_at(
    transform: tuple[float, ...], point: tuple[float, float], shape: tuple[int, int]
) -> tuple[int, int] | None: ...
def run_command(arguments: list[str]) -> int: ...
