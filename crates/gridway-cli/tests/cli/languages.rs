//! `gridway stress` on LeetCode's problems and on those of `examples/problems`, in each language.

use std::process::Command;

use serde_json::Value;

use crate::stress::turn;
use crate::support::{BINARY, Folder, Ran, gridway, is_installed, root, run};

const LANGUAGES: [(&str, &str); 3] = [("py", "python3"), ("cpp", "g++"), ("java", "javac")];
/// Each with the source that solves it, and the mistakes that this can make.
const PROBLEMS: [(&str, &str, &[&str]); 7] = [
    ("lc1293", "leetcode", &["one-visited"]),
    ("lc2258", "leetcode", &["tie-at-goal-loses", "tie-passes", "shelter"]),
    ("lc2290", "leetcode", &["only-onward"]),
    ("rooms", "leetcode", &["only-onward"]),
    ("mirrors", "examples", &["forgets-heading"]),
    ("dungeon", "examples", &["only-up"]),
    ("gates", "examples", &["never-waits"]),
];
/// The characters of a small input.
const SMALL: usize = 160;

fn named(problem: &str) -> String {
    let file = root().join(format!("examples/problems/{problem}.toml"));
    if problem.starts_with("lc") { problem.into() } else { file.display().to_string() }
}

fn stress(problem: &str, source: &str, bug: &str, flags: &str) -> Ran {
    let (folder, mut command) = (Folder::with(&[]), Command::new(BINARY));
    command
        .current_dir(folder.path(""))
        .env("PROBLEM", problem)
        .env("BUG", bug)
        .args(["stress", &named(problem)]);
    run(
        command.arg(root().join("crates/gridway-cli/tests/solutions").join(source)).args(flags.split(' ')),
        "",
    )
}

