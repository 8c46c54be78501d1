//! `gridway stress` against right solutions and deliberately wrong ones.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard};

use gridway_judge::{BuiltIn, PROBLEMS};
use serde_json::Value;

use crate::support::{Folder, gridway};

/// Stress tests use every core and measure time, so they take turns.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// The built program of `tests/solutions` that solves a problem.
pub fn solver(problem: &str) -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        for name in ["fire", "walls", "costs"] {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/solutions/{name}.rs"));
            let mut rustc = Command::new("rustc");
            rustc.args(["-O", "--edition=2024", "--out-dir", env!("CARGO_TARGET_TMPDIR")]).arg(source);
            assert!(rustc.status().unwrap().success());
        }
        env!("CARGO_TARGET_TMPDIR").into()
    });
    BUILT.join(match problem {
        "boj2206" | "boj14442" => "walls",
        "boj1584" | "boj1261" | "boj4485" => "costs",
        _ => "fire",
    })
}

fn stress(folder: &Folder, problem: &str, bug: &str, flags: &str) -> Value {
    let ran = folder.gridway(
        &format!("stress {problem} --json {flags} -- {} {problem} {bug}", solver(problem).display()),
        "",
    );
    let report: Value = ran.out.parse().unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.status, i32::from(report["verdict"] != "passed"));
    report
}

#[test]
fn right_solutions_pass() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    for problem in PROBLEMS.iter().map(BuiltIn::problem).filter(|problem| problem.method().is_none()) {
        let report = stress(&folder, &problem.id, "other-order", "--inputs 100 --time-limit 10");
        assert_eq!(report["verdict"], "passed", "{}: {report}", problem.id);
    }
    assert!(folder.names().is_empty());
}

#[test]
fn mistakes_that_show_on_small_maps_are_found_and_shrunk() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    for (problem, bugs) in [
        (
            "boj4179",
            "one-fire two-fires needs-a-fire person-first tie-passes unreached-is-0 unreached-is-minus-1",
        ),
        ("boj4179", "start-on-border no-step-off shared-visited swaps-sides one-entry-a-round never-up"),
        ("boj5427", "swaps-sides keeps-state"),
        ("uva11624", "keeps-state two-fires"),
        ("cses1194", "path-backwards tie-passes never-up"),
        ("boj3055", "floods-the-den tie-passes two-fires"),
        (
            "boj2206",
            "one-visited prefers-no-break one-cell size-as-characters depth-first never-up never-left",
        ),
        ("boj14442", "one-visited budget-of-two never-up"),
        ("boj1261", "swaps-sides visited-once only-onward"),
        ("boj4485", "always-problem-1 visited-once only-onward"),
        ("boj1584", "unsorted-corners board-of-500 charges-the-start deadly-start zones-add-up"),
        ("boj1584", "harmful-over-deadly visited-once only-onward"),
    ] {
        for bug in bugs.split(' ') {
            let report = stress(&folder, problem, bug, "--inputs 2000 --shrink-time 20");
            assert!(
                report["verdict"] == "wrong-answer" || report["verdict"] == "crash",
                "{problem} {bug}: {report}"
            );
            let input = report["input"].as_str().unwrap();
            assert_eq!(
                gridway(&format!("judge {problem}"), input).done(),
                report["expected"].as_str().unwrap()
            );
            let rows = input.lines().skip(1).filter(|line| problem == "boj4485" || !line.contains(' '));
            let (size, most) = match problem {
                "boj1584" => (input.lines().count() - 2, 4),
                _ => (rows.flat_map(str::chars).filter(|&cell| cell != ' ').count(), 40),
            };
            assert!(size <= most, "{problem} {bug}:\n{input}");
        }
    }
}

#[test]
fn mistakes_that_need_large_inputs_are_found() {
    let (_turn, folder) = (turn(), Folder::with(&[]));
    for (problem, bug, flags, verdict) in [
        ("boj4179", "small-arrays", "", "crash"),
        ("boj4179", "no-terminator", "", "crash"),
        ("boj4179", "short-counter", "", "wrong-answer"),
        ("boj4179", "small-infinity", "", "wrong-answer"),
        ("boj4179", "rescans", "", "time-limit"),
        ("cses1194", "copies-paths", "--time-limit 20", "memory-limit"),
        ("boj2206", "from-each-wall", "", "time-limit"),
        ("boj2206", "marks-late", "--time-limit 20", "memory-limit"),
        ("boj1584", "queues-again", "--time-limit 0.5", "time-limit"),
    ] {
        let report = stress(&folder, problem, bug, &format!("--inputs 60 --shrink-time 0.3 {flags}"));
        assert_eq!(report["verdict"], verdict, "{problem} {bug}");
    }
}

#[test]
fn a_finding_is_drawn_saved_and_the_same_for_the_same_seed() {
    let (_turn, folder) = (turn(), Folder::with(&[("boj2206-1.out", "mine")]));
    let report = stress(&folder, "boj2206", "one-visited", "--seed 7");
    assert_eq!(
        (folder.read("boj2206-1.out"), folder.read("boj2206-2.in")),
        ("mine".into(), report["input"].as_str().unwrap().into())
    );
    let ran = folder.gridway(
        &format!("stress boj2206 --seed 7 -- {} boj2206 one-visited", solver("boj2206").display()),
        "",
    );
    assert_eq!(
        (folder.read("boj2206-3.in"), folder.read("boj2206-3.out")),
        (folder.read("boj2206-2.in"), folder.read("boj2206-2.out"))
    );
    assert!(
        ["Wrong answer", &folder.read("boj2206-2.in"), "Expected:", "Got:", "B breach"]
            .iter()
            .all(|part| ran.out.contains(part)),
        "{ran:?}"
    );
}

#[test]
fn generated_inputs_are_valid_and_within_the_limits() {
    for problem in &PROBLEMS.iter().map(BuiltIn::problem).collect::<Vec<_>>() {
        for (family, _) in gridway_judge::generate::families(problem) {
            use gridway_judge::generate::{Size, input};
            for (seed, size) in (0..).zip(
                [Size::Tiny, Size::Small, Size::Medium, Size::Exactly(2, 2), Size::Exactly(9, 9)].repeat(8),
            ) {
                let text = input(problem, Some(family), size, seed).unwrap();
                assert!(problem.solve(text.as_bytes()).is_ok(), "{} {family} {size:?}:\n{text}", problem.id);
            }
        }
    }
    assert_eq!(gridway("gen boj4179 --size 1,1", "").done(), "1 1\nJ\n");
    assert!(gridway("gen boj5427 --size 2,30", "").done().starts_with("1\n30 2\n"));
    assert!(gridway("gen boj2206 --size full --family snake", "").done().starts_with("1000 1000\n"));
    assert_eq!(gridway("gen boj1584 --size 0,0", "").done(), "0\n0\n");
    assert_ne!(gridway("gen boj3055 --seed 2", "").done(), gridway("gen boj3055 --seed 3", "").done());
    gridway("gen boj3055 --size 51,2", "").fails_with(&["1 to 50"]);
    gridway("gen boj1584 --family maze", "").fails_with(&["ladder"]);
}
