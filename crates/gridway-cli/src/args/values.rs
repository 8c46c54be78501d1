//! Parsers for the values of flags.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridway::{Cell, Symbol, Zone};
use gridway_io::Format;
use gridway_judge::{PROBLEMS, Problem};

type Parsed<T> = Result<T, String>;

/// A parser for one of some names, each standing for a value.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(|given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| *value)
            .ok_or("not one of the choices")
    })
}

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(
        PROBLEMS.iter().map(|problem| PossibleValue::new(problem.id).help(problem.title)),
    )
    .try_map(|id| PROBLEMS.iter().find(|problem| problem.id == id).ok_or("not a known problem"))
}

/// Exactly `N` values between commas.
fn list<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let values: Option<Vec<T>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    values?.try_into().ok()
}

fn whole_numbers<const N: usize>(text: &str, form: &str) -> Parsed<[usize; N]> {
    list(text).ok_or(format!("expected {form}, in whole numbers from 0"))
}

pub fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or(format!("{text:?} is not a finite number"))
}

pub fn cell(text: &str) -> Parsed<Cell> {
    whole_numbers(text, "ROW,COL").map(Cell::from)
}

pub fn size(text: &str) -> Parsed<(usize, usize)> {
    whole_numbers(text, "ROWS,COLS").map(Into::into)
}

/// A place with the cost after its colon, or 0.
fn priced<T>(text: &str, place: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, f64)> {
    let (text, cost) = text.split_once(':').unwrap_or((text, "0"));
    Ok((place(text)?, number(cost)?))
}

/// A flag's own kind of value, or a file of places with the cost or the time that is added to each.
#[derive(Clone)]
pub enum Given<T> {
    Value(T),
    File(PathBuf, f64),
}

/// The files among a flag's values.
pub fn files<T>(given: &[Given<T>]) -> impl Iterator<Item = &PathBuf> {
    given.iter().filter_map(|given| match given {
        Given::Value(_) => None,
        Given::File(path, _) => Some(path),
    })
}

/// Whether a flag's value can be a file's name.
pub fn is_there(name: &str) -> bool {
    name == "-" || Path::new(name).exists()
}

/// A word that reads as a value is one. A file's name may be followed by `mark` and a number.
fn or_file<T>(text: &str, mark: Option<char>, value: Parsed<T>) -> Parsed<Given<T>> {
    match (value, mark.and_then(|mark| text.rsplit_once(mark))) {
        (Ok(value), _) => Ok(Given::Value(value)),
        _ if is_there(text) => Ok(Given::File(text.into(), 0.0)),
        (_, Some((name, amount))) if is_there(name) => Ok(Given::File(name.into(), number(amount)?)),
        (Err(error), _) => Err(format!("{error}; nor is there a file of places with this name")),
    }
}

pub fn start(text: &str) -> Parsed<Given<(Cell, f64)>> {
    or_file(text, Some(':'), priced(text, cell))
}

pub fn priced_point(text: &str) -> Parsed<(Point, f64)> {
    priced(text, point)
}

pub fn avoided(text: &str) -> Parsed<Given<[Cell; 2]>> {
    or_file(text, None, cell_or_rectangle(text))
}

/// Two opposite corners, which for one cell are the same.
fn cell_or_rectangle(text: &str) -> Parsed<[Cell; 2]> {
    match (list(text), list(text)) {
        (Some([row, col]), _) => Ok([(row, col); 2]),
        (_, Some([top, left, bottom, right])) => Ok([(top, left), (bottom, right)]),
        _ => Err("expected ROW,COL or ROW,COL,ROW,COL, in whole numbers from 0".into()),
    }
}

pub fn point_or_rectangle(text: &str) -> Parsed<[Point; 2]> {
    match text.split(',').map(number).collect::<Parsed<Vec<f64>>>()?[..] {
        [x, y] => Ok([(x, y); 2]),
        [x, y, other_x, other_y] => Ok([(x, y), (other_x, other_y)]),
        _ => Err("expected X,Y or X,Y,X,Y".into()),
    }
}

