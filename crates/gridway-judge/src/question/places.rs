//! The cells that a rule names.

use crate::error::Result;
use crate::formula::{Facts, Formula, Scope};
use crate::layout::{AXES, Position, Shape, position_of};

pub(crate) enum Places {
    /// The cells for which it holds.
    Where(Formula),
    Listed(Vec<Array>),
}

/// One position or two and then other numbers, once for each line or cell of the scope.
pub(crate) struct Array {
    pub positions: Vec<Vec<Formula>>,
    pub numbers: Vec<Formula>,
    pub scope: Scope,
}

#[derive(Clone, Default)]
pub(super) struct Place {
    /// The same twice if there is only one.
    pub positions: [Position; 2],
    pub numbers: Vec<f64>,
}

/// The first and the last position.
pub(super) fn corners(shape: Shape) -> [Position; 2] {
    [[0; 3], shape.map(|side| side - 1)]
}

impl Places {
    pub(super) fn list(&self, facts: &dyn Facts) -> Result<Vec<Place>> {
        let mut places = Vec::new();
        match self {
            Self::Where(condition) => {
                let (condition, shape) = (condition.bind(facts)?, facts.shape());
                for index in 0..facts.count(Scope::Cells) {
                    if condition.holds(index)? {
                        places.push(Place { positions: [position_of(index, shape); 2], numbers: Vec::new() });
                    }
                }
            }
            Self::Listed(arrays) => {
                for array in arrays {
                    places.extend(array.places(facts)?);
                }
            }
        }
        Ok(places)
    }
}

impl Array {
    fn places(&self, facts: &dyn Facts) -> Result<Vec<Place>> {
        let mut places = vec![Place::default(); facts.count(self.scope)];
        for (which, coordinates) in self.positions.iter().enumerate() {
            for (axis, formula) in (AXES.len() - coordinates.len()..).zip(coordinates) {
                for (place, line) in places.iter_mut().zip(lines(formula, facts, self.scope, axis)?) {
                    place.positions[which][axis] = line;
                    place.positions[1][axis] = line;
                }
            }
        }
        for formula in &self.numbers {
            for (place, number) in places.iter_mut().zip(formula.numbers(facts, self.scope)?) {
                place.numbers.push(number);
            }
        }
        Ok(places)
    }
}

/// The storeys, rows or columns that a formula gives.
fn lines(formula: &Formula, facts: &dyn Facts, scope: Scope, axis: usize) -> Result<Vec<usize>> {
    let (bound, side) = (formula.bind(facts)?, facts.shape()[axis]);
    let line = |index| {
        let given = bound.whole(index)?;
        usize::try_from(given).ok().filter(|&line| line < side).ok_or_else(|| {
            formula.spot.error(format!(
                "this is {given} on a map of {side} {}; positions count from 0, so write \"r - 1\" for an r that \
                 counts from 1",
                AXES[axis]
            ))
        })
    };
    (0..facts.count(scope)).map(line).collect()
}
