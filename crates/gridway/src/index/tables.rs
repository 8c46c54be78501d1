//! The tables that a grid keeps, and what an edit does to each.

use super::cheapest::Cheapest;
use super::connections::Connections;
use super::jump_table::JumpTable;
use super::kept::Kept;
use crate::base::cells::Span;
use crate::base::shape::Shape;

/// Repairing a table around one cell takes about as long as building it for so many.
const CELLS_A_REPAIR: usize = 512;
/// A table of any size is repaired after this few.
const FEW_REPAIRS: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Tables {
    /// Over the floor, by the corner rule.
    pub jumps: [Kept<JumpTable>; 3],
    pub connections: Connections,
    pub by_cost: CostTables,
}

/// Those that hold for one least cost.
#[derive(Clone, Default)]
pub(crate) struct CostTables {
    pub cheapest: Kept<Cheapest>,
    /// Over the cheapest floor, by the corner rule.
    pub jumps: [Kept<JumpTable>; 3],
}

impl Tables {
    /// `planes` are the floor and the walls as they are now.
    pub fn note_kinds(
        &mut self,
        shape: Shape,
        planes: [&[u64]; 2],
        edited: impl Iterator<Item = Span> + Clone,
    ) {
        for table in &mut self.jumps {
            table.note_edit(edited.clone().flat_map(Span::cells), most_repairs(shape));
        }
        self.connections.note_edit(shape, planes, edited.flat_map(Span::cells), most_repairs(shape));
    }

    /// A change of kind is a change of cost too.
    pub fn note_costs(&mut self, shape: Shape, edited: impl Iterator<Item = Span> + Clone) {
        self.by_cost.cheapest.note_edit(edited.clone().flat_map(Span::cells), most_repairs(shape));
        for table in &mut self.by_cost.jumps {
            table.note_edit(edited.clone().flat_map(Span::cells), most_repairs(shape));
        }
    }

    pub fn bytes(&self) -> usize {
        let jumps: usize = self.jumps.iter().chain(&self.by_cost.jumps).map(Kept::bytes).sum();
        jumps + self.by_cost.cheapest.bytes() + self.connections.bytes()
    }
}

fn most_repairs(shape: Shape) -> usize {
    FEW_REPAIRS + shape.cells() / CELLS_A_REPAIR
}
