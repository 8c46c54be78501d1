"""Chunked fields against the field in one piece, on Dask's simplest scheduler."""

import logging
import os
import subprocess
import sys

import dask
import dask.array as da
import gridway
import gridway.dask
import numpy as np
import pytest
import xarray as xr
import zarr
from gridway._rules import Rules

pytestmark = pytest.mark.filterwarnings("error")

CASES = int(120 * float(os.environ.get("GRIDWAY_SOAK", 1)))
KINDS = ("from-start", "to-goal", "arrival", "leave-by")
OF_THE_GRID = ("cost", "walls", "blocked", "elevation", "zones", "base_cost", "transform")
ONES = da.ones((12, 12), chunks=4)


@pytest.fixture(autouse=True)
def on_this_thread():
    with dask.config.set(scheduler="sync"):
        yield


def in_one_piece(kind, start=None, goal=None, **given):
    grid = gridway.Grid(**{name: given.pop(name) for name in OF_THE_GRID if name in given})
    return grid.field(kind, start, goal, **given)


def assert_same(found, expected):
    """Leave-by times are differences, so their rounding goes by the largest. A 0 must be just that."""
    size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-14 * max(size, 100))
    np.testing.assert_array_equal(np.sign(found), np.sign(expected))


def uneven(random, size):
    cuts = np.unique([0, size, *random.integers(0, size, random.integers(1, 5))])
    return tuple(np.diff(cuts).tolist())


def random_case(seed):
    random = np.random.default_rng(seed)
    shape, kind = tuple(random.integers(1, 40, 2).tolist()), KINDS[seed % 4]
    pick, maybe = (
        (lambda *values: values[random.integers(len(values))]),
        (lambda share: random.random() < share),
    )

    def cells(count):
        return np.column_stack([random.integers(0, size, count) for size in shape])

    def ends(count):
        chosen, mask = cells(count), np.zeros(shape, bool)
        mask[tuple(chosen.T)] = True
        return pick(chosen, chosen, mask)

    def holes(values):
        return np.where(random.random(shape) < pick(0, 0, 0.03), np.nan, values)

    palette = pick([1], [0, 1], [0, 0, 0, 3], [1, 2, 9], [0.1, 0.2, 0.3], random.random(99), [1e-9, 1, 1e9])
    case = {
        "start": ends(pick(1, 1, 3)),
        "goal": ends(pick(1, 1, 3)),
        "cost": holes(random.choice(palette, shape)),
    }
    options = {
        "moves": pick(8, 16),
        "corners": pick("one", "always"),
        "diagonal": pick(1, 1.5),
        "pricing": "average",
        "cell_size": pick(2, (3, 2)),
    }
    case |= {name: value for name, value in options.items() if maybe(0.5)}
    options = {
        "walls": random.random(shape) < pick(0.02, 0.2, 0.35),
        "blocked": random.random(shape) < 0.02,
        "zones": [(*cells(2), pick(0, 2.5, np.inf))],
        "breaches": "any",
        "breach_cost": 2.5,
        "minimize": pick("steps", "steps", "breaches"),
        "directions": np.where(random.random(shape) < 0.2, random.integers(0, 16, shape), 15),
        "start_cost": pick(1.5, random.random(shape) * 9),
        "goal_cost": pick(1.5, random.random(shape) * 9),
        "avoid": pick(ends(9), np.hstack([cells(1)] * 2) + np.array([0, 0, 2, 3]), case["start"]),
        "clearance": pick(0.6, 1.6),
        "inflate": (pick(2, 4.5), 3),
        "body": pick(2, 3),
        "transform": (10, 1.5, 0, 90, 0, -0.75),
        "nearest": True,
        "waypoints": True,
        "facing": "n",
    }
    case |= {name: value for name, value in options.items() if maybe(0.5 if name == "walls" else 0.15)}
    if maybe(0.15) and "goal_cost" not in case:
        case["goal"] = "edge"
    if maybe(0.4):
        case["elevation"] = holes(random.random(shape) * 2)
        case |= pick({}, {"max_climb": 1.2}, {"max_drop": 1.2}, {"max_slope": 50})
        case["slope"] = pick("tobler", "langmuir", [(-60, 0.5), (0, 1), (50, 4)])
        case.setdefault("cell_size", "map" if "transform" in case else 1)
    if kind in ("from-start", "to-goal") and maybe(0.4):
        case["within"] = pick(0, 3, 12.3)
    if kind in ("arrival", "leave-by") or (kind == "from-start" and maybe(0.4)):
        hazard = {
            "fire": pick(ends(2), np.column_stack([cells(3), random.integers(-9, 30, 3) / 10])),
            "arrival": holes(random.integers(0, 600, shape) / 10),
        }
        case |= pick(
            hazard, {"fire": hazard["fire"]}, {"fire": hazard["fire"]}, {"arrival": hazard["arrival"]}
        )
        options = {
            "fire_pace": pick(3, 0.7, holes(random.choice([0, 0.3, 5], shape))),
            "fire_moves": 8,
            "margin": 0.3,
            "depart": pick(-2, 1.1),
            "shelter": True,
            "clock": "cost",
        }
        case |= {name: value for name, value in options.items() if maybe(0.5)}
        if kind == "from-start":
            case["minimize"] = case["clock"] = pick("cost", "steps")
        case["no_hazard"] = maybe(0.05)
    chunks = tuple(uneven(random, size) for size in shape)
    chunked = {
        name: da.from_array(value, chunks if name == "cost" or maybe(0.5) else 7)
        for name, value in case.items()
        if getattr(value, "shape", None) == shape
        and (name not in ("start", "goal", "fire", "avoid") or value.dtype == bool)
        if name == "cost" or maybe(0.8)
    }
    return kind, case, case | chunked


