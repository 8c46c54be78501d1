//! The costs of a map, with their range.

use std::ops::Range;
use std::sync::Arc;

use super::cost_range::{CostRange, RangeTree};
use super::cost_store::Store;
use crate::base::cells::Span;
use crate::base::error::Result;
use crate::base::shape::Shape;
use crate::base::window::Window;

#[derive(Clone, Debug)]
pub(crate) struct Costs {
    /// It never narrows on an edit, or changing one cell back and forth would copy the map each time. So
    /// kernels are chosen by the range, and must read any form. Views share it during a query.
    pub store: Arc<Store>,
    /// Of the cells that can be entered. A blocked cell's cost may lie outside it.
    pub range: CostRange,
    /// Made by the first edit that needs it.
    tree: Option<RangeTree>,
}

impl Costs {
    pub fn uniform(cost: f64) -> Self {
        Self { store: Arc::new(Store::Uniform(cost)), range: CostRange::of(cost), tree: None }
    }

    /// From a layer in reading order with no negative value. The range is that of its finite values.
    pub(super) fn from_layer(shape: Shape, values: &[f64]) -> Result<Self> {
        let range = CostRange::of_finite(values);
        if !range.varies() {
            return Ok(Self::uniform(if range == CostRange::EMPTY { 1.0 } else { range.least }));
        }
        Ok(Self { store: Arc::new(Store::from_layer(shape, values, range)?), range, tree: None })
    }

    /// By slot, to be written through [`Self::floats`] and then measured.
    pub(super) fn of_floats(costs: Vec<f64>) -> Self {
        Self { store: Arc::new(Store::Floats(costs)), range: CostRange::EMPTY, tree: None }
    }

    /// Empty unless the costs are stored so.
    pub(super) fn floats(&mut self) -> &mut [f64] {
        match Arc::make_mut(&mut self.store) {
            Store::Floats(costs) => costs,
            _ => &mut [],
        }
    }

    /// The range stays the map's, so that prices in the window round as they do outside it.
    pub(super) fn inside(&self, window: Window) -> Result<Self> {
        if !self.range.varies() {
            return Ok(Self::uniform(self.range.least));
        }
        Ok(Self { store: Arc::new(self.store.inside(window)?), range: self.range, tree: None })
    }

    /// Whether every cell, blocked or not, is known to have this cost.
    pub(super) fn are_all(&self, cost: f64) -> bool {
        matches!(*self.store, Store::Uniform(own) if own == cost)
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.tree.as_ref().map_or(0, RangeTree::bytes)
    }

    /// Brings the range up to date, after the costs or kinds of `changed` cells were edited. `passable` gives the
    /// words of the cells that can be entered.
    pub(super) fn measure(
        &mut self,
        shape: Shape,
        passable: impl Fn(usize) -> u64,
        changed: impl Iterator<Item = Span>,
    ) {
        if matches!(*self.store, Store::Uniform(_)) {
            return;
        }
        let (store, stride) = (&self.store, shape.word_stride());
        let range_of = |words: Range<usize>| {
            let mut range = CostRange::EMPTY;
            for word in words.filter(|&word| passable(word) != 0) {
                let span = Span { row: word / stride - 1, lane: word % stride, bits: passable(word) };
                range = range.union(store.range_of(shape, span));
            }
            range
        };
        let root = match &mut self.tree {
            None => match RangeTree::new(shape.words(), range_of) {
                Ok(tree) => self.tree.insert(tree).root(),
                // The edit is made, so the range must follow even if there is no memory for a tree.
                Err(_) => range_of(0..shape.words()),
            },
            Some(tree) => {
                let mut words = changed.map(|span| shape.word(span.row, span.lane)).peekable();
                while let Some(first) = words.next() {
                    let mut end = first + 1;
                    while words.next_if_eq(&end).is_some() {
                        end += 1;
                    }
                    tree.update(first..end, range_of);
                }
                tree.root()
            }
        };
        self.range = if root == CostRange::EMPTY { CostRange::of(1.0) } else { root };
    }

    /// Gives the store's memory back if every cell, blocked or not, has the same cost.
    pub(super) fn shrink(&mut self, shape: Shape) {
        if self.range.varies() || matches!(*self.store, Store::Uniform(_)) {
            return;
        }
        if shape.everything().all(|span| self.store.range_of(shape, span) == self.range) {
            *self = Self::uniform(self.range.least);
        }
    }
}
