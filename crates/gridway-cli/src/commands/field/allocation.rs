//! An allocation as a raster of ids, or as a picture.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use gridway::{Allocation, FieldKind};
use gridway_draw::picture;
use gridway_io::{Id, Output};

use super::writer::{Writer, is_picture};
use crate::ids::Ids;
use crate::output;

/// What a cell holds that belongs to no place.
const NONE: f64 = 0.0;
/// A note names no more places than this.
const MOST_NAMED: usize = 10;

pub fn write(writer: Writer, path: &Path, allocation: &Allocation) -> Result<Vec<Output>> {
    let job = writer.job;
    let (end, ids, count) = match writer.kind {
        FieldKind::FromStart => ("start", &job.start_ids, job.start_ids.count(job.query.starts())),
        // The edge is one goal.
        _ => ("goal", &job.goal_ids, job.goal_ids.count(job.query.goals()).max(1)),
    };
    if is_picture(path) {
        let id = |index| if end == "goal" { job.goal_id(index) } else { ids.get(index) };
        let name = |id| if let Id::Text(text) = id { text } else { format!("{end} {id}") };
        let (names, regions) = regions((0..count).map(id).map(name));
        let region_at = |cell| allocation.get(cell).map(|index| regions[index]);
        let caption = match writer.kind {
            FieldKind::LeaveBy => "The goal for which each cell can be left latest".into(),
            _ => format!("The best {end} for each cell"),
        };
        return writer.picture(path, &caption, |scene, out| picture::regions(scene, &names, &region_at, out));
    }
    let numbers = numbers(ids, count, &format!("{}: the {end}s", path.display()));
    let fits_single = numbers.iter().all(|&number| f64::from(number as f32) == number);
    if writer.is_single && !fits_single {
        output::note(&format!("{}: float32 would change some ids, so this is float64", path.display()));
    }
    let writer = Writer { is_single: writer.is_single && fits_single, ..writer };
    writer.values(path, NONE, |cell| allocation.get(cell).map_or(NONE, |index| numbers[index]))
}

/// The different names, and for each place the index of its own.
fn regions(names: impl Iterator<Item = String>) -> (Vec<String>, Vec<usize>) {
    let (mut different, mut indices) = (Vec::new(), HashMap::new());
    let mut index_of = |name: String| {
        *indices.entry(name).or_insert_with_key(|name| {
            different.push(name.clone());
            different.len() - 1
        })
    };
    let regions = names.map(&mut index_of).collect();
    (different, regions)
}

/// What stands for each of `count` places in a raster. If one id will not do then none is used, as a number in the
/// order given could be another's id. Notes begin with the `subject`.
fn numbers(ids: &Ids, count: usize, subject: &str) -> Vec<f64> {
    let number = |index| match ids.get(index) {
        Id::Number(number) if number != NONE => Some(number),
        _ => None,
    };
    if let Some(numbers) = (0..count).map(number).collect::<Option<Vec<f64>>>() {
        let mut seen = HashSet::new();
        if let Some(twice) = numbers.iter().find(|number| !seen.insert(number.to_bits())) {
            output::note(&format!("{subject} that share an id, such as {twice}, cannot be told apart"));
        }
        return numbers;
    }
    let has_text = ids.listed().any(|id| matches!(id, Id::Text(_)));
    let why = if has_text {
        "their ids are not all numbers that a raster can hold"
    } else {
        "the id 0 would mean none"
    };
    let named =
        (0..count.min(MOST_NAMED)).map(|index| format!("{} is {}", ids.position(index), ids.get(index)));
    output::note(&format!(
        "{subject} are numbered in the order given, as {why}: {}{}",
        named.collect::<Vec<_>>().join(", "),
        if count > MOST_NAMED { ", and so on" } else { "" }
    ));
    (0..count).map(|index| ids.position(index) as f64).collect()
}
