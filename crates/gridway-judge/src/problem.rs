//! What a problem's file declares, and how that turns input into output.

use std::io::Read;

use gridway::{Map, Query, Searcher};

use crate::layout::Layout;
use crate::scanner::{Result, Scanner};

/// A judge's problem.
pub struct Problem {
    /// The name on the command line.
    pub id: &'static str,
    /// What it asks, in a few words.
    pub title: &'static str,
    pub(crate) layout: Layout,
    pub(crate) query: fn(&Case) -> Query,
    /// The output for one case, without the final line break.
    pub(crate) answer: fn(&mut Asked) -> Result<String>,
}

/// One map of an input.
pub(crate) struct Case {
    pub map: Map,
}

impl Case {
    /// From the top left to the bottom right.
    pub fn across(&self) -> Query {
        let (rows, cols) = self.map.grid.shape();
        Query::between((0, 0), (rows - 1, cols - 1))
    }

    /// From the marked start and away from the marked fires; the goal is still to be set.
    pub fn fleeing(&self) -> Query {
        Query::new().start(self.map.starts.clone()).fire(self.map.fires.clone())
    }
}

/// A case with its query, ready to be answered.
pub(crate) struct Asked<'a> {
    pub case: &'a Case,
    query: Query,
    searcher: &'a mut Searcher,
}

impl Asked<'_> {
    /// The best total plus `extra`, or `otherwise` if there is no route.
    pub fn total_or(&mut self, extra: f64, otherwise: &str) -> Result<String> {
        let total = self.searcher.total(&self.case.map.grid, &self.query)?;
        Ok(total.map_or_else(|| otherwise.to_owned(), |total| ((total + extra) as u64).to_string()))
    }
}

impl Problem {
    /// The judge's exact output for `input`.
    ///
    /// # Errors
    /// If the input is not in the problem's format. Maps larger than the judge's limits are accepted.
    pub fn solve(&self, input: impl Read) -> Result<String> {
        let mut scanner = Scanner::new(input)?;
        let case = self.layout.read(&mut scanner)?;
        scanner.end("the end of the input that the sizes describe")?;
        let mut asked = Asked { query: (self.query)(&case), case: &case, searcher: &mut Searcher::new() };
        Ok((self.answer)(&mut asked)? + "\n")
    }
}
