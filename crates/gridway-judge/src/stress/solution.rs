//! A program to run on many inputs.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;

use super::classes;
use super::compile::{Language, Workshop};
use super::process::{self, Ran};
use super::timing::Bounds;
use crate::problem::{Limits, Problem};

/// Baekjoon's bound on Java's heap, in megabytes.
const JAVA_HEAP: u64 = 1920;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runtime {
    Native,
    Python,
    PyPy,
    Java,
}

/// A program that can be run many times.
pub struct Solution {
    /// Never empty.
    words: Vec<OsString>,
    runtime: Runtime,
    /// Where a source was built, and where it then runs.
    folder: Option<TempDir>,
}

impl Solution {
    /// A program and its arguments, run as they are and never through a shell.
    ///
    /// # Errors
    /// If it is Python on a file that is only a LeetCode class, which would print nothing.
    pub fn command_line(program: OsString, arguments: &[OsString]) -> io::Result<Self> {
        let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
        let runtime = match &name[..] {
            "java" => Runtime::Java,
            name if name.starts_with("python") => Runtime::Python,
            name if name.starts_with("pypy") => Runtime::PyPy,
            _ => Runtime::Native,
        };
        let script =
            arguments.iter().map(Path::new).find(|path| Language::of(path) == Some(Language::Python));
        if let (Runtime::Python | Runtime::PyPy, Some(script)) = (runtime, script)
            && std::fs::read_to_string(script)
                .is_ok_and(|text| classes::is_only_class(&text, Language::Python))
        {
            let cause = "is a class Solution as LeetCode takes it, which prints nothing; give the file alone, without --";
            return Err(io::Error::other(format!("{} {cause}", script.display())));
        }
        Ok(Self { words: [&[program], arguments].concat(), runtime, folder: None })
    }

    /// Builds a source file with its language's usual compiler. A LeetCode class gets a driver that calls it.
    ///
    /// # Errors
    /// If the language is unknown, its compiler is missing, or the source does not compile or does not suit the problem.
    pub fn build(source: &Path, problem: &Problem, interrupted: &AtomicBool) -> io::Result<Self> {
        let text = std::fs::read(source)?;
        let unknown = || {
            io::Error::other("expected a .cpp, .c, .py, .java or .rs file; give any other program after --")
        };
        let language = Language::of(source).ok_or_else(unknown)?;
        let method = classes::method(problem, &String::from_utf8_lossy(&text), language)?;
        let (source, folder) = (std::path::absolute(source)?, tempfile::tempdir()?);
        let words = Workshop { source: &source, text: &text, method, folder: folder.path(), interrupted }
            .build(language)?;
        let runtime = match language {
            Language::Python => Runtime::Python,
            Language::Java => Runtime::Java,
            Language::Cpp | Language::C | Language::Rust => Runtime::Native,
        };
        Ok(Self { words, runtime, folder: Some(folder) })
    }

    /// A source file, which is built, or else an executable.
    ///
    /// # Errors
    /// As for [`build`](Self::build), or if there is no such file.
    pub fn of_file(path: &Path, problem: &Problem, interrupted: &AtomicBool) -> io::Result<Self> {
        if Language::of(path).is_some() {
            return Self::build(path, problem, interrupted);
        }
        path.metadata()?;
        Self::command_line(std::path::absolute(path)?.into(), &[])
    }

    /// A problem's limits with the allowance that Baekjoon gives this language.
    pub fn allowance(&self, Limits { seconds, megabytes }: Limits) -> Limits {
        match self.runtime {
            Runtime::Native => Limits { seconds, megabytes },
            Runtime::Python => Limits { seconds: 3.0 * seconds + 2.0, megabytes: 2 * megabytes + 32 },
            Runtime::PyPy => Limits { seconds: 3.0 * seconds + 2.0, megabytes: 2 * megabytes + 128 },
            Runtime::Java => Limits { seconds: 2.0 * seconds + 1.0, megabytes: 2 * megabytes + 16 },
        }
    }

    /// Roughly how many compiled programs could start in the time that this takes to.
    pub(super) fn slowness(&self) -> usize {
        match self.runtime {
            Runtime::Native => 1,
            Runtime::Python | Runtime::PyPy => 4,
            Runtime::Java => 8,
        }
    }

    pub(super) fn run(
        &self,
        input: &str,
        bounds: Bounds,
        interrupted: &AtomicBool,
        is_moot: &dyn Fn() -> bool,
    ) -> io::Result<Ran> {
        // A file, unlike a pipe, does not mind a solution that reads only some of it.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        process::run(self.command(bounds.megabytes).stdin(file), bounds, interrupted, is_moot)
    }

    /// What a run wrote to standard error, without the folder's name, which differs every time.
    pub(super) fn errors_of(&self, ran: &Ran) -> String {
        let errors = String::from_utf8_lossy(&ran.errors);
        match &self.folder {
            Some(folder) => errors.replace(&format!("{}/", folder.path().display()), ""),
            None => errors.into_owned(),
        }
    }

    fn command(&self, megabytes: u64) -> Command {
        let mut command = Command::new(&self.words[0]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
            // Java would let garbage pile up past the limit. So its heap begins below that, and grows only when full.
            if self.runtime == Runtime::Java {
                let first = (megabytes * 4 / 5).clamp(16, JAVA_HEAP);
                command.args([format!("-Xms{first}m"), format!("-Xmx{}m", JAVA_HEAP.max(megabytes))]);
                command.arg("-XX:MinHeapFreeRatio=5");
            }
        }
        command.args(&self.words[1..]);
        command
    }
}
