"""Times fields on two Dask workers of 2 GB each, from Zarr to Zarr, beside the same fields in one piece.

Work is processor time: of the workers, the scheduler and the client together. Starting them is left out.
"Unwritten" is the work until the field is found, before it is written.
An argument runs only the jobs whose names hold it.
"""

import logging
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import dask.array as da
import gridway
import gridway.dask
import numpy as np
from bench_grass import waves
from distributed import Client
from distributed.system import MEMORY_LIMIT

GIGABYTE = 10**9
# A field in one piece takes up to so many bytes a cell, with its arrays.
BYTES_A_CELL = 40
WALK = {"moves": 8, "pricing": "average", "cell_size": 10, "slope": "langmuir"}
Layers = dict[str, Any]


def smooth(side: int, chunk: int, seed: int, least: float, most: float) -> da.Array:
    """The ground of the benchmark against GRASS, a chunk at a time."""
    along = da.arange(side, chunks=chunk)
    ground = da.blockwise(
        waves, "ij", along, "i", along, "j", seed=seed, meta=np.empty((0, 0)), align_arrays=False
    )
    lowest, highest = da.compute(ground.min(), ground.max())
    scaled: da.Array = least + (most - least) * (ground - lowest) / (highest - lowest)
    return scaled


def hills(side: int, chunk: int) -> Layers:
    return {"cost": smooth(side, chunk, 1, 1, 5), "elevation": smooth(side, chunk, 2, 200, 900)}


def lakes(side: int, chunk: int) -> Layers:
    """About a third is water."""
    return {"cost": da.where(smooth(side, chunk, 5, 0, 1) > 0.57, np.inf, smooth(side, chunk, 1, 1, 5))}


def roads(side: int, chunk: int) -> Layers:
    """Winding roads, 10 to 50 times as fast as the land between them."""
    return {"cost": da.where(smooth(side, chunk, 7, 0, 12) % 1 < 0.02, 1, smooth(side, chunk, 1, 10, 50))}


def plain(side: int, chunk: int) -> Layers:
    return {"cost": da.ones((side, side), chunks=chunk)}


def snake(side: int, chunk: int) -> Layers:
    """Twenty corridors from side to side."""
    rows, cols = da.arange(side, chunks=chunk)[:, None], da.arange(side, chunks=chunk)
    corridor, row = rows // (side // 20), rows % (side // 20)
    is_wall = (row == side // 20 - 1) & (cols != (side - 1) * (corridor % 2))
    return {"cost": da.where(is_wall, np.inf, smooth(side, chunk, 1, 1, 5))}


class Job(NamedTuple):
    ground: Callable[[int, int], Layers]
    side: int
    chunk: int
    rules: dict[str, Any]
    kind: Any = "from-start"

    def __str__(self) -> str:
        return f"{self.ground.__name__}, {self.kind}, {self.side} in chunks of {self.chunk}"


JOBS = [
    Job(hills, 20_000, 2000, WALK),
    *(Job(hills, 8000, chunk, WALK) for chunk in (2000, 1000, 500)),
    Job(hills, 8000, 2000, WALK | {"fire_pace": 60, "clock": "cost"}, "leave-by"),
    *(Job(ground, 8000, 2000, {"moves": 8}) for ground in (lakes, roads, snake)),
    Job(plain, 8000, 2000, {}),
]


def cluster() -> Client:
    return Client(n_workers=2, threads_per_worker=1, memory_limit=2 * GIGABYTE, dashboard_address=None)


def peak() -> float:
    """In GB. Linux counts KiB, and macOS bytes."""
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        * (1 if sys.platform == "darwin" else 1024)
        / GIGABYTE
    )


