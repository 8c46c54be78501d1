//! What a file calls one of its places or rows.

use std::fmt;

use crate::column_words::squeezed;
use crate::footprint;

/// The names of the columns and properties that hold ids, the likeliest first, as [`squeezed`] gives them.
const NAMES: [&str; 11] =
    ["id", "fid", "objectid", "ogcfid", "gid", "uid", "osmid", "name", "label", "title", "ref"];
/// From here on, different whole numbers may be the same float.
const INEXACT: f64 = (1u64 << 53) as f64;

/// What a file calls a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Id {
    /// A finite number.
    Number(f64),
    /// Anything else, including numbers that would not come back as they were written, such as `007`.
    Text(String),
}

impl Id {
    /// From a table's field. An empty one is no id.
    pub(crate) fn of_field(field: &str) -> Option<Self> {
        // pandas writes whole numbers so once a column has a gap.
        let digits = field.strip_suffix(".0").unwrap_or(field);
        match digits.parse::<f64>() {
            Ok(number) if number.abs() < INEXACT && number.to_string() == digits => {
                Some(Self::Number(number))
            }
            _ => (!field.is_empty()).then(|| Self::Text(field.into())),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Text(text) => text.capacity() + footprint::BLOCK,
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The column that is likeliest to hold the ids.
pub(crate) fn column(names: &[impl AsRef<str>]) -> Option<usize> {
    let ranked = names.iter().enumerate().filter_map(|(column, name)| Some((rank(name.as_ref())?, column)));
    ranked.min().map(|(_, column)| column)
}

/// How likely a column or property of this name is to hold the ids; the lowest is the likeliest.
pub(crate) fn rank(name: &str) -> Option<usize> {
    let (lower, plain) = (name.to_lowercase(), squeezed(name));
    let qualified = ["_id", " id", "_name", " name"].iter().position(|end| lower.ends_with(end));
    NAMES.iter().position(|known| *known == plain).or(qualified.map(|place| NAMES.len() + place))
}