def test_random_cases_agree_with_the_field_in_one_piece():
    answered, keywords = 0, set()
    for seed in range(CASES):
        kind, case, chunked = random_case(seed)
        try:
            expected = in_one_piece(kind, **case)
        except ValueError:
            # An end is not on floor. Which of several is named may differ.
            with pytest.raises(ValueError, match=r"the (start|fire) \(\d+, \d+\)"):
                gridway.dask.field(kind, **chunked)
            continue
        found = gridway.dask.field(kind, **chunked)
        assert found.chunks == chunked["cost"].chunks, seed
        try:
            assert_same(found.compute(), expected)
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
        answered += 1
        keywords |= case.keys()
    assert answered > CASES / 2
    # A new rule must be tried here, or be among those that are refused.
    elsewhere = {"preset", "langmuir", "max_memory", "period"}
    assert Rules.__optional_keys__ - keywords - elsewhere <= {name for name, _ in REFUSED}


REFUSED = [
    ("breaches", 1),
    ("breaches", 10**6),
    ("turn_cost", 0.5),
    ("closed", [(1, 1, 0, 5)]),
    ("hazard_duration", 3),
    ("hazard_duration", ONES),
    ("link", (0, 0, 9, 9)),
    ("stairs", np.array([[0, 0, 9, 9]])),
    ("snap", 2),
]


def unreadable(dtype=float):
    def fail(block):
        raise AssertionError("it was read")

    return ONES.map_blocks(fail, meta=np.empty((0, 0), dtype))


@pytest.mark.parametrize(("name", "value"), REFUSED)
def test_a_rule_that_cannot_cross_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} cannot cross chunks"):
        gridway.dask.field("from-start", (0, 0), cost=unreadable(), **{name: value})


def test_such_a_rule_is_allowed_where_it_has_no_effect():
    idle = {"breaches": 0, "turn_cost": 0, "snap": 0.0, "link": [], "stairs": np.empty((0, 4), int)}
    found = gridway.dask.field("from-start", (0, 0), cost=ONES, **idle, closed=[(0, 1, 0, 9)], no_hazard=True)
    assert found[0, 11].compute() == 11


