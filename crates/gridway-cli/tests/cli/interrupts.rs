//! A write that is interrupted leaves nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::support::{BINARY, Folder};

/// Starts a command that drafts `totals.csv` and then waits for a reader of the pipe `next.csv`. `disposition` is
/// a flag of `env`.
fn caught_writing(disposition: &str) -> (Folder, Child) {
    let folder = Folder::with(&[("totals.csv", "old")]);
    assert!(Command::new("mkfifo").arg(folder.path("next.csv")).status().unwrap().success());
    let arguments = "field --size 1,3 --to 0,0 --kind to-goal -o totals.csv --next next.csv".split(' ');
    let mut child = Command::new("env")
        .current_dir(folder.path(""))
        .args([disposition, BINARY])
        .args(arguments)
        .spawn()
        .unwrap();
    while folder.names().len() < 3 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    (folder, child)
}

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_removes_the_draft_and_keeps_the_old_file() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let (folder, mut child) = caught_writing("--default-signal");
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(folder.names(), ["next.csv", "totals.csv"]);
        assert_eq!(folder.read("totals.csv"), "old");
    }
}

#[test]
fn a_hang_up_under_nohup_changes_nothing() {
    let (folder, mut child) = caught_writing("--ignore-signal=HUP");
    send(SIGHUP, &child);
    assert_eq!(folder.read("next.csv"), "0,5,5\n");
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("totals.csv"), "0,1,2\n");
}
