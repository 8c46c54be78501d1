//! The flags for links, stairs and one-way cells.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridway::{Cell, EVERY_WAY, Link, Query};
use gridway_io::{Coverage, Reader};

use super::loading::Loading;
use super::positions::{self, Given};
use super::stack::Stack;
use super::values;
use crate::output;
use crate::spot::{Point, Spot};

/// A link is listed here, and by the query as given and, both ways, by each end. Those lists double.
const BYTES_A_LINK: usize = 10 * size_of::<Link>();

/// The ends, and the cost if that is given.
type Ends<T = Cell> = ([Spot<T>; 2], Option<f64>);

#[derive(clap::Args)]
#[command(next_help_heading = "Links and one-way cells")]
pub struct LinkArgs {
    /// One more move, one way: one step, which costs 1 unless a cost is given; or a CSV of them (repeatable)
    #[arg(long, value_name = "R,C,R,C[:COST]|FILE", value_parser = positions::link, allow_hyphen_values = true)]
    link: Vec<Given<Ends>>,
    /// A link in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y,X,Y[:COST]", value_parser = positions::link_points, allow_hyphen_values = true)]
    link_xy: Vec<Ends<Point>>,
    /// A link both ways, which a fire follows too; or a CSV of them (repeatable)
    #[arg(long, value_name = "R,C,R,C[:COST]|FILE", value_parser = positions::link, allow_hyphen_values = true)]
    stairs: Vec<Given<Ends>>,
    /// Stairs in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y,X,Y[:COST]", value_parser = positions::link_points, allow_hyphen_values = true)]
    stairs_xy: Vec<Ends<Point>>,
    /// The cost of each flight of the stairs that are marked on the storeys [default: 1]
    #[arg(long, value_name = "X", value_parser = values::number, allow_negative_numbers = true)]
    stairs_cost: Option<f64>,
    /// A layer with the sum of the ways in which each cell may be left: 1 east, 2 south, 4 west, 8 north; no-data
    /// is 15 (once for each storey)
    #[arg(long, value_name = "FILE")]
    directions: Vec<PathBuf>,
}

impl LinkArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        positions::files(&self.link)
            .chain(positions::files(&self.stairs))
            .chain(&self.directions)
            .cloned()
            .collect()
    }

    /// The flags that were given and that only a traveller follows.
    pub fn travellers_flags(&self) -> impl Iterator<Item = &'static str> {
        let flags =
            [("--link", self.link.len() + self.link_xy.len()), ("--directions", self.directions.len())];
        flags.into_iter().filter(|&(_, count)| count > 0).map(|(flag, _)| flag)
    }

    /// Gives the maps the layers of directions. A cell that is marked as one-way keeps the ways that both allow.
    pub fn read_directions(&self, loading: &mut Loading) -> Result<()> {
        for (storey, path) in loading.by_storey("--directions", &self.directions)? {
            let layer = loading.read_layer(storey, path, Coverage::Partial)?;
            loading.held().admit("--directions", size_of_val(&layer.values[..]) + layer.values.len())?;
            let mut ways = layer.directions().with_context(|| path.display().to_string())?;
            let marked = &mut loading.files[storey].map.directions;
            ways.iter_mut().zip(marked.iter().flatten()).for_each(|(ways, marked)| *ways &= marked);
            *marked = Some(ways);
        }
        Ok(())
    }

    /// Adds the links, the stairs and the one-way cells, of the flags and of the marks.
    pub fn apply(&self, query: Query, stack: &mut Stack) -> Result<Query> {
        let mut links = self.marked_stairs(stack)?;
        links.append(&mut list("--link", &self.link, &self.link_xy, false, stack)?);
        links.append(&mut list("--stairs", &self.stairs, &self.stairs_xy, true, stack)?);
        if !links.is_empty() {
            stack.loading.hold("the links", links.len().saturating_mul(BYTES_A_LINK))?;
        } else if stack.storeys.building().is_some() {
            output::note("nothing joins the storeys; mark stairs with H on both, or give --stairs or --link");
        }
        with_directions(query.link(links), stack)
    }

    fn marked_stairs(&self, stack: &Stack) -> Result<Vec<Link>> {
        let stairs = stack.marked_stairs()?;
        let Some(cost) = self.stairs_cost else { return Ok(stairs) };
        ensure!(cost >= 0.0, "--stairs-cost must be 0 or more, not {cost}");
        if stairs.is_empty() {
            output::note(
                "--stairs-cost has no effect, as no marked stairs join two storeys; --stairs takes :COST",
            );
        }
        Ok(stairs.into_iter().map(|flight| flight.with_cost(cost)).collect())
    }
}

/// The links that a flag and its twin give.
fn list(
    flag: &str,
    given: &[Given<Ends>],
    points: &[Ends<Point>],
    are_stairs: bool,
    stack: &mut Stack,
) -> Result<Vec<Link>> {
    let join = |from, to, cost: Option<f64>| {
        let link = if are_stairs { Link::stairs(from, to) } else { Link::new(from, to) };
        cost.map_or(link, |cost| link.with_cost(cost))
    };
    let read = if are_stairs { Reader::read_stairs } else { Reader::read_links };
    let (mut links, twin) = (Vec::new(), format!("{flag}-xy"));
    for given in given {
        match *given {
            Given::Value(([from, to], cost)) => {
                links.push(join(stack.storeys.cell(flag, from)?, stack.storeys.cell(flag, to)?, cost));
            }
            Given::File(ref listed) => links.append(&mut stack.table(&listed.path, read)?),
        }
    }
    for &([from, to], cost) in points {
        links.push(join(stack.cell_at(&twin, from)?, stack.cell_at(&twin, to)?, cost));
    }
    Ok(links)
}

/// Moves the maps' directions to the query.
fn with_directions(query: Query, stack: &mut Stack) -> Result<Query> {
    if stack.loading.files.iter().all(|file| file.map.directions.is_none()) {
        return Ok(query);
    }
    let shape @ (rows, cols) = stack.shape();
    // The sheets, the one layer, and the query's form of it.
    stack.loading.hold("the one-way cells", 3 * rows * cols)?;
    stack.layer_bytes += rows * cols;
    let sheets = stack.loading.files.iter_mut().map(|file| {
        let (rows, cols) = file.map.grid.shape();
        file.map.directions.take().unwrap_or_else(|| vec![EVERY_WAY; rows * cols])
    });
    Ok(query.directions(shape, &stack.storeys.layer(sheets.collect(), EVERY_WAY)?))
}
