//! Links release builds statically on Linux with glibc, where that works.
//!
//! Loading shared libraries takes longer than solving most judge inputs. The usual switch, `crt-static`,
//! cannot be set for one binary of a workspace, so the shared libraries are shadowed by linker scripts that
//! name the static ones. `GRIDWAY_DYNAMIC=1` turns this off.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=GRIDWAY_DYNAMIC");
    let setting = |name| env::var(name).unwrap_or_default();
    let applies = setting("PROFILE") == "release"
        && setting("TARGET").ends_with("-linux-gnu")
        && setting("TARGET") == setting("HOST")
        && ["GRIDWAY_DYNAMIC", "CARGO_ENCODED_RUSTFLAGS", "RUSTC_LINKER"]
            .iter()
            .all(|name| setting(name).is_empty());
    if applies && let Some(arguments) = static_arguments(Path::new(&setting("OUT_DIR")), &setting("RUSTC")) {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
}

/// The linker's arguments, if a trial program builds and runs with them.
fn static_arguments(folder: &Path, rustc: &str) -> Option<[String; 2]> {
    for library in ["c", "gcc_s", "m", "dl", "pthread", "rt", "util"] {
        fs::write(folder.join(format!("lib{library}.so")), "GROUP(-l:libc.a -l:libm.a -lgcc_eh -lgcc)\n")
            .ok()?;
    }
    let (source, trial) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }\n").ok()?;
    let arguments = [format!("-L{}", folder.to_str()?), "-static-pie".to_owned()];
    let mut compile = Command::new(rustc);
    compile
        .arg(&source)
        .arg("-o")
        .arg(&trial)
        .args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    (succeeds(&mut compile) && succeeds(&mut Command::new(&trial))).then_some(arguments)
}