def prepare(job: Job, folder: Path) -> dict[str, Any]:
    """Writes the layers, and gives a query whose end is near the middle."""
    with cluster():
        for name, layer in job.ground(job.side, job.chunk).items():
            layer.astype(np.float32).to_zarr(folder / "layers" / name)
    row, col = job.side // 2 + 100, job.side // 2 + 100
    col += int(np.isfinite(stored(folder)["cost"][row, col:].compute()).argmax())
    if job.kind == "leave-by":
        return job.rules | {"goal": (row, col), "fire": (row, job.side // 4)}
    return job.rules | {"start": (row, col)}


def stored(folder: Path) -> Layers:
    return {path.name: da.from_zarr(path) for path in (folder / "layers").iterdir()}


class Progress(logging.Handler):
    """The last report of each field. A fire takes one of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[dict[str, int]] = []

    def emit(self, record: logging.LogRecord) -> None:
        counts: Any = record.args
        if counts["rounds"] > 1:
            self.fields.pop()
        self.fields.append(counts)


def in_chunks(job: Job, query: dict[str, Any], folder: Path) -> dict[str, float]:
    progress, log = Progress(), logging.getLogger("gridway.dask")
    log.setLevel(logging.INFO)
    log.addHandler(progress)
    with cluster() as client:

        def work() -> float:
            return time.process_time() + float(sum(client.run(time.process_time).values()))

        workers, began, before = client.nthreads(), time.perf_counter(), work()
        field = gridway.dask.field(job.kind, **stored(folder), **query)
        searched = work()
        field.to_zarr(folder / "chunked")
        figures = {
            "seconds": time.perf_counter() - began,
            "work": work() - before,
            "unwritten": searched - before,
        }
        if client.nthreads() != workers:
            sys.exit("A worker was lost, and with it the count of its work.")
        figures |= {"worker GB": max(client.run(peak).values()), "client GB": peak()}
    return figures | {name: sum(each[name] for each in progress.fields) for name in ("rounds", "searches")}


def in_one_piece(job: Job, query: dict[str, Any], folder: Path) -> dict[str, float]:
    began, before = time.perf_counter(), time.process_time()
    layers = {name: layer.compute(scheduler="sync") for name, layer in stored(folder).items()}
    field = gridway.Grid(**layers).field(job.kind, **query, max_memory=BYTES_A_CELL * job.side**2)
    searched = time.process_time()
    da.from_array(field, job.chunk, name=False).to_zarr(folder / "whole", compute=False).compute(
        scheduler="sync"
    )
    work = time.process_time() - before
    return {
        "seconds": time.perf_counter() - began,
        "work": work,
        "unwritten": searched - before,
        "GB": peak(),
    }


def difference(folder: Path) -> float:
    """The greatest, as a share of the greatest value."""
    chunked, whole = da.from_zarr(folder / "chunked"), da.from_zarr(folder / "whole")
    is_finite = da.isfinite(whole)
    if (~is_finite & (chunked != whole)).any().compute():
        sys.exit("The fields reach different cells.")
    chunked, whole = da.where(is_finite, chunked, 0), da.where(is_finite, whole, 0)
    share = float((abs(chunked - whole).max() / abs(whole).max()).compute())
    if not share < 1e-12:
        sys.exit(f"The fields differ by {share:.1e}.")
    return share


def alone(step: Callable[..., Any], *arguments: Any) -> Any:
    """In a process of its own, which then has its own peak of memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(step, *arguments).result()


def show(title: str, figures: dict[str, float]) -> None:
    print(f"  {title}:", ", ".join(f"{name} {value:.3g}" for name, value in figures.items()), flush=True)


def main() -> None:
    for job in JOBS:
        if not all(word in str(job) for word in sys.argv[1:]):
            continue
        print(job)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            query = alone(prepare, job, folder)
            chunked = alone(in_chunks, job, query, folder)
            show("in chunks", chunked)
            if BYTES_A_CELL * job.side**2 > MEMORY_LIMIT:
                print("  This machine has too little memory for the field in one piece.")
                continue
            whole = alone(in_one_piece, job, query, folder)
            show("in one piece", whole | {"difference": alone(difference, folder)})
            show("ratios", {name: chunked[name] / whole[name] for name in ("seconds", "work", "unwritten")})


if __name__ == "__main__":
    main()