@pytest.mark.parametrize(
    ("kind", "given", "error", "words"),
    [
        ("through", {}, ValueError, "add a from-start and a to-goal field"),
        ("clearance", {}, ValueError, "not 'clearance'"),
        ("to-goal", {"goal": None}, ValueError, "needs a goal"),
        ("to-goal", {"fire": (5, 5)}, ValueError, "leave-by"),
        ("to-goal", {"goal": "edge", "goal_cost": 1}, ValueError, "goal_cost needs cells"),
        ("to-goal", {"goal": "edge", "goal_cost": ONES}, ValueError, "goal_cost needs cells"),
        ("to-goal", {"goal": "Edge"}, ValueError, 'cells or "edge"'),
        ("to-goal", {"cost": xr.Dataset({"cost": (("y", "x"), ONES)})}, TypeError, "Dataset"),
        (
            "to-goal",
            {"cost": da.ones((12, 5000)), "clearance": 2000},
            ValueError,
            "clearance spans 2000 cells",
        ),
        ("leave-by", {"within": 3}, ValueError, "within applies only"),
        ("from-start", {"fire": (5, 5)}, ValueError, 'clock="cost"'),
        ("from-start", {"arrival": ONES}, ValueError, 'clock="cost"'),
        ("from-start", {"moves": 6}, ValueError, "moves must be"),
        ("from-start", {"mvoes": 8}, TypeError, "did you mean moves"),
        ("from-start", {"slope": "tobler"}, ValueError, "elevation"),
        ("from-start", {"preset": "gis"}, ValueError, "coordinates"),
        ("from-start", {"start": (12, 0)}, IndexError, r"start \(12, 0\) is outside the raster"),
        ("from-start", {"start": (-1, 0)}, IndexError, "do not wrap"),
        ("from-start", {"avoid": [(0, 12)]}, IndexError, r"avoid \(0, 12\) is outside"),
        ("from-start", {"zones": [((13, 0), (14, 0), 2)]}, IndexError, r"zone that begins at \(13, 0\)"),
        ("from-start", {"start": ONES.astype(int)}, TypeError, "pass start > 0"),
        ("from-start", {"start": ONES > 0, "start_cost": [1, 2]}, ValueError, "one number or a layer"),
        ("from-start", {"walls": ONES[1:]}, ValueError, r"walls has the shape \(11, 12\)"),
        ("from-start", {"cost": da.ones((2, 3, 4))}, ValueError, "2 dimensions"),
        ("from-start", {"cost": ONES[ONES[:, 0] > 0]}, ValueError, "compute_chunk_sizes"),
        ("from-start", {"cost": ONES[:0]}, ValueError, "no cells"),
        ("from-start", {"cost": ONES.astype(complex)}, TypeError, "real numbers"),
        ("from-start", {"cost": "cost.zarr"}, TypeError, "must be an array"),
        ("from-start", {"cost": None}, TypeError, "needs a layer"),
        ("from-start", {"directions": ONES > 0}, TypeError, "not booleans"),
    ],
)
def test_bad_arguments_are_found_before_anything_is_read(kind, given, error, words):
    with pytest.raises(error, match=words):
        gridway.dask.field(kind, **{"start": (0, 0), "goal": (11, 11), "cost": unreadable()} | given)


