# Four LeetCode problems, with the mistake that the variable BUG names. LeetCode supplies the imports.
# ruff: noqa: F821
BUG = __import__("os").environ["BUG"]


def around(grid, row, col):
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            yield r, c


class Solution:
    def shortestPath(self, grid: List[List[int]], k: int) -> int:
        print("what a solution prints is not its answer")
        left, queue = {(0, 0): k}, deque([(0, 0, k, 0)])
        while queue:
            row, col, budget, steps = queue.popleft()
            if (row + 1, col + 1) == (len(grid), len(grid[0])):
                return steps
            for r, c in around(grid, row, col):
                if budget - grid[r][c] > left.get((r, c), -1):
                    left[r, c] = inf if BUG == "one-visited" else budget - grid[r][c]
                    queue.append((r, c, budget - grid[r][c], steps + 1))
        return -1

    def minimumObstacles(self, grid: List[List[int]]) -> int:
        return self.cheapest(grid, lambda total, value: total + value)

    def minTimeToReach(self, grid: List[List[int]]) -> int:
        return self.cheapest(grid, lambda time, opens: max(time, opens) + 1)

    def cheapest(self, grid, after):
        done, heap = {}, [(0, 0, 0)]
        while heap:
            total, row, col = heapq.heappop(heap)
            if (row, col) not in done:
                done[row, col] = total
                for r, c in around(grid, row, col):
                    if (r, c) not in done and (BUG != "only-onward" or r + c > row + col):
                        heappush(heap, (after(total, grid[r][c]), r, c))
        return done[len(grid) - 1, len(grid[0]) - 1]

    def maximumMinutes(self, grid: List[List[int]]) -> int:
        goal = len(grid) - 1, len(grid[0]) - 1

        def spread(times, may_enter):
            queue = deque(times)
            while queue:
                cell = queue.popleft()
                for r, c in around(grid, *cell):
                    if grid[r][c] != 2 and (r, c) not in times and may_enter((r, c), times[cell] + 1):
                        times[r, c] = times[cell] + 1
                        queue.append((r, c))
            return times

        sources = {(r, c): 0 for r, c in product(range(goal[0] + 1), range(goal[1] + 1)) if grid[r][c] == 1}
        fire = spread(sources, lambda cell, _: BUG != "shelter" or cell != goal)

        def is_safe(cell, time):
            may_tie = BUG == "tie-passes" or (cell == goal and BUG != "tie-at-goal-loses")
            return time < fire.get(cell, inf) + may_tie

        def is_too_long(wait):
            return not is_safe((0, 0), wait) or goal not in spread({(0, 0): wait}, is_safe)

        most = (goal[0] + 1) * (goal[1] + 1)
        return bisect.bisect_left(range(most), True, key=is_too_long) - 1 if is_too_long(most) else 10**9
