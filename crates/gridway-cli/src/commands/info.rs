//! `gridway info`

use anyhow::Result;
use gridway::{Cells, Grid, Kind};

use super::Status;
use crate::args::MapArgs;
use crate::{json, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the facts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map: MapArgs,
}

/// What a grid holds.
pub struct Census {
    pub floor: usize,
    pub walls: usize,
    pub blocked: usize,
    /// The least and the most, of the cells that are not blocked.
    pub costs: Option<(f64, f64)>,
}

impl Census {
    fn of(grid: &Grid) -> Self {
        let ((rows, cols), mut census) = (grid.shape(), Self { floor: 0, walls: 0, blocked: 0, costs: None });
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let kind = grid.kind(cell).unwrap_or(Kind::Blocked);
            census.floor += usize::from(kind == Kind::Floor);
            census.walls += usize::from(kind == Kind::Wall);
            census.blocked += usize::from(kind == Kind::Blocked);
            if let Some(cost) = grid.cost(cell).filter(|_| kind != Kind::Blocked) {
                census.costs = Some(
                    census.costs.map_or((cost, cost), |(least, most)| (least.min(cost), most.max(cost))),
                );
            }
        }
        census
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut file = args.map.load()?;
    let mask = args.map.mask(&mut file)?;
    args.map.narrow(&mut file, mask)?;
    let (census, (rows, cols)) = (Census::of(&file.map.grid), file.map.grid.shape());
    if args.json {
        output::print(|out| json::write_line(out, &json::Info::new(&file, &census)))?;
        return Ok(Status::Done);
    }
    let costs = census.costs.map_or("none".into(), |(least, most)| match least == most {
        true => summary::number(least),
        false => format!("from {} to {}", summary::number(least), summary::number(most)),
    });
    let coordinates = file
        .placement
        .as_ref()
        .map(|placement| format!("{}; {placement}", summary::extent(placement, (rows, cols))));
    let facts = [
        ("format", file.format.name().into()),
        ("size", format!("{rows} rows, {cols} columns")),
        ("cells", format!("{} floor, {} wall, {} blocked", census.floor, census.walls, census.blocked)),
        ("costs", costs),
        ("starts", marks(&file.map.starts)),
        ("goals", marks(&file.map.goals)),
        ("fires", marks(&file.map.fires)),
        ("coordinates", coordinates.unwrap_or("none".into())),
    ];
    output::print(|out| facts.iter().try_for_each(|(name, fact)| writeln!(out, "{name:13}{fact}")))?;
    Ok(Status::Done)
}

fn marks(cells: &Cells) -> String {
    let first = cells.iter().take(5).map(summary::cell).collect::<Vec<_>>().join(" ");
    match cells.len() {
        0 => "none".into(),
        1..=5 => first,
        count => format!("{first} and {} more", count - 5),
    }
}
