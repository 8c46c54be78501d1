// Four LeetCode problems, with the mistake that the variable BUG names. LeetCode supplies the imports.
class Solution {
    static final String BUG = System.getenv("BUG");
    static final int NEVER = 2_000_000_000;

    interface Test {
        boolean mayEnter(int row, int col, int time);
    }

    static List<Pair<Integer, Integer>> around(int[][] grid, int row, int col) {
        List<Pair<Integer, Integer>> cells = new ArrayList<>();
        for (int[] cell : new int[][] {{row + 1, col}, {row, col + 1}, {row - 1, col}, {row, col - 1}})
            if (cell[0] >= 0 && cell[1] >= 0 && cell[0] < grid.length && cell[1] < grid[0].length)
                cells.add(new Pair<>(cell[0], cell[1]));
        return cells;
    }

    static int[][] filled(int[][] grid, int value) {
        int[][] like = new int[grid.length][grid[0].length];
        for (int[] row : like) Arrays.fill(row, value);
        return like;
    }

    static boolean isGoal(int[][] grid, int row, int col) {
        return row + 1 == grid.length && col + 1 == grid[0].length;
    }

    public int shortestPath(int[][] grid, int k) {
        System.out.println("what a solution prints is not its answer");
        int[][] left = filled(grid, -1);
        for (Deque<int[]> queue = new ArrayDeque<>(List.of(new int[] {0, 0, k, 0})); !queue.isEmpty(); ) {
            int[] at = queue.poll();
            if (isGoal(grid, at[0], at[1])) return at[3];
            for (var next : around(grid, at[0], at[1])) {
                int r = next.getKey(), c = next.getValue(), budget = at[2] - grid[r][c];
                if (budget <= left[r][c]) continue;
                left[r][c] = BUG.equals("one-visited") ? NEVER : budget;
                queue.add(new int[] {r, c, budget, at[3] + 1});
            }
        }
        return -1;
    }

    public int minimumObstacles(int[][] grid) {
        return cheapest(grid, Integer::sum);
    }

    public int minTimeToReach(int[][] grid) {
        return cheapest(grid, (time, opens) -> Math.max(time, opens) + 1);
    }

    int cheapest(int[][] grid, IntBinaryOperator after) {
        int[][] done = filled(grid, -1);
        PriorityQueue<int[]> heap = new PriorityQueue<>(Comparator.comparingInt(at -> at[2]));
        for (heap.add(new int[3]); !heap.isEmpty(); ) {
            int[] at = heap.poll();
            if (done[at[0]][at[1]] >= 0) continue;
            done[at[0]][at[1]] = at[2];
            for (var next : around(grid, at[0], at[1])) {
                int r = next.getKey(), c = next.getValue();
                if (done[r][c] < 0 && (!BUG.equals("only-onward") || r + c > at[0] + at[1]))
                    heap.add(new int[] {r, c, after.applyAsInt(at[2], grid[r][c])});
            }
        }
        return done[grid.length - 1][grid[0].length - 1];
    }

    int[][] spread(int[][] grid, Deque<int[]> queue, Test test) {
        int[][] times = filled(grid, NEVER);
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (grid[at[0]][at[1]] == 2 || times[at[0]][at[1]] != NEVER || !test.mayEnter(at[0], at[1], at[2])) continue;
            times[at[0]][at[1]] = at[2];
            for (var next : around(grid, at[0], at[1])) queue.add(new int[] {next.getKey(), next.getValue(), at[2] + 1});
        }
        return times;
    }

    public int maximumMinutes(int[][] grid) {
        Deque<int[]> sources = new ArrayDeque<>();
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[0].length; c++) if (grid[r][c] == 1) sources.add(new int[] {r, c, 0});
        int[][] fire = spread(grid, sources, (r, c, time) -> !BUG.equals("shelter") || !isGoal(grid, r, c));
        Test isSafe = (r, c, time) -> {
            boolean mayTie = BUG.equals("tie-passes") || (isGoal(grid, r, c) && !BUG.equals("tie-at-goal-loses"));
            return time < fire[r][c] + (mayTie ? 1 : 0);
        };
        int low = -1, high = 1_000_000_000;
        while (low < high) {
            int wait = (low + high + 1) / 2;
            int[][] times = spread(grid, new ArrayDeque<>(List.of(new int[] {0, 0, wait})), isSafe);
            if (times[grid.length - 1][grid[0].length - 1] != NEVER) low = wait;
            else high = wait - 1;
        }
        return low;
    }
}
