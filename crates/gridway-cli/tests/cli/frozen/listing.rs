//! The rule for `api/`: `NAME.txt` holds the released lines, which the product must always have, and
//! `unreleased/NAME.txt` those added since. `python/tests/test_frozen.py` has the same rule for Python.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{Folder, root};

pub type Lines = BTreeSet<String>;

/// Checks the product's lines against the listing `name`. `GRIDWAY_BLESS=1` records new lines as unreleased,
/// and `GRIDWAY_BLESS=release` as released.
#[track_caller]
pub fn expect(name: &str, product: &Lines) {
    let bless = std::env::var("GRIDWAY_BLESS").ok();
    if let Err(complaint) = check(&root().join("api"), name, product, bless.as_deref()) {
        panic!("{complaint}");
    }
}

fn check(api: &Path, name: &str, product: &Lines, bless: Option<&str>) -> Result<(), String> {
    let (released_file, unreleased_file) = (api.join(name), api.join("unreleased").join(name));
    let released = read(&released_file);
    let lost = &released - product;
    if !lost.is_empty() {
        return Err(format!(
            "api/{name} has released lines that the product must get back:\n{}",
            text(&lost)
        ));
    }
    let added = product - &released;
    match bless {
        Some("release") => {
            write(&released_file, product);
            write(&unreleased_file, &Lines::new());
        }
        Some(_) => write(&unreleased_file, &added),
        None => {
            let unreleased = read(&unreleased_file);
            if added != unreleased {
                return Err(format!(
                    "api/unreleased/{name} is out of date; if that is meant, set GRIDWAY_BLESS=1\nNew:\n{}Gone:\n{}",
                    text(&(&added - &unreleased)),
                    text(&(&unreleased - &added))
                ));
            }
        }
    }
    Ok(())
}

fn read(file: &Path) -> Lines {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    text.lines().map(String::from).collect()
}

fn write(file: &Path, lines: &Lines) {
    fs::write(file, text(lines)).unwrap();
}

fn text(lines: &Lines) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// A listing that has released the lines `one` and `two`.
struct Sample(Folder);

impl Sample {
    fn new() -> Self {
        Self(Folder::with(&[("a.txt", "one\ntwo\n"), ("unreleased/a.txt", "")]))
    }

    fn check(&self, product: &[&str], bless: Option<&str>) -> Result<(), String> {
        check(&self.0.path(""), "a.txt", &product.iter().map(|&line| line.into()).collect(), bless)
    }

    fn files(&self) -> [String; 2] {
        [self.0.read("a.txt"), self.0.read("unreleased/a.txt")]
    }
}

#[test]
fn no_blessing_excuses_a_lost_line() {
    let sample = Sample::new();
    for bless in [None, Some("1"), Some("release")] {
        let complaint = sample.check(&["one", "two, changed"], bless).unwrap_err();
        assert!(complaint.ends_with(":\ntwo\n"), "{complaint}");
        assert_eq!(sample.files(), ["one\ntwo\n", ""]);
    }
}

#[test]
fn a_new_line_fails_until_blessed_and_may_change_until_released() {
    let sample = Sample::new();
    assert!(sample.check(&["one", "two", "draft"], None).unwrap_err().contains("New:\ndraft\n"));
    sample.check(&["one", "two", "draft"], Some("1")).unwrap();
    assert_eq!(sample.files(), ["one\ntwo\n", "draft\n"]);
    sample.check(&["one", "two", "draft"], None).unwrap();

    assert!(sample.check(&["one", "two"], None).unwrap_err().contains("Gone:\ndraft\n"));
    sample.check(&["one", "two", "three"], Some("1")).unwrap();
    assert_eq!(sample.files(), ["one\ntwo\n", "three\n"]);

    sample.check(&["one", "two", "three"], Some("release")).unwrap();
    assert_eq!(sample.files(), ["one\nthree\ntwo\n", ""]);
    assert!(sample.check(&["one", "two"], Some("1")).unwrap_err().ends_with(":\nthree\n"));
}
