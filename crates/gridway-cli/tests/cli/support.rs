//! Running the command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridway");

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs the command in the repository's root, with arguments split at spaces.
pub fn gridway(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run(Command::new(BINARY).current_dir(root()).args(arguments.split_whitespace()), input)
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The command may refuse its input before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    pub fn done(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let value: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"));
        assert_eq!(self.status, i32::from(value["found"] == false), "{self:?}");
        value
    }

    /// Checks for exit status 0, and for one note for each of `parts`, which holds it.
    #[track_caller]
    pub fn notes(self, parts: &[&str]) -> String {
        let notes: Vec<&str> = self.err.lines().collect();
        let are_as_given = notes.iter().zip(parts).all(|(note, part)| note.contains(part));
        assert!(notes.len() == parts.len() && are_as_given, "{parts:?} are not the notes of {self:?}");
        self.done()
    }

    /// Checks for exit status 2, no result, and a message that holds all of `parts`.
    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) {
        assert!(self.status == 2 && self.out.is_empty(), "{self:?}");
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} are not all in {:?}", self.err);
    }
}

/// The same text as different programs save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n").into(),
        text.replace('\n', "\u{a0}\n\n").into(),
        format!("\u{feff}{text}").into(),
        format!("\n \n{text}\n\n").into(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ]
}

/// A temporary folder to run the command in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let file = folder.path(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn gridway(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        run(Command::new(BINARY).current_dir(self.0.path()).args(arguments.split_whitespace()), input)
    }

    /// Runs a line as a user would type it, with the command on the path.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let path =
            format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        run(
            shell
                .args(["-c", line])
                .current_dir(self.0.path())
                .env("PATH", path)
                .env_remove("CLICOLOR_FORCE"),
            "",
        )
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// An ESRI ASCII grid of these rows, with its bottom left corner at `(x, y)`.
pub fn esri_grid((x, y): (f64, f64), cell_size: f64, rows: &str) -> String {
    let cols = rows.lines().next().unwrap().split_whitespace().count();
    let shape = format!("ncols {cols}\nnrows {}\n", rows.lines().count());
    format!("{shape}xllcorner {x}\nyllcorner {y}\ncellsize {cell_size}\nNODATA_value -9999\n{rows}")
}

/// Runs one of GDAL's programs, with the arguments of `line` and then `more`.
pub fn tool(folder: &Folder, line: &str, more: &[&str]) -> String {
    let mut words = line.split_whitespace();
    run(Command::new(words.next().unwrap()).args(words).args(more).current_dir(folder.0.path()), "").done()
}

/// Whether an optional tool can be run. CI must have them all.
pub fn is_installed(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("GRIDWAY_REQUIRE_TOOLS").is_none(), "{tool} is not installed");
    is_there
}
