"""Agreement with other libraries on generated maps."""

import gridway
import numpy as np
import pytest
import tcod.path
from skimage.graph import MCP, MCP_Geometric


def generated(seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(1, 70, 2))
    cost = random.integers(1, random.choice([2, 10, 300]), shape)
    walls = random.random(shape) < random.choice([0, 0.2, 0.4])
    start, goal = (tuple(random.integers(shape)) for _ in range(2))
    walls[start] = False
    return cost, walls, start, goal


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(25))
def test_fields_and_routes_agree(seed, moves):
    cost, walls, start, goal = generated(seed)
    by_tcod = tcod.path.maxarray(cost.shape)
    by_tcod[start] = 0
    tcod.path.dijkstra2d(by_tcod, np.where(walls, 0, cost), 2, 3 if moves == 8 else None, out=by_tcod)
    fractional = np.where(walls, np.inf, cost / 7)
    for layer, rules, expected in [
        (
            cost,
            {"diagonal": 1.5, "cell_size": 2},
            np.where(by_tcod == np.iinfo(np.int32).max, np.inf, by_tcod),
        ),
        (
            cost / 7,
            {"diagonal": 1},
            MCP(fractional, fully_connected=moves == 8).find_costs([start])[0] - fractional[start],
        ),
        (
            cost / 7,
            {"pricing": "average"},
            MCP_Geometric(fractional, fully_connected=moves == 8).find_costs([start])[0],
        ),
    ]:
        grid = gridway.Grid(cost=layer, walls=walls)
        np.testing.assert_allclose(
            grid.field("from-start", start, moves=moves, corners="always", **rules), expected
        )
        route = grid.route(start, goal, moves=moves, corners="always", **rules)
        assert (route.cost if route else np.inf) == pytest.approx(expected[goal])
