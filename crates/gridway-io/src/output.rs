//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::Error;
use crate::error::Result;

/// The drafts that exist, for a process that is told to end and so will run no destructor.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes a draft off the list when it is dropped.
#[derive(Debug)]
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        drafts().retain(|path| *path != self.0);
    }
}

/// A file that is written beside its place and moved there only when it is complete.
#[derive(Debug)]
#[must_use = "the file appears only when it is kept"]
pub struct Output {
    path: PathBuf,
    /// None for a device or a pipe, which was written directly.
    draft: Option<(NamedTempFile, Listed)>,
}

impl Output {
    /// Writes the contents of the file for `path`, without touching what is there.
    ///
    /// # Errors
    /// If the folder cannot be written to, or `write` fails.
    pub fn draft(
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let named = path.as_ref();
        // Through a symbolic link, it is the target that is replaced.
        let path = fs::canonicalize(named).unwrap_or_else(|_| named.to_owned());
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        };
        let draft = match fs::metadata(&path) {
            Ok(existing) if !existing.is_file() => {
                File::create(&path).and_then(|file| fill(&file)).map(|()| None)
            }
            existing => {
                beside(&path, existing.ok()).and_then(|draft| fill(draft.0.as_file()).map(|()| Some(draft)))
            }
        };
        Ok(Self { draft: draft.map_err(|error| cannot_write(named, error))?, path })
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// If it cannot be moved there.
    pub fn keep(self) -> Result<()> {
        let moved = self.draft.map(|(draft, _listed)| {
            let _no_abandoning = drafts();
            draft.persist(&self.path).map_err(|refusal| refusal.error)
        });
        moved.transpose().map(drop).map_err(|error| cannot_write(&self.path, error))
    }

    /// For the command: removes every draft and calls `end`, during which no thread can begin or keep one.
    #[doc(hidden)]
    pub fn abandon_all(end: impl FnOnce()) {
        let drafts = drafts();
        for path in drafts.iter() {
            let _ = fs::remove_file(path);
        }
        end();
    }
}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    // The error's own text would name the draft.
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "its folder does not exist".into()
    } else {
        error.to_string()
    };
    Error::caused_by(format!("cannot be written: {cause}"), error).in_file(path)
}

fn beside(path: &Path, existing: Option<fs::Metadata>) -> io::Result<(NamedTempFile, Listed)> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut drafts = drafts();
    let draft = tempfile::Builder::new().prefix(".gridway").make_in(folder, |path| File::create_new(path))?;
    drafts.push(draft.path().into());
    drop(drafts);
    let listed = Listed(draft.path().into());
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, listed))
}
