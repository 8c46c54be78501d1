//! The program under test, and how a source file becomes one.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;

use super::process::{self, Ending};
use crate::Limits;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runtime {
    Native,
    Python,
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
    pub fn command_line(program: OsString, arguments: &[OsString]) -> Self {
        let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
        let runtime = match &name[..] {
            "java" => Runtime::Java,
            name if name.starts_with("python") || name.starts_with("pypy") => Runtime::Python,
            _ => Runtime::Native,
        };
        Self { words: [&[program], arguments].concat(), runtime, folder: None }
    }

    /// Builds a source file with its language's usual compiler.
    ///
    /// # Errors
    /// If the language is unknown, its compiler is missing, or the source does not compile.
    pub fn build(source: &Path, interrupted: &AtomicBool) -> io::Result<Self> {
        let text = std::fs::read(source)?;
        let (source, folder) = (std::path::absolute(source)?, tempfile::tempdir()?);
        let program = folder.path().join("solution");
        let compile = |tools: &[&str], before: &[&str], source: &Path, after: &[&str]| {
            let mut command = Command::new(find(tools)?);
            compile(command.args(before).arg(source).args(after).current_dir(&folder), interrupted)
        };
        let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (words, runtime) = match &extension[..] {
            "cpp" | "cc" | "cxx" => {
                // Newer standards add names, such as `visit` and `size`, that older solutions use themselves.
                let with = |standard| {
                    compile(
                        &["g++", "clang++", "c++"],
                        &[standard, "-O2", "-DONLINE_JUDGE"],
                        &source,
                        &["-o", "solution"],
                    )
                };
                let retry = |error: io::Error, standard| {
                    if error.kind() == ErrorKind::Other {
                        with(standard).map_err(|_| error)
                    } else {
                        Err(error)
                    }
                };
                with("-std=gnu++17")
                    .or_else(|error| retry(error, "-std=gnu++14"))
                    .or_else(|error| retry(error, "-std=gnu++20"))?;
                (vec![program.into()], Runtime::Native)
            }
            "c" => {
                compile(
                    &["gcc", "clang", "cc"],
                    &["-O2", "-DONLINE_JUDGE"],
                    &source,
                    &["-o", "solution", "-lm"],
                )?;
                (vec![program.into()], Runtime::Native)
            }
            "rs" => {
                compile(
                    &["rustc"],
                    &["-O", "--edition=2021", "--crate-name=solution"],
                    &source,
                    &["-o", "solution"],
                )?;
                (vec![program.into()], Runtime::Native)
            }
            "py" => {
                let check = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
                // The interpreter's own path skips version managers, whose wrappers take longer than a run.
                let python = compile(&["python3", "python"], &["-c", check], &source, &[])?;
                (vec![python.trim().into(), "-B".into(), source.into()], Runtime::Python)
            }
            "java" => {
                let (file, class) = java_names(&String::from_utf8_lossy(&text));
                let copy = folder.path().join(format!("{file}.java"));
                std::fs::write(&copy, text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text))?;
                compile(&["javac"], &["-encoding", "UTF-8", "-d", "."], &copy, &[])?;
                let options = [
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Xss64m",
                    "-DONLINE_JUDGE=1",
                    "-cp",
                    ".",
                    &class,
                ];
                (std::iter::once(find(&["java"])?).chain(options.map(Into::into)).collect(), Runtime::Java)
            }
            _ => {
                return Err(io::Error::other(
                    "expected a .cpp, .c, .py, .java or .rs file; give any other program after --",
                ));
            }
        };
        Ok(Self { words, runtime, folder: Some(folder) })
    }

    /// A problem's limits with the allowance that Baekjoon gives this language.
    pub fn allowance(&self, Limits { seconds, megabytes }: Limits) -> Limits {
        match self.runtime {
            Runtime::Native => Limits { seconds, megabytes },
            Runtime::Python => Limits { seconds: 3.0 * seconds + 2.0, megabytes: 2 * megabytes + 32 },
            Runtime::Java => Limits { seconds: 2.0 * seconds + 1.0, megabytes: 2 * megabytes + 16 },
        }
    }

    /// Roughly how many compiled programs could start in the time that this takes to.
    pub(super) fn slowness(&self) -> usize {
        match self.runtime {
            Runtime::Native => 1,
            Runtime::Python => 4,
            Runtime::Java => 8,
        }
    }

    pub(super) fn command(&self, limits: Limits) -> Command {
        let mut command = Command::new(&self.words[0]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
            // Unbounded, Java lets garbage pile up past the limit.
            if self.runtime == Runtime::Java {
                command.arg(format!("-Xmx{}m", (limits.megabytes * 4 / 5).max(16)));
            }
        }
        command.args(&self.words[1..]);
        command
    }
}

/// The first of `tools` that is installed.
fn find(tools: &[&str]) -> io::Result<OsString> {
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
    Ok(std::path::absolute(found.ok_or_else(|| io::Error::new(ErrorKind::NotFound, missing()))?)?.into())
}

/// Runs a compiler, and returns what it printed.
fn compile(command: &mut Command, interrupted: &AtomicBool) -> io::Result<String> {
    let ran = process::run(
        command.stdin(Stdio::null()),
        Limits { seconds: 60.0, megabytes: 4096 },
        interrupted,
        &|| false,
    )?;
    match ran.ending {
        Ending::Exited(status) if status.success() => Ok(String::from_utf8_lossy(&ran.output).into_owned()),
        Ending::Exited(_) => Err(io::Error::other(format!(
            "it does not compile:\n{}",
            String::from_utf8_lossy(&ran.errors).trim_end()
        ))),
        _ => Err(io::Error::new(
            ErrorKind::TimedOut,
            "the compiler took over a minute or 4 GB, and was stopped",
        )),
    }
}

/// The name that `javac` wants for the file, and the full name of the class with `main`.
fn java_names(source: &str) -> (String, String) {
    let blocks = source.split("/*").enumerate().map(|(index, part)| {
        if index == 0 { part } else { part.split_once("*/").map_or(part, |(_, code)| code) }
    });
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.split("//").next());
    let code = lines.flat_map(|line| line.split('"').step_by(2)).collect::<Vec<_>>().join(" ");
    let code = code.replace("'{'", "").replace("'}'", "").replace('{', " { ").replace('}', " } ");
    let words: Vec<&str> = code
        .split(|c: char| !c.is_alphanumeric() && !"_$.{}".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let (mut package, mut public, mut class, mut main, mut depth, mut is_public) =
        (None, None, "Main", None, 0, false);
    for pair in words.windows(2) {
        match (pair[0], depth) {
            ("{", _) => (depth, is_public) = (depth + 1, false),
            ("}", _) => depth -= 1,
            ("package", 0) => package = Some(pair[1]),
            ("public", 0) => is_public = true,
            ("class", 0) => (class, public) = (pair[1], public.or(is_public.then_some(pair[1]))),
            ("void", 1) if pair[1] == "main" => main = main.or(Some(class)),
            _ => {}
        }
    }
    let main = main.or(public).unwrap_or("Main");
    (public.unwrap_or(main).into(), package.map_or(main.into(), |package| format!("{package}.{main}")))
}
