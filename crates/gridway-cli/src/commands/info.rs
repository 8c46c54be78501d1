//! `gridway info`

use anyhow::Result;
use gridway::Cells;

use super::Status;
use crate::args::MapArgs;
use crate::census::Census;
use crate::{json, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the facts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut loading = args.map.load(false)?;
    args.map.note_idle(&loading);
    args.map.put_off_limits(&mut loading)?;
    let file = loading.file;
    let (census, (rows, cols)) = (Census::of(&file.map.grid), file.map.grid.shape());
    if args.json {
        output::print(|out| json::write_line(out, &json::Info::new(&file, &census)))?;
        return Ok(Status::Done);
    }
    let coordinates = file
        .placement
        .as_ref()
        .map(|placement| format!("{}; {placement}", summary::extent(placement, (rows, cols))));
    let facts = [
        ("format", file.format.name().into()),
        ("size", format!("{rows} rows, {cols} columns")),
        ("cells", format!("{} floor, {} wall, {} blocked", census.floor, census.walls, census.blocked)),
        ("costs", range(census.costs)),
        ("heights", range(census.heights)),
        ("starts", marks(&file.map.starts)),
        ("goals", marks(&file.map.goals)),
        ("fires", marks(&file.map.fires)),
        ("coordinates", coordinates.unwrap_or("none".into())),
    ];
    let mut facts = facts.iter().filter(|(name, _)| *name != "heights" || file.map.grid.has_elevation());
    output::print(|out| facts.try_for_each(|(name, fact)| writeln!(out, "{name:13}{fact}")))?;
    Ok(Status::Done)
}

fn range(range: Option<(f64, f64)>) -> String {
    range.map_or("none".into(), |(least, most)| match least == most {
        true => summary::number(least),
        false => format!("from {} to {}", summary::number(least), summary::number(most)),
    })
}

fn marks(cells: &Cells) -> String {
    let first = cells.iter().take(5).map(summary::cell).collect::<Vec<_>>().join(" ");
    match cells.len() {
        0 => "none".into(),
        1..=5 => first,
        count => format!("{first} and {} more", count - 5),
    }
}
