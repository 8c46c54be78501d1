//! Moves on uneven ground: with slopes, on cells that are not square, or by the knight. Each has a length and a price
//! of its own, where [`Prices`](super::prices::Prices) knows only a straight move and a diagonal one.

use super::cell_costs::{AnyCosts, CellCosts};
use super::edge::Edge;
use super::problem::Problem;
use super::slopes::Slopes;
use crate::base::cells::Cell;
use crate::base::heading::{BESIDE, FIRST_KNIGHT, WAYS, Way, crossed, place_of, way_between};
use crate::base::lengths::Lengths;
use crate::base::shape::Shape;
use crate::grid::relief::RowLengths;
use crate::query::rules::Pricing;

#[derive(Clone, Copy)]
pub(crate) struct Topography<'a> {
    shape: Shape,
    edge: Edge<'a>,
    /// By place in [`WAYS`], to be added to a slot with wrapping.
    pub offsets: [usize; 16],
    /// The same way, unless the rows have their own.
    lengths: [f64; 16],
    rows: Option<&'a RowLengths>,
    length_bounds: (f64, f64),
    diagonal: f64,
    /// The shares that the cell left and the cell entered have in the cost of a move, and then of a knight's move. A cell
    /// that is crossed has the same as the one entered.
    shares: [(f64, f64); 2],
    pub slopes: Option<Slopes<'a>>,
}

impl<'a> Topography<'a> {
    pub fn new(problem: &Problem<'a>) -> Self {
        let (rules, rows) = (&problem.query.rules, problem.row_lengths());
        let lengths = Lengths::new(problem.sides()).with_diagonal(rules.diagonal);
        Self {
            shape: problem.shape(),
            edge: problem.edge(),
            offsets: WAYS.map(|way| problem.shape().beside(0, way)),
            lengths: WAYS.map(|way| lengths.of(way)),
            rows,
            length_bounds: rows.map_or(Lengths::bounds(problem.sides()), |rows| rows.bounds),
            diagonal: rules.diagonal,
            shares: match rules.pricing {
                Pricing::Enter => [(0.0, 1.0), (0.0, 1.0 / 3.0)],
                Pricing::Average => [(0.5, 0.5), (0.25, 0.25)],
            },
            slopes: Slopes::new(problem.grid.relief.heights.as_deref(), rules),
        }
    }

    /// The prices of the moves out of a slot by the first `N` [`WAYS`], or else of those into it from there. One that is
    /// too steep is infinite. `for_all` stands in for every price.
    ///
    /// Each step is a short loop over all the moves, which the compiler unrolls and turns into vector instructions.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn prices_around<const N: usize>(
        &self,
        slot: usize,
        costs: AnyCosts,
        for_all: Option<f64>,
        is_out: bool,
    ) -> [f64; N] {
        let (stride, lengths, mut prices) =
            (self.shape.slot_stride(), self.lengths_from::<N>(slot), [0.0; N]);
        let (own, costs) = (costs.at(slot), costs.around::<N>(slot, stride));
        let of_ends =
            |(leave, enter): (f64, f64)| if is_out { (leave * own, enter) } else { (enter * own, leave) };
        let ((own_part, share), (knights_own_part, knights_share)) =
            (of_ends(self.shares[0]), of_ends(self.shares[1]));
        for place in 0..N.min(FIRST_KNIGHT) {
            prices[place] = lengths[place] * (own_part + share * costs[place]);
        }
        for place in FIRST_KNIGHT..N {
            let crossed = self.shares[1].1 * (costs[BESIDE[place][0]] + costs[BESIDE[place][1]]);
            prices[place] = lengths[place] * (knights_own_part + knights_share * costs[place] + crossed);
        }
        let Some(slopes) = &self.slopes else { return for_all.map_or(prices, |price| [price; N]) };
        let (own, mut rises) = (slopes.heights.at(slot), slopes.heights.around::<N>(slot, stride));
        let sign = if is_out { 1.0 } else { -1.0 };
        for rise in &mut rises {
            *rise = sign * (*rise - own);
        }
        match for_all {
            Some(price) => prices = [price; N],
            None => slopes.reprice(&mut prices, &lengths, &rises),
        }
        if slopes.has_limits {
            for place in 0..N {
                prices[place] =
                    if slopes.allows(lengths[place], rises[place]) { prices[place] } else { f64::INFINITY };
            }
        }
        prices
    }

    /// They are the same in both directions.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn lengths_from<const N: usize>(&self, slot: usize) -> [f64; N] {
        let mut lengths = [0.0; N];
        match self.rows {
            None => lengths.copy_from_slice(&self.lengths[..N]),
            Some(rows) => {
                let row = self.shape.cell(slot).0;
                for place in 0..N {
                    lengths[place] = self.in_rows(rows, row, WAYS[place]);
                }
            }
        }
        lengths
    }

    /// A move off the map is measured in the last row that it has.
    #[inline(always)]
    fn in_rows(&self, rows: &RowLengths, row: usize, way: Way) -> f64 {
        let middle = (2 * row).saturating_add_signed(way.0).min(rows.halves.len() - 1);
        rows.halves[middle].with_diagonal(self.diagonal).of(way)
    }

    pub fn length(&self, from: Cell, way: Way) -> f64 {
        match self.rows {
            None => self.lengths[place_of(way)],
            Some(rows) => self.in_rows(rows, from.0, way),
        }
    }

    /// The price of a move, without its breach and its turn. `cost_at` is by slot.
    pub fn of_move(&self, cost_at: impl Fn(usize) -> f64, from: Cell, to: Cell) -> f64 {
        let (way, left, entered) = (way_between(from, to), self.shape.slot(from), self.shape.slot(to));
        let ((leave, enter), crossed) = match crossed(way) {
            None => (self.shares[0], 0.0),
            Some(ways) => {
                (self.shares[1], ways.iter().map(|&way| cost_at(self.shape.beside(left, way))).sum())
            }
        };
        let cost = leave * cost_at(left) + enter * (cost_at(entered) + crossed);
        let rise = self.slopes.map_or(0.0, |slopes| slopes.heights.at(entered) - slopes.heights.at(left));
        self.priced(self.length(from, way), cost, rise)
    }

    /// The shortest move off the map from a cell of its border. It is level, and so also the cheapest.
    pub fn exit(&self, cell: Cell) -> (f64, Way) {
        // It is measured in the cell's own row, beyond which another storey may lie.
        let length =
            |way| self.rows.map_or(self.lengths[place_of(way)], |rows| rows.halves[2 * cell.0].of(way));
        let ways = self.edge.ways_off(cell).map(|way| (length(way), way));
        ways.reduce(|best, next| if next.0 < best.0 { next } else { best }).unwrap_or((f64::INFINITY, (0, 0)))
    }

    pub fn priced(&self, length: f64, cost: f64, rise: f64) -> f64 {
        let mut price = [length * cost];
        if let Some(slopes) = &self.slopes {
            slopes.reprice(&mut price, &[length], &[rise]);
        }
        price[0]
    }

    /// No move between cells of costs in this range is cheaper than the first, or dearer than the second.
    pub fn price_bounds(&self, (least, most): (f64, f64)) -> (f64, f64) {
        let level = (least * self.length_bounds.0, most * self.length_bounds.1);
        self.slopes.map_or(level, |slopes| slopes.bounds(level, self.length_bounds))
    }
}
