"""Generated queries, with the answers of a naive solver."""

import json
import math
from pathlib import Path

import gridway
import numpy as np
import pytest

DATA = Path(__file__).parents[2] / "crates/gridway/tests/data"
TOTALS = {"cost", "steps", "breaches", "reached", "without_hazard", "breaches_needed"}


def problem(query):
    """The grid and the ends. What is left of the query becomes keywords."""
    symbols = np.array([list(row) for row in query.pop("map")])
    zones = [(z[:2], z[2:4], math.inf if z[4] == "blocked" else z[4]) for z in query.pop("zone", [])]
    for name in query.keys() & {"arrival", "elevation", "directions", "hazard_duration"}:
        query[name] = np.array(query[name], float)[()]
    layers = {name: query.pop(name) for name in ("cost", "base_cost", "elevation") if name in query}
    ends = [query.pop("from"), query.pop("to")]
    for side, name in enumerate(["start_cost", "goal_cost"]):
        if ends[side] != "edge" and any(end[2:] for end in ends[side]):
            query[name] = [sum(end[2:]) for end in ends[side]]
            ends[side] = [end[:2] for end in ends[side]]
    return gridway.Grid(walls=symbols == "#", blocked=symbols == "X", zones=zones, **layers), ends


# All but the first are recorded to nine decimals.
@pytest.mark.parametrize(
    ("name", "tolerance"),
    [("model", 0), ("ties", 1e-9), ("traveller", 1e-8), ("terrain", 1e-8), ("time", 1e-8)],
)
def test_the_recorded_queries(name, tolerance):
    lines = (DATA / f"{name}.jsonl").read_text().splitlines()
    assert len(lines) >= 100
    for line in lines:
        query, expected = json.loads(line).values()
        grid, ends = problem(query)
        route = grid.route(*ends, **query)
        assert (route is not None) == expected["found"], line
        answer, keys = route or grid.explain(*ends, **query), expected.keys() & TOTALS
        wanted = pytest.approx({key: expected[key] for key in keys}, abs=tolerance)
        assert {key: getattr(answer, key) for key in keys} == wanted, line
        for kind in expected.keys() & {"from_start", "to_goal", "leave_by"}:
            field = grid.field(kind, *ends, **query)
            np.testing.assert_allclose(field, np.array(expected[kind], float), atol=1e-8, err_msg=line)
