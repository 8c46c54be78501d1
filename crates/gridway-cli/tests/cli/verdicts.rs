//! `gridway stress` says that a solution is too slow only if it is, and builds and runs it as a judge does.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::stress::turn;
use crate::support::{BINARY, Folder, Ran, is_installed, run};

/// Every answer is 0. With `--inputs 0` there are 44 inputs.
const PROBLEM: &str =
    "input = '''N\nmap[1][N]'''\nnumbers.N = [1, 3]\nsymbols.0 = 'floor'\noutput.answer = '0'";

fn folder_with(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[files, &[("p.toml", PROBLEM)]].concat())
}

/// On one core, beside so many programs that keep it busy.
fn stress_beside(rivals: usize, folder: &Folder, arguments: &str) -> Ran {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = cores.split(|character: char| !character.is_ascii_digit()).next().unwrap();
    let pinned = || {
        let mut command = Command::new("taskset");
        command.current_dir(folder.path("")).args(["--cpu-list", core]);
        command
    };
    let rivals: Vec<Child> =
        (0..rivals).map(|_| pinned().args(["sh", "-c", "while :; do :; done"]).spawn().unwrap()).collect();
    let ran = run(pinned().args([BINARY, "stress", "p.toml"]).args(arguments.split(' ')), "");
    for mut rival in rivals {
        rival.kill().unwrap();
        rival.wait().unwrap();
    }
    ran
}

/// A solution that computes for so many seconds in its first runs, which it counts in the file `runs`.
fn burning(seconds: f64, runs: usize) -> Folder {
    let source = format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{ FILE* runs = fopen(\"runs\", \"a\"); fputc('.', runs); fflush(runs); \
         if (ftell(runs) <= {runs}) while (clock() < {seconds} * CLOCKS_PER_SEC); puts(\"0\"); }}"
    );
    let folder = folder_with(&[("a.c", &source)]);
    run(Command::new("cc").current_dir(folder.path("")).arg("a.c"), "").done();
    folder
}

#[test]
fn a_run_that_waits_for_a_processor_is_not_failed() {
    let (_turn, folder) = (turn(), burning(0.15, 1));
    // A twelfth of a core makes that about 1.8 s by the clock, which is over twice the limit plus a second.
    assert!(
        stress_beside(11, &folder, "--inputs 0 --time-limit 0.2 -- ./a.out").done().starts_with("Passed 44")
    );
    assert_eq!(folder.read("runs").len(), 44);
}

#[test]
fn a_run_that_was_slow_once_is_tried_again() {
    let (_turn, folder) = (turn(), burning(100.0, 1));
    assert!(
        stress_beside(0, &folder, "--inputs 0 --time-limit 0.2 -- ./a.out").done().starts_with("Passed 44")
    );
    assert_eq!(folder.read("runs").len(), 45);
}

#[test]
fn a_near_miss_on_a_busy_machine_passes_with_a_note() {
    let (_turn, folder) = (turn(), burning(0.15, 4));
    stress_beside(2, &folder, "--inputs 0 --time-limit 0.1 -- ./a.out").notes(&["kept this machine busy"]);
}

#[test]
fn a_near_miss_says_that_machines_differ() {
    let (_turn, folder) = (turn(), burning(0.3, 4));
    // Whether it counts as a failure depends on what else this machine is doing.
    let ran = stress_beside(0, &folder, "--inputs 0 --time-limit 0.2 -- ./a.out");
    assert!(
        (ran.out.contains("near miss") && ran.status == 1) || (ran.err.contains("busy") && ran.status == 0),
        "{ran:?}"
    );
    assert!(format!("{}{}", ran.out, ran.err).contains("machines differ"));
    stress_beside(0, &burning(0.3, 1), "--inputs 0 --time-limit 0.4 -- ./a.out").notes(&["machines differ"]);
}

#[test]
fn a_slow_solution_is_told_from_one_that_sleeps() {
    let (_turn, folder) = (turn(), burning(100.0, 100));
    let report = |rivals, program| -> Value {
        let arguments = format!("--json --time-limit 0.1 --shrink-time 0.01 -- {program}");
        stress_beside(rivals, &folder, &arguments).out.parse().unwrap()
    };
    for (report, says, processor, clock) in [
        (report(2, "./a.out"), "never ends", 0.1..0.4, 0.1),
        (report(0, "sleep 100"), "sleeps", 0.0..0.05, 1.2),
    ] {
        let (detail, seconds) =
            (report["detail"].as_str().unwrap(), |key: &str| report[key].as_f64().unwrap());
        assert!(report["verdict"] == "time-limit" && detail.contains(says), "{report}");
        assert!(processor.contains(&seconds("processor_time")) && seconds("clock_time") >= clock, "{report}");
        assert!(detail.contains(&format!(
            "{:.2} s of processor time and {:.2} s by",
            seconds("processor_time"),
            seconds("clock_time")
        )));
    }
}

#[test]
fn sources_get_the_judges_flags_and_a_folder_of_their_own() {
    let c =
        "#include <stdio.h>\nint main() {\n#if defined ONLINE_JUDGE && defined BOJ\nputs(\"0\");\n#endif\n}";
    let java = "public class Main { static int deep(int n) { return n == 0 ? 0 : deep(n - 1); } public static void \
        main(String[] a) { if (System.getProperty(\"BOJ\") != null && Runtime.getRuntime().maxMemory() > 1800 << 20) \
        System.out.println(1 + deep(3_000_000)); } }";
    let python = "import heapq, queue\nheapq.heapify([])\nprint(queue.Queue().qsize())";
    let files = [
        ("a.c", c),
        ("a.cpp", c),
        ("a.java", java),
        ("queue.py", python),
        ("heapq.py", "raise SystemExit(3)"),
    ];
    let (_turn, folder) = (turn(), folder_with(&files));
    for (source, tool) in [("a.c", "gcc"), ("a.cpp", "g++"), ("queue.py", "python3")] {
        if is_installed(tool) {
            folder.gridway(&format!("stress p.toml {source} --inputs 0"), "").done();
        }
    }
    // It is wrong on purpose, so as to end at the first input.
    if is_installed("javac") {
        assert!(
            folder
                .gridway("stress p.toml a.java --json --shrink-time 0.01", "")
                .out
                .contains(r#""got":"1\n""#)
        );
    }
}

#[test]
fn a_hang_up_ends_it_unless_it_is_under_nohup() {
    let _turn = turn();
    for (wrapper, status) in [(&["--default-signal", "nohup"][..], 0), (&["--default-signal"], 130)] {
        let folder = folder_with(&[]);
        let mut command = Command::new("env");
        command
            .current_dir(folder.path(""))
            .args(wrapper)
            .args([BINARY, "stress", "p.toml", "--inputs", "0", "--"]);
        command.args(["sh", "-c", "touch began; until [ -e hung-up ]; do sleep 0.01; done; echo 0"]);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
        while !folder.path("began").exists() {
            std::thread::sleep(Duration::from_millis(5));
        }
        let hang_up = format!("kill -HUP {}; touch hung-up", child.id());
        run(Command::new("sh").current_dir(folder.path("")).args(["-c", &hang_up]), "").done();
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}
