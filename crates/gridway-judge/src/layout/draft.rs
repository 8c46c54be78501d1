//! One case as numbers and symbols, which can be edited.

use std::ops::RangeInclusive;

use super::parts::{Layout, Shape, Side, position_of};
use crate::error::Result;
use crate::formula::{Facts, Name, Scope, Value};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Draft {
    /// For each variable: its number, or one for each line of its list, or one for each cell in reading order.
    pub values: Vec<Vec<i64>>,
    /// The codes of the map's symbols, in reading order.
    pub cells: Vec<u8>,
}

impl Layout {
    /// No variable has a value yet.
    pub fn blank(&self) -> Draft {
        Draft { values: vec![Vec::new(); self.variables.len()], cells: Vec::new() }
    }

    pub fn shape(&self, draft: &Draft) -> Shape {
        self.sides.map(|side| match side {
            Side::Fixed(length) => length,
            Side::Given(variable) => draft.values[variable]
                .first()
                .map_or(0, |&length| usize::try_from(length).unwrap_or(usize::MAX)),
        })
    }

    /// Sets the variables that give the sides. Returns whether the layout can have this shape.
    pub fn reshape(&self, draft: &mut Draft, shape: Shape) -> bool {
        for (side, length) in self.sides.into_iter().zip(shape) {
            if let Side::Given(variable) = side {
                draft.values[variable] = vec![i64::try_from(length).unwrap_or(i64::MAX)];
            }
        }
        self.shape(draft) == shape
    }

    pub fn filled<'a>(&'a self, draft: &'a Draft) -> Filled<'a> {
        Filled { layout: self, draft }
    }

    /// What a variable may be on this line of its list, given the variables before it.
    pub fn range(&self, variable: usize, draft: &Draft, line: usize) -> Result<RangeInclusive<i64>> {
        if let Some(fixed) = &self.variables[variable].fixed_range {
            return Ok(fixed.clone());
        }
        let (facts, [least, most]) = (self.filled(draft), &self.variables[variable].range);
        Ok(least.bind(&facts)?.whole(line)?..=most.bind(&facts)?.whole(line)?)
    }

    pub fn side_range(&self, axis: usize) -> Result<RangeInclusive<usize>> {
        Ok(match self.sides[axis] {
            Side::Fixed(length) => length..=length,
            Side::Given(variable) => {
                let range = self.range(variable, &self.blank(), 0)?;
                *range.start() as usize..=*range.end() as usize
            }
        })
    }

    /// Keeps only some lines of the lists that `count` counts.
    pub fn retain_lines(&self, draft: &mut Draft, count: usize, is_kept: impl Fn(usize) -> bool) {
        let kept: Vec<usize> = (0..draft.values[count][0] as usize).filter(|&line| is_kept(line)).collect();
        for column in self.variables_of(Scope::Lines(count)) {
            draft.values[column] = kept.iter().map(|&line| draft.values[column][line]).collect();
        }
        draft.values[count][0] = kept.len() as i64;
    }
}

/// A draft as formulas see it.
#[derive(Clone, Copy)]
pub(crate) struct Filled<'a> {
    pub layout: &'a Layout,
    pub draft: &'a Draft,
}

impl Facts for Filled<'_> {
    fn value(&self, name: Name, index: usize) -> Value<'_> {
        match name {
            Name::Variable(variable) => {
                let index = if self.layout.variables[variable].scope == Scope::Case { 0 } else { index };
                Value::Number(self.draft.values[variable][index] as f64)
            }
            Name::Map => {
                let text = &self.layout.symbols.entry(self.draft.cells[index]).text;
                text.parse::<i32>().map_or(Value::Text(text), |number| Value::Number(number.into()))
            }
            Name::Axis(axis) => Value::Number(position_of(index, self.shape())[axis] as f64),
            Name::Case | Name::Total(_) | Name::Field(_) => unreachable!("only the output can name these"),
        }
    }

    fn shape(&self) -> Shape {
        self.layout.shape(self.draft)
    }
}
