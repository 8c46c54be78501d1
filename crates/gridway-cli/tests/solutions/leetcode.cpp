// Four LeetCode problems, with the mistake that the variable BUG names. LeetCode supplies the includes.
class Solution {
    using Grid = vector<vector<int>>;
    const string bug = getenv("BUG");
    const int never = 2000000000;

    template <class Visit> void around(const Grid& grid, int row, int col, Visit visit) {
        for (auto [r, c] : {pair{row + 1, col}, {row, col + 1}, {row - 1, col}, {row, col - 1}})
            if (r >= 0 && c >= 0 && r < ssize(grid) && c < ssize(grid[0])) visit(r, c);
    }

    int cheapest(const Grid& grid, function<int(int, int)> after) {
        Grid done(grid.size(), vector(grid[0].size(), -1));
        priority_queue<array<int, 3>, vector<array<int, 3>>, greater<>> heap;
        for (heap.push({0, 0, 0}); !heap.empty();) {
            auto [total, row, col] = heap.top();
            heap.pop();
            if (done[row][col] >= 0) continue;
            done[row][col] = total;
            around(grid, row, col, [&](int r, int c) {
                if (bug != "only-onward" || r + c > row + col) heap.push({after(total, grid[r][c]), r, c});
            });
        }
        return done.back().back();
    }

    template <class Test> Grid spread(const Grid& grid, vector<array<int, 3>> queue, Test may_enter) {
        Grid times(grid.size(), vector(grid[0].size(), never));
        for (size_t next = 0; next < queue.size(); next++) {
            auto [time, row, col] = queue[next];
            if (grid[row][col] == 2 || times[row][col] != never || !may_enter(row, col, time)) continue;
            times[row][col] = time;
            around(grid, row, col, [&](int r, int c) { queue.push_back({time + 1, r, c}); });
        }
        return times;
    }

public:
    int shortestPath(vector<vector<int>>& grid, int k) {
        cout << "what a solution prints is not its answer" << endl;
        Grid left(grid.size(), vector(grid[0].size(), -1));
        for (deque<array<int, 4>> queue{{0, 0, k, 0}}; !queue.empty(); queue.pop_front()) {
            auto [row, col, budget, steps] = queue.front();
            if (row + 1 == ssize(grid) && col + 1 == ssize(grid[0])) return steps;
            around(grid, row, col, [&](int r, int c) {
                if (budget - grid[r][c] <= left[r][c]) return;
                left[r][c] = bug == "one-visited" ? never : budget - grid[r][c];
                queue.push_back({r, c, budget - grid[r][c], steps + 1});
            });
        }
        return -1;
    }

    int minimumObstacles(const vector<vector<int>>& grid) { return cheapest(grid, plus<int>()); }

    int minTimeToReach(vector<vector<int>> grid) {
        return cheapest(grid, [](int time, int opens) { return max(time, opens) + 1; });
    }

    int maximumMinutes(vector<vector<int>>& grid) {
        int rows = grid.size(), cols = grid[0].size();
        auto is_goal = [&](int row, int col) { return row + 1 == rows && col + 1 == cols; };
        vector<array<int, 3>> sources;
        for (int cell = 0; cell < rows * cols; cell++)
            if (grid[cell / cols][cell % cols] == 1) sources.push_back({0, cell / cols, cell % cols});
        Grid fire = spread(grid, sources, [&](int r, int c, int) { return bug != "shelter" || !is_goal(r, c); });
        auto is_safe = [&](int r, int c, int time) {
            return time < fire[r][c] + (bug == "tie-passes" || (is_goal(r, c) && bug != "tie-at-goal-loses"));
        };
        int low = -1, high = 1000000000;
        while (low < high) {
            int wait = (low + high + 1) / 2;
            if (spread(grid, {{wait, 0, 0}}, is_safe).back().back() != never) low = wait;
            else high = wait - 1;
        }
        return low;
    }
};
