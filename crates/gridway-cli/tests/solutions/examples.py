"""The problem of examples/problems that the variable PROBLEM names, with the mistake that BUG names."""

import heapq
import os
import sys

BUG = os.environ["BUG"]
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
words = iter(sys.stdin.read().split())


def numbers(count):
    return [int(next(words)) for _ in range(count)]


def read_map(storeys, rows):
    cells = {(s, r, c): x for s in range(storeys) for r in range(rows) for c, x in enumerate(next(words))}
    return {cell: symbol for cell, symbol in cells.items() if symbol not in "#*"}


def dijkstra(start, is_goal, moves):
    """A state is a cell and a heading."""
    done, heap = set(), [(0, start, -1)]
    while heap:
        total, cell, heading = heapq.heappop(heap)
        if is_goal(cell):
            return total
        state = cell if BUG == "forgets-heading" else (cell, heading)
        if state not in done:
            done.add(state)
            for entry in moves(total, cell, heading):
                heapq.heappush(heap, entry)
    return -1


def beside(cells, cell):
    moved = [(way, (cell[0], cell[1] + down, cell[2] + right)) for way, (down, right) in enumerate(WAYS)]
    return [(way, other) for way, other in moved if other in cells]


def mirrors():
    cells = read_map(1, numbers(2)[1])
    start, goal = [cell for cell in cells if cells[cell] == "C"]

    def moves(total, cell, heading):
        return [(total + (heading not in (-1, way)), other, way) for way, other in beside(cells, cell)]

    print(dijkstra(start, goal.__eq__, moves))


def dungeon():
    def moves(total, cell, _):
        others = [(cell[0] + up, *cell[1:]) for up in ([1] if BUG == "only-up" else [1, -1])]
        others += [other for _, other in beside(cells, cell)]
        return [(total + 1, other, -1) for other in others if other in cells]

    while (size := numbers(3))[0]:
        cells = read_map(*size[:2])
        start, goal = (next(cell for cell in cells if cells[cell] == mark) for mark in "SE")
        steps = dijkstra(start, goal.__eq__, moves)
        print("Trapped!" if steps < 0 else f"Escaped in {steps} minute(s).")


def gates():
    rows, cols, count = numbers(3)
    cells, closed = read_map(1, rows), [numbers(4) for _ in range(count)]
    here, seen = {(0, 0, 0)}, set()
    for time in range(rows * cols + 201):
        here -= {(0, r - 1, c - 1) for r, c, a, b in closed if a <= time < b}
        if (0, rows - 1, cols - 1) in here:
            return print(time)
        if time > 200:
            here, seen = here - seen, seen | here
        stays = set() if BUG == "never-waits" else here
        here = stays | {other for cell in here for _, other in beside(cells, cell)}
    print(-1)


globals()[os.environ["PROBLEM"]]()
