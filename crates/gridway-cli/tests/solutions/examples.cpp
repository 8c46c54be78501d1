// The problem of examples/problems that the variable PROBLEM names, with the mistake that BUG names.
#include <array>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const string problem = getenv("PROBLEM"), bug = getenv("BUG");
int storeys = 1, rows, cols;
string cells;

void read_map(int words) {
    cells.clear();
    for (string word; words-- && cin >> word;) cells += word;
}

// The cell so far down and right on the same storey, or -1.
int moved(int cell, int down, int right) {
    int row = cell / cols % rows + down, col = cell % cols + right, other = cell + down * cols + right;
    bool is_inside = row >= 0 && col >= 0 && row < rows && col < cols;
    return is_inside && string("#*1").find(cells[other]) == string::npos ? other : -1;
}

int beside(int cell, int way) { return moved(cell, (way == 1) - (way == 3), (way == 0) - (way == 2)); }

// A search with prices of 0 and 1 over a cell and one more number.
template <class Moves> int search(int start, int first, int goal, int layers, Moves moves) {
    vector<bool> done(cells.size() * layers);
    for (deque<array<int, 3>> queue{{0, start, first}}; !queue.empty();) {
        auto [total, cell, layer] = queue.front();
        queue.pop_front();
        if (cell == goal) return total;
        int state = cell * layers + (bug == "forgets-heading" || bug == "one-visited" ? 0 : layer);
        if (done[state]) continue;
        done[state] = true;
        moves(cell, layer, [&, total = total](int other, int next, int price) {
            if (other >= 0 && price) queue.push_back({total + 1, other, next});
            else if (other >= 0) queue.push_front({total, other, next});
        });
    }
    return -1;
}

int main() {
    if (problem == "mirrors" && cin >> cols >> rows) {
        read_map(rows);
        cout << search(cells.find('C'), 4, cells.rfind('C'), 5, [](int cell, int heading, auto go) {
            for (int way = 0; way < 4; way++) go(beside(cell, way), way, heading != 4 && heading != way);
        });
    }
    while (problem == "dungeon" && cin >> storeys >> rows >> cols && storeys) {
        read_map(storeys * rows);
        int steps = search(cells.find('S'), 0, cells.find('E'), 1, [](int cell, int, auto go) {
            for (int way = 0; way < 4; way++) go(beside(cell, way), 0, 1);
            for (int other : {cell + rows * cols, bug == "only-up" ? -1 : cell - rows * cols})
                if (other >= 0 && other < (int)cells.size() && cells[other] != '#') go(other, 0, 1);
        });
        cout << (steps < 0 ? "Trapped!" : "Escaped in " + to_string(steps) + " minute(s).") << '\n';
    }
    if (int count; problem == "gates" && cin >> rows >> cols >> count) {
        read_map(rows);
        vector<array<bool, 201>> closed(cells.size());
        for (int r, c, a, b; cin >> r >> c >> a >> b;)
            while (a < b) closed[(r - 1) * cols + c - 1][a++] = true;
        cout << search(0, 0, rows * cols - 1, 201, [&](int cell, int time, auto go) {
            int later = min(time + 1, 200);
            for (int way = 0; way < (bug == "never-waits" ? 4 : 5); way++)
                if (int other = beside(cell, way); other >= 0 && !closed[other][later]) go(other, later, 1);
        });
    }
    if (int jumps; problem == "horse" && cin >> jumps >> cols >> rows) {
        read_map(rows * cols);
        cout << search(0, jumps, rows * cols - 1, jumps + 1, [](int cell, int left, auto go) {
            for (int way = 0; way < 4; way++) go(beside(cell, way), left, 1);
            for (int down : {-2, -1, 1, 2})
                for (int right : {-2 / down, 2 / down})
                    if (left) go(moved(cell, down, right), left - 1, 1);
        });
    }
}
