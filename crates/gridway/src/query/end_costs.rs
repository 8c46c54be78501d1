//! What beginning on each start, or ending on each goal, adds to a route's cost.

use std::sync::Arc;

use crate::base::cells::{Cell, Cells};
use crate::base::error::{Result, non_negative};
use crate::base::sort;
use crate::base::storeys::Storeys;

#[derive(Clone, Debug, Default)]
pub(crate) struct EndCosts(Option<Arc<Listed>>);

#[derive(Debug)]
struct Listed {
    /// In reading order, each cell once, and none that is free.
    costs: Vec<(Cell, f64)>,
    most: f64,
    are_whole: bool,
    /// One that is negative or not finite.
    invalid: Option<(Cell, f64)>,
}

pub(crate) static FREE: EndCosts = EndCosts(None);

impl EndCosts {
    /// With the cells. One that is given twice has the lower cost.
    pub fn new(ends: impl IntoIterator<Item = (Cell, f64)>) -> (Cells, Self) {
        let mut costs: Vec<(Cell, f64)> = ends.into_iter().collect();
        let invalid = costs.iter().copied().find(|&(_, cost)| !(0.0..f64::INFINITY).contains(&cost));
        sort::unstable(&mut costs, |a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        costs.dedup_by_key(|(cell, _)| *cell);
        let cells = costs.iter().map(|&(cell, _)| cell).collect();
        costs.retain(|&(_, cost)| cost > 0.0);
        if costs.is_empty() && invalid.is_none() {
            return (cells, Self(None));
        }
        let most = costs.iter().map(|&(_, cost)| cost).fold(0.0, f64::max);
        let are_whole = costs.iter().all(|(_, cost)| cost.fract() == 0.0);
        (cells, Self(Some(Arc::new(Listed { costs, most, are_whole, invalid }))))
    }

    #[inline(always)]
    pub fn are_free(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> f64 {
        let Some(listed) = &self.0 else { return 0.0 };
        listed.costs.binary_search_by_key(&cell, |&(cell, _)| cell).map_or(0.0, |place| listed.costs[place].1)
    }

    #[inline(always)]
    pub fn most(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |listed| listed.most)
    }

    #[inline(always)]
    pub fn are_whole(&self) -> bool {
        self.0.as_ref().is_none_or(|listed| listed.are_whole)
    }

    /// The costs of `cells`, where `source_of` gives the end that each stands for.
    pub fn for_cells(&self, cells: &Cells, source_of: impl Fn(Cell) -> Cell) -> Self {
        if self.are_free() {
            return Self(None);
        }
        Self::new(cells.iter().map(|cell| (cell, self.at(source_of(cell))))).1
    }

    pub fn check(&self, role: &str, storeys: &Storeys) -> Result<()> {
        match self.0.as_ref().and_then(|listed| listed.invalid) {
            Some((cell, cost)) => {
                non_negative(&format!("the cost of the {role} {}", storeys.name(cell)), cost).map(drop)
            }
            None => Ok(()),
        }
    }
}
