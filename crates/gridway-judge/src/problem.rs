//! What a problem's file declares, and how that turns input into output.

use std::io::Read;

use gridway::{Map, Query, Route, Searcher};

use crate::case::Case;
use crate::layout::{Cases, Layout};
use crate::scanner::{Result, Scanner};

/// A judge's problem.
pub struct Problem {
    /// The name on the command line.
    pub id: &'static str,
    /// What it asks, in a few words.
    pub title: &'static str,
    /// What the judge allows a compiled solution.
    pub limits: Limits,
    pub(crate) cases: Cases,
    pub(crate) layout: Layout,
    pub(crate) query: fn(&Case) -> Query,
    /// The output for one case, without the final line break.
    pub(crate) answer: fn(&mut Asked) -> Result<String>,
    /// For a problem of one case with many right answers: whether an output other than ours is right too.
    pub(crate) accepts: Option<fn(&mut Asked, &str) -> bool>,
}

/// The time and memory for one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Of processor time.
    pub seconds: f64,
    /// Of resident memory, in units of 2^20 bytes.
    pub megabytes: u64,
}

/// A case with its query, ready to be answered.
pub(crate) struct Asked<'a> {
    pub case: &'a Case,
    /// Its place in the input, from 1.
    pub number: usize,
    pub query: Query,
    pub searcher: &'a mut Searcher,
}

impl Asked<'_> {
    /// The best total plus `extra`, or `otherwise` if there is no route.
    pub fn total_or(&mut self, extra: f64, otherwise: &str) -> Result<String> {
        let total = self.searcher.total(&self.case.map.grid, &self.query)?;
        Ok(total.map_or_else(|| otherwise.to_owned(), |total| ((total + extra) as u64).to_string()))
    }

    pub fn route(&mut self) -> Result<Option<Route>> {
        Ok(self.searcher.route(&self.case.map.grid, &self.query)?)
    }
}

impl Problem {
    /// The judge's exact output for `input`.
    ///
    /// # Errors
    /// If the input is not in the problem's format. Maps larger than the judge's limits are accepted.
    pub fn solve(&self, input: impl Read) -> Result<String> {
        let mut output = String::new();
        self.each_case(input, |asked| {
            output += &((self.answer)(asked)? + "\n");
            Ok(())
        })?;
        Ok(output)
    }

    /// Whether the judge would accept `got` for an input whose answer is `expected`. White space at the ends
    /// of lines and of the output does not count.
    pub fn accepts(&self, input: &str, expected: &str, got: &str) -> bool {
        let mut is_right =
            expected.trim_end().lines().map(str::trim_end).eq(got.trim_end().lines().map(str::trim_end));
        if let (false, Some(accepts)) = (is_right, self.accepts) {
            let checked = self.each_case(input.as_bytes(), |asked| {
                is_right = accepts(asked, got);
                Ok(())
            });
            is_right &= checked.is_ok();
        }
        is_right
    }

    /// The first case of `input` with the query that answers it, and how many cases there are.
    ///
    /// # Errors
    /// If the input is not in the problem's format.
    pub fn first_case(&self, input: impl Read) -> Result<(Option<(Map, Query)>, usize)> {
        let (mut first, mut count) = (None, 0);
        self.each_case(input, |asked| {
            first.get_or_insert_with(|| (asked.case.map.clone(), asked.query.clone()));
            count = asked.number;
            Ok(())
        })?;
        Ok((first, count))
    }

    pub(crate) fn each_case(
        &self,
        input: impl Read,
        mut visit: impl FnMut(&mut Asked) -> Result<()>,
    ) -> Result<()> {
        let (mut scanner, mut searcher) = (Scanner::new(input)?, Searcher::new());
        let count = match self.cases {
            Cases::One => 1,
            Cases::Counted => scanner.number("the number of cases", 0..=usize::MAX)?,
            Cases::UntilZero => usize::MAX,
        };
        for number in 1..=count {
            let Some(case) = self.layout.read(&mut scanner, self.cases)? else { break };
            visit(&mut Asked { query: (self.query)(&case), case: &case, number, searcher: &mut searcher })?;
        }
        scanner.end("the end of the input that the sizes describe")
    }
}
