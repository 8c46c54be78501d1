//! Works out a formula for one case.

use std::fmt;

use super::tree::{Comparison, Formula, Name, Node, Operator, Reduction, Scope};
use crate::error::{Result, quoted};

/// Sums of fractions are right to about this many decimals, so no more are printed unless asked for.
const DECIMALS: usize = 9;
/// Up to here a float holds every whole number.
const MOST_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// True is 1 and false is 0.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Number(f64),
    Text(&'a str),
}

impl Value<'_> {
    /// The symbol `1` equals both 1 and '1'.
    pub fn equals(self, other: Value) -> bool {
        match (self, other) {
            (Self::Number(a), Value::Number(b)) => a == b,
            (Self::Text(a), Value::Text(b)) => a == b,
            (Self::Number(number), Value::Text(text)) => text.parse() == Ok(number),
            (Self::Text(text), Value::Number(number)) => text.parse() == Ok(number),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) if number.fract() == 0.0 && number.abs() <= MOST_WHOLE => {
                write!(f, "{}", number as i64)
            }
            Self::Number(number) => {
                f.write_str(format!("{number:.DECIMALS$}").trim_end_matches('0').trim_end_matches('.'))
            }
        }
    }
}

/// The values of the names in one case.
pub(crate) trait Facts {
    /// `index` is a line of the name's list, or a cell in reading order. Other names ignore it.
    fn value(&self, name: Name, index: usize) -> Value<'_>;
    /// The storeys, rows and columns.
    fn shape(&self) -> [usize; 3];

    /// How many values a formula of this scope has.
    fn count(&self, scope: Scope) -> usize {
        match scope {
            Scope::Case => 1,
            Scope::Cells => self.shape().iter().product(),
            Scope::Lines(count) => match self.value(Name::Variable(count), 0) {
                Value::Number(count) => count as usize,
                Value::Text(_) => 0,
            },
        }
    }
}

/// A formula with the facts of a case.
pub(crate) struct Bound<'a> {
    formula: &'a Formula,
    facts: &'a dyn Facts,
    aggregates: Vec<f64>,
}

impl Formula {
    pub fn bind<'a>(&'a self, facts: &'a dyn Facts) -> Result<Bound<'a>> {
        let mut bound = Bound { formula: self, facts, aggregates: Vec::new() };
        for aggregate in &self.aggregates {
            let numbers =
                (0..facts.count(aggregate.scope)).map(|index| bound.number_of(&aggregate.node, index));
            let result = reduce(aggregate.reduction, numbers)?;
            bound.aggregates.push(result);
        }
        Ok(bound)
    }

    /// The value of a formula that has one for the whole case.
    pub fn number(&self, facts: &dyn Facts) -> Result<f64> {
        self.bind(facts)?.number(0)
    }

    /// One for each cell or line.
    pub fn numbers(&self, facts: &dyn Facts, scope: Scope) -> Result<Vec<f64>> {
        let bound = self.bind(facts)?;
        (0..facts.count(scope)).map(|index| bound.number(index)).collect()
    }
}

fn reduce(reduction: Reduction, mut numbers: impl Iterator<Item = Result<f64>>) -> Result<f64> {
    let (first, combine): (f64, fn(f64, f64) -> f64) = match reduction {
        Reduction::Min => (f64::INFINITY, f64::min),
        Reduction::Max => (f64::NEG_INFINITY, f64::max),
        Reduction::Sum => (0.0, |a, b| a + b),
    };
    numbers.try_fold(first, |so_far, number| Ok(combine(so_far, number?)))
}

