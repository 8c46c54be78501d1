//! Parsers for the values of flags that hold positions. Each may begin with a storey; whether it must is known only later.

use std::path::PathBuf;
use std::str::FromStr;

use super::values::{Parsed, is_there, number};
use crate::spot::{Point, Spot};

const CELLS: &str = "in whole numbers from 0, and with --storey each after its storey";

/// A flag's own kind of value, or a file of them.
#[derive(Clone)]
pub enum Given<T> {
    Value(T),
    File(Listed),
}

/// A file that stands for a flag's values.
#[derive(Clone)]
pub struct Listed {
    pub path: PathBuf,
    /// If all that it holds is on this one.
    pub storey: Option<usize>,
    /// The cost or the time that is added to each.
    pub amount: f64,
}

#[derive(Clone)]
pub enum Goal {
    Given(Given<(Spot, f64)>),
    Edge,
}

/// Two opposite corners, which for one cell are the same.
pub type Corners<T = gridway::Cell> = [Spot<T>; 2];

/// When a cell closes, and when it opens again.
pub type Times = (f64, f64);

/// The files among a flag's values.
pub fn files<T>(given: &[Given<T>]) -> impl Iterator<Item = &PathBuf> {
    given.iter().filter_map(|given| match given {
        Given::Value(_) => None,
        Given::File(listed) => Some(&listed.path),
    })
}

/// Exactly `N` positions between commas, all with a storey or all without.
fn spots<T: FromStr, const N: usize>(text: &str) -> Option<[Spot<(T, T)>; N]> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let width = [2, 3].into_iter().find(|width| width * N == parts.len())?;
    let spot = |parts: &[&str]| {
        let storey = if width == 3 { Some(parts[0].parse().ok()?) } else { None };
        Some(Spot { storey, at: (parts[width - 2].parse().ok()?, parts[width - 1].parse().ok()?) })
    };
    parts.chunks(width).map(spot).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn cells<const N: usize>(text: &str, form: &str) -> Parsed<[Spot; N]> {
    spots(text).ok_or(format!("expected {form}, {CELLS}"))
}

fn points<const N: usize>(text: &str, form: &str) -> Parsed<[Spot<Point>; N]> {
    text.split(',').try_for_each(|part| number(part).map(drop))?;
    spots(text).ok_or(format!("expected {form}, and with --storey each after its storey"))
}

fn cell(text: &str) -> Parsed<Spot> {
    cells(text, "ROW,COL").map(|[cell]| cell)
}

fn point(text: &str) -> Parsed<Spot<Point>> {
    points(text, "X,Y").map(|[point]| point)
}

fn cell_or_rectangle(text: &str) -> Parsed<Corners> {
    cell(text).map(|cell| [cell; 2]).or_else(|_| cells(text, "ROW,COL or ROW,COL,ROW,COL"))
}

pub fn point_or_rectangle(text: &str) -> Parsed<Corners<Point>> {
    point(text).map(|point| [point; 2]).or_else(|_| points(text, "X,Y or X,Y,X,Y"))
}

/// A value, and the number after its `mark` if it has one.
fn marked<T>(text: &str, mark: char, value: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, Option<f64>)> {
    match text.split_once(mark) {
        Some((text, amount)) => Ok((value(text)?, Some(number(amount)?))),
        None => Ok((value(text)?, None)),
    }
}

fn or_zero<T>((value, amount): (T, Option<f64>)) -> (T, f64) {
    (value, amount.unwrap_or(0.0))
}

/// A word that reads as a value is one. A file of places may come after a storey, and before `mark` and a number.
fn or_places<T>(text: &str, mark: Option<char>, value: Parsed<T>) -> Parsed<Given<T>> {
    let error = match value {
        Ok(value) => return Ok(Given::Value(value)),
        Err(error) => error,
    };
    let on_storey = text.split_once(',').and_then(|(storey, name)| Some((Some(storey.parse().ok()?), name)));
    for (storey, text) in [(None, text)].into_iter().chain(on_storey) {
        let (name, amount) = match mark.and_then(|mark| text.rsplit_once(mark)) {
            _ if is_there(text) => (text, 0.0),
            Some((name, amount)) if is_there(name) => (name, number(amount)?),
            _ => continue,
        };
        return Ok(Given::File(Listed { path: name.into(), storey, amount }));
    }
    Err(format!("{error}; nor is there a file of places with this name"))
}

