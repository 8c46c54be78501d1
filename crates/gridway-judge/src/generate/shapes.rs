//! Chooses the storeys, rows and columns of a case.

use fastrand::Rng;

use super::size::Size;
use crate::error::Result;
use crate::layout::{Layout, Shape};
use crate::promises::if_kept;

/// After so many shapes of the usual sizes that the problem does not allow, they are counted from its least sides.
const USUAL_TRIES: usize = 100;
const TRIES: usize = 1000;
/// A full map that is too large loses one part in so many at a time.
const SHAVING: usize = 1000;

pub(super) fn choose(layout: &Layout, family: &str, size: Size, random: &mut Rng) -> Result<Shape> {
    let ranges = [layout.side_range(0)?, layout.side_range(1)?, layout.side_range(2)?];
    let (least, most) = (ranges.clone().map(|range| *range.start()), ranges.map(|range| *range.end()));
    let (border, mut tried) = (layout.border_lines(), 0);
    loop {
        tried += 1;
        let storeys = if least[0] < most[0] {
            storeys(size, most[0], random).clamp(least[0], most[0])
        } else {
            least[0]
        };
        if let Size::Exactly(rows, cols) = size {
            return layout.check_shape([storeys, rows, cols]).map(|()| [storeys, rows, cols]);
        }
        let (long, short) = sides(size, most[1].max(most[2]), random);
        let short =
            if family == "degenerate" { least[1].min(least[2]).saturating_sub(border).max(1) } else { short };
        let side = if size == Size::Small { short.min(6) } else { long };
        let [long, short, side] = [long, short, side].map(|side| side + border);
        let mut shape = if layout.is_square() {
            [storeys, side, side]
        } else if random.bool() {
            [storeys, long, short]
        } else {
            [storeys, short, long]
        };
        if size == Size::Full {
            shape = shaved(
                layout,
                [0, 1, 2].map(|axis| shape[axis].clamp(least[axis], most[axis])),
                least,
                random,
            )?;
        } else if tried > USUAL_TRIES {
            shape = [0, 1, 2].map(|axis| (shape[axis] + least[axis] - 1).min(most[axis]));
        }
        match layout.check_shape(shape) {
            Err(error) if error.is_broken_promise() && tried < TRIES => {}
            checked => return checked.map(|()| shape),
        }
    }
}

fn storeys(size: Size, most: usize, random: &mut Rng) -> usize {
    match size {
        Size::Tiny => random.usize(1..=2),
        Size::Small => random.usize(1..=3).max(random.usize(1..=2)),
        Size::Medium => random.usize(2..=6),
        Size::Full => most,
        Size::Exactly(..) => 2,
    }
}

/// The longer side and the shorter.
fn sides(size: Size, most: usize, random: &mut Rng) -> (usize, usize) {
    match size {
        Size::Exactly(rows, cols) => (rows, cols),
        Size::Tiny => (random.usize(1..=3), random.usize(1..=3)),
        Size::Small => {
            let long = random.usize(4..=10).min(random.usize(4..=13));
            (long, random.usize(2..=(40 / long).min(long)).max(random.usize(..=40 / long)))
        }
        Size::Medium => (
            random.usize(7..=most.clamp(7, 60)).min(random.usize(7..=most.clamp(7, 60))),
            random.usize(5..=most.clamp(5, 30)),
        ),
        Size::Full => (most, most),
    }
}

/// Where the problem limits the cells and not only the sides, cuts down all sides or one until the shape is allowed.
fn shaved(layout: &Layout, mut shape: Shape, least: Shape, random: &mut Rng) -> Result<Shape> {
    let mut axes = None;
    while if_kept(layout.check_shape(shape))?.is_none() {
        let (axes, before) =
            (axes.get_or_insert_with(|| [0..3, 0..3, 1..2, 2..3][random.usize(..4)].clone()), shape);
        for axis in axes.clone() {
            shape[axis] = (shape[axis] - shape[axis].div_ceil(SHAVING)).max(least[axis]);
        }
        if shape == before {
            break;
        }
    }
    Ok(shape)
}
