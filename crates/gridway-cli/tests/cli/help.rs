//! `-h` and `--help`.

use crate::support::Folder;

fn flags_in(help: &str) -> Vec<&str> {
    let listed = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    listed.filter_map(|line| line.split_once("--")?.1.split(' ').next()).collect()
}

#[test]
fn the_long_help_has_every_flag_and_the_short_one_about_a_dozen() {
    let folder = Folder::with(&[]);
    for command in gridway_cli::command().get_subcommands() {
        let name = command.get_name();
        let [short, long] = ["-h", "--help"].map(|flag| folder.gridway(&format!("{name} {flag}"), "").done());
        let (common, all) = (flags_in(&short), flags_in(&long));
        for flag in command.get_arguments().filter_map(|arg| arg.get_long()) {
            assert!(all.contains(&flag), "{name} --help lacks --{flag}");
        }
        assert!((all.len().min(8)..=13).contains(&common.len()), "{name} -h has {common:?}");
        assert_eq!(short.contains("--help` lists them all"), common.len() < all.len(), "{short}");
    }
}

#[test]
fn the_long_help_goes_by_topic() {
    let help = Folder::with(&[]).gridway("route --help", "").done();
    let topic = |heading: &str| flags_in(help.split("\n\n").find(|part| part.starts_with(heading)).unwrap());
    assert_eq!(topic("Waiting:"), ["closed", "closed-xy", "hazard-duration", "period"]);
    assert_eq!(topic("Slopes:"), ["elevation", "slope", "langmuir", "max-climb", "max-drop", "max-slope"]);
    assert!(topic("The traveller:").contains(&"clearance") && topic("Reading files:").contains(&"legend"));
}

#[test]
fn the_examples_run() {
    let folder = Folder::with(&[
        ("map.txt", "S.#.G\n..#..\n.....\n"),
        ("pairs.csv", "0,0,0,4\n"),
        ("input.txt", "2 3\n010\n110\n"),
        ("solution.py", "print(0)\n"),
    ]);
    for command in gridway_cli::command().get_subcommands().filter(|each| each.get_name() != "completions") {
        let help = folder.gridway(&format!("{} -h", command.get_name()), "").done();
        let examples: Vec<&str> = help.lines().filter(|line| line.starts_with("    gridway ")).collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let ran = folder.shell(example);
            // The solution is wrong.
            assert_eq!(ran.status, i32::from(command.get_name() == "stress"), "{example}: {ran:?}");
        }
    }
}
