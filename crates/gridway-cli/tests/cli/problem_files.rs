//! Problem files: their layouts, their formulas and their faults.

use std::fs;

use gridway_judge::Problem;
use gridway_judge::generate::{self, Size};

use crate::support::{Folder, root, saved_forms};

const PLAIN: &str = r##"input = """
N M K
map[N][M]
K lines of r c
"""
[numbers]
N = [1, 9]
M = [1, 9]
K = [0, 5]
r = [1, "N"]
c = [1, "M"]
[symbols]
"." = "floor"
"#" = "wall"
[query]
breaches = 1
[output]
answer = "{steps}"
no_route = "-1"
"##;
const INPUT: &str = "2 3 2\n.#.\n##.\n1 3\n2 1\n";

fn solved(file: &str, input: &str) -> String {
    Problem::parse("p", file)
        .and_then(|problem| problem.solve(input.as_bytes()))
        .unwrap_or_else(|error| error.to_string())
}

fn generated(problem: &Problem) -> Vec<String> {
    let sizes = [Size::Tiny, Size::Small, Size::Medium].repeat(15).into_iter().chain([Size::Full; 4]);
    (0..).zip(sizes).map(|(seed, size)| generate::input(problem, None, size, seed).unwrap()).collect()
}

#[test]
fn a_file_reads_however_it_is_saved() {
    let folder = Folder::with(&[]);
    for form in saved_forms(PLAIN) {
        fs::write(folder.path("p.toml"), &form).unwrap();
        assert_eq!(folder.gridway("judge p.toml", INPUT).done(), "3\n");
        assert_eq!(
            folder.gridway("gen p.toml --size 1,1 --seed 3", "").done().split_whitespace().nth(3),
            Some(".")
        );
    }
}

#[test]
fn formulas_mean_what_they_do_in_python() {
    for (formula, expected) in [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("-7 // 2 * 10 + -7 % 3", "-38"),
        ("-2 ** 3 ** 2 + 2 ** -1", "-511.5"),
        ("10 - 3 - 2 + 1_000 + 1e3", "2005"),
        ("0.1 + 0.2", "0.3"),
        ("cost / 7:.3f", "0.429"),
        ("1 < N <= 2 != M", "1"),
        ("3 > 2 > 2", "0"),
        ("not N == 2 or M and K", "2"),
        ("K == 2 or 1 / 0", "1"),
        ("'far' if steps > 3 else 'near' if breaches else 'easy'", "near"),
        ("min(N, M, 9) + max(N, -inf) + abs(-1) + floor(1.5) + ceil(1.5)", "8"),
        ("sum(map == '#') * 10 + max(r * c) + min(col + 1)", "34"),
        ("map[r - 1][c - 1]", ".\n#"),
        ("max(from_start) - from_start if map == '.' else 'x'", "inf x inf\nx x inf"),
        ("from_start", "0 1 2\n1 inf 3"),
        ("case", "1"),
    ] {
        assert_eq!(
            solved(&PLAIN.replace("{steps}", &format!("{{{formula}}}")), INPUT).trim_end(),
            expected,
            "{formula}"
        );
    }
}

#[test]
fn the_total_that_is_printed_is_minimized_unless_another_is_named() {
    let dear = PLAIN.replace("breaches = 1", "zone = [0, 1, 0, 1, 9]\nto = [0, 2]");
    assert_eq!(solved(&dear, "2 3 0\n...\n...\n"), "2\n");
    assert_eq!(solved(&dear.replace("to =", "minimize = 'cost'\nto ="), "2 3 0\n...\n...\n"), "4\n");
}

#[test]
fn a_bad_file_gets_an_error_with_its_line() {
    for (right, wrong, parts) in [
        ("[query]", "[query", &["line 15, column 7", "not TOML"][..]),
        ("input =", "inptu =", &["line 1, column 1", "did you mean input?"]),
        ("input =", "cases = 'many'\ninput =", &["line 1, column 9", "\"until-zero\""]),
        ("input =", "time_limit = '1s'\ninput =", &["line 1, column 14", "a number above 0"]),
        ("input =", "require = 'N < L'\ninput =", &["line 1, column 16", "\"L\"", "N, M, K"]),
        ("input =", "method = 'f(x)'\ninput =", &["line 1, column 10", "name of a method"]),
        ("input =", "border = '+'\ninput =", &["line 1, column 10", "one of the symbols"]),
        ("input =", "rows_as = 'strings'\ninput =", &["line 1, column 11", "for a method"]),
        ("input =", "method = 'f'\nrows_as = 'numbers'\ninput =", &["line 2, column 11", "numeral"]),
        ("N M K\n", "T\nN M K\n", &["line 2, column 1", "cases = \"counted\""]),
        ("map[N][M]", "N lines of M characters", &["line 3, column 1", "write map[N][M]"]),
        ("\"#\" =", "# =", &["line 14, column 1", "in quotes"]),
        ("\"#\" =", "spaced = true\n\"#\" =", &["line 14, column 1", "above the first table"]),
        ("breaches = 1", "to = [N - 1, 0]", &["line 16", "go in quotes"]),
        ("breaches = 1", "start = [0, 0]", &["line 16, column 1", "did you mean from?"]),
        ("breaches = 1", "diagonal = true", &["line 16, column 12", "a number", "length"]),
        ("N M K\n", "N, M K\n", &["line 2, column 1", "\"N,\" is not a name"]),
        ("N M K\n", "N M K T\n", &["line 2, column 1", "T has no range"]),
        ("N M K\n", "N M K N\n", &["line 2, column 1", "twice"]),
        ("map[N][M]", "  map[N][W]", &["line 3, column 3", "\"W\""]),
        ("map[N][M]", "map[N]", &["line 3, column 1", "rows and columns"]),
        ("map[N][M]", "cost[N][M]", &["line 3, column 1", "another name"]),
        ("map[N][M]\n", "", &["line 2, column 1", "no grid"]),
        ("K lines", "N lines", &["line 4, column 1", "both a side"]),
        ("N = [1, 9]", "N = 9", &["line 7, column 5", "[least, most]"]),
        ("N = [1, 9]", "N = [0, 9]", &["line 7, column 6", "at least 1"]),
        ("M = [1, 9]", "M = [9, 1]", &["line 8, column 6", "above its most"]),
        ("M = [1, 9]", "M = [1, 'N']", &["line 8", "require"]),
        ("K = [0, 5]", "K = [0, 5.5]", &["line 9, column 9", "whole number"]),
        ("K = [0, 5]", "K = [0, 'r']", &["line 9, column 10", "\"r\""]),
        ("K = [0, 5]", "K = [0, 5]\ntime_limit = 1", &["line 10, column 1", "above the first table"]),
        ("\"wall\"", "\"rock\"", &["line 14, column 7", "floor, wall, blocked"]),
        ("\"wall\"", "2.5", &["line 14, column 7", "whole cost"]),
        ("\"wall\"", "{ is = 'wall', count = [3, 1] }", &["line 14, column 34", "from 3"]),
        ("\"#\" =", "\"##\" =", &["line 14, column 1", "one character"]),
        ("breaches = 1", "turn-cost = 1", &["line 16, column 1", "did you mean turn_cost?"]),
        ("breaches = 1", "breaches = 'K - 3'", &["line 16, column 13", "not -1"]),
        ("breaches = 1", "breaches = 'r'", &["line 16, column 13", "one number"]),
        ("breaches = 1", "moves = 6", &["line 16, column 9", "4, 8, 16"]),
        ("breaches = 1", "facing = 'up'", &["line 16, column 10", "n, ne, e"]),
        ("breaches = 1", "breaches = 1\ndiagonal = 3\nmargin = 1", &["line 17, column 12", "from 1 to 2"]),
        ("breaches = 1", "breaches = 1\nslope = 'tobler'", &["line 17, column 9", "elevation"]),
        ("breaches = 1", "cost = '-row'", &["line 16, column 8", "negative"]),
        ("breaches = 1", "cost = 'map'", &["line 16, column 9", "a number, not \".\""]),
        ("breaches = 1", "to = ['r', 'c']", &["line 16, column 8", "count from 0"]),
        ("breaches = 1", "link = [0, 0, 1]", &["line 16, column 8", "[row, col, row, col, cost]"]),
        ("breaches = 1", "closed = ['r', 'col', 0, 1]", &["line 16, column 17", "a list and the cells"]),
        ("breaches = 1", "stairs = 'everywhere'", &["line 2", "need storeys"]),
        ("{steps}", "steps + 1", &["line 18, column 10", "braces"]),
        ("{steps}", "{stesp}", &["line 18, column 12", "steps"]),
        ("{steps}", "{steps +}", &["line 18, column 19", "a number or a name"]),
        ("{steps}", "{steps", &["line 18, column 17", "expected }"]),
        ("{steps}", "{steps // (N - 2)}", &["line 18, column 12", "divides by 0"]),
        ("{steps}", "{map[N][0]}", &["line 18, column 12", "outside"]),
        ("\"-1\"", "\"{steps}\"", &["line 19, column 14", "\"steps\""]),
    ] {
        assert!(PLAIN.contains(right));
        let folder = Folder::with(&[("p.toml", &PLAIN.replacen(right, wrong, 1))]);
        folder.gridway("judge p.toml", INPUT).fails_with(&[&["p.toml: "], parts].concat());
    }
    Folder::with(&[("in.txt", INPUT)])
        .gridway("judge in.txt p.toml", "")
        .fails_with(&["comes before the input"]);
    let deep = PLAIN.replace("{steps}", &format!("{{{}", "(-".repeat(20_000)));
    assert!(solved(&deep, INPUT).contains("at most 500"));
}

#[test]
fn a_fault_that_shows_only_on_an_input_stops_gen_and_stress_too() {
    for (wrong, parts) in
        [("to = ['N', 0]", ["line 16", "count from 0"]), ("diagonal = 3", ["line 16", "1 to 2"])]
    {
        let folder = Folder::with(&[("p.toml", &PLAIN.replace("breaches = 1", wrong))]);
        folder.gridway("gen p.toml", "").fails_with(&parts);
        #[cfg(unix)]
        folder.gridway("stress p.toml -- true", "").fails_with(&parts);
    }
    let folder = Folder::with(&[("p.toml", &format!("require = 'K > 5'\n{PLAIN}"))]);
    folder.gridway("gen p.toml", "").fails_with(&["line 1", "does not hold"]);
}

#[test]
fn damaged_files_give_errors_and_no_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let examples = fs::read_dir(root().join("examples/problems")).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<String> = examples
        .filter(|path| path.extension().unwrap() == "toml")
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    files.sort();
    let (mut accepted, words) =
        (0, files.iter().flat_map(|file| file.split_inclusive([' ', '\n', '[', '"'])).collect::<Vec<_>>());
    for seed in 0..4000 {
        let mut pieces: Vec<&str> =
            files[seed % files.len()].split_inclusive([' ', '\n', '[', '"']).collect();
        let place = random.usize(..pieces.len());
        pieces[place] = words[random.usize(..words.len())];
        let Ok(problem) = Problem::parse("p", &pieces.concat()) else { continue };
        if let Ok(input) = generate::input(&problem, Some("random"), Size::Tiny, seed as u64) {
            let answer = problem.solve(input.as_bytes()).map_err(|error| error.to_string());
            assert!(
                answer.is_ok() || answer.as_ref().unwrap_err().contains("no [output]"),
                "{answer:?}\n{}",
                pieces.concat()
            );
            accepted += 1;
        }
    }
    assert!((500..3000).contains(&accepted), "{accepted}");
}

#[test]
fn generated_inputs_keep_every_promise() {
    // The output checks the promises, and a case without a route would be an error.
    let file = r##"
        cases = "until-end"
        most_cases = 2
        spaced = true
        input = "N M\ny x K\nmap[N][M]\nheight[N][M]\n\nK lines of r c a b"
        require = ["N % 2 == 1", "N * M <= 300", "map[r][c] != -1", "y + x > 2"]
        numbers = { N = [3, 99], M = [4, 99], y = [1, "N"], x = [1, "M"], K = [1, "N + M"], height = [-5, 1000], r = [0, "N - 1"], c = [0, "M - 1"], a = [0, 5], b = ["a + 1", 5] }
        symbols = { 0 = "floor", -1 = "blocked", 10 = { is = "floor", count = [2, 3] }, "a..c" = 4, "門" = { is = "floor", count = 1 } }
        query = { to = ["y - 1", "x - 1"], elevation = "height", max_climb = 3 }
        output.answer = """{N % 2 == 1 and N >= 3 and M >= 4 and N * M <= 300 and y + x > 2 and 1 <= K <= N + M and case <= 2}\
            {2 <= sum(map == 10) <= 3 and sum(map == '門') == 1 and map[0][0] != -1 and map[y - 1][x - 1] != -1}\
            {min(0 <= a < b <= 5 and map[r][c] != -1) and min(-5 <= height <= 1000) and steps > 0} {N * M}""""##;
    let problem = Problem::parse("p", file).unwrap();
    let answers: Vec<String> =
        generated(&problem).iter().map(|input| problem.solve(input.as_bytes()).unwrap()).collect();
    let cells =
        |line: &str| line.strip_prefix("111 ").unwrap_or_else(|| panic!("{line}")).parse::<usize>().unwrap();
    let sizes: Vec<usize> = answers.iter().flat_map(|answer| answer.lines()).map(cells).collect();
    assert!(sizes.contains(&12) && sizes.iter().any(|&cells| cells > 280), "{sizes:?}");
}

#[test]
fn ends_may_be_closed_if_the_file_says_so() {
    let closed = format!("open_ends = false\n{}", PLAIN.replace("breaches = 1", "moves = 8"));
    assert_eq!(solved(&closed, "1 2 0\n#.\n"), "-1\n");
    let refusal = solved(PLAIN, "1 2 0\n#.\n");
    assert!(refusal.starts_with("line 2, column 1") && refusal.contains("open_ends = false"));
    let begins_with_wall = |file: &str| {
        generated(&Problem::parse("p", file).unwrap())
            .iter()
            .any(|input| input.lines().nth(1).unwrap().starts_with('#'))
    };
    assert!(begins_with_wall(&closed) && !begins_with_wall(PLAIN));
}

#[test]
fn starts_that_a_condition_names_may_be_walls() {
    let across = PLAIN.replace("breaches = 1", "from = 'row == 0'\nto = 'row == N - 1'");
    assert_eq!(solved(&across, "2 3 0\n#.#\n#..\n") + &solved(&across, "2 1 0\n#\n.\n"), "1\n-1\n");
    let inputs = generated(&Problem::parse("p", &across).unwrap());
    assert!(inputs.iter().any(|input| input.lines().nth(1).unwrap().contains('#')));
}

#[test]
fn an_output_gets_only_the_ends_that_it_needs() {
    let file = |answer: &str| {
        let third = if answer.contains("to_goal") { "wall" } else { "fire" };
        format!(
            "input = \"N M\\nmap[N][M]\"\nnumbers = {{ N = [1, 4], M = [1, 4] }}\n\
             symbols = {{ 0 = 'floor', 1 = 'blocked', 2 = '{third}' }}\noutput.answer = '{answer}'"
        )
    };
    // Whether the first cell, and the last, is ever anything but floor.
    let vary = |field: &str| {
        let inputs = generated(&Problem::parse("p", &file(&format!("{{max({field})}}"))).unwrap());
        [
            inputs.iter().any(|input| !input.lines().nth(1).unwrap().starts_with('0')),
            inputs.iter().any(|input| !input.ends_with("0\n")),
        ]
    };
    assert_eq!(["arrival", "from_start", "to_goal"].map(vary), [[true, true], [false, true], [true, false]]);
    assert_eq!(solved(&file("{arrival}"), "1 4\n1201\n"), "inf 0 1 inf\n");
    assert_eq!(solved(&file("{from_start}"), "1 3\n001\n"), "0 1 inf\n");
    assert_eq!(solved(&file("{to_goal}"), "1 3\n100\n"), "inf 1 0\n");
    assert_eq!(solved(&file("{leave_by[0][2]}"), "1 4\n2000\n"), "2\n");

    let problem = Problem::parse("p", &file("{sum(map == 1) == N * M > 3} {min(arrival)}")).unwrap();
    let is_all_blocked = |seed| {
        let input = generate::input(&problem, Some("open"), Size::Tiny, seed).unwrap();
        problem.solve(input.as_bytes()).unwrap() == "1 inf\n"
    };
    assert!((0..60).any(is_all_blocked));
}

#[test]
fn a_border_lies_all_round_each_map() {
    let file = r##"
        border = "#"
        input = "L N M\ny x\nmap[L][N][M]"
        numbers = { L = [1, 2], N = [1, 12], M = [3, 12], y = [1, "N"], x = [1, "M"] }
        symbols = { "." = "floor", "#" = "blocked", S = "start", B = { is = "floor", count = 1 } }
        query.to = [0, "y - 1", "x - 1"]
        output.no_route = "none"
        output.answer = """{min(map == '#' or (0 < row < N - 1 and 0 < col < M - 1)) and steps >= 0}\
            {map[0][y - 1][x - 1] != '#'} {N * M}""""##;
    let problem = Problem::parse("p", file).unwrap();
    let mut answers: Vec<String> =
        generated(&problem).iter().map(|input| problem.solve(input.as_bytes()).unwrap()).collect();
    answers.retain(|answer| answer != "none\n");
    assert!(answers.iter().all(|answer| answer.starts_with("11 ")), "{answers:?}");
    assert!(answers.contains(&"11 12\n".into()) && answers.len() > 15, "{answers:?}");
    let refusal = generate::input(&problem, None, Size::Exactly(2, 5), 1).unwrap_err().to_string();
    assert!(refusal.contains("inside the border"), "{refusal}");
}

#[test]
fn a_method_takes_and_gives_json() {
    let method = |answer: &str| {
        format!(
            "method = 'f'\nrows_as = 'strings'\n{}",
            PLAIN.replace("N M K\n", "").replace("{steps}", answer)
        )
    };
    for (answer, expected) in [
        ("{from_start if map == '.' else -1}", "[[0,-1,2],[-1,-1,3]]"),
        ("{r * c}", "[3,2]"),
        ("{map[r - 1][c - 1]}", "[\".\",\"#\"]"),
        ("{steps == 3 and not K < 2}", "true"),
        ("{steps == 3 and K}", "2"),
        ("{c > 1}", "[true,false]"),
    ] {
        assert_eq!(solved(&method(answer), r###"[".#.","##."] [[1,3],[2,1]]"###).trim_end(), expected);
    }
}

#[test]
fn a_tolerance_lets_near_numbers_pass() {
    let problem = Problem::parse("p", &format!("tolerance = 1e-6\n{PLAIN}")).unwrap();
    let accepts = |expected, got| problem.accepts(INPUT, expected, got);
    assert!(
        accepts("a 1.414213562", "a 1.414214") && accepts("2000000", "2000001.5") && accepts("0", "1e-7")
    );
    assert!(
        !accepts("1.414213562", "1.41421")
            && !accepts("a 1", "b 1")
            && !accepts("1", "nan")
            && !accepts("1", "1 1")
    );
    assert!(!Problem::parse("p", PLAIN).unwrap().accepts(INPUT, "1", "1.0"));
}
