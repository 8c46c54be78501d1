"""What goes in and what comes out."""

import math

import gridway
import numpy as np
import pytest

COST = np.array([[1, 2, 3], [4, 5, 6]])
TOTALS = [[0, 2, 5], [4, 7, 11]]


@pytest.mark.parametrize(
    "cost",
    [
        *(COST.astype(kind) for kind in ["i1", "u2", ">i4", "u8", "f2", "f4", ">f8", np.longdouble]),
        COST.tolist(),
        np.asfortranarray(COST, float),
        np.repeat(COST[::-1], 2, axis=1).astype(float)[::-1, ::2],
        np.frombuffer(b"\0" + COST.astype(float).tobytes(), offset=1).reshape(2, 3),
    ],
)
def test_any_type_order_and_stride(cost):
    assert gridway.Grid(cost=cost).field("from-start", (0, 0)).tolist() == TOTALS
    walls = np.asarray(cost) == 2
    assert (
        gridway.Grid(walls=walls.T.copy().T, blocked=walls[::-1]).route((0, 0), (0, 2), breaches=1).steps == 2
    )


def test_nothing_is_shared():
    cost = COST.astype(float)
    grid = gridway.Grid(cost=cost)
    first = grid.field("from-start", (0, 0))
    assert (cost == COST).all()
    cost[:] = first[:] = 99
    grid.route((0, 0), (1, 2)).path[:] = 0
    assert grid.field("from-start", (0, 0)).tolist() == TOTALS
    grid.set_cost((0, 1), 0.5)
    grid.set_kind((1, 0), "blocked")
    assert grid.cost.tolist() == [[1, 0.5, 3], [math.inf, 5, 6]]
    assert gridway.Grid(cost=np.ma.masked_equal(COST, 5)).blocked.sum() == 1


def test_cells_as_pairs_masks_and_triples():
    grid = gridway.Grid(cost=COST)
    assert grid.route(COST == 4, [(0, 2), (1, 2)]).path[[0, -1]].tolist() == [[1, 0], [0, 2]]
    assert grid.field("arrival", fire=[(0, 0, 1.5), (1, 2)]).tolist() == [[1.5, 2, 1], [2, 1, 0]]
    assert grid.field("arrival", fire=(0, 0, 7))[0, 0] == 7
    assert gridway.Grid(shape=(1, 3), zones=[((-1, -1), (0, 1), 5)]).cost.tolist() == [[5, 5, 1]]


@pytest.mark.parametrize(
    "cell",
    [
        [1, 2],
        (np.int32(1), np.int64(2)),
        (np.uint8(1), 2),
        np.array([1, 2], "u2"),
        np.array([[1, 2]]),
        {(1, 2)},
    ],
)
def test_one_cell_in_any_form(cell):
    assert gridway.Grid(cost=COST).route(cell, cell).path.tolist() == [[1, 2]]


def test_edits_take_lists_and_masks():
    grid = gridway.Grid(cost=COST)
    grid.set_cost(COST > 4, 0.5)
    grid.set_cost([(0, 0), (0, 1)], 7)
    grid.set_kind((COST % 3 == 0).T.copy().T, "wall")
    grid.set_kind([], "blocked")
    with pytest.raises(IndexError, match=r"\(2, 0\)"):
        grid.set_kind([(0, 0), (2, 0)], "blocked")
    assert grid.cost.tolist() == [[7, 7, 3], [4, 0.5, 0.5]]
    assert np.argwhere(grid.walls).tolist() == [[0, 2], [1, 2]]


@pytest.mark.parametrize(
    ("error", "word", "call"),
    [
        (ValueError, "np.where", lambda grid: grid.field("arrival", fire=np.where(COST > 3))),
        (TypeError, "boolean", lambda grid: grid.field("arrival", fire=COST % 2)),
        (ValueError, "shape", lambda grid: gridway.Grid(shape=(-1, 3))),
        (TypeError, "one of", lambda grid: gridway.Grid()),
        (TypeError, "cost", lambda grid: gridway.Grid(cost=[["a"]])),
        (ValueError, "cost", lambda grid: gridway.Grid(cost=[[1], [1, 2]])),
        (ValueError, "negative", lambda grid: gridway.Grid(cost=[[-1]])),
        (ValueError, "empty", lambda grid: gridway.Grid(walls=np.zeros((0, 3)))),
        (ValueError, "walls", lambda grid: gridway.Grid(cost=COST, walls=COST.T)),
        (ValueError, "zones", lambda grid: gridway.Grid(cost=COST, zones=[(0, 0, 1, 1, 5)])),
        (IndexError, "start", lambda grid: grid.route((-1, 0), (0, 0))),
        (IndexError, "goal", lambda grid: grid.route((0, 0), (2, 1))),
        (TypeError, "start", lambda grid: grid.route((0.5, 0), (0, 0))),
        (ValueError, "start", lambda grid: grid.route((True, False), (0, 0))),
        (IndexError, "start", lambda grid: grid.route((2**40, 0), (0, 0))),
        (ValueError, "shape", lambda grid: grid.set_cost(COST.T > 2, 1)),
        (ValueError, "edge", lambda grid: grid.route((0, 0), "exit")),
        (ValueError, "moves", lambda grid: grid.route((0, 0), (0, 1), moves=6)),
        (ValueError, "breaches", lambda grid: grid.route((0, 0), (0, 1), breaches=-1)),
        (ValueError, "margin", lambda grid: grid.route((0, 0), (0, 1), margin=math.nan)),
        (TypeError, "mean breaches", lambda grid: grid.route((0, 0), (0, 1), breach=1)),
        (ValueError, "arrival", lambda grid: grid.route((0, 0), (0, 1), arrival=COST.T)),
        (ValueError, "leave-by", lambda grid: grid.field("to-goal", goal=(0, 0), fire=(1, 1))),
        (ValueError, "pairs", lambda grid: grid.routes([(0, 0)] * 2, [(0, 1)] * 3)),
        (IndexError, "pair 1", lambda grid: grid.routes([(0, 0), (5, 5)], (0, 1))),
        (MemoryError, "limit", lambda grid: grid.route((0, 0), (0, 1), max_memory=10)),
        (FileNotFoundError, "gone", lambda grid: gridway.read("gone.png")),
    ],
)
def test_bad_arguments_say_which_and_why(error, word, call):
    with pytest.raises(error, match=word):
        call(gridway.Grid(cost=COST))


def test_every_rule_of_the_engine_is_a_typed_keyword():
    assert set(gridway._engine.FORMS) < gridway._rules.Rules.__optional_keys__
    assert gridway.Grid(cost=COST).route((0, 0), (0, 1), breaches=None, within=None, moves=8.0).cost == 2
