//! `gridway gen`

use anyhow::Result;
use gridway_judge::generate::{self, Size};

use super::Status;
use crate::args::problem::{ProblemName, ProblemParser};
use crate::args::values;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or a problem file of your own
    #[arg(value_parser = ProblemParser)]
    problem: ProblemName,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The kind of input; see --list [default: the seed picks one]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// tiny, small, medium, full (the judge's limits), or ROWS,COLS; for zones, HARMFUL,DEADLY
    #[arg(long, default_value = "small", value_parser = size)]
    size: Size,
    /// List the problem's families
    #[arg(long, conflicts_with_all = ["seed", "family", "size"])]
    list: bool,
}

fn size(text: &str) -> Result<Size, String> {
    Ok(match text {
        "tiny" => Size::Tiny,
        "small" => Size::Small,
        "medium" => Size::Medium,
        "full" => Size::Full,
        _ => {
            let pair = values::size(text).or_else(|_| text.parse().map(|side| (side, side)));
            pair.map(|(rows, cols)| Size::Exactly(rows, cols))
                .map_err(|_| "expected tiny, small, medium, full or ROWS,COLS")?
        }
    })
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = args.problem.load()?;
    let text = if args.list {
        generate::families(&problem).iter().map(|(name, what)| format!("{name:12}{what}\n")).collect()
    } else {
        generate::input(&problem, args.family.as_deref(), args.size, args.seed)?
    };
    output::print(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Done)
}