def with_cell(value):
    values = np.full((12, 12), 15.0)
    values[9, 10] = value
    return da.from_array(values, 4)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"cost": with_cell(-9999)}, r"cost -9999 at \(9, 10\) is negative"),
        ({"cost": with_cell(np.nan), "start": (9, 10)}, r"start \(9, 10\)"),
        ({"cost": with_cell(np.nan), "fire": (9, 10), "clock": "cost"}, r"fire \(9, 10\)"),
        ({"directions": with_cell(16)}, r"16.0 at \(9, 10\)"),
        ({"walls": with_cell(np.nan)}, "walls holds NaN"),
        ({"start": ONES < 0}, "there is no start"),
        ({"start": None}, "there is no start"),
    ],
)
def test_an_error_in_a_chunk_names_the_cell_of_the_raster(given, words):
    with pytest.raises(ValueError, match=words):
        gridway.dask.field("from-start", **{"start": (0, 0), "cost": ONES} | given)


def test_totals_that_overflow_only_over_many_chunks_are_an_error():
    with pytest.raises(ValueError, match="overflow"):
        gridway.dask.field("from-start", (0, 0), cost=da.full((1, 100), 3e306, chunks=4))


def test_a_warning_from_the_chunks_is_given_once():
    with pytest.warns(UserWarning, match="-9999") as warned:
        gridway.dask.field("from-start", (0, 0), elevation=ONES * -9999)
    assert [each.filename for each in warned] == [__file__]


def test_a_tie_with_the_hazard_stays_one_across_chunks():
    """The times that are 0 on paper come from large ones, with far more rounding than the last chunk's."""
    cost = np.array([[0.1] * 420 + [1000.1] * 1000])
    for start in range(8):
        arrival = np.full(cost.shape, np.inf)
        arrival[0, -1] = 1_000_100 + (419 - start) / 10
        expected = in_one_piece("leave-by", goal=(0, 1419), cost=cost, arrival=arrival, clock="cost")
        chunked = da.from_array(cost, (1, (300, 560, 560)))
        found = gridway.dask.field("leave-by", goal=(0, 1419), cost=chunked, arrival=arrival, clock="cost")
        assert found[0, start].compute() == expected[0, start] == 0


def test_a_tie_with_a_fire_that_was_lit_long_before_stays_one():
    for ignition in (-1_000_000.1, -1_000_000.2, -1_000_000.3, -1_000_000.4):
        pace = np.array([[1, round(2 - ignition - 0.7, 1), 0.7, 1, 1, 1]])
        query = {"fire": (0, 0, ignition), "fire_pace": pace, "clock": "cost"}
        found = gridway.dask.field("from-start", (0, 4), cost=ONES[:1, :6], **query).compute()
        assert found.tolist() == [[np.inf, np.inf, np.inf, 1, 0, 1]]


def test_whole_totals_are_exact_however_large():
    cost = np.random.default_rng(1).integers(1, 9, (40, 40))
    found = gridway.dask.field("from-start", (0, 0), cost=da.from_array(cost, 8), start_cost=2**52)
    np.testing.assert_array_equal(found - 2**52, in_one_piece("from-start", (0, 0), cost=cost))


def test_an_end_lifts_avoid_wherever_it_lies_among_the_chunks():
    for col in range(18, 34):
        query = {"start": (0, 0), "goal": (0, col), "avoid": (0, col + 7), "body": 8, "clearance": 3.2}
        expected = gridway.Grid(shape=(8, 60)).field("from-start", **query)
        assert expected[0, 52] == 52
        found = gridway.dask.field("from-start", cost=da.ones((8, 60), chunks=30), **query)
        np.testing.assert_array_equal(found, expected)


@pytest.fixture
def progress(caplog):
    caplog.set_level(logging.INFO, "gridway.dask")
    return lambda: caplog.records[-1].args


def test_open_ground_is_searched_once_and_nothing_beyond_a_range(progress):
    ground = da.full((60, 60), 0.1, chunks=10)
    # From here, some totals come back from a neighbour lower by a rounding.
    gridway.dask.field("from-start", (33, 32), cost=ground, moves=8)
    assert (progress()["searches"], progress()["reached"]) == (36, 36)
    gridway.dask.field("from-start", (0, 0), cost=ground, within=1.45)
    assert (progress()["searches"], progress()["reached"]) == (3, 3)


