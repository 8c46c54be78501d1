//! The flags for the rules of travel.

use anyhow::{Context, Result, ensure};
use gridway::{Corners, Minimize, Moves, Pricing, Query};
use gridway_io::Placement;

use super::values::{self, one_of};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Travel")]
pub struct RuleArgs {
    /// How many walls may be entered [default: 0, or any when breaches are minimized]
    #[arg(long, value_name = "N|any", value_parser = values::budget, allow_negative_numbers = true)]
    breaches: Option<usize>,
    /// What entering a wall adds to the cost
    #[arg(long, value_name = "X", default_value = "0", value_parser = values::number, allow_negative_numbers = true)]
    breach_cost: f64,
    /// The total to minimize; ties go to cost, then steps, then breaches
    #[arg(long, default_value = "cost")]
    #[arg(value_parser = one_of(&[("cost", Minimize::Cost), ("steps", Minimize::Steps), ("breaches", Minimize::Breaches)]))]
    pub minimize: Minimize,
    /// How many neighbours a move can reach [default: 4]
    #[arg(long, value_parser = one_of(&[("4", Moves::Four), ("8", Moves::Eight)]))]
    pub moves: Option<Moves>,
    /// The length of a diagonal move, from 1 to 2 [default: the square root of 2]
    #[arg(long, value_name = "X", value_parser = values::number, allow_negative_numbers = true)]
    diagonal: Option<f64>,
    /// When a diagonal may cut a corner: never, with one floor cell beside it, or always [default: never]
    #[arg(long, value_parser = one_of(&[("never", Corners::Never), ("one", Corners::One), ("always", Corners::Always)]))]
    corners: Option<Corners>,
    /// Whether a move costs as the cell entered, or as the mean of both cells
    #[arg(long, default_value = "enter", value_parser = one_of(&[("enter", Pricing::Enter), ("average", Pricing::Average)]))]
    pricing: Pricing,
    /// The length of a straight move; map takes it from the map's coordinates
    #[arg(long, value_name = "X|map", default_value = "1", value_parser = values::cell_size, allow_negative_numbers = true)]
    cell_size: std::option::Option<f64>,
}

impl RuleArgs {
    pub fn query(&self, placement: Option<&Placement>) -> Result<Query> {
        let cell_size = self.cell_size.map_or_else(|| side_of_cells(placement), Ok)?;
        let query = Query::new().breach_cost(self.breach_cost).minimize(self.minimize).pricing(self.pricing);
        let query = self.breaches.into_iter().fold(query.cell_size(cell_size), Query::breaches);
        let query = self.moves.into_iter().fold(query, Query::moves);
        let query = self.diagonal.into_iter().fold(query, Query::diagonal);
        Ok(self.corners.into_iter().fold(query, Query::corners))
    }

    pub fn budget(&self) -> usize {
        self.breaches.unwrap_or(if self.minimize == Minimize::Breaches { usize::MAX } else { 0 })
    }

    /// A note on flags that were given but cannot have an effect.
    pub fn idle_flags(&self) -> Option<&'static str> {
        let is_idle = (self.diagonal.is_some() || self.corners.is_some()) && self.moves != Some(Moves::Eight);
        is_idle.then_some("--diagonal and --corners have no effect without --moves 8")
    }
}

fn side_of_cells(placement: Option<&Placement>) -> Result<f64> {
    let placement =
        placement.context("--cell-size map needs a map with coordinates; give a number instead")?;
    let (width, height) = placement.cell_size();
    ensure!(
        (width / height - 1.0).abs() < 1e-6,
        "--cell-size map needs square cells, but these are {width} x {height}"
    );
    if placement.is_geographic() {
        output::note(
            "the map's units are degrees, which are not lengths; project it first for costs by the metre",
        );
    }
    Ok(width)
}
