//! Where inputs may come from, and where results may be written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridway_io::Output;

use crate::interrupt;

/// Writes a file beside its place. If the command is told to stop, it leaves nothing behind.
pub fn draft(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Output> {
    interrupt::remove_drafts_at_end();
    Ok(Output::draft(path, write)?)
}

/// The extension of `path` in lower case, which must be one of `known`.
pub fn extension(path: &Path, known: &[&str]) -> Result<String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ensure!(
        known.contains(&&extension[..]),
        "{}: the name must end in one of .{}",
        path.display(),
        known.join(" .")
    );
    Ok(extension)
}

pub fn check_one_is_piped(inputs: &[PathBuf]) -> Result<()> {
    let piped = inputs.iter().filter(|&input| input == Path::new("-")).count();
    ensure!(piped <= 1, "only one of the map and its layers can come from standard input");
    Ok(())
}

/// Checks that no output is an input or another output, under whatever name.
pub fn check_distinct<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>, inputs: &[PathBuf]) -> Result<()> {
    let mut earlier: Vec<PathBuf> = Vec::new();
    for output in outputs {
        let is_same = |other: &PathBuf| {
            let handle = if other == Path::new("-") {
                same_file::Handle::stdin()
            } else {
                same_file::Handle::from_path(other)
            };
            output.is_file()
                && handle
                    .is_ok_and(|handle| same_file::Handle::from_path(output).is_ok_and(|own| own == handle))
        };
        if inputs.iter().filter(|input| input.is_file() || *input == Path::new("-")).any(is_same) {
            bail!("{}: this is one of the inputs; write the result to another file", output.display());
        }
        let absolute = std::path::absolute(output)?;
        if earlier.iter().any(|other| *other == absolute || is_same(other)) {
            bail!("{}: two results cannot go to one file", output.display());
        }
        earlier.push(absolute);
    }
    Ok(())
}