@pytest.mark.parametrize(("length", "chunk", "searched"), [(6000, 6000, 3), (20_000, 100, 20), (800, 10, 8)])
def test_large_chunks_are_split_and_small_ones_joined(progress, length, chunk, searched):
    cost = da.ones((2, length), chunks=chunk)
    found = gridway.dask.field("from-start", (0, 0), cost=cost)
    assert (progress()["chunks"], found.chunks) == (searched, cost.chunks)
    np.testing.assert_array_equal(found[0], np.arange(length))


def test_what_the_layers_are_made_from_is_computed_once():
    reads = []
    source = ONES.map_blocks(lambda block: reads.append(block.shape) or block, meta=np.empty((0, 0)))
    layers = {"cost": source / source.max(), "elevation": source}
    gridway.dask.field("leave-by", goal=(0, 0), fire=(9, 9), **layers).compute()
    assert len(reads) == ONES.npartitions


def test_places_and_a_file_of_slopes_serve(tmp_path):
    heights = np.random.default_rng(1).random((12, 12))
    (tmp_path / "slopes.csv").write_text("-60,2\n0,1\n60,3\n")
    grid = gridway.Grid(elevation=heights, transform=(0, 1, 0, 12, 0, -1))
    houses, fires = grid.places(x=[0.5, 9.5], y=[0.5, 7.5]), grid.places(x=5.5, y=5.5)
    query = {
        "start_cost": [3, 0],
        "fire": fires,
        "fire_pace": 4,
        "clock": "cost",
        "slope": tmp_path / "slopes.csv",
    }
    found = gridway.dask.field("from-start", houses, elevation=da.from_array(heights, 5), **query)
    assert_same(found.compute(), grid.field("from-start", houses, **query))


def test_no_data_is_heeded_in_whichever_chunk_it_lies():
    numbers = np.arange(1, 145, dtype=np.int16).reshape(12, 12)
    masked = np.ma.masked_array(numbers, numbers % 50 == 0)
    expected = in_one_piece("from-start", (0, 0), cost=masked)
    assert np.isinf(expected).sum() == 2
    unplaced = xr.DataArray(masked.filled(-1), attrs={"nodata": -1}).chunk(4)
    for cost in (da.from_array(masked, 4, asarray=False), masked, unplaced):
        np.testing.assert_array_equal(gridway.dask.field("from-start", (0, 0), cost=cost), expected)
    assert gridway.dask.field("from-start", (0, 0), cost=unplaced).dims == unplaced.dims


def on_the_globe(values, **attrs):
    rows, cols = values.shape
    return xr.DataArray(values, {"lat": 70 - np.arange(rows) / 2, "lon": np.arange(cols) / 2}, attrs=attrs)


def test_data_arrays_are_aligned_and_measured_as_in_one_piece():
    random = np.random.default_rng(2)
    cost = on_the_globe(random.integers(1, 9, (30, 24), np.int16), _FillValue=7, scale_factor=0.1)
    layers = {
        "cost": cost.expand_dims(band=[1]),
        "elevation": on_the_globe(random.random((33, 22)) * 9e3)[::-1].T,
    }
    query = {"goal": (cost == 1) & (cost.lat > 69), "preset": "gis", "slope": "tobler", "moves": 16}
    with pytest.warns(UserWarning, match="elevation covers only"):
        expected = gridway.Grid.from_xarray(**layers).field("to-goal", **query)
    chunked = {
        name: layer.chunk(lat=7, lon=9) for name, layer in (layers | {"goal": query.pop("goal")}).items()
    }
    with pytest.warns(UserWarning, match="elevation covers only"):
        found = gridway.dask.field("to-goal", **chunked, **query)
    assert (found.name, found.chunks) == ("to-goal", ((7, 7, 7, 7, 2), (9, 9, 6)))
    xr.testing.assert_allclose(found.compute(), expected, rtol=1e-13, atol=0)