/// The same for a table whose rows say everything themselves.
fn or_table<T>(text: &str, value: Parsed<T>) -> Parsed<Given<T>> {
    match value {
        Ok(value) => Ok(Given::Value(value)),
        Err(_) if is_there(text) => Ok(Given::File(Listed { path: text.into(), storey: None, amount: 0.0 })),
        Err(error) => Err(format!("{error}; nor is there a file with this name")),
    }
}

pub fn start(text: &str) -> Parsed<Given<(Spot, f64)>> {
    or_places(text, Some(':'), marked(text, ':', cell).map(or_zero))
}

pub fn goal(text: &str) -> Parsed<Goal> {
    if text == "edge" {
        return Ok(Goal::Edge);
    }
    let value = marked(text, ':', |text| cells(text, "edge or ROW,COL").map(|[cell]| cell));
    or_places(text, Some(':'), value.map(or_zero)).map(Goal::Given)
}

pub fn priced_point(text: &str) -> Parsed<(Spot<Point>, f64)> {
    marked(text, ':', point).map(or_zero)
}

pub fn avoided(text: &str) -> Parsed<Given<Corners>> {
    or_places(text, None, cell_or_rectangle(text))
}

pub fn fire(text: &str) -> Parsed<Given<(Spot, f64)>> {
    or_places(text, Some('@'), marked(text, '@', cell).map(or_zero))
}

pub fn fire_point(text: &str) -> Parsed<(Spot<Point>, f64)> {
    marked(text, '@', point).map(or_zero)
}

/// Its ends, and its cost if that is given.
pub fn link(text: &str) -> Parsed<Given<([Spot; 2], Option<f64>)>> {
    or_table(text, marked(text, ':', |text| cells(text, "ROW,COL,ROW,COL")))
}

pub fn link_points(text: &str) -> Parsed<([Spot<Point>; 2], Option<f64>)> {
    marked(text, ':', |text| points(text, "X,Y,X,Y"))
}

pub fn closure(text: &str) -> Parsed<Given<(Corners, Times)>> {
    or_table(text, timed(text, cell_or_rectangle))
}

pub fn closure_points(text: &str) -> Parsed<(Corners<Point>, Times)> {
    timed(text, point_or_rectangle)
}

fn timed<T>(text: &str, place: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, Times)> {
    let parts = text.split_once('@').and_then(|(place, times)| Some((place, times.split_once(':')?)));
    let (position, (from, until)) =
        parts.ok_or("expected a position and then @FROM:UNTIL, as in 2,3@10:15")?;
    let time = |text: &str| {
        let time = text.trim().parse().ok().filter(|time: &f64| !time.is_nan());
        time.ok_or(format!("{text:?} is not a time; give a number, inf or -inf"))
    };
    Ok((place(position)?, (time(from)?, time(until)?)))
}

/// Its corners, cut to the map's top and left, and its cost.
pub fn zone(text: &str) -> Parsed<(Corners, f64)> {
    const FORM: &str = "expected ROW,COL,ROW,COL:COST or ROW,COL,ROW,COL:blocked, and with --storey each corner \
        after its storey";
    let (corners, cost) = text.split_once(':').ok_or(FORM)?;
    let corners @ [one, other] = spots::<i64, 2>(corners).ok_or(FORM)?;
    if one.at.0.max(other.at.0) < 0 || one.at.1.max(other.at.1) < 0 {
        return Err("the zone is wholly outside the map; positions count from 0".into());
    }
    let cut = |Spot { storey, at: (row, col) }: Spot<(i64, i64)>| Spot {
        storey,
        at: (row.max(0) as usize, col.max(0) as usize),
    };
    let cost = if matches!(cost, "blocked" | "inf") {
        f64::INFINITY
    } else {
        number(cost).map_err(|error| format!("{error}; a zone has a cost or is blocked"))?
    };
    Ok((corners.map(cut), cost))
}
