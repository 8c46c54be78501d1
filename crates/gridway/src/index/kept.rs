//! A table that is built on first need, and repaired on the first need after an edit.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::base::cells::Cell;
use crate::base::error::Result;

pub(crate) struct Kept<T> {
    current: OnceLock<T>,
    /// The table as it was, with the cells that have been edited since. Its lock lets one thread do the work.
    outdated: Mutex<Option<(T, Vec<Cell>)>>,
    bytes: AtomicUsize,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { current: OnceLock::new(), outdated: Mutex::new(None), bytes: AtomicUsize::new(0) }
    }
}

impl<T: Clone> Clone for Kept<T> {
    fn clone(&self) -> Self {
        match self.current.get() {
            Some(table) => {
                Self { current: table.clone().into(), outdated: Mutex::new(None), bytes: self.bytes().into() }
            }
            None => Self::default(),
        }
    }
}

impl<T> Kept<T> {
    /// `build` gives a new table with its bytes, and `repair` brings an old one up to date around some cells.
    pub fn get(
        &self,
        build: impl FnOnce() -> Result<(T, usize)>,
        repair: impl FnOnce(&mut T, &[Cell]),
    ) -> Result<&T> {
        if let Some(table) = self.current.get() {
            return Ok(table);
        }
        let mut outdated = self.outdated.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.current.get() {
            return Ok(table);
        }
        let table = if let Some((mut table, edited)) = outdated.take() {
            repair(&mut table, &edited);
            table
        } else {
            let (table, bytes) = build()?;
            self.bytes.store(bytes, Ordering::Relaxed);
            table
        };
        Ok(self.current.get_or_init(|| table))
    }

    /// Drops the table once more than `most` cells wait to be repaired.
    pub fn note_edit(&mut self, cells: impl Iterator<Item = Cell>, most: usize) {
        let outdated = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.current.take() {
            *outdated = Some((table, Vec::new()));
        }
        if let Some((_, edited)) = outdated {
            edited.extend(cells.take(most + 1));
            if edited.len() > most {
                *self = Self::default();
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}
