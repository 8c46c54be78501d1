//! What `gridway stress` reports: each kind of failure, why a race is lost, and what a reference says.

use std::process::Command;

use serde_json::Value;

use crate::stress::{solver, turn};
use crate::support::{BINARY, Folder, Ran, run};

/// `$right` is the right answer to `$input`, for a script to spoil.
fn scripted(folder: &Folder, arguments: &str, script: &str) -> Ran {
    let problem = arguments.split(' ').next().unwrap();
    let script = format!("input=$(cat); right=$(echo \"$input\" | {BINARY} judge {problem}); {script}");
    let mut command = Command::new(BINARY);
    run(
        command
            .current_dir(folder.path(""))
            .arg("stress")
            .args(arguments.split(' '))
            .args(["--", "sh", "-c", &script]),
        "",
    )
}

#[test]
fn all_gives_one_small_input_for_each_kind() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    let script = r#"case "$right" in
        1) echo 'File "a.py", line 7' >&2; echo "IndexError: $$" >&2; exit 1;;
        2) echo 'File "a.py", line 9' >&2; echo "IndexError: $$" >&2; exit 1;;
        3) echo 4;; 4) echo 3;; 5) echo -1;; -1) echo 0;; *) echo "$right";; esac"#;
    let ran = scripted(&folder, "boj2206 --all --json --inputs 100 --shrink-time 60 --time-limit 20", script);
    let reports: Vec<Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let mut found: Vec<(&str, &str)> = reports
        .iter()
        .map(|report| (report["expected"].as_str().unwrap().trim(), report["symptom"].as_str().unwrap()))
        .collect();
    found.sort_unstable();
    assert_eq!(
        found,
        [
            ("-1", "there is no route, but it does not say so"),
            ("1", "it ended with exit status: 1, after IndexError on line 7"),
            ("2", "it ended with exit status: 1, after IndexError on line 9"),
            ("3", "its answer is too high"),
            ("4", "its answer is too low"),
            ("5", "there is a route, but it finds none"),
        ]
    );
    assert!(
        ran.status == 1 && reports.iter().all(|report| report["input"].as_str().unwrap().len() <= 16),
        "{ran:?}"
    );
    assert_eq!(folder.names().len(), 2 * reports.len());
    assert_eq!(scripted(&folder, "boj2206 --json", script).out.lines().count(), 1);
}

#[test]
fn all_goes_on_after_a_solution_hangs() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    let script = r#"case "$right" in 1) while :; do :; done;; 4) echo 3;; *) echo "$right";; esac"#;
    let ran = scripted(&folder, "lc1293 --all --inputs 100 --time-limit 0.5", script);
    assert!(["Time limit", "too low", "Found 2 kinds"].iter().all(|part| ran.out.contains(part)), "{ran:?}");
}

#[test]
fn a_lost_race_is_drawn_with_both_times() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    for (problem, seed) in [("boj4179", 1), ("boj4179", 2), ("boj3055", 1), ("uva11624", 3), ("cses1194", 1)]
    {
        let solution = format!("{} {problem} tie-passes", solver(problem).display());
        let out = folder.gridway(&format!("stress {problem} --seed {seed} -- {solution}"), "").out;
        let time = out
            .split_once("is there at time ")
            .unwrap_or_else(|| panic!("{out}"))
            .1
            .split(' ')
            .next()
            .unwrap();
        assert!(
            out.contains(" is lost at row ")
                && out.contains(&format!("the fire at time {time}. A tie goes to the fire")),
            "{out}"
        );
        assert!(out.lines().any(|line| line.matches(&format!("[{time}]")).count() == 2), "{out}");
    }
}

#[test]
fn no_route_is_drawn_where_none_is_asked_for() {
    let problem = "input = \"N M\\nmap[N][M]\"\nnumbers = { N = [1, 9], M = [1, 9] }\n\
        symbols = { 0 = 'floor', 1 = 'fire' }\noutput.answer = '{max(arrival)}'";
    let ran = scripted(&Folder::with(&[("p.toml", problem)]), "p.toml", "echo 0");
    assert!(ran.status == 1 && ran.out.contains("Got:\n0\n\nSaved"), "{ran:?}");
}

#[test]
fn shrinking_that_stops_for_time_names_its_flag() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    let script = r#"[ ${#input} -gt 50 ] || echo "$right""#;
    assert!(
        scripted(&folder, "boj1261 --inputs 0 --shrink-time 0.001", script).out.contains("--shrink-time")
    );
    assert!(!scripted(&folder, "boj1261 --inputs 0 --shrink-time 60", "true").out.contains("--shrink-time"));
}

#[test]
fn a_reference_may_refuse_an_input_or_be_too_slow_but_not_crash() {
    let problem = "time_limit = 0.02\ninput = 'N'\nsize = ['N', 'N']\nnumbers.N = [1, 100]";
    let (_turn, folder) = (turn(), Folder::with(&[("p.toml", problem)]));
    let stress = |reference: &str, solution: &str| {
        std::fs::write(
            folder.path("reference.c"),
            format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); {reference} }}"),
        )
        .unwrap();
        let mut command = Command::new(BINARY);
        let arguments =
            "stress p.toml --reference reference.c --inputs 20 --time-limit 9 -- sh -c".split(' ');
        run(command.current_dir(folder.path("")).args(arguments).arg(format!("read n; {solution}")), "")
    };
    stress("if (n % 2) return 43; puts(\"0\");", "echo $((n % 2))").done();
    stress("while (*(volatile int*)&n > 99); puts(\"0\");", "echo $((n / 100))")
        .notes(&["reference ran out of time"]);
    stress("int sleep(int); sleep(99);", "true").fails_with(&["the reference fails: it sleeps"]);
    stress("return 43;", "true").fails_with(&["no input to test with"]);
    stress("puts(\"0\"); return n == 2;", "echo 0").fails_with(&[
        "the reference fails",
        "exit status: 1",
        "begins:\n2",
    ]);
    assert!(stress("puts(n > 6 ? \"1\" : \"0\");", "echo 0").out.contains("shrunk:\n7\n"));
    folder.gridway("stress p.toml --reference missing -- true", "").fails_with(&["--reference missing"]);
}
