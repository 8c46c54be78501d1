//! Whole cases. What a problem's symbols mean decides what goes on its map, so a new problem needs no generator of its
//! own.

use fastrand::Rng;
use gridway::Symbol;

use super::numbers;
use super::sheets::Painter;
use super::size::Size;
use crate::error::Result;
use crate::formula::Scope;
use crate::layout::{Draft, Shape, Symbols};
use crate::problem::Problem;
use crate::question::Output;

pub(super) const FAMILIES: &[(&str, &str)] = &[
    ("degenerate", "one row or one column; often no fire"),
    ("open", "no walls"),
    ("random", "scattered walls of any density"),
    ("crowded", "very many fires, or very many walls"),
    ("rooms", "rooms with doors"),
    ("barriers", "lines of wall that take about the whole budget"),
    ("maze", "one way between any two cells"),
    ("snake", "one corridor to and fro: the longest route"),
    ("spiral", "one corridor into the middle"),
    ("hall", "a long corridor, then a wide hall"),
    ("trap", "evolved until the answer hangs on a detour, a tie, every fire or a late breach"),
];

/// A case that may still need mending. `cleared` is the share of its obstacles to take away, if it is above 0.
pub(super) fn generate(
    problem: &Problem,
    family: &str,
    size: Size,
    shape @ [storeys, rows, cols]: Shape,
    cleared: f64,
    random: &mut Rng,
) -> Result<Draft> {
    let (layout, mut draft) = (&problem.layout, problem.layout.blank());
    layout.reshape(&mut draft, shape);
    numbers::fill(layout, &mut draft, size, random)?;
    let is_cleared = |random: &mut Rng| cleared > 0.0 && random.f64() < cleared;
    for layer in layout.variables_of(Scope::Cells) {
        let painter = Painter::new(problem, family, 1);
        let walls: Vec<bool> = (0..storeys).flat_map(|_| painter.walls((rows, cols), random)).collect();
        let range = layout.range(layer, &draft, 0)?;
        let (least, scale) = (*range.start(), (rows + cols) as i64);
        let values = numbers::layer(range, &walls, scale, random);
        draft.values[layer] =
            values.into_iter().map(|value| if is_cleared(random) { least } else { value }).collect();
    }
    let (symbols, Some(plain)) = (&layout.symbols, layout.symbols.plain()) else { return Ok(draft) };
    let budget = problem
        .question
        .keyword("breaches")
        .map(|budget| budget.number(&layout.filled(&draft)))
        .transpose()?;
    let painter = Painter::new(problem, family, budget.unwrap_or(0.0) as usize);
    let (rows, cols) = (rows - layout.border_lines(), cols - layout.border_lines());
    for _ in 0..storeys {
        draft.cells.extend(painter.sheet((rows, cols), random));
    }
    sprinkle(symbols, &painter.codes(), &mut draft.cells, rows * cols, random);
    // Where no route is asked for, the special cases are mostly maps of one symbol.
    if !problem.output.as_ref().is_some_and(Output::asks_route) && size == Size::Tiny && random.bool() {
        draft.cells.fill(symbols.entries[random.usize(..symbols.entries.len())].code);
    }
    for cell in &mut draft.cells {
        if is_cleared(random)
            && *symbols.entry(*cell).count.start() == 0
            && symbols.entry(*cell).meaning != Symbol::Stairs
        {
            *cell = plain;
        }
    }
    keep_counts(symbols, &mut draft.cells, plain, random);
    if let Some(border) = layout.border {
        draft.cells = draft.cells.chunks(rows * cols).flat_map(|sheet| framed(sheet, cols, border)).collect();
    }
    Ok(draft)
}

fn framed(sheet: &[u8], cols: usize, border: u8) -> Vec<u8> {
    let line = vec![border; cols + 2];
    let rows = sheet.chunks(cols).flat_map(|row| [&[border], row, &[border]].concat());
    line.iter().copied().chain(rows).chain(line.iter().copied()).collect()
}

/// Puts the symbols that are not `painted` on plain cells: none, a few or many of each.
fn sprinkle(symbols: &Symbols, painted: &[u8], cells: &mut [u8], cells_a_storey: usize, random: &mut Rng) {
    let plain = symbols.plain();
    let others: Vec<_> = symbols.entries.iter().filter(|entry| !painted.contains(&entry.code)).collect();
    for entry in &others {
        let share = cells.len() / others.len();
        let count = [0, 1, 2, 3, share / 10, share / 3, share][random.usize(..7)];
        for _ in 0..count.max(usize::from(entry.meaning == Symbol::Stairs)).min(*entry.count.end()) {
            let index = random.usize(..cells.len());
            // Stairs lead nowhere unless they are on two storeys.
            let twin = (entry.meaning == Symbol::Stairs).then(|| (index + cells_a_storey) % cells.len());
            for index in [index].into_iter().chain(twin) {
                if Some(cells[index]) == plain {
                    cells[index] = entry.code;
                }
            }
        }
    }
}

/// Takes symbols away at random, and adds some, until the map has as many of each as it should.
fn keep_counts(symbols: &Symbols, cells: &mut [u8], plain: u8, random: &mut Rng) {
    for entry in symbols.entries.iter().filter(|entry| *entry.count.end() < usize::MAX) {
        let mut own: Vec<usize> = memchr::memchr_iter(entry.code, cells).collect();
        while own.len() > *entry.count.end() {
            cells[own.swap_remove(random.usize(..own.len()))] = plain;
        }
    }
    for entry in &symbols.entries {
        let lacking = entry.count.start().saturating_sub(memchr::memchr_iter(entry.code, cells).count());
        if lacking == 0 {
            continue;
        }
        let is_spare = |code| *symbols.entry(code).count.start() == 0;
        let mut spare: Vec<usize> = (0..cells.len()).filter(|&index| is_spare(cells[index])).collect();
        for _ in 0..lacking.min(spare.len()) {
            cells[spare.swap_remove(random.usize(..spare.len()))] = entry.code;
        }
    }
}