#[derive(Clone)]
pub enum Goal {
    Given(Given<(Cell, f64)>),
    Edge,
}

pub fn goal(text: &str) -> Parsed<Goal> {
    if text == "edge" {
        return Ok(Goal::Edge);
    }
    let value = priced(text, |text| whole_numbers(text, "edge or ROW,COL").map(Cell::from));
    or_file(text, Some(':'), value).map(Goal::Given)
}

pub fn budget(text: &str) -> Parsed<usize> {
    match text.parse::<usize>() {
        Ok(budget) => Ok(budget),
        Err(error) if text == "any" || *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        Err(_) => Err("expected a whole number from 0, or any".into()),
    }
}

pub fn fire(text: &str) -> Parsed<Given<(Cell, f64)>> {
    let (place, ignition) = text.split_once('@').unwrap_or((text, "0"));
    or_file(text, Some('@'), cell(place).and_then(|cell| Ok((cell, number(ignition)?))))
}

/// The zone and its cost.
pub fn zone(text: &str) -> Parsed<(Zone, f64)> {
    const FORM: &str = "ROW,COL,ROW,COL:COST or ROW,COL,ROW,COL:blocked";
    let (corners, cost) = text.split_once(':').ok_or(format!("expected {FORM}"))?;
    let corners: [i64; 4] = list(corners).ok_or(format!("expected {FORM}"))?;
    if corners[0].max(corners[2]) < 0 || corners[1].max(corners[3]) < 0 {
        return Err("the zone is wholly outside the map; positions count from 0".into());
    }
    let [top, left, bottom, right] = corners.map(|coordinate| coordinate.max(0) as usize);
    let cost = if matches!(cost, "blocked" | "inf") {
        f64::INFINITY
    } else {
        number(cost).map_err(|error| format!("{error}; a zone has a cost or is blocked"))?
    };
    Ok((Zone::new((top, left), (bottom, right), cost), cost))
}

/// K, M and G are powers of 1024.
pub fn bytes(text: &str) -> Parsed<usize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes
        .map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
        .ok_or("expected a size such as 512M or 4GiB".into())
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().map(Format::name))
        .try_map(|name| Format::all().find(|format| format.name() == name).ok_or("not a known format"))
}

/// In a map's own coordinates.
pub type Point = (f64, f64);

pub fn point(text: &str) -> Parsed<Point> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y")?;
    Ok((number(x)?, number(y)?))
}

pub fn fire_point(text: &str) -> Parsed<(Point, f64)> {
    let (place, ignition) = text.split_once('@').unwrap_or((text, "0"));
    Ok((point(place)?, number(ignition)?))
}

pub fn legend(mut text: &str) -> Parsed<Vec<(char, Symbol)>> {
    let mut legend = Vec::new();
    // The first character of an entry is always itself, even a comma or an equals sign.
    while let Some(first) = text.chars().next() {
        let tail = &text[first.len_utf8()..];
        let sign = tail.match_indices('=').map(|(at, _)| at).find(|at| !tail[at + 1..].starts_with('='));
        let (others, rest) = sign.map(|at| (&tail[..at], &tail[at + 1..])).ok_or("expected CHARS=MEANING")?;
        let (meaning, rest) = rest.split_once(',').unwrap_or((rest, ""));
        let symbol = match meaning.trim() {
            "floor" => Symbol::Floor,
            "wall" => Symbol::Wall,
            "blocked" => Symbol::Blocked,
            "start" => Symbol::Start,
            "goal" => Symbol::Goal,
            "fire" => Symbol::Fire,
            cost => Symbol::Cost(cost.parse().map_err(|_| {
                format!("{cost:?} is not floor, wall, blocked, start, goal, fire or a whole cost up to 255")
            })?),
        };
        legend.extend(std::iter::once(first).chain(others.chars()).map(|character| (character, symbol)));
        text = rest;
    }
    Ok(legend)
}
