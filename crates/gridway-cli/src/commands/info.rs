//! `gridway info`

use std::io::{self, Write};

use anyhow::Result;
use gridway::Cells;
use gridway_io::{MapFile, Placement};
use serde::{Serialize, Serializer};

use super::Status;
use crate::args::{MapArgs, Stack};
use crate::census::Census;
use crate::json::{self, Number};
use crate::spot::Spot;
use crate::{files, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the facts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    files::check_one_is_piped(&args.map.files())?;
    let mut loading = args.map.load(false)?;
    args.map.note_idle(&loading);
    args.map.put_off_limits(&mut loading)?;
    let stack = Stack::new(loading)?;
    let files = &stack.loading.files;
    if let [file] = &files[..] {
        output::print(|out| match args.json {
            true => json::write_line(out, &Info::new(file, None)),
            false => write_facts(file, None, out),
        })?;
        return Ok(Status::Done);
    }
    let flights = stack.marked_stairs()?.len();
    output::print(|out| {
        if args.json {
            let storeys =
                files.iter().enumerate().map(|(storey, file)| Info::new(file, Some(storey))).collect();
            return json::write_line(out, &BuildingInfo { format: json::FORMAT, flights, storeys });
        }
        writeln!(
            out,
            "{} storeys, {} of marked stairs",
            files.len(),
            summary::count(flights, "flight", "flights")
        )?;
        files.iter().enumerate().try_for_each(|(storey, file)| {
            writeln!(out)?;
            write_facts(file, Some(storey), out)
        })
    })?;
    Ok(Status::Done)
}

fn write_facts(file: &MapFile, storey: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let (map, census, (rows, cols)) = (&file.map, Census::of(&file.map), file.map.grid.shape());
    let coordinates = file
        .placement
        .as_ref()
        .map(|placement| format!("{}; {placement}", summary::extent(placement, (rows, cols))));
    let marks = |cells: &Cells| summary::some_of(Marks(storey, cells).spots(), cells.len());
    let facts = [
        ("storey", storey.map(|storey| storey.to_string())),
        ("format", Some(file.format.name().into())),
        ("size", Some(format!("{rows} rows, {cols} columns"))),
        ("cells", Some(format!("{} floor, {} wall, {} blocked", census.floor, census.walls, census.blocked))),
        ("costs", Some(range(census.costs))),
        ("heights", map.grid.has_elevation().then(|| range(census.heights))),
        ("starts", Some(marks(&map.starts))),
        ("goals", Some(marks(&map.goals))),
        ("fires", Some(marks(&map.fires))),
        ("stairs", (!map.stairs.is_empty()).then(|| marks(&map.stairs))),
        ("one-way", census.one_way.map(|count| summary::count(count, "cell", "cells"))),
        ("coordinates", Some(coordinates.unwrap_or("none".into()))),
    ];
    let mut facts = facts.into_iter().filter_map(|(name, fact)| Some((name, fact?)));
    facts.try_for_each(|(name, fact)| writeln!(out, "{name:13}{fact}"))
}

fn range(range: Option<(f64, f64)>) -> String {
    range.map_or("none".into(), |(least, most)| match least == most {
        true => summary::number(least),
        false => format!("from {} to {}", summary::number(least), summary::number(most)),
    })
}

/// A storey, if there are any, and cells in its own rows and columns.
struct Marks<'a>(Option<usize>, &'a Cells);

impl Marks<'_> {
    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.1.iter().map(|at| Spot { storey: self.0, at })
    }
}

impl Serialize for Marks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.spots())
    }
}

#[derive(Serialize)]
struct BuildingInfo<'a> {
    format: u8,
    /// Of marked stairs.
    flights: usize,
    storeys: Vec<Info<'a>>,
}

#[derive(Serialize)]
struct Info<'a> {
    format: u8,
    file_format: &'static str,
    rows: usize,
    cols: usize,
    counts: Counts,
    cost_range: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height_range: Option<[Number; 2]>,
    starts: Marks<'a>,
    goals: Marks<'a>,
    fires: Marks<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stairs: Option<Marks<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<usize>,
    transform: Option<[Number; 6]>,
    epsg: Option<u32>,
}

/// How many cells are of each kind.
#[derive(Serialize)]
struct Counts {
    floor: usize,
    wall: usize,
    blocked: usize,
}

impl<'a> Info<'a> {
    fn new(file: &'a MapFile, storey: Option<usize>) -> Self {
        let (map, placement, census) = (&file.map, file.placement.as_ref(), Census::of(&file.map));
        Self {
            format: json::FORMAT,
            file_format: file.format.name(),
            rows: map.grid.shape().0,
            cols: map.grid.shape().1,
            counts: Counts { floor: census.floor, wall: census.walls, blocked: census.blocked },
            cost_range: census.costs.map(|(least, most)| [Number(least), Number(most)]),
            height_range: census.heights.map(|(least, most)| [Number(least), Number(most)]),
            starts: Marks(storey, &map.starts),
            goals: Marks(storey, &map.goals),
            fires: Marks(storey, &map.fires),
            stairs: (!map.stairs.is_empty()).then_some(Marks(storey, &map.stairs)),
            one_way: census.one_way,
            transform: placement.map(|placement| placement.transform().map(Number)),
            epsg: placement.and_then(Placement::epsg),
        }
    }
}
