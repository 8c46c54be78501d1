//! How a query is told of real ground.

use super::builder::Query;
use super::rules::{Corners, Moves, Pricing};
use super::terrain::{CellSize, Preset, Slope};

/// Real ground. The rules of slope need a grid that has an [elevation](crate::Grid::set_elevation).
///
/// ```
/// use gridway::{Grid, Query, Slope};
///
/// let mut hill = Grid::new(1, 2)?;
/// hill.fill_cost(0.0)?;
/// hill.set_elevation((1, 2), &[100.0, 110.0])?;
/// let up = Query::between((0, 0), (0, 1)).cell_size(100.0).slope(Slope::Langmuir);
/// assert_eq!(hill.total(&up)?, Some(0.72 * 100.0 + 6.0 * 10.0));
/// assert_eq!(hill.total(&up.max_slope(5.0))?, None);
/// # Ok::<(), gridway::Error>(())
/// ```
impl Query {
    /// Sets several rules at once. Those that are set afterwards win.
    pub fn preset(self, preset: Preset) -> Self {
        let query = self.moves(Moves::Eight);
        match preset {
            Preset::Gis => {
                query.corners(Corners::Always).pricing(Pricing::Average).cell_size_from(CellSize::Ground)
            }
            Preset::Robot => query.cell_size_from(CellSize::Map),
        }
    }

    /// [`cell_size`](Self::cell_size) for cells that need not be square, or whose size the grid knows. A diagonal is
    /// then as long as its straight line, times [`diagonal`](Self::diagonal) over the square root of 2.
    pub fn cell_size_from(mut self, size: CellSize) -> Self {
        self.rules.cell_size = size;
        self
    }

    /// Sets what the elevation does to the price of a move. The move off the map is level.
    pub fn slope(mut self, slope: Slope) -> Self {
        self.rules.slope = slope.sorted();
        self
    }

    /// Sets `[a, b, c, d, e]` for [`Slope::Langmuir`]. A move adds `a * L + k * h`, where `k` is `b` on the level and
    /// uphill, `c` down to the slope `e`, and `d` beyond. The default is 0.72, 6, 1.9998, -1.9998 and -0.2125.
    pub fn langmuir(mut self, coefficients: [f64; 5]) -> Self {
        self.rules.langmuir = coefficients;
        self
    }

    /// Forbids the moves that rise by more than this.
    pub fn max_climb(mut self, height: f64) -> Self {
        self.rules.max_climb = height;
        self
    }

    /// Forbids the moves that fall by more than this.
    pub fn max_drop(mut self, height: f64) -> Self {
        self.rules.max_drop = height;
        self
    }

    /// Forbids the moves that are steeper than this, up or down.
    pub fn max_slope(mut self, degrees: f64) -> Self {
        self.rules.max_slope = degrees;
        self
    }
}
