//! A table of slopes in degrees, each with the factor by which it multiplies a move's price.

use super::number;
use super::records::{self, Record};
use crate::error::Result;
use crate::options::Options;
use crate::{Decimal, Error};

const EXPECTED: &str = "expected degrees and a factor, such as -10,1.2";
const SLOPE_WORDS: [&str; 4] = ["deg", "slope", "angle", "°"];
const FACTOR_WORDS: [&str; 4] = ["factor", "cost", "multipl", "weight"];

/// In ascending order of degrees.
pub(crate) fn read_slopes(text: &str, options: &Options) -> Result<Vec<(f64, f64)>> {
    let delimiter = records::delimiter(text);
    let mut rows = records::split(text, delimiter, 1, options)?;
    rows.retain(|row| !row.is_empty());
    // A first row with one typing mistake is no heading: it must be reported.
    let is_heading = |row: &&Record| row.is_comment() || !row.filled().take(2).any(number::is_number);
    let (heading, body) = rows.split_at(rows.iter().take_while(is_heading).count());
    let columns = heading.last().map_or(Ok(None), columns_under)?;
    let decimal = number::decimal_mark(body, delimiter, options)?;

    let mut slopes = Vec::new();
    for row in body.iter().filter(|row| !row.is_comment()) {
        slopes.push((slope(row, columns, decimal)?, row.line));
    }
    slopes.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
    for pair in slopes.windows(2) {
        let [((degrees, _), first_line), ((next, _), line)] = [pair[0], pair[1]];
        if degrees == next {
            return Err(Error::on_line(
                line,
                format!("{degrees} degrees has a factor already, on line {first_line}"),
            ));
        }
    }
    if slopes.len() < 2 {
        return Err(Error::new(format!("a table of slopes needs two rows at least; {EXPECTED}")));
    }
    Ok(slopes.into_iter().map(|(slope, _)| slope).collect())
}

/// The places of the degrees and the factors, if the header tells them.
fn columns_under(header: &Record) -> Result<Option<[usize; 2]>> {
    let names: Vec<String> = header.fields.iter().map(|name| name.to_lowercase()).collect();
    let has = |name: &str, words: &[&str]| words.iter().any(|word| name.contains(word));
    let degrees = names.iter().position(|name| has(name, &SLOPE_WORDS) && !has(name, &FACTOR_WORDS));
    let factors = names.iter().position(|name| has(name, &FACTOR_WORDS));
    if degrees.or(Some(0)).is_some_and(|place| has(&names[place], &["percent", "%", "pct"])) {
        return Err(Error::on_line(header.line, "slopes must be in degrees, which are atan(percent / 100)"));
    }
    if factors.is_none() && names.iter().skip(1).any(|name| name.starts_with("speed")) {
        let cause = "a factor multiplies the price, so give 1 / speed, and name its column factor";
        return Err(Error::on_line(header.line, cause));
    }
    Ok(match degrees.zip(factors) {
        // Between spaces, a name may have several words.
        _ if header.is_spaced => None,
        Some((degrees, factors)) => Some([degrees, factors]),
        // pandas leaves the corner above its index empty.
        None if names.len() == 3 && names[0].is_empty() && header.filled().count() == 2 => Some([1, 2]),
        None => None,
    })
}

fn slope(row: &Record, columns: Option<[usize; 2]>, decimal: Decimal) -> Result<(f64, f64)> {
    let filled: Vec<usize> = (0..row.fields.len()).filter(|&place| !row.fields[place].is_empty()).collect();
    let places = match (columns, &filled[..]) {
        (Some(places), _) => places,
        (None, &[_, _, third, ..]) if number::is_number(&row.fields[third]) => {
            let cause =
                "there are more than two numbers; name the columns in a header, such as degrees,factor";
            return Err(Error::on_line(row.line, cause));
        }
        // What follows is for people.
        (None, &[first, second, ..]) => [first, second],
        (None, _) => return Err(Error::on_line(row.line, EXPECTED)),
    };
    let read = |place: usize, range: std::ops::RangeInclusive<f64>, wanted: &str| {
        let value = number::parse(row.field(place).trim_end_matches('°'), decimal);
        value.filter(|value| range.contains(value)).ok_or_else(|| row.refusal(place, wanted))
    };
    let degrees = read(places[0], -90.0..=90.0, "a slope in degrees, from -90 to 90")?;
    let wanted = "a finite factor from 0; to forbid steep moves, end the table before them";
    Ok((degrees, read(places[1], 0.0..=f64::MAX, wanted)?))
}
