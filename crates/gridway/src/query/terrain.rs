//! The rules of real ground: the size of a cell, and what a slope does to a move.

use std::sync::Arc;

use crate::base::error::{Fault, Result, positive};
use crate::base::sort;

/// What the lengths of moves are measured by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellSize {
    /// A cell's width and height: the lengths of a move along a row and of one along a column.
    Sides(f64, f64),
    /// The grid's [resolution](crate::Grid::set_resolution), which is in the map's own units.
    Map,
    /// The grid's [true sizes](crate::Grid::set_ground) row by row if it has them, and else its resolution.
    Ground,
}

impl CellSize {
    pub(super) fn check(self) -> Result<()> {
        if let Self::Sides(width, height) = self {
            positive("the cell size", width)?;
            positive("the cell size", height)?;
        }
        Ok(())
    }
}

/// What the [elevation](crate::Grid::set_elevation) does to the price of a move of length `L` that rises by `h`. Its
/// slope is `s = h / L`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Slope {
    /// Nothing.
    #[default]
    Free,
    /// Tobler's hiking function: the price is multiplied by `0.6 * exp(3.5 * |s + 0.05|)`, which makes seconds of metres.
    Tobler,
    /// Naismith's rule with Langmuir's corrections, as in GRASS's r.walk: the price has `a * L + k * h` added. See
    /// [`Query::langmuir`](crate::Query::langmuir).
    Langmuir,
    /// Degrees, negative downhill, each with the factor that multiplies the price. Between two the factor is
    /// interpolated linearly, and beyond the table there is no move.
    Table(Arc<[(f64, f64)]>),
}

impl Slope {
    /// The table in order of its degrees.
    pub(super) fn sorted(self) -> Self {
        let Self::Table(table) = self else { return self };
        let mut rows = table.to_vec();
        sort::stable(&mut rows, |a, b| a.0.total_cmp(&b.0));
        Self::Table(rows.into())
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self::Table(table) = self else { return Ok(()) };
        let fail = |problem: String| Err(Fault::invalid(format!("the table of slopes {problem}")));
        for &(degrees, factor) in table.iter() {
            if !(-90.0..=90.0).contains(&degrees) {
                return fail(format!(
                    "has {degrees} degrees; each row is degrees from -90 to 90, then a factor"
                ));
            }
            if !(0.0..f64::INFINITY).contains(&factor) {
                return fail(format!(
                    "has the factor {factor} at {degrees} degrees; a factor is finite and 0 or more, and there is \
                     no move where the table ends"
                ));
            }
        }
        if let Some(pair) = table.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return fail(format!("has {} degrees twice; keep one", pair[0].0));
        }
        match table[..] {
            [(lowest, _), .., (highest, _)] if lowest <= 0.0 && 0.0 <= highest => Ok(()),
            _ => fail("needs two rows or more, and must cover level ground, at 0 degrees".into()),
        }
    }
}

/// GRASS's defaults for r.walk.
pub(super) const LANGMUIR: [f64; 5] = [0.72, 6.0, 1.9998, -1.9998, -0.2125];

/// A cell may be free, so `a + k * s` must be 0 or more for every slope.
pub(super) fn check_langmuir(coefficients @ [a, b, c, d, e]: [f64; 5]) -> Result<()> {
    let is_gentle_descent_paid = e >= 0.0 || c * -e <= a * (1.0 + 4.0 * f64::EPSILON);
    let are_finite = coefficients.iter().all(|coefficient| coefficient.is_finite());
    if are_finite && a >= 0.0 && b >= 0.0 && d <= 0.0 && is_gentle_descent_paid {
        return Ok(());
    }
    Err(Fault::invalid(format!(
        "Langmuir's coefficients {a},{b},{c},{d},{e} allow a negative price; a, b and a + c * e must be finite and \
         0 or more, and d must be 0 or less"
    )))
}

/// Rules that go together for one kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// As GIS tools do: 8 moves, corners always cut, average pricing and [`CellSize::Ground`].
    Gis,
    /// 8 moves and [`CellSize::Map`].
    Robot,
}
