//! A grid's [components](super::components) for each way of moving, and when they are worth building.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use super::components::Components;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::shape::Shape;

/// Building components for so many cells takes about as long as a search's visit to one.
const CELLS_A_VISIT: usize = 64;

/// Cells that edits have opened are slower to look up, so there may be only one for so many runs.
const RUNS_AN_OPENED_CELL: usize = 8;

/// What connects two cells.
#[derive(Clone, Copy)]
pub(crate) struct Moving {
    pub through_walls: bool,
    pub diagonally: bool,
}

impl Moving {
    const ALL: [Self; 4] = [Self::at(0), Self::at(1), Self::at(2), Self::at(3)];

    const fn at(index: usize) -> Self {
        Self { through_walls: index / 2 == 1, diagonally: index % 2 == 1 }
    }

    fn index(self) -> usize {
        2 * usize::from(self.through_walls) + usize::from(self.diagonally)
    }

    /// A word of the cells that can be entered, from the planes of floor and of walls.
    pub fn passable(self, [floor, wall]: [&[u64]; 2], word: usize) -> u64 {
        floor[word] | if self.through_walls { wall[word] } else { 0 }
    }
}

#[derive(Default)]
pub(crate) struct Connections {
    components: [RwLock<Option<Components>>; 4],
    /// The visits of searches that found no route, since an edit last made components useless.
    wasted: [AtomicUsize; 4],
    bytes: [AtomicUsize; 4],
}

impl Clone for Connections {
    /// A copy learns for itself.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Connections {
    /// Whether searches in vain have taken as long as building components does.
    pub fn would_pay(&self, shape: Shape, moving: Moving) -> bool {
        self.wasted[moving.index()].load(Ordering::Relaxed) > shape.cells() / CELLS_A_VISIT
    }

    /// Asks a question of the components, which `build` makes if there are none.
    pub fn ask<T>(
        &self,
        moving: Moving,
        build: impl FnOnce() -> Result<Components>,
        question: impl FnOnce(&Components) -> T,
    ) -> Result<T> {
        let lock = &self.components[moving.index()];
        if let Some(components) = &*lock.read().unwrap_or_else(PoisonError::into_inner) {
            return Ok(question(components));
        }
        let mut kept = lock.write().unwrap_or_else(PoisonError::into_inner);
        let components = kept.take().map_or_else(build, Ok)?;
        self.bytes[moving.index()].store(components.bytes(), Ordering::Relaxed);
        Ok(question(kept.insert(components)))
    }

    /// Counts a search that found no route. Components that have been edited and say that there `is_connected`
    /// may have missed a cut. They are dropped once such searches have taken as long as building new ones will.
    pub fn note_miss(&self, moving: Moving, visits: usize, is_connected: impl FnOnce(&Components) -> bool) {
        let (lock, wasted) = (&self.components[moving.index()], &self.wasted[moving.index()]);
        match &*lock.read().unwrap_or_else(PoisonError::into_inner) {
            Some(components) if !(components.is_edited() && is_connected(components)) => return,
            Some(components) if !components.has_outlived(visits) => return,
            Some(_) => {}
            None => {
                return wasted
                    .store(wasted.load(Ordering::Relaxed).saturating_add(visits), Ordering::Relaxed);
            }
        }
        *lock.write().unwrap_or_else(PoisonError::into_inner) = None;
        self.bytes[moving.index()].store(0, Ordering::Relaxed);
    }

    pub fn note_edit(
        &mut self,
        shape: Shape,
        planes: [&[u64]; 2],
        edited: impl Iterator<Item = Cell> + Clone,
        most: usize,
    ) {
        for moving in Moving::ALL {
            let kept = self.components[moving.index()].get_mut().unwrap_or_else(PoisonError::into_inner);
            let Some(components) = kept else { continue };
            let is_open = |cell| moving.passable(planes, shape.locate(cell).0) & shape.locate(cell).1 != 0;
            for cell in edited.clone().take(most + 1) {
                components.edit(shape, cell, is_open, moving.diagonally);
            }
            if components.opened() > most.max(components.runs() / RUNS_AN_OPENED_CELL)
                || edited.clone().nth(most).is_some()
            {
                (*kept, self.wasted[moving.index()], self.bytes[moving.index()]) = Default::default();
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.iter().map(|bytes| bytes.load(Ordering::Relaxed)).sum()
    }
}
