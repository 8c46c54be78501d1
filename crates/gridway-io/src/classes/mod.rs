//! What the numbers and colours of a map stand for.

mod class;
mod parse;

use std::str::FromStr;

pub(crate) use class::Meaning;
use class::Value;
pub(crate) use parse::{is_meaning, is_value};

use crate::Error;
use crate::error::{Result, quoted};

/// Gives numbers, ranges of numbers and colours a kind, a mark or a cost.
///
/// A value is a number, a range such as `20..29` with both ends in it, a colour such as `#2878ff`, `nodata`, or
/// `*` for all others. A number comes before a range, and of two ranges the first. A meaning is `floor`, `wall`,
/// `blocked`, `start`, `goal`, `fire`, `stairs`, the ways out of a one-way cell (`east`, `south`, `west`, `north`, or a
/// sum such as `east+north`) or a cost.
///
/// ```
/// let reader = gridway_io::Reader::new().classes("11=blocked,21..24=0.5,*=3".parse()?);
/// assert_eq!(reader.parse_map(b"11,22,41")?.map.grid.cost((0, 1)), Some(0.5));
/// # Ok::<(), gridway_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classes {
    /// Sorted, as a tile set may have thousands.
    numbers: Vec<(f64, Meaning)>,
    ranges: Vec<(f64, f64, Meaning)>,
    colours: Vec<([u8; 3], Meaning)>,
    no_data: Option<Meaning>,
    rest: Option<Meaning>,
}

/// What a raster of 32-bit floats holds where its maker wrote `number`.
fn as_stored(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { f64::from(number as f32) }
}

impl FromStr for Classes {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut classes = Self::default();
        classes.add_list(list)?;
        Ok(classes)
    }
}

impl Classes {
    pub(crate) fn add_list(&mut self, list: &str) -> Result<()> {
        for entry in list.trim_end().trim_end_matches(',').split(',') {
            let (value, meaning) = entry.split_once('=').ok_or_else(|| {
                Error::new(format!("expected VALUE=MEANING, as in 0=floor,*=wall, not {}", quoted(entry)))
            })?;
            self.add(value, meaning)?;
        }
        Ok(())
    }

    /// Adds a class, from the two halves of `VALUE=MEANING`.
    ///
    /// # Errors
    /// If either is not understood, or the value has another meaning already.
    pub fn add(&mut self, value: &str, meaning: &str) -> Result<()> {
        let (parsed, meaning) = (parse::value(value)?, parse::meaning(meaning)?);
        let earlier = match parsed {
            Value::Number(number) => {
                self.add_number(as_stored(number), meaning);
                self.add_number(number, meaning)
            }
            Value::Range(low, high) => {
                self.ranges.push((low.min(as_stored(low)), high.max(as_stored(high)), meaning));
                None
            }
            Value::Colour(colour) => {
                let earlier = self.colours.iter().find(|class| class.0 == colour).map(|class| class.1);
                self.colours.push((colour, meaning));
                earlier
            }
            Value::NoData => self.no_data.replace(meaning),
            Value::Rest => self.rest.replace(meaning),
        };
        match earlier {
            Some(earlier) if earlier != meaning => {
                Err(Error::new(format!("{:?} is given two meanings; keep one", value.trim())))
            }
            _ => Ok(()),
        }
    }

    /// Returns the meaning that it had.
    fn add_number(&mut self, number: f64, meaning: Meaning) -> Option<Meaning> {
        let at = self.numbers.partition_point(|class| class.0 < number);
        match self.numbers.get(at) {
            Some(&(known, earlier)) if known == number => Some(earlier),
            _ => {
                self.numbers.insert(at, (number, meaning));
                None
            }
        }
    }

    /// The class that lists a number, which is NaN for no-data.
    pub(crate) fn of_number(&self, number: f64) -> Option<Meaning> {
        if number.is_nan() {
            return self.no_data;
        }
        match self.numbers.get(self.numbers.partition_point(|class| class.0 < number)) {
            Some(&(known, meaning)) if known == number => Some(meaning),
            _ => {
                self.ranges.iter().find(|(low, high, _)| (low..=high).contains(&&number)).map(|class| class.2)
            }
        }
    }

    pub(crate) fn colours(&self) -> &[([u8; 3], Meaning)] {
        &self.colours
    }

    /// The meaning of `*`.
    pub(crate) fn rest(&self) -> Option<Meaning> {
        self.rest
    }

    pub(crate) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty() || !self.ranges.is_empty()
    }
}
