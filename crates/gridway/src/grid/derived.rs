//! The tables of a grid, each up to date with its edits.

use super::cost_store::Store;
use super::map::Grid;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::index::cheapest::Cheapest;
use crate::index::jump_table::{Ground, JumpTable};
use crate::index::kept::Kept;
use crate::query::rules::Corners;

impl Grid {
    pub(crate) fn cheapest(&self, workspace: &Workspace) -> Result<&Cheapest> {
        let (shape, least, store) = (self.shape, self.costs.range.least, &*self.costs.store);
        let build = || {
            let bytes = size_of_val(&self.floor[..]);
            workspace.hold(bytes)?;
            let table = match store {
                Store::Bytes(costs) => {
                    Cheapest::new(shape, &self.floor, least, |cell| costs[shape.slot(cell)].into())
                }
                _ => Cheapest::new(shape, &self.floor, least, |cell| store.at(shape, cell)),
            };
            Ok((table?, bytes))
        };
        self.tables.by_cost.cheapest.get(build, |table, edited| {
            table.repair(shape, &self.floor, edited, |cell| store.at(shape, cell))
        })
    }

    /// For routes over all the floor.
    pub(crate) fn jumps(&self, corners: Corners, workspace: &Workspace) -> Result<(Ground<'_>, &JumpTable)> {
        let ground = Ground { shape: self.shape, open: &self.floor, floor: &self.floor, corners };
        Ok((ground, jumps_over(ground, &self.tables.jumps, workspace)?))
    }

    /// For routes that keep to the floor of the least cost.
    pub(crate) fn cheapest_jumps(
        &self,
        corners: Corners,
        workspace: &Workspace,
    ) -> Result<(Ground<'_>, &JumpTable)> {
        let ground =
            Ground { shape: self.shape, open: &self.cheapest(workspace)?.plane, floor: &self.floor, corners };
        Ok((ground, jumps_over(ground, &self.tables.by_cost.jumps, workspace)?))
    }
}

fn jumps_over<'a>(
    ground: Ground,
    kept: &'a [Kept<JumpTable>; 3],
    workspace: &Workspace,
) -> Result<&'a JumpTable> {
    let build = || {
        let bytes = JumpTable::bytes_for(ground.shape);
        workspace.hold(bytes)?;
        Ok((JumpTable::new(ground, &workspace.meter)?, bytes))
    };
    kept[ground.corners as usize].get(build, |table, edited| table.repair(ground, edited))
}
