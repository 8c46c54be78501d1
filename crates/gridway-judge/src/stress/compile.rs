//! Builds a source file as a judge would, in a folder of its own.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use super::java;
use super::process::{self, Ending};
use super::timing::Bounds;
use crate::problem::Limits;

const COMPILER_LIMITS: Limits = Limits { seconds: 60.0, megabytes: 4096 };
/// The bytes of a compiler's errors that are shown.
const SHOWN_ERRORS: usize = 16 << 10;
/// Baekjoon's, for C and C++.
const C_FLAGS: [&str; 5] = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-o", "solution"];
/// Baekjoon's too. The heap depends on the memory limit.
const JAVA_FLAGS: [&str; 3] = ["-Xss512m", "-DONLINE_JUDGE=1", "-DBOJ=1"];
/// Newer standards add names, such as `visit` and `size`, that older solutions use themselves.
const STANDARDS: &[&str] = &["-std=gnu++17", "-std=gnu++14", "-std=gnu++20"];
const LEETCODE_STANDARDS: &[&str] = &["-std=gnu++2b", "-std=gnu++17"];
/// LeetCode's. They go on one line, so that the lines keep their numbers.
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.math.*; import java.io.*; import gridway.*; ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Cpp,
    C,
    Rust,
    Python,
    Java,
}

impl Language {
    pub fn of(source: &Path) -> Option<Self> {
        Some(match &source.extension()?.to_string_lossy().to_lowercase()[..] {
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "c" => Self::C,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "java" => Self::Java,
            _ => return None,
        })
    }
}

/// The method of `class Solution` that a driver calls.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub name: &'a str,
    pub arguments: usize,
}

pub(super) struct Workshop<'a> {
    /// An absolute path.
    pub source: &'a Path,
    pub text: &'a [u8],
    pub method: Option<Method<'a>>,
    pub folder: &'a Path,
    pub interrupted: &'a AtomicBool,
}

impl Workshop<'_> {
    /// Returns the program and its arguments, to be run in the folder.
    pub fn build(&self, language: Language) -> io::Result<Vec<OsString>> {
        match language {
            Language::Python => return self.python(),
            Language::Java => return self.java(),
            Language::Cpp => self.cpp()?,
            Language::C => {
                self.run(tool(&["gcc", "clang", "cc"])?.args(C_FLAGS).arg(self.source).arg("-lm"))?;
            }
            Language::Rust => {
                let flags = ["-O", "--edition=2021", "--crate-name=solution", "-o", "solution"];
                self.run(tool(&["rustc"])?.args(flags).arg(self.source))?;
            }
        }
        Ok(vec![self.folder.join("solution").into()])
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> io::Result<()> {
        std::fs::write(self.folder.join(name), text)
    }

    fn cpp(&self) -> io::Result<()> {
        let (mut standards, mut arguments) = (STANDARDS, vec![self.source.as_os_str().to_owned()]);
        if let Some(Method { name, arguments: count }) = self.method {
            self.write("solution.cpp", self.text)?;
            self.write("driver.cpp", include_str!("drivers/driver.cpp"))?;
            let given: Vec<String> =
                (0..count).map(|index| format!("gridway::given_arguments[{index}]")).collect();
            let call = format!("-DGRIDWAY_CALL={name}({})", given.join(","));
            (standards, arguments) = (LEETCODE_STANDARDS, vec![call.into(), "driver.cpp".into()]);
        }
        let mut first_refusal = None;
        for standard in standards {
            match self.run(tool(&["g++", "clang++", "c++"])?.arg(standard).args(C_FLAGS).args(&arguments)) {
                Err(refusal) if refusal.kind() == ErrorKind::InvalidData => {
                    first_refusal = first_refusal.or(Some(refusal))
                }
                built => return built.map(drop),
            }
        }
        first_refusal.map_or(Ok(()), Err)
    }

    /// The copy is all that is in its folder, so no file beside the source, or its own name, hides a module.
    fn python(&self) -> io::Result<Vec<OsString>> {
        self.write("solution.py", self.text)?;
        let check = "import sys; compile(open('solution.py', 'rb').read(), 'solution.py', 'exec'); print(sys.executable)";
        // The interpreter's own path skips version managers, whose wrappers take longer than a run.
        let python = self.run(tool(&["python3", "python"])?.args(["-c", check]))?;
        let mut words = vec![python.trim(), "-B"];
        match self.method {
            None => words.push("solution.py"),
            Some(method) => {
                self.write("driver.py", include_str!("drivers/driver.py"))?;
                words.extend(["driver.py", method.name]);
            }
        }
        Ok(words.into_iter().map(Into::into).collect())
    }

    fn java(&self) -> io::Result<Vec<OsString>> {
        let mut text = String::from_utf8_lossy(self.text).trim_start_matches('\u{feff}').to_owned();
        let names = java::names(&text);
        let (mut files, mut entry) =
            (vec![format!("{}.java", names.file)], vec![names.qualified(&names.main)]);
        if let Some(method) = self.method {
            text = text.replace("javafx.util.", "gridway.");
            text.insert_str(names.end_of_package(&text), JAVA_IMPORTS);
            std::fs::create_dir(self.folder.join("gridway"))?;
            for (file, text) in [
                ("GridwayDriver.java", include_str!("drivers/GridwayDriver.java")),
                ("gridway/Pair.java", include_str!("drivers/Pair.java")),
            ] {
                self.write(file, text)?;
                files.push(file.into());
            }
            entry = vec!["GridwayDriver".into(), names.qualified("Solution"), method.name.into()];
        }
        self.write(&files[0], text)?;
        self.run(tool(&["javac"])?.args(["-encoding", "UTF-8", "-d", "."]).args(files))?;
        let mut words = vec![tool(&["java"])?.get_program().to_owned()];
        // One collector's threads, and no file of statistics, make a short run quicker.
        let options = JAVA_FLAGS.into_iter().chain(["-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "."]);
        words.extend(options.chain(entry.iter().map(String::as_str)).map(OsStr::new).map(OsStr::to_owned));
        Ok(words)
    }

    /// Runs a compiler, and returns what it printed.
    fn run(&self, command: &mut Command) -> io::Result<String> {
        let command = command.current_dir(self.folder).stdin(Stdio::null());
        let ran = process::run(command, Bounds::of(COMPILER_LIMITS), self.interrupted, &|| false)?;
        match ran.ending {
            Ending::Exited(status) if status.success() => {
                Ok(String::from_utf8_lossy(&ran.output).into_owned())
            }
            Ending::Exited(_) => {
                let errors = String::from_utf8_lossy(&ran.errors[..ran.errors.len().min(SHOWN_ERRORS)]);
                Err(io::Error::new(
                    ErrorKind::InvalidData,
                    format!("it does not compile:\n{}", errors.trim_end()),
                ))
            }
            _ => Err(io::Error::new(
                ErrorKind::TimedOut,
                "the compiler took over a minute or 4 GB, and was stopped",
            )),
        }
    }
}

/// The first of `tools` that is installed.
fn tool(tools: &[&str]) -> io::Result<Command> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let found = tools
        .iter()
        .find_map(|tool| folders.iter().map(|folder| folder.join(tool)).find(|path| path.is_file()));
    let missing = || {
        format!(
            "{} is not installed, or not on the PATH; install it, or give a built program after --",
            tools[0]
        )
    };
    Ok(Command::new(std::path::absolute(
        found.ok_or_else(|| io::Error::new(ErrorKind::NotFound, missing()))?,
    )?))
}
