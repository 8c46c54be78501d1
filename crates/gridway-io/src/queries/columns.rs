//! Which columns of a table of queries hold the start and the goal.

use crate::error::Result;
use crate::formats::table::records::Record;
use crate::{Error, id};

const ROW_WORDS: [&str; 8] = ["row", "r", "y", "i", "line", "lat", "latitude", "northing"];
const COL_WORDS: [&str; 9] = ["col", "column", "c", "x", "j", "lon", "lng", "longitude", "easting"];
const START_WORDS: [&str; 8] = ["start", "from", "source", "src", "origin", "begin", "s", "a"];
const GOAL_WORDS: [&str; 12] =
    ["goal", "to", "end", "target", "dest", "destination", "dst", "finish", "g", "e", "t", "b"];
const INDEX_WORDS: [&str; 8] = ["", "id", "index", "idx", "no", "name", "query", "unnamed: 0"];

#[derive(Clone, Copy)]
pub(super) enum Columns {
    /// The header names these as the start's row and column, and the goal's.
    Named([usize; 4]),
    /// The first four after so many that only label the rows.
    After(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Row,
    Col,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Start,
    Goal,
}

/// Its place, and what its name says.
type Column = (usize, Axis, Option<End>);

/// A name's words, in lower case: `XStart`, `x_start1` and `xstart` all give `x` and `start`.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let is_joined = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let is_axis = |word: &str| ROW_WORDS.contains(&word) || COL_WORDS.contains(&word);
    let is_end = |word: &str| START_WORDS.contains(&word) || GOAL_WORDS.contains(&word);
    let mut words = Vec::new();
    for word in letters.chunk_by(is_joined).map(|word| String::from_iter(word).to_lowercase()) {
        let mut halves = word.char_indices().map(|(at, _)| word.split_at(at));
        match halves.find(|&(a, b)| (is_axis(a) && is_end(b)) || (is_end(a) && is_axis(b))) {
            Some((a, b)) => words.extend([a.into(), b.into()]),
            None => words.push(word),
        }
    }
    words
}

/// What a column's name says of it.
fn meaning(name: &str) -> (Option<Axis>, Option<End>) {
    let words = words(name);
    let has = |known: &[&str]| words.iter().any(|word| known.contains(&&word[..]));
    let axis = has(&ROW_WORDS).then_some(Axis::Row).or(has(&COL_WORDS).then_some(Axis::Col));
    (axis, has(&START_WORDS).then_some(End::Start).or(has(&GOAL_WORDS).then_some(End::Goal)))
}

pub(super) fn end_of(name: &str) -> Option<End> {
    meaning(name).1
}

/// The column that names the rows. One such as `from_id` names only an end.
pub(super) fn id_column(header: &Record) -> Option<usize> {
    let names: Vec<&str> =
        header.names().iter().map(|name| if end_of(name).is_some() { "" } else { name }).collect();
    let is_index = |name: &str| !name.is_empty() && INDEX_WORDS.contains(&&name.to_lowercase()[..]);
    id::column(&names).or_else(|| is_index(names.first()?).then_some(0))
}

/// For a name in no known form, such as `vonx`.
fn guess_axis(name: &str) -> Option<Axis> {
    let name = name.to_lowercase();
    let names = |word: &str, letters: [char; 2]| {
        name.contains(word) || name.trim_end_matches(char::is_numeric).ends_with(letters)
    };
    names("col", ['x', 'c']).then_some(Axis::Col).or(names("row", ['y', 'r']).then_some(Axis::Row))
}

impl Columns {
    /// Those under the last line of words. Fails if it names them in another order: `x` and `y` may as well be
    /// the map's coordinates as a cell's.
    pub fn under(header: &Record) -> Result<Self> {
        let names = header.names();
        let mut found: Vec<Column> = Vec::new();
        for (place, name) in names.iter().enumerate() {
            if let (Some(axis), end) = meaning(name) {
                found.push((place, axis, end));
            }
        }
        // A further column may have a name such as `y` or `by`, so the clearest four are taken.
        let has_end = |column: &Column| column.2.is_some();
        let is_spelt_out = |column: &Column| names[column.0].len() > 2;
        for is_clear in [&has_end as &dyn Fn(&Column) -> bool, &is_spelt_out] {
            if found.iter().filter(|column| is_clear(column)).count() >= 4 {
                found.retain(is_clear);
            }
        }
        let (columns, is_in_order) = if let [a, b, c, d, ..] = found[..] {
            let is_in_order = [a.1, b.1, c.1, d.1] == [Axis::Row, Axis::Col, Axis::Row, Axis::Col];
            (Self::Named([a.0, b.0, c.0, d.0]), is_in_order && a.2 != Some(End::Goal))
        } else {
            let is_label = |name: &&std::borrow::Cow<str>| INDEX_WORDS.contains(&&name.to_lowercase()[..]);
            let labels = names.iter().take_while(is_label).count();
            match names[labels..].iter().filter(|name| !name.is_empty()).collect::<Vec<_>>()[..] {
                [first, second, _, _, ..] => {
                    let is_swapped = guess_axis(first).is_some() && guess_axis(second) == Some(Axis::Row);
                    let is_goal_first = first.len() > 1 && meaning(first).1 == Some(End::Goal);
                    (Self::After(labels), !is_swapped && !is_goal_first)
                }
                _ => (Self::After(0), true),
            }
        };
        let cause = "the columns must be row,col,row,col: the start first, and the row, or y, before the column; \
            on a map with coordinates they may be from_x,from_y,to_x,to_y or from_lon,from_lat,to_lon,to_lat";
        if is_in_order { Ok(columns) } else { Err(Error::on_line(header.line, cause)) }
    }

    /// The places of a row's four numbers. There are fewer if it is too short.
    pub fn places(self, row: &Record) -> Vec<usize> {
        let filled = |from: usize| (from..row.fields.len()).filter(|&place| !row.fields[place].is_empty());
        match self {
            // A header of words between spaces may have several to a column.
            Self::Named(places) if places[3] < row.fields.len() => places.into(),
            Self::Named(_) => filled(0).take(4).collect(),
            // An empty column may part the start from the goal.
            Self::After(labels) if filled(labels).count() <= 4 => filled(labels).collect(),
            Self::After(labels) => {
                filled(labels).next().map_or(Vec::new(), |first| (first..first + 4).collect())
            }
        }
    }
}
