//! `gridway stress` against programs that misbehave, and in each language.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::stress::turn;
use crate::support::{BINARY, Folder, run};

fn shell(folder: &Folder, flags: &str, script: &str) -> Command {
    // Whoever runs the tests may be deaf to Ctrl-C.
    let mut command = Command::new("env");
    command
        .current_dir(folder.path(""))
        .args(["--default-signal", BINARY])
        .args(format!("stress boj4179 --json --shrink-time 0.1 {flags} -- sh -c").split_whitespace());
    command.arg(script);
    command
}

/// The processes whose numbers the script wrote down are all gone.
fn assert_none_left(folder: &Folder) {
    let numbers = folder.read("pids");
    assert!(numbers.lines().count() >= 2);
    for number in numbers.lines() {
        assert!(
            !std::path::Path::new(&format!("/proc/{number}")).exists(),
            "process {number} is still there"
        );
    }
}

const LEAVES_CHILDREN: &str = "sleep 300 & a=$!; setsid sleep 300 & printf '%s\\n' $a $! >> pids";

#[test]
fn each_gets_its_verdict() {
    let _turn = turn();
    for (flags, script, verdict) in [
        ("--time-limit 0.2", "while :; do :; done", "time-limit"),
        ("--time-limit 0.1", "exec >&- 2>&-; sleep 300", "time-limit"),
        ("--time-limit 0.2", "yes >&2", "time-limit"),
        ("", "yes", "wrong-answer"),
        ("", "true", "wrong-answer"),
        ("", "printf '\\377\\033[2J'", "wrong-answer"),
        ("", "kill -SEGV $$", "crash"),
        ("", "echo 1; exit 3", "crash"),
        ("--memory-limit 40 --time-limit 20", "cat /dev/zero | tail", "memory-limit"),
    ] {
        let folder = Folder::with(&[]);
        let ran = run(&mut shell(&folder, flags, &format!("{LEAVES_CHILDREN}; {script}")), "");
        assert_eq!(
            (ran.status, ran.out.parse::<Value>().unwrap()["verdict"].as_str()),
            (1, Some(verdict)),
            "{script}"
        );
        assert!(ran.out.len() < 2000);
        assert_none_left(&folder);
    }
}

#[test]
fn ctrl_c_leaves_nothing_running() {
    let (_turn, folder) = (turn(), Folder::with(&[("pids", "")]));
    let mut child = shell(&folder, "--time-limit 100", &format!("{LEAVES_CHILDREN}; wait"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while folder.read("pids").is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_none_left(&folder);
}

#[test]
fn sources_are_built_or_the_missing_compiler_is_named() {
    let _turn = turn();
    let java = "package a.b; // class Not\nclass Helper {}\npublic class Main { public static void main(String[] a) { System.out.println(77); } }";
    for (name, compiler, source) in [
        ("-a b;.cpp", "g++", "#include <cstdio>\nint main() { puts(\"77\"); }"),
        ("a.c", "gcc", "#include <stdio.h>\nint main() { puts(\"77\"); }"),
        ("a.py", "python3", "print(77)"),
        ("solution.java", "javac", java),
        ("my.solution.rs", "rustc", "fn main() { println!(\"77\") }"),
    ] {
        let folder = Folder::with(&[(name, source), (&format!("bad{name}"), "(")]);
        let stress = |name: &str| {
            let mut command = Command::new(BINARY);
            command.current_dir(folder.path("")).args(["stress", "boj2206", "--json", &format!("./{name}")]);
            command
        };
        run(stress(name).env("PATH", folder.path("")), "").fails_with(&[compiler, "not installed"]);
        let ran = run(&mut stress(name), "");
        if ran.err.contains("not installed") {
            eprintln!("skipped {name}: {compiler} is not installed");
            continue;
        }
        assert!(ran.out.contains(r#""input":"1 1\n0\n","expected":"1\n","got":"77\n""#), "{name}: {ran:?}");
        run(&mut stress(&format!("bad{name}")), "").fails_with(&["does not compile"]);
    }
    Folder::with(&[]).gridway("stress boj2206 -- ./missing", "").fails_with(&["cannot run ./missing"]);
}
