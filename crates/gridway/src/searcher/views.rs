//! The views that a searcher keeps: one for each of the last few kinds of traveller.

use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::grid::map::Grid;
use crate::grid::view::{Limits, View};

/// A game has a few sizes of unit. Each view takes three bits a cell, and its tables.
const MOST_VIEWS: usize = 6;

/// The latest last. They lie idle in the workspace, which lets them go if it needs the memory.
#[derive(Default)]
struct Views(Vec<View>);

/// Calls `work` with the map as a traveller finds it who has these limits.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn with_view<T>(
    map: &Grid,
    limits: Limits,
    avoided: impl FnOnce() -> Cells,
    workspace: &Workspace,
    work: impl FnOnce(&Grid) -> Result<T>,
) -> Result<T> {
    let view =
        if limits.change_nothing_on(map) { None } else { Some(take(map, limits, avoided(), workspace)?) };
    let result = work(view.as_ref().map_or(map, |view| &view.grid));
    if let Some(view) = view {
        give_back(view, workspace);
    }
    result
}

fn take(map: &Grid, limits: Limits, avoided: Cells, workspace: &Workspace) -> Result<View> {
    let mut views = workspace.take_kept::<Views>();
    let place = views.0.iter().position(|view| view.limits == limits && view.follows(map));
    let kept = place.map(|place| views.0.remove(place));
    if views.0.len() == MOST_VIEWS {
        views.0.remove(0);
    }
    keep(views, workspace);
    let view = match kept {
        Some(mut view) => {
            view.update(map, avoided, workspace)?;
            view
        }
        None => View::new(map, limits, avoided, workspace)?,
    };
    workspace.hold(view.bytes())?;
    Ok(view)
}

fn give_back(mut view: View, workspace: &Workspace) {
    view.release_shared();
    let mut views = workspace.take_kept::<Views>();
    views.0.push(view);
    keep(views, workspace);
}

fn keep(views: Box<Views>, workspace: &Workspace) {
    let bytes = views.0.iter().map(View::bytes).sum();
    workspace.keep(views, bytes);
}
