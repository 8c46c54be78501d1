//! How the help is laid out: `-h` has the flags that most people need, and `--help` all of them by topic.

use clap::{Arg, Command};

/// Flags that are parsed with the map or the hazard, but which people look for under a topic of their own.
const TOPICS: [(&str, &[&str]); 4] = [
    ("The traveller", &["clearance"]),
    ("Slopes", &["elevation", "slope", "langmuir", "max-climb", "max-drop", "max-slope"]),
    ("Waiting", &["closed", "closed-xy", "period", "hazard-duration"]),
    (
        "Reading files",
        &[
            "format",
            "legend",
            "classes",
            "values",
            "header",
            "decimal",
            "band",
            "layer",
            "threshold",
            "inside",
            "no-inside",
            "unknown",
        ],
    ),
];

const TEXT_MAP: &str = "In a text map, . is floor, # a wall, a digit a cost, S a start, G a goal and F a fire.\n\
    A position is ROW,COL, from 0, with row 0 at the top.";

/// What a command's help adds to its flags.
struct Page {
    command: &'static str,
    /// The flags of `-h`, in order. A command that has few lists none, and shows them all.
    common: &'static str,
    /// Each is what it does, and its arguments.
    examples: &'static [(&'static str, &'static str)],
}

const PAGES: [Page; 9] = [
    Page {
        command: "route",
        common: "from to moves breaches cost zone fire fire-pace clock json output draw",
        examples: &[
            ("From the map's S to its G", "map.txt"),
            (
                "Between two cells, with diagonal moves, as JSON",
                "map.txt --from 0,0 --to 2,4 --moves 8 --json",
            ),
            (
                "Off the map ahead of a fire, through one wall at most, with a picture",
                "map.txt --to edge --fire 2,0 --breaches 1 --draw route.png",
            ),
        ],
    },
    Page {
        command: "tradeoffs",
        common: "from to moves breaches breach-cost cost zone fire json output draw",
        examples: &[(
            "What breaking walls would save, at 10 each",
            "map.txt --breaches any --breach-cost 10",
        )],
    },
    Page {
        command: "field",
        common: "kind output from to moves breaches cost within fire fire-pace arrival clock",
        examples: &[
            ("The cost of reaching each cell, as CSV", "map.txt --kind from-start --from 0,0 -o -"),
            (
                "By when each cell must be left, as a picture",
                "map.txt --kind leave-by --fire 2,0 -o leave-by.png",
            ),
        ],
    },
    Page {
        command: "batch",
        common: "moves breaches minimize cost zone fire json paths output threads",
        examples: &[
            ("A table, from lines of row,col,row,col", "map.txt pairs.csv"),
            ("With each route's cells", "map.txt pairs.csv --json --paths"),
        ],
    },
    Page {
        command: "matrix",
        common: "from to moves breaches minimize cost zone json output",
        examples: &[("From two starts to two goals", "map.txt --from 0,0 --from 2,0 --to 0,4 --to 2,4")],
    },
    Page {
        command: "info",
        common: "format legend classes values header threshold json",
        examples: &[("A map whose water is ~, and costs 5", "map.txt --legend '~=5'")],
    },
    Page {
        command: "judge",
        common: "",
        examples: &[("The problems", "--list"), ("The right output for an input", "boj2206 input.txt")],
    },
    Page {
        command: "gen",
        common: "",
        examples: &[("An input of 6 rows and 8 columns", "boj2206 --size 6,8 --seed 2")],
    },
    Page {
        command: "stress",
        common: "",
        examples: &[
            ("Test a source file", "boj2206 solution.py"),
            ("Test any program", "boj2206 -- python3 solution.py"),
        ],
    },
];

/// Groups the flags and adds the examples. If the help `is_brief`, the rarer flags are hidden, but still parsed.
pub fn arranged(gridway: Command, is_brief: bool) -> Command {
    gridway.mut_subcommands(|command| match PAGES.iter().find(|page| page.command == command.get_name()) {
        Some(page) if is_brief && !page.common.is_empty() => page.close(page.abridge(command), true),
        Some(page) => page.close(by_topic(command), false),
        None => command,
    })
}

fn by_topic(mut command: Command) -> Command {
    for (heading, flags) in TOPICS {
        for &flag in flags {
            let id =
                command.get_arguments().find(|arg| arg.get_long() == Some(flag)).map(Arg::get_id).cloned();
            if let Some(id) = id {
                // This also moves the flag to the end, so a new topic comes after the others.
                command = command.mut_arg(id, |arg| arg.help_heading(heading));
            }
        }
    }
    command
}

impl Page {
    fn abridge(&self, command: Command) -> Command {
        command.mut_args(|arg| {
            let Some(flag) = arg.get_long() else { return arg };
            match self.common.split(' ').position(|common| common == flag) {
                Some(place) => arg.help_heading(None::<&str>).display_order(place),
                None => arg.hide(true),
            }
        })
    }

    /// Writes what follows the flags.
    fn close(&self, command: Command, is_abridged: bool) -> Command {
        let (name, style) = (self.command, command.get_styles().get_header());
        let mut text = format!("{style}Examples:{style:#}");
        for (job, arguments) in self.examples {
            text += &format!("\n  {job}:\n    gridway {name} {arguments}");
        }
        if command.get_positionals().any(|arg| arg.get_id() == "map") {
            text += &format!("\n\n{TEXT_MAP}");
        }
        if let Some(own) = command.get_after_help() {
            text += &format!("\n\n{own}");
        }
        if is_abridged {
            text +=
                &format!("\n\nThese are the common flags; `gridway {name} --help` lists them all, by topic.");
        }
        command.after_help(text)
    }
}
