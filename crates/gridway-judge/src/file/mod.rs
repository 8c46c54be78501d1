//! Reads a problem file. `docs/problems.md` describes the format.

mod document;
mod input;
mod names;
mod output;
mod query;
mod symbols;

use std::io::Read;
use std::path::Path;

use gridway_io::{decode, is_blank};

use self::document::{Document, Table};
use crate::error::{Error, Result};
use crate::problem::{Limits, Problem};

/// Far more than a problem needs.
const LONGEST_FILE: u64 = 64 << 10;
const USUAL_LIMITS: Limits = Limits { seconds: 2.0, megabytes: 256 };
const MOST_SECONDS: f64 = 1e6;
const MOST_MEGABYTES: usize = 1 << 30;

const KEYS: &[&str] = &[
    "title",
    "note",
    "time_limit",
    "memory_limit",
    "tolerance",
    "input",
    "size",
    "spaced",
    "storey_gap",
    "cases",
    "most_cases",
    "method",
    "rows_as",
    "border",
    "require",
    "open_ends",
];
const TABLES: &[&str] = &["numbers", "symbols", "query", "output"];

impl Problem {
    /// Reads a problem file.
    ///
    /// # Errors
    /// If it cannot be read or makes no sense. The error names the file, and the line where there is one.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read =
            std::fs::File::open(path).and_then(|file| file.take(LONGEST_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Error::new(format!("{name}: {error}")))? as u64 > LONGEST_FILE {
            return Err(Error::new(format!(
                "{name}: a problem file has at most 64 KiB; is this the right file?"
            )));
        }
        // TOML allows neither the line ends of old Macs nor the spaces that pasting from a page leaves.
        let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace(|character| is_blank(character) && character != '\n', " ");
        Self::parse(&name, &text).map_err(|error| match path.extension() {
            Some(extension) if extension == "toml" => error,
            _ => error.adding("this was read as the problem, which comes before the input or the solution"),
        })
    }

    /// The problem that `text` describes. `name` is that of its file.
    ///
    /// # Errors
    /// If the text makes no sense. The error gives the line.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let document = Document::new(name, text);
        let root = document.parse()?;
        let root = document.table(&root);
        check_keys(&root)?;
        let layout = input::layout(&root)?;
        let text_of = |key| root.get(key).map(|node| node.text().map(str::to_owned)).transpose();
        let output = root.get("output").map(|node| output::output(node, &layout)).transpose()?;
        Ok(Self {
            id: Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into(),
            title: text_of("title")?.unwrap_or_default(),
            note: text_of("note")?,
            limits: limits(&root)?,
            tolerance: root.get("tolerance").map(|node| node.positive(1.0)).transpose()?,
            question: query::question(&root, &layout, output.as_ref())?,
            output,
            generates_zones: false,
            end: document.spot(text.trim_end().len()),
            layout,
        })
    }
}

fn check_keys(root: &Table) -> Result<()> {
    root.check_keys(&[KEYS, TABLES].concat(), "a key of a problem file")?;
    // A number may have any name.
    for name in TABLES.iter().filter(|&&name| name != "numbers") {
        if let Some(entry) = root.table(name)?.entries.iter().find(|entry| KEYS.contains(&entry.key)) {
            return Err(
                entry.error(format!("{} is no part of [{name}]; move it above the first table", entry.key))
            );
        }
    }
    Ok(())
}

fn limits(root: &Table) -> Result<Limits> {
    let mut limits = USUAL_LIMITS;
    if let Some(node) = root.get("time_limit") {
        limits.seconds = node.positive(MOST_SECONDS)?;
    }
    if let Some(node) = root.get("memory_limit") {
        limits.megabytes = node.whole(1..=MOST_MEGABYTES)? as u64;
    }
    Ok(limits)
}
