//! The inputs of BOJ 1584: a list of harmful rectangles and a list of deadly ones, on a square board.

use fastrand::Rng;

use super::size::Size;
use crate::error::{Error, Result};
use crate::layout::{Draft, Layout, Part};

pub(super) const FAMILIES: &[(&str, &str)] = &[
    ("degenerate", "points, lines and the whole board, on its corners and edges"),
    ("random", "rectangles anywhere"),
    ("touching", "rectangles that overlap, touch or leave a gap of one"),
    ("barriers", "bands across the whole board"),
    ("snake", "bands with gaps at alternate ends: the longest route"),
    ("ladder", "many ways, each longer and cheaper than the last: the worst for queueing a cell again"),
];

struct Rectangle {
    /// Two opposite corners, in the order in which they are written.
    corners: [usize; 4],
    is_deadly: bool,
}

pub(super) fn draft(layout: &Layout, family: &str, size: Size, random: &mut Rng) -> Result<Draft> {
    let mut draft = layout.blank();
    // The first number counts the harmful zones.
    let most = *layout.range(0, &draft, 0)?.end() as usize;
    if matches!(size, Size::Exactly(harmful, deadly) if harmful.max(deadly) > most) {
        return Err(Error::new(format!("there may be at most {most} zones of each kind")));
    }
    let zones = rectangles(family, size, layout.shape(&draft)[1], most, random);
    let lists = layout.parts.iter().filter_map(|part| match part {
        Part::List { count, columns } => Some((*count, columns)),
        _ => None,
    });
    for ((count, columns), is_deadly) in lists.zip([false, true]) {
        let own: Vec<&Rectangle> = zones.iter().filter(|zone| zone.is_deadly == is_deadly).collect();
        draft.values[count] = vec![own.len() as i64];
        for (place, &column) in columns.iter().enumerate() {
            draft.values[column] = own.iter().map(|zone| zone.corners[place] as i64).collect();
        }
    }
    Ok(draft)
}

fn rectangles(family: &str, size: Size, side: usize, most: usize, random: &mut Rng) -> Vec<Rectangle> {
    let last = side - 1;
    let kinds: Vec<bool> = match size {
        Size::Tiny => (0..random.usize(..=1)).map(|_| random.bool()).collect(),
        Size::Small => (0..random.usize(2..=4)).map(|_| random.u8(..5) < 2).collect(),
        Size::Medium => (0..random.usize(5..=most.min(20))).map(|_| random.u8(..5) < 2).collect(),
        Size::Full => [vec![false; most], vec![true; most]].concat(),
        Size::Exactly(harmful, deadly) => [vec![false; harmful], vec![true; deadly]].concat(),
    };
    let mut lines = vec![0, 0, 1, last - 1, last, last];
    if family != "degenerate" {
        for line in [random.usize(2..last - 2), random.usize(2..last - 2)] {
            lines.extend([line, line, line + 1, line + 2]);
        }
    }
    let (count, mut planned) = (kinds.len(), if family == "ladder" { ladder(last) } else { Vec::new() });
    let (is_transposed, is_hard) = (random.bool(), random.bool());
    let place = |(index, is_deadly): (usize, bool)| {
        let line = (index + 1) * last / (count + 1);
        let mut corners = match family {
            "ladder" if size == Size::Full => {
                let next = planned.iter().position(|zone| zone.is_deadly == is_deadly);
                next.map_or([0; 4], |next| planned.remove(next).corners)
            }
            "barriers" if !is_deadly || index % 2 == 0 => {
                let top = lines[random.usize(..lines.len())];
                let gap = if is_deadly { lines[random.usize(2..lines.len())].min(last - 1) } else { last };
                [top, 0, (top + random.usize(..40)).min(last), gap]
            }
            "snake" | "ladder" => [line, index % 2, line + random.usize(..2), last - 1 + index % 2],
            "random" => {
                let (reach, top, left) = (
                    if is_deadly { 40 + last / count } else { last },
                    random.usize(..side),
                    random.usize(..side),
                );
                [top, left, (top + random.usize(..reach)).min(last), (left + random.usize(..reach)).min(last)]
            }
            _ => std::array::from_fn(|_| lines[random.usize(..lines.len())]),
        };
        // Among many deadly zones one would nearly always close the way.
        if is_deadly && count > 4 && is_hard && matches!(family, "degenerate" | "touching") {
            corners = corners.map(|coordinate| coordinate.clamp(1, last - 1));
        }
        for (a, b, swaps) in
            [(0, 2, random.bool()), (1, 3, random.bool()), (0, 1, is_transposed), (2, 3, is_transposed)]
        {
            if swaps {
                corners.swap(a, b);
            }
        }
        Rectangle { corners, is_deadly }
    };
    kinds.into_iter().enumerate().map(place).collect()
}

/// Three bands of gates in a row. A gate costs its width, or as many steps down and up again to go round, so
/// the open part beyond is reached again and again, each time for one less.
fn ladder(last: usize) -> Vec<Rectangle> {
    const DEPTH: usize = 64;
    let bands: [&[usize]; 3] = [&[1, 2, 4, 8, 16, 32, 64, 64, 64, 64, 64, 64], &[64; 6], &[64; 5]];
    let mut zones = Vec::new();
    for (band, widths) in bands.into_iter().enumerate() {
        let (top, mut left) = (band * (DEPTH + 2), 1);
        let mut add = |[top, left, bottom, right]: [usize; 4], is_deadly| {
            let (left, right) = if band % 2 == 1 { (last - left, last - right) } else { (left, right) };
            zones.push(Rectangle { corners: [top, left, bottom, right], is_deadly });
        };
        for &width in widths {
            add([top, left, top, left + width - 1], false);
            if width > 1 {
                add([top + 1, left, top + width - 1, left + width - 1], true);
            }
            add([top + 1, left + width + 1, top + DEPTH, left + width + 1], true);
            left += width + 3;
        }
        add([top + DEPTH + 1, 0, top + DEPTH + 1, last - 1], true);
    }
    zones
}
