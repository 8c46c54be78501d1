"""Times the command against GRASS's r.cost and r.walk on smooth terrain, and measures it on a large raster.

gridway is timed from file to file, GeoTIFF in and out. GRASS is timed on its own rasters, with the import and
the export left out, and with enough memory to hold them.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SIDE, LARGE_SIDE, CELL = 3000, 8000, 10
WEST, NORTH, SYSTEM = 500_000, 4_200_000, "EPSG:32611"
RUNS, GRASS_MEGABYTES = 3, 4000
Array = NDArray[Any]
Command = list[str]


def waves(rows: Array, cols: Array, seed: int) -> Array:
    """Of 100 to 1000 cells in all directions, so that a larger raster is more of the same ground."""
    random = np.random.default_rng(seed)
    lengths, turns, phases = random.uniform(100, 1000, 12), random.uniform(0, 7, 12), random.uniform(0, 7, 12)
    down = np.outer(rows, 2 * np.pi / lengths * np.sin(turns)) + phases
    across = np.outer(2 * np.pi / lengths * np.cos(turns), cols)
    return np.asarray((np.sin(down) * lengths) @ np.cos(across) + (np.cos(down) * lengths) @ np.sin(across))


def smooth(side: int, seed: int, least: float, most: float) -> Array:
    ground = waves(np.arange(side), np.arange(side), seed)
    share = (ground - ground.min()) / (ground.max() - ground.min())
    return np.asarray(least + (most - least) * share, dtype=np.float32)


def save(values: Array, name: str) -> None:
    side = len(values)
    values.astype("<f4").tofile("raw.bil")
    Path("raw.hdr").write_text(f"NROWS {side}\nNCOLS {side}\nNBITS 32\nPIXELTYPE FLOAT\nBYTEORDER I\n")
    corners = [str(number) for number in (WEST, NORTH, WEST + side * CELL, NORTH - side * CELL)]
    run(["gdal_translate", "-a_srs", SYSTEM, "-a_ullr", *corners, "raw.bil", name])


def make_terrain(side: int) -> None:
    save(smooth(side, 1, 1, 5), "friction.tif")
    save(smooth(side, 2, 200, 900), "elevation.tif")


def load(name: str) -> Array:
    run(["gdal_translate", "-of", "ENVI", "-ot", "Float64", name, "read.bin"])
    return np.fromfile("read.bin")


def run(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def seconds(*commands: Command) -> list[float]:
    """The best time of each. They run in turns, so that a busy spell does not fall on one alone."""
    best = [float("inf")] * len(commands)
    for _ in range(RUNS):
        for index, command in enumerate(commands):
            began = time.perf_counter()
            run(command)
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def peak_bytes(command: Command) -> int:
    """A child's peak begins at its parent's, so a small process starts it."""
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return 1024 * int(run([sys.executable, "-c", measure, *command]))


def field(gridway: str, side: int, is_walk: bool, moves: int) -> Command:
    rules = ["--elevation", "elevation.tif", "--slope", "langmuir"] if is_walk else ["--cell-size", "1"]
    start = f"{side // 2},{side // 2}"
    job = [
        "--preset",
        "gis",
        "--moves",
        str(moves),
        "--from",
        start,
        "--kind",
        "from-start",
        "-o",
        "ours.tif",
    ]
    return [gridway, "field", "friction.tif", *rules, *job]


def against_grass(gridway: str) -> None:
    make_terrain(SIDE)
    run(["grass", "-c", "friction.tif", "-e", "location"])
    grass = ["grass", "location/PERMANENT", "--exec"]
    for name in ("friction", "elevation"):
        run([*grass, "r.in.gdal", f"input={name}.tif", f"output={name}"])
    [starting] = seconds([*grass, "true"])
    middle = (SIDE // 2 + 0.5) * CELL
    job = [
        f"start_coordinates={WEST + middle},{NORTH - middle}",
        "output=theirs",
        f"memory={GRASS_MEGABYTES}",
    ]
    modules = {"r.cost": ["input=friction"], "r.walk": ["elevation=elevation", "friction=friction"]}
    print("| job | GRASS, s | gridway, s | ratio | greatest difference |\n|---|--:|--:|--:|--:|")
    for module, inputs in modules.items():
        for moves, flags in ((8, []), (16, ["-k"])):
            in_grass = [*grass, module, *flags, *inputs, *job, "--overwrite", "--quiet"]
            theirs, ours = seconds(in_grass, field(gridway, SIDE, module == "r.walk", moves))
            theirs -= starting
            run([*grass, "r.out.gdal", "-c", "input=theirs", "output=theirs.tif", "--overwrite"])
            expected = load("theirs.tif")
            difference = np.max(np.abs(load("ours.tif") - expected) / np.maximum(expected, 1))
            name = " ".join([module, *flags])
            print(
                f"| `{name}` | {theirs:.1f} | {ours:.2f} | {theirs / ours:.1f} | {difference:.0e} |",
                flush=True,
            )


def at_scale(gridway: str) -> None:
    small_side, jobs = round(LARGE_SIDE / 10**0.5), {"costs": False, "costs and heights": True}
    make_terrain(small_side)
    small = {name: seconds(field(gridway, small_side, is_walk, 8))[0] for name, is_walk in jobs.items()}
    make_terrain(LARGE_SIDE)
    print("\n| layers | seconds | times as long as a tenth | bytes a cell |\n|---|--:|--:|--:|")
    for name, is_walk in jobs.items():
        command = field(gridway, LARGE_SIDE, is_walk, 8)
        [large], size = seconds(command), peak_bytes(command) / LARGE_SIDE**2
        print(f"| {name} | {large:.1f} | {large / small[name]:.1f} | {size:.1f} |", flush=True)


def many_starts(gridway: str) -> None:
    make_terrain(SIDE)
    random = np.random.default_rng(3)
    for name, count in (("houses", 1000), ("towns", 20), ("refuges", 5)):
        np.savetxt(
            f"{name}.csv", random.integers(0, SIDE, (count, 2)), "%d", ",", header="row,col", comments=""
        )
    terrain = ["friction.tif", "--preset", "gis", "--elevation", "elevation.tif", "--slope", "langmuir"]
    [one] = seconds(field(gridway, SIDE, True, 8))
    print("\n| job | seconds | as long as so many fields |\n|---|--:|--:|")
    for name, job in {
        "`route --each-start`, 1000 to 5": [
            "route",
            "--each-start",
            "--from",
            "houses.csv",
            "--to",
            "refuges.csv",
        ],
        "`matrix`, 1000 to 5": ["matrix", "--from", "houses.csv", "--to", "refuges.csv"],
        "`matrix`, 20 to 20": ["matrix", "--from", "towns.csv"],
    }.items():
        [taken] = seconds([gridway, *job, *terrain])
        print(f"| {name} | {taken:.1f} | {taken / one:.1f} |", flush=True)


def main() -> None:
    gridway, wanted = str(Path(sys.argv[1]).resolve()), sys.argv[2:]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, section in (("grass", against_grass), ("scale", at_scale), ("many", many_starts)):
            if not wanted or name in wanted:
                section(gridway)


if __name__ == "__main__":
    main()
