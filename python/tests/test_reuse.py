"""What is kept between calls changes no answer, and holds no more than it must."""

import dataclasses
import pickle
import subprocess
import sys

import gridway
import numpy as np
import pytest


def test_kept_keywords_are_told_apart_by_type():
    grid = gridway.Grid(walls=[[0, 1, 0]])
    assert grid.route((0, 0), (0, 2), breaches=1).breaches == 1
    for wrong in (True, 1.0, [1]):
        with pytest.raises(TypeError, match="breaches must be a whole number"):
            grid.route((0, 0), (0, 2), breaches=wrong)


def test_a_hazard_that_changes_is_not_taken_for_the_last_one():
    grid, layer = gridway.Grid(shape=(1, 9)), np.full((1, 9), np.nan)

    def slack(**hazard):
        return grid.route((0, 0), (0, 1), **hazard).slack

    assert [slack(fire=(0, 8)), slack(fire=(0, 8)), slack(fire=(0, 7))] == [6, 6, 5]
    assert [slack(fire=(0, 7), fire_pace=2), slack(fire=(0, 7, 3), fire_pace=2)] == [11, 14]
    assert [slack(fire=(0, 7), arrival=layer), slack(arrival=layer)] == [5, None]
    layer[0, 1] = 4
    assert [slack(arrival=layer), slack(fire=(0, 7)), slack(fire=[])] == [3, 5, None]
    grid.set_kind((0, 4), "wall")
    assert slack(fire=(0, 7)) is None
    assert gridway.Grid(shape=(9, 1)).route((0, 0), (1, 0), arrival=layer.T).slack == 3


def test_a_route_is_a_whole_dataclass():
    route = gridway.Grid(shape=(2, 2)).route((0, 0), (1, 1))
    assert list(vars(route)) == [each.name for each in dataclasses.fields(route)]
    assert (route.path.dtype, route.breached.shape) == (np.int64, (0, 2))
    assert pickle.loads(pickle.dumps(route)) == dataclasses.replace(route) == route


@pytest.mark.parametrize(("side", "is_exact"), [(128, True), (300, False)])
def test_a_route_is_drawn_after_its_layer_has_gone(side, is_exact):
    grid, layer = gridway.Grid(shape=(side, side)), 99.0 + np.indices((side, side)).sum(axis=0)
    route = grid.route((0, 0), (5, 5), arrival=layer)
    first = route._repr_png_()
    grid.route((0, 0), (5, 5), arrival=layer + 1)
    later = route._repr_png_()
    assert later.startswith(b"\x89PNG") and (later == first) == is_exact


KEEPS_ROUTES = """
import gridway, numpy as np
grid = gridway.Grid(shape=(1000, 1000))
routes = [grid.route((0, 0), (0, 5), arrival=np.full(grid.shape, 9.0 + each)) for each in range(50)]
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_routes_do_not_keep_their_layers():
    # The layers come to 400 MB.
    assert int(subprocess.check_output([sys.executable, "-c", KEEPS_ROUTES])) < 200_000
