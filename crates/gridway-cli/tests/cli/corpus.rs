//! Published cases and maps, from the folder that `GRIDWAY_CORPUS` names.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::support::{Folder, root};

/// One test's use of the corpus, which must end with [`Corpus::checked`].
pub struct Corpus {
    folder: PathBuf,
    test: &'static str,
    /// Where the test records that it ran. `.ci/run` reads it.
    log: Option<PathBuf>,
}

impl Corpus {
    /// `None`, and a note that `test` is skipped, if no corpus is named.
    pub fn open(test: &'static str) -> Option<Self> {
        let Some(folder) = env::var_os("GRIDWAY_CORPUS") else {
            // The test runner would swallow an `eprintln!`.
            let note = format!("\nSkipped: {test}, for want of GRIDWAY_CORPUS\n");
            io::stderr().write_all(note.as_bytes()).unwrap();
            return None;
        };
        let log = env::var_os("GRIDWAY_CORPUS_LOG").map(PathBuf::from);
        Some(Self { folder: root().join(folder), test, log })
    }

    /// The files with this extension in one of its folders. There must be some.
    pub fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join(folder))
            .unwrap_or_else(|error| panic!("the corpus has no folder {folder}: {error}"));
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|found| found == extension));
        assert!(!files.is_empty(), "the corpus has no .{extension} in {folder}");
        files.sort();
        files
    }

    /// Records that the test checked `count` things, which must not be none.
    pub fn checked(self, count: usize) {
        assert!(count > 0, "{} checked nothing in the corpus", self.test);
        if let Some(log) = &self.log {
            let line = format!("{} {count} {}\n", self.test, self.folder.display());
            // In one write, as other tests append at the same time.
            File::options().create(true).append(true).open(log).unwrap().write_all(line.as_bytes()).unwrap();
        }
    }
}

fn sample(folder: &Folder) -> Corpus {
    Corpus { folder: folder.path(""), test: "sample", log: None }
}

#[test]
#[should_panic(expected = "the corpus has no .map in maps")]
fn a_folder_without_the_wanted_files_fails() {
    sample(&Folder::with(&[("maps/notes.txt", "")])).files("maps", "map");
}

#[test]
#[should_panic(expected = "sample checked nothing")]
fn a_test_that_checked_nothing_fails() {
    sample(&Folder::with(&[])).checked(0);
}
