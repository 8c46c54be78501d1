//! Makes a failing input smaller and plainer while it stays valid and fails in the same way.

use std::io;
use std::ops::Range;
use std::time::Instant;

use fastrand::Rng;
use gridway::Symbol;

use super::trial::{Failure, Trials};
use crate::draft::{Board, Draft, Rectangle};
use crate::layout::{Heading, Layout, Rows};

/// While an input has more bytes than this, shrinking goes on from its last edit instead of starting over.
const LONG_INPUT: usize = 200;
/// Boards above this many cells are worth a search for a smaller one that plain deletions cannot reach.
const READABLE: usize = 40;

/// A change to one case. Each makes it smaller or plainer, so shrinking ends.
#[derive(Clone)]
enum Edit {
    /// Drops this case and the following ones, so many in all.
    DropCases(usize),
    DropLines(Range<usize>, Range<usize>),
    /// Drops a crooked line of cells, and perhaps changes one more, as the seed decides.
    DropSeam(u64),
    Budget(usize),
    Clear(Range<usize>),
    DropZones(Range<usize>),
    SortCorners(usize),
}

pub(super) fn shrink(trials: &Trials, mut failure: Failure) -> io::Result<Failure> {
    let (layout, deadline) = (&trials.stress.problem.layout, Instant::now() + trials.stress.shrink_time);
    let (mut resume, mut random) = (0, Rng::with_seed(trials.stress.seed));
    loop {
        let edits = edits(layout, &failure.drafts, &mut random);
        // Edits that have just failed will likely fail again, so they go last.
        let position = |index: usize| (resume.min(edits.len()) + index) % edits.len();
        let edited = |index: usize| apply(layout, &failure.drafts, &edits[position(index)]);
        match trials.first_failure(edits.len(), edited, Some(failure.verdict), Some(deadline))? {
            (index, Some(smaller)) => {
                let is_cosmetic = matches!(edits[position(index)].1, Edit::Clear(_) | Edit::SortCorners(_));
                resume = if is_cosmetic || smaller.input.len() > LONG_INPUT { position(index) } else { 0 };
                failure = smaller;
            }
            (_, None) => return Ok(Failure { is_shrunk: Instant::now() < deadline, ..failure }),
        }
    }
}

/// Halves, then quarters, and so on down to single items or `most` pieces.
fn pieces(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    let sizes = sizes.filter(move |&size| size > 0 && len / size <= most);
    sizes.flat_map(move |size| (0..len).step_by(size).map(move |start| start..(start + size).min(len)))
}

/// Each with the index of its case, the boldest first.
fn edits(layout: &Layout, drafts: &[Draft], random: &mut Rng) -> Vec<(usize, Edit)> {
    let mut edits: Vec<_> =
        pieces(drafts.len(), usize::MAX).map(|cases| (cases.start, Edit::DropCases(cases.len()))).collect();
    for (case, draft) in drafts.iter().enumerate() {
        let mut own = Vec::new();
        match (draft, layout) {
            (Draft::Board(board), Layout::Rows(layout)) => {
                if layout.heading == Heading::Side {
                    own.extend(
                        pieces(board.rows, usize::MAX).map(|lines| Edit::DropLines(lines.clone(), lines)),
                    );
                } else {
                    own.extend(pieces(board.rows, usize::MAX).map(|rows| Edit::DropLines(rows, 0..0)));
                    own.extend(pieces(board.cols, usize::MAX).map(|cols| Edit::DropLines(0..0, cols)));
                    own.sort_by_key(|edit| std::cmp::Reverse(dropped_cells(board, edit)));
                }
                own.extend((1..board.budget).map(Edit::Budget));
                if board.cells.len() > READABLE {
                    own.extend((0..250).map(|_| Edit::DropSeam(random.u64(..))));
                }
                own.extend(pieces(board.cells.len(), 4096).map(Edit::Clear));
            }
            (Draft::Zones(zones), _) => {
                own.extend(pieces(zones.len(), usize::MAX).map(Edit::DropZones));
                own.extend((0..zones.len()).map(Edit::SortCorners));
            }
            _ => {}
        }
        edits.extend(own.into_iter().map(|edit| (case, edit)));
    }
    edits
}

