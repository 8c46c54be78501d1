//! The lines of a Moving AI scenario.

use super::pair::Pair;
use crate::Error;
use crate::encoding::{Line, lines};
use crate::error::Result;

pub(super) fn looks_like_one(text: &str) -> bool {
    lines(text).next().is_some_and(|line| is_version(line) || row(line).is_ok())
}

pub(super) fn is_version(line: Line) -> bool {
    line.words().next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

/// The outer error is the whole file's, and the inner one the row's.
pub(super) fn row_for(line: Line, shape: (usize, usize)) -> Result<Result<Pair>> {
    match row(line) {
        Ok((_, (rows, cols))) if (rows, cols) != shape => Err(Error::on_line(
            line.number,
            format!(
                "this scenario is for a map of {rows} rows and {cols} columns, but the map has {} and {}",
                shape.0, shape.1
            ),
        )),
        row => Ok(row.map(|(pair, _)| pair)),
    }
}

/// The pair, and the rows and columns of its map. Read from the end, as the map's name may hold spaces.
fn row(line: Line) -> Result<(Pair, (usize, usize))> {
    let words: Vec<&str> = line.words().collect();
    let parse = || {
        let (length, numbers) = words.get(words.len().checked_sub(9)? + 2..)?.split_last()?;
        let numbers: Vec<usize> = numbers.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [width, height, start_x, start_y, goal_x, goal_y] = numbers.try_into().ok()?;
        let published = length
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|length: &f64| length.is_finite() && *length >= 0.0)?;
        // Lengths come with 2 decimals, 6 significant digits, or 8 decimals of which 6 are good.
        let tolerance = match length.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len()) {
            2 => 0.0051,
            7.. => 1e-6,
            _ => 0.51 * 10f64.powf(f64::max(published, 1.0).log10().floor() - 5.0),
        };
        let pair =
            Pair { start: (start_y, start_x), goal: (goal_y, goal_x), published: Some(published), tolerance };
        Some((pair, (height, width)))
    };
    parse().ok_or_else(|| {
        Error::on_line(
            line.number,
            "expected bucket, map, width, height, start x and y, goal x and y, length",
        )
    })
}
