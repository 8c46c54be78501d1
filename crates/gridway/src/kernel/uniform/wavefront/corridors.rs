//! Straight corridors one cell wide, which a few cells run along a word at a time.
//!
//! Nothing can enter a corridor but through its ends, so the cells inside it need not be claimed.

use super::task::Wavefront;
use crate::base::cells::{Cell, Span};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::base::shape::Shape;

pub(super) struct Corridors<'w> {
    shape: Shape,
    /// The cells that were free when the wave turned thin.
    open: Buffer<'w, u64>,
    /// Along rows, and along columns as a transposed plane. Each is made on first need.
    inside: [Option<Vec<u64>>; 2],
    wave: Wavefront<'w>,
    workspace: &'w Workspace,
}

impl<'w> Corridors<'w> {
    pub fn new(open: Buffer<'w, u64>, wave: Wavefront<'w>, workspace: &'w Workspace) -> Self {
        Self { shape: wave.shape, open, inside: [None, None], wave, workspace }
    }

    /// How many cells in a line, from `cell` on, are open, are no goals or ends of links, and have nothing open beside them.
    pub fn length(&mut self, cell: Cell, is_upright: bool, rises: bool) -> Result<usize> {
        let (shape, cell) =
            if is_upright { (self.shape.transposed(), (cell.1, cell.0)) } else { (self.shape, cell) };
        let inside = match self.inside[usize::from(is_upright)].take() {
            Some(inside) => inside,
            None => self.find(is_upright)?,
        };
        let inside = self.inside[usize::from(is_upright)].insert(inside);
        let (mut word, mut bit, mut length) = (shape.locate(cell).0, (cell.1 % 64) as u32, 0);
        loop {
            let (run, room) = if rises {
                ((inside[word] >> bit).trailing_ones(), 64 - bit)
            } else {
                ((inside[word] << (63 - bit)).leading_ones(), bit + 1)
            };
            length += run as usize;
            if run < room {
                return Ok(length);
            }
            (word, bit) = if rises { (word + 1, 0) } else { (word - 1, 63) };
        }
    }

    fn find(&self, is_upright: bool) -> Result<Vec<u64>> {
        let (shape, open, stride) = (self.shape, &self.open[..], self.shape.word_stride());
        let mut inside = self.workspace.filled(open.len(), 0)?;
        for word in stride..open.len() - stride {
            let beside = if is_upright {
                open[word] << 1 | open[word - 1] >> 63 | open[word] >> 1 | open[word + 1] << 63
            } else {
                open[word - stride] | open[word + stride]
            };
            inside[word] = open[word] & !beside;
        }
        let ends = self.wave.links.iter().flat_map(|link| [link.from, link.to]).map(Span::of);
        self.wave
            .goal
            .spans(shape)
            .chain(ends)
            .for_each(|span| inside[shape.word(span.row, span.lane)] &= !span.bits);
        if !is_upright {
            return Ok(inside.into_vec());
        }
        self.workspace.admit_values::<u64>(shape.transposed().words())?;
        planes::transpose(shape, &inside)
    }
}