/// Each problem in one language, as all take minutes. A `GRIDWAY_SOAK` above 1 tries it in every one.
fn pairs() -> Vec<(&'static str, String, &'static [&'static str])> {
    let is_soak =
        std::env::var("GRIDWAY_SOAK").is_ok_and(|soak| soak.parse().is_ok_and(|soak: f64| soak > 1.0));
    let mut pairs = Vec::new();
    for (place, (problem, source, bugs)) in PROBLEMS.into_iter().enumerate() {
        for (turn, (extension, tool)) in LANGUAGES.into_iter().enumerate() {
            if (is_soak || turn == place % LANGUAGES.len()) && is_installed(tool) {
                pairs.push((
                    problem,
                    format!("{source}.{extension}"),
                    if is_soak { bugs } else { &bugs[..1] },
                ));
            }
        }
    }
    pairs
}

#[test]
fn right_solutions_pass() {
    let _turn = turn();
    for (problem, source, _) in pairs() {
        let ran = stress(problem, &source, "", "--inputs 10");
        assert!(ran.status == 0 && ran.out.starts_with("Passed 54 inputs"), "{problem} {source}: {ran:?}");
    }
}

#[test]
fn wrong_solutions_are_caught_with_small_inputs() {
    let _turn = turn();
    for (problem, source, bugs) in pairs() {
        for bug in bugs {
            let ran = stress(problem, &source, bug, "--json --inputs 500 --shrink-time 60");
            let report: Value = ran.out.parse().unwrap_or_else(|_| panic!("{ran:?}"));
            let input = report["input"].as_str().unwrap_or_default();
            assert!(
                report["verdict"] == "wrong-answer" && input.len() <= SMALL,
                "{problem} {source} {bug}: {report}"
            );
            assert_eq!(gridway(&format!("judge {}", named(problem)), input).done(), report["expected"]);
        }
    }
}

#[test]
fn each_kind_of_argument_reaches_a_class() {
    let problem = r##"
        method = "count"
        input = "maze[m][n]\nentrance_row entrance_col\nK lines of a b\nbig"
        output.answer = "{sum(maze == '+') + 10 * entrance_col + sum(a - b) + big}"
        symbols = { "." = "floor", "+" = "blocked" }
        [numbers]
        m = [1, 4]
        n = [1, 4]
        entrance_row = [0, "m - 1"]
        entrance_col = [0, "n - 1"]
        K = [0, 3]
        a = [-5, 5]
        b = [0, 5]
        big = [1e10, 1e11]
    "##;
    let python = "class Solution:\n  def count(self, maze, entrance, pairs, big):\n    \
        return sum(row.count('+') for row in maze) + 10 * entrance[1] + sum(a - b for a, b in pairs) + big";
    let cpp = "#define int long long\nclass Solution { public: int count(vector<vector<char>>& maze, \
        vector<int>& entrance, vector<vector<int>>& pairs, int big) { for (auto& row : maze) big += \
        std::count(row.begin(), row.end(), '+'); for (auto& p : pairs) big += p[0] - p[1]; return big + 10 * \
        entrance[1]; } };\nsigned main() {}";
    let java = "package my.own;\nclass Pair {}\npublic class Solution { public long count(char[][] maze, int[] entrance, \
        int[][] pairs, long big) { new Pair(); for (char[] row : maze) for (char c : row) if (c == '+') big++; \
        return big + 10 * entrance[1] + Arrays.stream(pairs).mapToInt(p -> p[0] - p[1]).sum(); } }";
    assert_classes_pass(problem, python, cpp, java);
}

#[test]
fn strings_and_lists_reach_a_class_and_a_grid_comes_back() {
    let problem = r#"
        method = "marked"
        rows_as = "strings"
        input = "grid[m][n]\nheight[m][n]"
        numbers = { m = [1, 3], n = [1, 3], height = [0, 1] }
        symbols = { "/" = "floor", '\' = "floor", '"' = "blocked" }
        output.answer = "{grid if height else 'x'}"
    "#;
    let python = "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\nclass Cell:\n  \
        row: int\nclass Solution:\n  def marked(self, grid, height):\n    \
        return [[c if h else 'x' for c, h in zip(*rows)] for rows in zip(grid, height)]";
    let cpp = "#define print(x) cout << x\nclass Solution { public: vector<vector<char>> marked(vector<string>& grid, \
        vector<vector<int>>& height) { vector<vector<char>> all; for (auto& row : grid) { auto h = \
        height[all.size()].begin(); all.emplace_back(); for (char c : row) all.back().push_back(*h++ ? c : 'x'); } \
        return all; } };";
    let java = "import javafx.util.Pair;\nclass Solution { public List<char[]> marked(String[] grid, List<List<Integer>> \
        height) { List<char[]> all = new ArrayList<>(); for (String text : grid) { char[] row = text.toCharArray(); \
        for (int c = 0; c < row.length; c++) if (height.get(all.size()).get(c) == 0) row[c] = 'x'; all.add(row); } \
        return new Pair<>(all, 0).getKey(); } }";
    assert_classes_pass(problem, python, cpp, java);
}

fn assert_classes_pass(problem: &str, python: &str, cpp: &str, java: &str) {
    let (_turn, files) = (turn(), [("p.toml", problem), ("a.py", python), ("a.cpp", cpp), ("a.java", java)]);
    for (extension, _) in LANGUAGES.into_iter().filter(|(_, tool)| is_installed(tool)) {
        let ran = Folder::with(&files).gridway(&format!("stress p.toml a.{extension} --inputs 0"), "");
        assert!(ran.done().starts_with("Passed 44 inputs"));
    }
}

#[test]
fn a_class_that_cannot_be_called_gets_a_hint() {
    let folder = Folder::with(&[
        (
            "a.py",
            "class Solution(object):\n    def minimumObstacles(self, grid):\n        print(0)  # no input\n",
        ),
        ("a.cpp", "class Solution { public: int maximumMinutes(vector<vector<int>>& grid) { return 0; } };"),
        ("a.java", "class Solution { public int orangesRotting(int[][] grid) { return 0; } }"),
        ("a.rs", "impl Solution { pub fn shortest_path() {} }"),
    ]);
    folder.gridway("stress boj1261 a.py", "").fails_with(&[
        "class Solution",
        "standard input",
        "stress lc2290",
    ]);
    folder.gridway("stress boj4179 a.cpp", "").fails_with(&["class Solution", "stress lc2258"]);
    folder.gridway("stress boj4179 a.java", "").fails_with(&["class Solution", "problem file"]);
    folder.gridway("stress lc1293 a.py", "").fails_with(&["calls shortestPath", "stress lc2290"]);
    folder.gridway("stress lc1293 a.rs", "").fails_with(&["Python, C++ or Java"]);
    folder.gridway("stress lc2290 -- python3 a.py", "").fails_with(&["class Solution", "without --"]);
}

#[test]
fn a_reference_answers_what_the_model_cannot() {
    if !is_installed("g++") {
        return;
    }
    let (_turn, folder) =
        (turn(), Folder::with(&[("right", "#!/bin/sh\nBUG= exec \"$(dirname \"$0\")/built\"\n")]));
    let source = root().join("crates/gridway-cli/tests/solutions/examples.cpp");
    assert!(
        Command::new("g++")
            .args(["-O1", "-o"])
            .arg(folder.path("built"))
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    assert!(Command::new("chmod").arg("+x").arg(folder.path("right")).status().unwrap().success());
    let stress = |bug: &str, flags: &str| {
        let mut command = Command::new(BINARY);
        command
            .current_dir(folder.path(""))
            .env("PROBLEM", "horse")
            .env("BUG", bug)
            .args(["stress", &named("horse")]);
        run(command.args(flags.split_whitespace()).args(["--", "./built"]), "")
    };
    stress("", "").fails_with(&["horse.toml", "no [output]", "--reference"]);
    assert!(
        stress("", "--reference right --inputs 10 --time-limit 20").done().starts_with("Passed 54 inputs")
    );
    let report: Value =
        stress("one-visited", "--reference right --json --shrink-time 60").out.parse().unwrap();
    assert!(report["verdict"] == "wrong-answer" && report["input"].as_str().unwrap().len() < 50, "{report}");
}