fn dropped_cells(board: &Board, edit: &Edit) -> usize {
    if let Edit::DropLines(rows, cols) = edit { rows.len() * board.cols + cols.len() * board.rows } else { 0 }
}

/// `None` if the edit changes nothing or leaves an invalid input.
fn apply(layout: &Layout, drafts: &[Draft], (case, edit): &(usize, Edit)) -> Option<Vec<Draft>> {
    let (replacement, count) = match (&drafts[*case], layout, edit) {
        (_, _, &Edit::DropCases(count)) => (None, count),
        (Draft::Board(board), Layout::Rows(layout), edit) => {
            let mut edited = edit_board(board, layout, edit)?;
            if !edited.mend(layout) {
                return None;
            }
            (Some(Draft::Board(edited)), 1)
        }
        (Draft::Zones(zones), _, edit) => (Some(Draft::Zones(edit_zones(zones.clone(), edit))), 1),
        _ => return None,
    };
    let edited = [&drafts[..*case], replacement.as_slice(), &drafts[case + count..]].concat();
    (!edited.is_empty() && edited != drafts).then_some(edited)
}

fn edit_board(board: &Board, layout: &Rows, edit: &Edit) -> Option<Board> {
    let skip = |index: usize, dropped: &Range<usize>| {
        if index < dropped.start { index } else { index + dropped.len() }
    };
    let mut edited = board.clone();
    match edit {
        Edit::DropLines(rows, cols) => {
            let source = |(row, col)| board.at((skip(row, rows), skip(col, cols)));
            edited = board.rebuilt(board.rows - rows.len(), board.cols - cols.len(), source);
        }
        &Edit::DropSeam(seed) => {
            let mut random = Rng::with_seed(seed);
            let turned =
                |board: &Board| board.rebuilt(board.cols, board.rows, |(row, col)| board.at((col, row)));
            let (is_square, is_level) = (layout.heading == Heading::Side, random.bool());
            for drops in [is_square || !is_level, is_square || is_level] {
                edited = turned(&if drops { without_seam(&edited, &mut random)? } else { edited });
            }
            if random.bool() {
                let index = random.usize(..edited.cells.len());
                edited.cells[index] = layout.symbols[random.usize(..layout.symbols.len())].1;
            }
        }
        &Edit::Budget(budget) => edited.budget = budget,
        Edit::Clear(cells) => {
            let plain = layout.symbols[0].1;
            let others = edited.cells[cells.clone()]
                .iter_mut()
                .filter(|symbol| !matches!(symbol, Symbol::Start | Symbol::Goal));
            others.for_each(|symbol| *symbol = plain);
        }
        _ => return None,
    }
    Some(edited)
}

/// The board with one cell less in each row.
fn without_seam(board: &Board, random: &mut Rng) -> Option<Board> {
    let last = board.cols.checked_sub(1).filter(|&last| last > 0)?;
    let (bend, above, below) = (random.usize(..=board.rows), random.usize(..=last), random.usize(..=last));
    Some(board.rebuilt(board.rows, last, |(row, col)| {
        board.at((row, col + usize::from(col >= if row < bend { above } else { below })))
    }))
}

fn edit_zones(mut zones: Vec<Rectangle>, edit: &Edit) -> Vec<Rectangle> {
    match edit {
        Edit::DropZones(dropped) => drop(zones.drain(dropped.clone())),
        &Edit::SortCorners(zone) => {
            let [a, b, c, d] = zones[zone].corners;
            zones[zone].corners = [a.min(c), b.min(d), a.max(c), b.max(d)];
        }
        _ => {}
    }
    zones
}
