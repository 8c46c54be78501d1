//! The numbers of a case other than its sides: mostly small ones, as those make a difference on a small map, and now
//! and then the extremes.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::size::Size;
use crate::error::Result;
use crate::formula::{Facts, Scope};
use crate::layout::{Draft, Layout, Role};

/// On a board of up to this many cells a narrow number is mostly small, as a large budget would make it trivial.
const SMALL_BOARD: usize = 40;
/// A range of up to this many numbers is narrow.
const NARROW: i64 = 10;
/// No longer list is generated, unless the problem demands it.
const MOST_LINES: i64 = 1 << 20;

/// Gives a value to each single number and to each column of a list. A range that is empty gets its least, for mending
/// to find.
pub(super) fn fill(layout: &Layout, draft: &mut Draft, size: Size, random: &mut Rng) -> Result<()> {
    for (index, variable) in layout.variables.iter().enumerate() {
        if matches!(variable.role, Role::Side(_)) || variable.scope == Scope::Cells {
            continue;
        }
        for line in 0..layout.filled(draft).count(variable.scope) {
            let value = draw(layout, draft, index, line, size, random)?;
            draft.values[index].push(value);
        }
    }
    Ok(())
}

/// A value for a variable, on one line of its list.
pub(super) fn draw(
    layout: &Layout,
    draft: &Draft,
    index: usize,
    line: usize,
    size: Size,
    random: &mut Rng,
) -> Result<i64> {
    let (variable, shape) = (&layout.variables[index], layout.shape(draft));
    let ((least, most), cells) =
        (layout.range(index, draft, line)?.into_inner(), shape.iter().product::<usize>());
    let (is_narrow, is_single) = (most - least < NARROW, variable.scope == Scope::Case);
    Ok(match variable.role {
        Role::Count => length(least.max(0)..=most.max(least).max(0), size, cells, random),
        _ if most < least => least,
        Role::Coordinate(_) => random.i64(least..=most),
        _ if is_single && size == Size::Full && (is_narrow || random.bool()) => most,
        _ if is_single && is_narrow && cells <= SMALL_BOARD && random.u8(..8) > 0 => {
            random.i64(least..=most.min(least + 2))
        }
        _ if is_narrow => random.i64(least..=most),
        _ => wide(least..=most, (shape[1] + shape[2]) as i64, random),
    })
}

fn length(range: RangeInclusive<i64>, size: Size, cells: usize, random: &mut Rng) -> i64 {
    let (least, most) = range.into_inner();
    let more = match size {
        Size::Full => return most.min(MOST_LINES).max(least),
        Size::Tiny => 2,
        _ => (cells as i64 / 3).max(6),
    };
    random.i64(least..=most.min(least + more))
}

/// `scale` is about the length of a route.
fn wide(range: RangeInclusive<i64>, scale: i64, random: &mut Rng) -> i64 {
    let (least, most) = range.into_inner();
    let reach = match random.u8(..16) {
        0 => return most,
        1 => most - least,
        2..=7 => 3,
        _ => scale,
    };
    let middle = 0.clamp(least, most);
    random.i64(least.max(middle - reach)..=most.min(middle + reach))
}

/// Numbers that are high where `walls` has one and low elsewhere.
pub(super) fn layer(range: RangeInclusive<i64>, walls: &[bool], scale: i64, random: &mut Rng) -> Vec<i64> {
    let (least, most) = (*range.start(), *range.end().max(range.start()));
    let mut top = || if most - least < NARROW { most } else { wide(least..=most, scale, random) };
    let top = top().max(top());
    let middle = random.i64(least..=top);
    walls.iter().map(|&is_wall| random.i64(if is_wall { middle..=top } else { least..=middle })).collect()
}
