//! A problem, and how it turns input into output.

use std::io::Read;

use gridway::{Map, Query, Searcher};

use crate::error::{Result, Spot};
use crate::formula::Name;
use crate::layout::{Draft, Layout};
use crate::question::{Case, Output, Question, any_path};
use crate::text::{self, Reading};

/// A judge's problem.
pub struct Problem {
    /// The name on the command line, or that of its file without the extension.
    pub id: String,
    /// What it asks, in a few words.
    pub title: String,
    /// What the judge allows a compiled solution.
    pub limits: Limits,
    /// What a reader of a drawn route should know.
    pub note: Option<String>,
    pub(crate) layout: Layout,
    pub(crate) question: Question,
    /// Without it, only a reference program knows the answers.
    pub(crate) output: Option<Output>,
    /// How far a printed number may be off: by so much, or by that share of it.
    pub(crate) tolerance: Option<f64>,
    /// Whether inputs are made by the generator of BOJ 1584.
    pub(crate) generates_zones: bool,
    /// The end of its file.
    pub(crate) end: Spot,
}

/// The time and memory for one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Of processor time.
    pub seconds: f64,
    /// Of resident memory, in units of 2^20 bytes.
    pub megabytes: u64,
}

impl Problem {
    /// For a problem of LeetCode, the method of `class Solution`.
    pub fn method(&self) -> Option<&str> {
        self.layout.method.as_deref()
    }

    pub(crate) fn output(&self) -> Result<&Output> {
        let cause = "there is no [output] table, so gridway does not know the answers; add one, or give stress a \
            --reference";
        self.output.as_ref().ok_or_else(|| self.end.error(cause))
    }

    /// The judge's exact output for `input`.
    ///
    /// # Errors
    /// If the input is not in the problem's format. Maps larger than the judge's limits are accepted.
    pub fn solve(&self, input: impl Read) -> Result<String> {
        let (output, mut searcher) = (self.output()?, Searcher::new());
        let (mut text, mut number) = (String::new(), 0);
        self.each_case(input, &mut |case| {
            number += 1;
            text += &output.of(&case, &case.query, number, &mut searcher)?;
            text.push('\n');
            Ok(())
        })?;
        Ok(text)
    }

    /// Whether the judge would accept `got` for an input whose answer is `expected`. White space at the ends
    /// of lines and of the output does not count.
    pub fn accepts(&self, input: &str, expected: &str, got: &str) -> bool {
        if self.first_wrong_line(expected, got).is_none() {
            return true;
        }
        let mut is_right = false;
        if let Some(Output::AnyPath) = self.output {
            let checked = self.each_case(input.as_bytes(), &mut |case| {
                is_right = any_path::accepts(&case, got, &mut Searcher::new());
                Ok(())
            });
            is_right &= checked.is_ok();
        }
        is_right
    }

    /// From 0. It may be one that either output lacks.
    pub(crate) fn first_wrong_line(&self, expected: &str, got: &str) -> Option<usize> {
        let (mut expected, mut got) = (expected.trim_end().lines(), got.trim_end().lines());
        for line in 0.. {
            match (expected.next(), got.next()) {
                (None, None) => break,
                (Some(expected), Some(got)) if self.is_same_line(expected.trim_end(), got.trim_end()) => {}
                _ => return Some(line),
            }
        }
        None
    }

    fn is_same_line(&self, expected: &str, got: &str) -> bool {
        let (expected_words, got_words) = (|| expected.split(' '), || got.split(' '));
        expected == got
            || (expected_words().count() == got_words().count()
                && expected_words().zip(got_words()).all(|(expected, got)| self.is_same_word(expected, got)))
    }

    pub(crate) fn is_same_word(&self, expected: &str, got: &str) -> bool {
        match (self.tolerance, expected.parse::<f64>(), got.parse::<f64>()) {
            (Some(tolerance), Ok(expected), Ok(got)) if expected.is_finite() => {
                (expected - got).abs() <= tolerance * expected.abs().max(1.0)
            }
            _ => expected == got,
        }
    }

    /// The first case of `input` with the query that answers it, and how many cases there are.
    ///
    /// # Errors
    /// If the input is not in the problem's format.
    pub fn first_case(&self, input: impl Read) -> Result<(Option<(Map, Query)>, usize)> {
        let (mut first, mut count) = (None, 0);
        self.each_case(input, &mut |case| {
            if first.is_none() {
                // This refuses a start that is no floor.
                case.total(&case.query, &mut Searcher::new())?;
                first = Some((Map::from(case.ground.grid().clone()), case.query));
            }
            count += 1;
            Ok(())
        })?;
        Ok((first, count))
    }

    fn each_case(&self, input: impl Read, visit: &mut dyn FnMut(Case) -> Result<()>) -> Result<()> {
        let keeps_cells = self.question.names(Name::Map)
            || self.output.as_ref().is_some_and(|output| output.names(Name::Map));
        text::read(&self.layout, input, keeps_cells, &mut |reading| {
            visit(Case::new(&self.layout, &self.question, reading)?)
        })
    }

    pub(crate) fn case(&self, draft: Draft) -> Result<Case<'_>> {
        Case::new(&self.layout, &self.question, Reading::of(&self.layout, draft)?)
    }
}