def test_a_raster_of_times_needs_a_clock_and_the_same_cells():
    cost = on_the_globe(np.ones((12, 12))).chunk(4)
    with pytest.warns(UserWarning, match="minutes or seconds"):
        gridway.dask.field("leave-by", goal=(0, 0), cost=cost, arrival=cost * 50)
    with pytest.raises(ValueError, match="no-data would call the rest safe"):
        gridway.dask.field("leave-by", goal=(0, 0), cost=cost, arrival=cost[:6], clock="cost")
    with pytest.raises(TypeError, match="transform is for"):
        gridway.dask.field("to-goal", goal=(0, 0), cost=cost, transform=(0, 1, 0, 0, 0, -1))


def test_only_the_layers_of_the_grid_say_where_it_lies():
    blocked, goal = np.eye(12, k=6, dtype=bool), on_the_globe(np.eye(12, k=-11, dtype=bool))
    found = gridway.dask.field("to-goal", goal=goal, blocked=da.from_array(blocked, 4), clearance=2)
    assert isinstance(found, da.Array)
    np.testing.assert_array_equal(found, in_one_piece("to-goal", goal=goal, blocked=blocked, clearance=2))
    with pytest.warns(UserWarning, match="coordinates of goal are not those of the grid"):
        gridway.dask.field("to-goal", goal=goal, cost=ONES, transform=(0, 1, 0, 0, 0, -1))
    with pytest.raises(ValueError, match=r"goal has the shape \(6, 12\)"):
        gridway.dask.field("to-goal", goal=goal[6:], cost=ONES)


def test_the_answer_keeps_every_coordinate_and_has_chunks_that_zarr_can_store():
    cost = on_the_globe(np.ones((12, 12))).assign_coords(region=(("lat", "lon"), ONES))
    found = gridway.dask.field("to-goal", goal=(0, 0), cost=cost, elevation=cost.chunk(5)[::-1])
    assert found.region.data is cost.region.data
    cost = cost.drop_vars("region")
    found = gridway.dask.field("to-goal", goal=(0, 0), cost=cost, elevation=cost.chunk(5)[::-1])
    assert found.chunks == ((5, 5, 2), (5, 5, 2))


def test_a_zarr_array_is_read_in_its_own_chunks_as_plain_numbers():
    stored = zarr.array(np.full((12, 12), 2), chunks=(5, 6))
    found = gridway.dask.field("from-start", (0, 0), cost=stored)
    assert (found.chunks, found[0, 11].compute()) == (((5, 5, 2), (6, 6)), 22)
    stored.attrs["scale_factor"] = 0.1
    with pytest.warns(UserWarning, match="open it with xarray"):
        gridway.dask.field("from-start", (0, 0), cost=stored)


def test_a_mask_of_numpy_is_a_list_of_cells():
    query = {"goal": np.eye(12, k=10, dtype=bool), "goal_cost": [9, 0], "fire": np.zeros((12, 12), bool)}
    expected = in_one_piece("to-goal", cost=np.ones((12, 12)), **query)
    np.testing.assert_array_equal(gridway.dask.field("to-goal", cost=ONES, **query), expected)


def test_routes_compute_a_lazy_layer_once():
    reads = []
    arrival = ONES.map_blocks(lambda block: reads.append(1) or block * 9, meta=np.empty((0, 0)))
    found = gridway.dask.routes(gridway.Grid(shape=(12, 12)), (0, 0), [(0, 8), (0, 9)], arrival=arrival)
    assert (found[0].slack, found[1], len(reads)) == (1, None, ONES.npartitions)


def test_dask_is_needed_only_by_those_who_use_it():
    program = (
        "import sys; sys.modules['dask'] = None; import gridway; print('fine', flush=True); gridway.dask"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.stdout, "pip install" in done.stderr.splitlines()[-1]) == ("fine\n", True)
