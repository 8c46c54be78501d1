//! `gridway judge`

use std::fs;

use gridway_judge::{BuiltIn, PROBLEMS};

use crate::corpus::Corpus;
use crate::support::{gridway, saved_forms};

#[test]
fn published_cases() {
    let Some(corpus) = Corpus::open("published_cases") else { return };
    let mut checked = 0;
    for problem in PROBLEMS.iter().map(BuiltIn::problem).filter(|problem| problem.method().is_none()) {
        for input in corpus.files(&format!("judge/{}", problem.id), "in") {
            let expected = fs::read_to_string(input.with_extension("out")).unwrap();
            assert!(!expected.trim().is_empty(), "{input:?} has no answer to compare with");
            let got = gridway(&format!("judge {}", problem.id), fs::read(&input).unwrap()).done();
            let text = fs::read_to_string(&input).unwrap();
            assert!(
                problem.accepts(&text, &expected, &got) && problem.accepts(&text, &got, &expected),
                "{input:?}: {got}"
            );
            checked += 1;
        }
    }
    corpus.checked(checked);
}

const CORNER_RULES: &[(&str, &str, &str)] = &[
    ("boj4179", "1 1\nJ\n", "1\n"),
    ("boj4179", "1 2\nFJ\n", "1\n"),
    ("boj4179", "3 4\n####\n#J..\n####\n", "3\n"),
    ("boj4179", "3 4\n####\n#J.F\n##.#\n", "IMPOSSIBLE\n"),
    ("boj2206", "1 1\n0\n", "1\n"),
    ("boj2206", "1 5\n00100\n", "5\n"),
    ("boj2206", "1 5\n01010\n", "-1\n"),
    ("boj1584", "0\n0\n", "0\n"),
    ("uva11624", "2\n1 1\nJ\n3 3\n###\n#J#\n###\n", "1\nIMPOSSIBLE\n"),
    ("boj5427", "1\n4 3\n####\n#@..\n####\n", "3\n"),
    ("cses1194", "1 2\nAM\n", "YES\n0\n\n"),
    ("cses1194", "3 4\n##.#\n#A.#\n####\n", "YES\n2\nRU\n"),
    ("boj3055", "1 4\nS.D*\n", "2\n"),
    ("boj14442", "1 5 2\n01010\n", "5\n"),
    ("boj1261", "4 1\n0110\n", "2\n"),
    ("boj4485", "2\n3 1\n9 2\n2\n0 0\n0 0\n0\n", "Problem 1: 6\nProblem 2: 0\n"),
    ("boj1584", "1\n500 500 500 500\n1\n0 0 0 0\n", "1\n"),
    ("boj1584", "2\n500 3 0 1\n0 2 500 4\n0\n", "4\n"),
    ("boj1584", "0\n1\n500 500 499 499\n", "-1\n"),
    ("lc1293", "[[0,1,1,0]]\n2\n", "3\n"),
    ("lc1293", "Input: grid = [[0, 1],\n[1, 1],\n[1, 0]], k = 1\n", "-1\n"),
    ("lc2290", "[[0,1],[1,1],[1,0]]\n", "2\n"),
    ("lc2258", "[[0,0],[0,0]]\n", "1000000000\n"),
    ("lc2258", "[[0,2],[2,0]]\n", "-1\n"),
    // The fire passes through the goal, but a tie there is safe.
    ("lc2258", "[[0,0,0],[2,2,0],[1,0,0]]\n", "-1\n"),
    ("lc2258", "[[0,2,0,0,0],[0,2,0,2,0],[0,2,1,2,0],[0,2,2,2,0],[0,0,0,0,0]]\n", "0\n"),
];

#[test]
fn corner_rules_however_the_input_is_saved() {
    for (problem, input, expected) in CORNER_RULES {
        for form in saved_forms(input) {
            assert_eq!(gridway(&format!("judge {problem}"), &form).done(), *expected, "{problem} {form:?}");
        }
    }
    assert_eq!(gridway("judge boj2206", "2 3\n0 1 0\n1 1 0\n").done(), "4\n");
}

#[test]
fn any_safe_path_is_right_for_cses1194() {
    let problem = BuiltIn::named("cses1194").unwrap().problem();
    let accepts = |got: &str| problem.accepts("4 4\n#.##\n#A.#\n#..M\n#.##\n", "YES\n1\nU\n", got);
    assert!(accepts("YES 1 U") && accepts("YES\n2\nDD\n") && accepts("YES\n3\nUDU\n"));
    assert!(
        !["NO", "YES\n0\n", "YES\n2\nU\n", "YES\n1\nL\n", "YES\n2\nUU\n", "YES\n3\nRDR\n", "YES 1 U U"]
            .into_iter()
            .any(accepts)
    );
}

#[test]
fn maps_beyond_the_limits_and_the_read_buffer() {
    let input = format!("3 70000\r\n{}", format!("{}\r\n", "0".repeat(70_000)).repeat(3));
    assert_eq!(gridway("judge boj2206", input).done(), "70002\n");
}

#[test]
fn bad_input_names_its_place() {
    for (problem, input, parts) in [
        ("boj4179", "", &["line 1, column 1", "ends before"][..]),
        ("boj4179", "3 2\nJ.\n..\n", &["line 4, column 1", "row 3 of 3"]),
        ("boj4179", "2 3\nJ..\n..", &["line 3, column 3", "ends after 2 cells"]),
        ("boj4179", "2 2\nJ.\n...\n", &["line 3, column 3", "goes on"]),
        ("boj4179", "2 3\nJ..\n.é.\n", &["line 3, column 2", "'é'"]),
        ("boj4179", "2 2\n..\n.F\n", &["line 2, column 1", "no 'J'"]),
        ("boj4179", "2 3\n.J.\n..J\n", &["line 3, column 3", "second 'J'", "line 2"]),
        ("boj4179", "1 1\nJ\n.\n", &["line 3, column 1", "unexpected"]),
        ("boj4179", "1 0\n", &["line 1, column 3", "number of columns"]),
        ("boj2206", "2 2 1\n00\n00\n", &["line 1, column 5", "unexpected"]),
        ("boj2206", "1 2\n10\n", &["line 2, column 1", "start"]),
        ("boj2206", "2000000000 2000000000\n00\n", &["line 2, column 3"]),
        ("boj1584", "1\n0 0 501 3\n0\n", &["line 2, column 5", "0 to 500"]),
        ("lc1293", "[[0,1],[1,0]]\n", &["line 2, column 1", "argument 2 of 2"]),
        ("lc1293", "[[0,1],\n[1 0]]\n1", &["line 2, column 4", "not JSON"]),
        ("lc1293", "[[0]]\n-1", &["line 2, column 1", "expected k"]),
        ("lc2290", "[[0,1],[1]]", &["1 columns, but needs 2"]),
        ("lc2290", "[[0,1],[2,0]]", &["\"2\" at [1][0]"]),
        ("lc2290", "[[]]", &["no columns"]),
        ("lc2290", "[[0,0]] 1", &["line 1, column 9", "unexpected"]),
        ("boj4485", "2\n1 10\n1 1\n0\n", &["line 2, column 4", "spaces"]),
        ("boj1584", "99999999999\n0 0 1 -1\n", &["line 2, column 7", "\"-1\""]),
    ] {
        gridway(&format!("judge {problem}"), input).fails_with(parts);
    }
    gridway("judge boj2206 no-such-file", "").fails_with(&["no-such-file"]);
    gridway("judge boj1", "").fails_with(&["boj4179"]);
}
