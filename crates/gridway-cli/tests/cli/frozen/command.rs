//! The commands, their flags and the values that those take. The wording of the help is no promise.

use clap::{Arg, ArgAction, Command};

use super::listing::{self, Lines};
use crate::support::gridway;

/// Words that some flags take besides numbers. Clap does not know of them, so each parser is asked.
const WORDS: [&str; 10] =
    ["any", "edge", "map", "ground", "tobler", "langmuir", "tiny", "small", "medium", "full"];

fn list(mut command: Command) -> Lines {
    // This adds `--help` and numbers the positionals.
    command.build();
    let mut lines = Lines::new();
    add_command(command.get_name(), &command, &mut lines);
    lines
}

fn add_command(title: &str, command: &Command, lines: &mut Lines) {
    lines.insert(title.into());
    for alias in command.get_all_aliases() {
        lines.insert(format!("{title}  alias {alias}"));
    }
    let mut required = Vec::new();
    for argument in command.get_arguments() {
        let name = name(argument);
        lines.insert(format!("{title} {name}"));
        for fact in facts(argument) {
            lines.insert(format!("{title} {name}  {fact}"));
        }
        if argument.is_required_set() {
            required.push(name);
        }
    }
    // All on one line, so that requiring a new flag changes it.
    required.sort();
    lines.insert(format!("{title}  requires [{}]", required.join(", ")));
    // Below `help`, clap repeats the commands.
    if command.get_name() != "help" {
        for child in command.get_subcommands() {
            add_command(&format!("{title} {}", child.get_name()), child, lines);
        }
    }
}

/// A positional goes by its place, as its name is only help.
fn name(argument: &Arg) -> String {
    match (argument.get_long(), argument.get_short()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(short)) => format!("-{short}"),
        (None, None) => format!("<{}>", argument.get_index().unwrap()),
    }
}

fn facts(argument: &Arg) -> Vec<String> {
    let mut facts = vec![if argument.is_required_set() { "required" } else { "optional" }.to_owned()];
    for alias in argument.get_all_aliases().unwrap_or_default() {
        facts.push(format!("alias --{alias}"));
    }
    if let Some(short) = argument.get_short() {
        facts.push(format!("short -{short}"));
    }
    for short in argument.get_all_short_aliases().unwrap_or_default() {
        facts.push(format!("short -{short}"));
    }
    if matches!(argument.get_action(), ArgAction::Append | ArgAction::Count) {
        facts.push("repeatable".into());
    }
    if argument.is_last_set() {
        facts.push("follows --".into());
    }
    if !argument.get_action().takes_values() {
        facts.push("takes no value".into());
        return facts;
    }
    facts.push("takes a value".into());
    for value in argument.get_possible_values() {
        facts.extend(value.get_name_and_aliases().map(|name| format!("value {name}")));
    }
    for word in WORDS {
        if accepts(argument, word) && !accepts(argument, "anything-else") {
            facts.push(format!("value {word}"));
        }
    }
    if let Some(default) = default(argument) {
        facts.push(format!("default {default}"));
    }
    facts
}

fn accepts(argument: &Arg, word: &str) -> bool {
    let alone = Arg::new("value").value_parser(argument.get_value_parser().clone());
    Command::new("probe").arg(alone).try_get_matches_from(["probe", word]).is_ok()
}

/// Clap's own default, or else the value in the help's `[default: X]` or `[default: X, or ...]`. A default
/// that the help describes in several words is prose, and is left out.
fn default(argument: &Arg) -> Option<String> {
    if let Some(value) = argument.get_default_values().first() {
        return Some(value.to_str()?.into());
    }
    let help = argument.get_help()?.to_string();
    let (_, rest) = help.split_once("[default: ")?;
    let (stated, _) = rest.split_once(']')?;
    let value = stated.split(", or ").next()?;
    if value.contains(' ') { None } else { Some(value.into()) }
}

#[test]
fn the_commands_and_flags() {
    listing::expect("command.txt", &list(gridway_cli::command()));
}

#[test]
fn completions_know_the_flags() {
    assert!(gridway("completions bash", "").done().contains("--breach-cost"));
}

#[test]
fn only_a_change_in_use_loses_a_line() {
    let with = |argument: Arg| list(Command::new("go").arg(argument));
    let moves = || Arg::new("moves").long("moves").value_parser(["4", "8"]);
    let released = with(moves().help("How many [default: 4]"));
    assert_eq!(with(moves().help("In other words").value_name("N").default_value("4")), released);
    assert!(with(moves().default_value("4").short('m').value_parser(["4", "6", "8"])).is_superset(&released));
    for (changed, lost) in [
        (with(moves().default_value("8")), "go --moves  default 4"),
        (with(moves().value_parser(["4"])), "go --moves  value 8"),
        (with(moves().required(true)), "go --moves  optional"),
        (with(Arg::new("new").long("new").required(true)), "go  requires []"),
    ] {
        assert!((&released - &changed).contains(lost), "{lost}");
    }
}
