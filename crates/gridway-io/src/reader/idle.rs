//! Notes on the options that a map's format has no use for.

use crate::Format::{self, Csv, GeoTiff, MovingAi, Nested, Ros, Text, Tiled, Tsv};
use crate::options::Options;

pub(super) fn notes(format: Format, options: &Options) -> Vec<String> {
    let (is_table, is_picture) = (matches!(format, Csv | Tsv), options.reads_as_picture(format));
    let is_told = options.values.is_some() || options.classes.is_some();
    // Each flag, whether it is given, and whether this reading uses it.
    let flags = [
        ("--legend", !options.legend.is_empty(), is_table || matches!(format, Text | Nested)),
        ("--header", options.header.is_some(), is_table || format == Text),
        ("--decimal", options.decimal.is_some() && !options.is_shared, is_table),
        ("--band", options.band.is_some() && !options.is_shared, format == GeoTiff),
        ("--values", options.values.is_some(), format != MovingAi),
        ("--classes", options.classes.is_some(), format != MovingAi),
        ("--layer", options.layer.is_some() && !options.is_shared, format == Tiled),
        ("--threshold", options.threshold.is_some(), is_picture),
        ("--no-inside", options.inside == Some(false), is_picture),
        ("--unknown", options.unknown.is_some(), format == Ros && !is_told),
    ];
    let has_two_readings = |flag: &str| match flag {
        "--threshold" | "--no-inside" => format.is_picture() || format == GeoTiff,
        _ => flag == "--unknown" && format == Ros,
    };
    let idle = flags.into_iter().filter(|&(_, is_given, is_used)| is_given && !is_used);
    idle.map(|(flag, ..)| match has_two_readings(flag) {
        true => format!("{flag} has no effect, as the map is read as numbers"),
        false => format!("{flag} has no effect on {} files", format.name()),
    })
    .collect()
}