impl<'a> Bound<'a> {
    pub fn value(&self, index: usize) -> Result<Value<'a>> {
        self.value_of(&self.formula.root, index)
    }

    pub fn number(&self, index: usize) -> Result<f64> {
        self.number_of(&self.formula.root, index)
    }

    pub fn holds(&self, index: usize) -> Result<bool> {
        Ok(self.number(index)? != 0.0)
    }

    pub fn whole(&self, index: usize) -> Result<i64> {
        self.as_whole(self.number(index)?)
    }

    fn as_whole(&self, number: f64) -> Result<i64> {
        if number.fract() != 0.0 || number.abs() > MOST_WHOLE {
            return Err(self
                .formula
                .spot
                .error(format!("expected a whole number up to 2**53, not {number}")));
        }
        Ok(number as i64)
    }

    fn number_of(&self, node: &'a Node, index: usize) -> Result<f64> {
        self.as_number(self.value_of(node, index)?)
    }

    fn as_number(&self, value: Value) -> Result<f64> {
        match value {
            Value::Number(number) => Ok(number),
            Value::Text(text) => {
                Err(self.formula.spot.error(format!("expected a number, not {}", quoted(text))))
            }
        }
    }

    fn value_of(&self, node: &'a Node, index: usize) -> Result<Value<'a>> {
        Ok(Value::Number(match node {
            Node::Text(text) => return Ok(Value::Text(text)),
            Node::Name(name) => return Ok(self.facts.value(*name, index)),
            Node::Cell(name, indices) => return Ok(self.facts.value(*name, self.cell(indices, index)?)),
            Node::If(parts) => {
                let [condition, if_so, if_not] = &**parts;
                let holds = self.number_of(condition, index)? != 0.0;
                return self.value_of(if holds { if_so } else { if_not }, index);
            }
            Node::Number(number) => *number,
            Node::Aggregate(which) => self.aggregates[*which],
            Node::Unary(function, operand) => function(self.number_of(operand, index)?),
            Node::Binary(operator, operands) => self.operate(*operator, operands, index)?,
            Node::Chain(first, others) => f64::from(self.compare(first, others, index)?),
            Node::Reduce(reduction, arguments) => {
                reduce(*reduction, arguments.iter().map(|argument| self.number_of(argument, index)))?
            }
        }))
    }

    /// The place in reading order of the cell with these indices.
    fn cell(&self, indices: &'a [Node], index: usize) -> Result<usize> {
        let (shape, mut cell) = (self.facts.shape(), 0);
        for (node, &side) in indices.iter().zip(&shape[shape.len() - indices.len()..]) {
            let given = self.as_whole(self.number_of(node, index)?)?;
            let Some(line) = usize::try_from(given).ok().filter(|&line| line < side) else {
                let cause = format!("the index {given} is outside a side of {side}; indices count from 0");
                return Err(self.formula.spot.error(cause));
            };
            cell = cell * side + line;
        }
        Ok(cell)
    }

    fn operate(&self, operator: Operator, [left, right]: &'a [Node; 2], index: usize) -> Result<f64> {
        let left = self.number_of(left, index)?;
        if (operator == Operator::Or && left != 0.0) || (operator == Operator::And && left == 0.0) {
            return Ok(left);
        }
        let right = self.number_of(right, index)?;
        let result = match operator {
            Operator::Or | Operator::And => right,
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Power => left.powf(right),
            _ if right == 0.0 => return Err(self.formula.spot.error("this divides by 0")),
            Operator::Divide => left / right,
            Operator::FloorDivide => (left / right).floor(),
            Operator::Remainder => left - right * (left / right).floor(),
        };
        if result.is_nan() {
            return Err(self.formula.spot.error(format!("{left} and {right} give no number here")));
        }
        Ok(result)
    }

    fn compare(&self, first: &'a Node, others: &'a [(Comparison, Node)], index: usize) -> Result<bool> {
        let mut left = self.value_of(first, index)?;
        for (comparison, node) in others {
            let right = self.value_of(node, index)?;
            let holds = match comparison {
                Comparison::Equal => left.equals(right),
                Comparison::Unequal => !left.equals(right),
                Comparison::Less => self.as_number(left)? < self.as_number(right)?,
                Comparison::AtMost => self.as_number(left)? <= self.as_number(right)?,
                Comparison::Greater => self.as_number(left)? > self.as_number(right)?,
                Comparison::AtLeast => self.as_number(left)? >= self.as_number(right)?,
            };
            if !holds {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }
}
