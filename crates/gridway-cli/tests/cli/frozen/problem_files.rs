//! The keys of problem files, which the command lists when it meets one that is like none of them.

use super::listing::{self, Lines};
use crate::support::Folder;

const PROBLEM: &str = r#"input = "N M\nmap[N][M]"
# top
[numbers]
N = [1, 5]
M = [1, 5]
[symbols]
"." = "floor"
# symbol
[query]
# query
[output]
answer = "{steps}"
no_route = "-1"
# output
"#;

#[test]
fn the_keys_of_problem_files() {
    let mut lines = Lines::new();
    for (table, unknown) in
        [("top", "zzz = 1"), ("symbol", "x = { zzz = 1 }"), ("query", "zzz = 1"), ("output", "zzz = 1")]
    {
        let folder = Folder::with(&[("problem.toml", &PROBLEM.replace(&format!("# {table}"), unknown))]);
        let error = folder.gridway("gen problem.toml", "").err;
        let (_, keys) = error.trim_end().split_once("those are ").unwrap_or_else(|| panic!("{error}"));
        lines.extend(keys.split(", ").map(|key| format!("{table} {key}")));
    }
    listing::expect("problem-files.txt", &lines);
}
