//! The times of the traveller and of the hazard side by side, around the cell that decides their race.

use std::collections::HashMap;
use std::ops::Range;

use gridway::{Cell, Kind};

use super::marks::Mark;
use crate::{Scene, number};

/// Two panels of so many rows and columns fit a terminal of 80 columns, while the times have two digits.
const MOST_LINES: usize = 9;
const DIGITS: usize = 4;
const TITLES: [&str; 2] = ["The traveller's times", "The fire's times"];
const GAP: usize = 4;

/// `times` has each cell of the traveller's way, with the time at which it is entered.
pub fn draw_race(scene: Scene, times: &[(Cell, f64)], decisive: Cell) -> String {
    let (layout, times) = (scene.layout(), times.iter().copied().collect::<HashMap<_, _>>());
    let panel = &layout.panels[layout.locate(decisive).0];
    let rows = around(decisive.0, panel.first_row..panel.first_row + panel.shape.0);
    let cols = around(decisive.1, 0..panel.shape.1);
    let looks = |cell: Cell| {
        let ground = match scene.map.grid.kind(cell) {
            Some(Kind::Floor) => (Mark::Floor, ".".to_owned()),
            Some(Kind::Wall) => (Mark::Wall, "#".to_owned()),
            _ => (Mark::Blocked, "X".to_owned()),
        };
        let hazard = Some(scene.burning(cell).0).filter(|time| time.is_finite());
        [(Mark::Route, times.get(&cell).copied()), (Mark::Burning, hazard)]
            .map(|(mark, time)| time.map_or(ground.clone(), |time| (mark, number(time, DIGITS))))
    };
    let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
    let width = cells.flat_map(looks).map(|(_, text)| text.len()).max().unwrap_or(1);
    let drawn = cols.len() * (width + 2);
    let first_width = drawn.max(TITLES[0].len()) + GAP;
    let mut text = format!("{:first_width$}{}\n", TITLES[0], TITLES[1]);
    for row in rows.clone() {
        let mut halves = [String::new(), String::new()];
        for col in cols.clone() {
            let (open, close) = if (row, col) == decisive { ('[', ']') } else { (' ', ' ') };
            for (half, (mark, look)) in halves.iter_mut().zip(looks((row, col))) {
                let style = mark.style();
                *half += &format!("{open}{style}{look:>width$}{style:#}{close}");
            }
        }
        text += &format!("{}{}{}\n", halves[0], " ".repeat(first_width - drawn), halves[1].trim_end());
    }
    if (rows.len(), cols.len()) != panel.shape {
        let top = rows.start - panel.first_row;
        text += &format!(
            "Rows {top} to {} and columns {} to {}.\n",
            top + rows.len() - 1,
            cols.start,
            cols.end - 1
        );
    }
    text
}

/// At most [`MOST_LINES`] of `all`, with `middle` as near to their middle as can be.
fn around(middle: usize, all: Range<usize>) -> Range<usize> {
    let count = all.len().min(MOST_LINES);
    let start = middle.saturating_sub(count / 2).clamp(all.start, all.end - count);
    start..start + count
}
