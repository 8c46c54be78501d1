//! Which columns of a table hold what: by their names, or under no header by their order.

use super::form::{Amount, Form};
use crate::Error;
use crate::column_words::{AXIS_WORDS, Axes, STOREY_WORDS, squeezed};
use crate::error::Result;
use crate::formats::table::records::Record;

const LEAVING_WORDS: [&str; 8] = ["from", "start", "source", "src", "origin", "begin", "entry", "a"];
const ARRIVING_WORDS: [&str; 9] = ["to", "end", "target", "dst", "dest", "destination", "goal", "exit", "b"];

/// Which end a column's name gives it to, in the order of the ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Leaving,
    Unsaid,
    Numbered(u32),
    Arriving,
}

/// For each end, the two columns of one way of giving its position.
pub(super) struct Pairs {
    pub axes: Axes,
    pub columns: Vec<[usize; 2]>,
}

pub(super) struct Columns {
    /// If there are several, they must agree.
    pub positions: Vec<Pairs>,
    /// One for each end in a building, and otherwise none.
    pub storeys: Vec<usize>,
    /// One for each of the form's.
    pub amounts: Vec<Option<usize>>,
    /// How many fields a row may have.
    pub width: usize,
}

/// `None` unless the name is one of `words`, alone or with an end before or after it, as in `to_row` and `x2`.
fn end_in(name: &str, words: &[&str]) -> Option<End> {
    let end = |rest: &str| match rest {
        "" => Some(End::Unsaid),
        _ if LEAVING_WORDS.contains(&rest) => Some(End::Leaving),
        _ if ARRIVING_WORDS.contains(&rest) => Some(End::Arriving),
        _ => rest.parse().ok().map(End::Numbered),
    };
    // Brackets may hold the end, or else a unit.
    [squeezed(&name.replace(['(', '['], "")), squeezed(name)].iter().find_map(|name| {
        let rests = words.iter().flat_map(|word| [name.strip_prefix(word), name.strip_suffix(word)]);
        rests.flatten().find_map(end)
    })
}

/// The columns that are named by one of `words`, in the order of their ends.
fn named(header: &Record, words: &[&str]) -> Vec<(End, usize)> {
    let names = header.names().iter().enumerate();
    let mut found: Vec<_> = names.filter_map(|(column, name)| Some((end_in(name, words)?, column))).collect();
    found.sort_unstable();
    found
}

/// One of those for each end, if that is what the header has.
fn for_each_end(header: &Record, words: &[&str], form: &Form) -> Option<Vec<usize>> {
    let found = named(header, words);
    let is_repeated = matches!(found[..], [(one, _), (other, _)] if one == other && one != End::Unsaid);
    (found.len() == form.ends.len() && !is_repeated).then(|| found.iter().map(|found| found.1).collect())
}

/// How many of a row's fields are names of columns.
pub(super) fn count_names(row: &Record, form: &Form) -> usize {
    let positions = AXIS_WORDS.iter().flat_map(|(_, words)| words).map(|words| named(row, words).len());
    positions.chain(form.amounts.iter().map(|amount| row.columns_named(amount.names).len())).sum()
}

impl Columns {
    pub fn under(header: &Record, form: &Form, has_storeys: bool) -> Result<Self> {
        let fault =
            |cause: &str| Error::on_line(header.line, format!("{cause}; {}", form.expectation(has_storeys)));
        let mut positions = Vec::new();
        for (axes, words) in AXIS_WORDS {
            if let [Some(first), Some(second)] = words.map(|words| for_each_end(header, words, form)) {
                let columns = first.into_iter().zip(second).map(Into::into).collect();
                positions.push(Pairs { axes, columns });
            }
        }
        if positions.is_empty() {
            return Err(fault("the header does not name each position once, by row,col or x,y or lon,lat"));
        }
        let storeys = match named(header, &STOREY_WORDS).first() {
            _ if has_storeys => for_each_end(header, &STOREY_WORDS, form)
                .ok_or_else(|| fault("in a building, the header must name one storey for each position"))?,
            Some(&(_, column)) => {
                let name = &header.names()[column];
                return Err(fault(&format!(
                    "the column {name:?} gives a storey, but the map has none; add them with --storey, or \
                     rename the column"
                )));
            }
            None => Vec::new(),
        };
        let amount = |amount: &Amount| match header.columns_named(amount.names)[..] {
            [] if amount.is_needed => Err(fault(&format!("no column is named {}", amount.names[0]))),
            [one, other, ..] => {
                let [one, other] = [one, other].map(|column| &header.names()[column]);
                Err(fault(&format!("both {one:?} and {other:?} could be {}, so rename one", amount.names[0])))
            }
            ref columns => Ok(columns.first().copied()),
        };
        let amounts = form.amounts.iter().map(amount).collect::<Result<_>>()?;
        Ok(Self { positions, storeys, amounts, width: header.names().len() })
    }

    /// The usual order, from the column `first` on.
    pub fn in_order(first: usize, form: &Form, has_storeys: bool) -> Self {
        let (mut next, mut storeys, mut columns) = (first, Vec::new(), Vec::new());
        for _ in form.ends {
            if has_storeys {
                storeys.push(next);
                next += 1;
            }
            columns.push([next, next + 1]);
            next += 2;
        }
        let width = next + form.amounts.len();
        let positions = vec![Pairs { axes: Axes::Cells, columns }];
        Self { positions, storeys, amounts: (next..width).map(Some).collect(), width }
    }

    pub fn is_read(&self, column: usize) -> bool {
        self.positions.iter().any(|pairs| pairs.columns.as_flattened().contains(&column))
            || self.storeys.contains(&column)
            || self.amounts.contains(&Some(column))
    }
}
