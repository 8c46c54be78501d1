//! `gridway completions`

use anyhow::Result;
use clap_complete::Shell;

use super::Status;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "For example, in ~/.bashrc: source <(gridway completions bash)")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridway", &mut script);
    output::print(|out| out.write_all(&script))?;
    Ok(Status::Done)
}
