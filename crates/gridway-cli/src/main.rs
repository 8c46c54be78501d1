//! The `gridway` command.

fn main() -> std::process::ExitCode {
    gridway_cli::run(std::env::args_os().collect()).into()
}
