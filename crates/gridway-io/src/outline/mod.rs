//! Keeps routes inside the outline of the walls, and finds the ends of a maze that has no marks.
//!
//! Everything here works on the [`code`]s of a map's symbols, in reading order.

mod enclosure;
mod pieces;
mod shape;

use enclosure::{Enclosure, Walls};
use gridway::{Cell, Cells, Kind, Map, Symbol};
use pieces::{Pieces, Touch};
use shape::{Bounds, Outline};

use crate::error::Result;
use crate::options::Options;
use crate::raster::code;

/// A wall with more openings than this is not taken for a maze's unless the user asks.
const MOST_OPENINGS: usize = 8;
/// A mark outside the wall points at an opening that is no more than so many of its own widths away.
const NEAR_WIDTHS: usize = 4;

const GAPS_NOTE: &str = "the two gaps in the outer wall are read as start and goal";
const BLOCKED_NOTE: &str = "what lies outside the maze's outer wall is blocked; --no-inside leaves it open";
const NO_OPENINGS_NOTE: &str = "no outer wall with two openings was found, so a route may go round the outside \
    of the walls; --inside keeps it within their outline";
const NO_WALLS_NOTE: &str = "--inside has no effect, as the map has no walls";

const MARKS: [Symbol; 4] = [Symbol::Start, Symbol::Goal, Symbol::Fire, Symbol::Stairs];

/// What stays open.
struct Inside {
    outline: Outline,
    /// From marks outside the outline to their openings.
    approaches: Vec<Bounds>,
}

/// Cells that are marked alike and touch.
struct Mark {
    symbol: Symbol,
    bounds: Bounds,
    is_inside: bool,
}

/// Marks the openings of a picture that has no ends, and blocks the outside of a maze. Returns notes.
pub(crate) fn read_maze(codes: &mut [u8], cols: usize, options: &Options) -> Result<Vec<String>> {
    // The doors of a storey are no start and goal.
    let has_ends = options.is_storey
        || [Symbol::Start, Symbol::Goal, Symbol::Stairs].into_iter().any(|mark| codes.contains(&code(mark)));
    let is_asked = options.inside == Some(true);
    if options.is_storey && !is_asked || has_ends && options.inside == Some(false) {
        return Ok(Vec::new());
    }
    let Some(walls) = Walls::of(codes, cols, options)? else {
        return Ok(Vec::from_iter(is_asked.then(|| NO_WALLS_NOTE.into())));
    };
    let counts = if has_ends { 2..=MOST_OPENINGS } else { 2..=2 };
    let maze = walls.enclosure(|found| counts.contains(&found.openings.len()))?;
    let ends = maze.as_ref().filter(|_| !has_ends).map(ends_of);
    let inside = match maze {
        _ if options.inside == Some(false) => None,
        Some(maze) => inside_of(maze, is_asked, (codes, cols), options)?,
        None if is_asked => Some(asked_inside(&walls, (codes, cols), options)?),
        None => None,
    };
    let Bounds { top, left, bottom, right } = walls.bounds;
    let has_margin = top > 0 || left > 0 || (bottom + 1) * cols < codes.len() || right + 1 < cols;
    drop(walls);

    let mut notes = Vec::new();
    if let Some([start, goal]) = ends {
        codes[start.0 * cols + start.1] = code(Symbol::Start);
        codes[goal.0 * cols + goal.1] = code(Symbol::Goal);
        notes.push(GAPS_NOTE.into());
    }
    match inside {
        Some(inside) if inside.block(codes, cols) && !is_asked => notes.push(BLOCKED_NOTE.into()),
        None if options.inside.is_none() && (has_margin || !has_ends) => notes.push(NO_OPENINGS_NOTE.into()),
        _ => {}
    }
    Ok(notes)
}

/// Blocks what lies outside the outline of a map's walls. If it has none, its blocked cells stand for them.
pub(crate) fn keep_inside(map: &mut Map, options: &Options) -> Result<Option<String>> {
    let (rows, cols) = map.grid.shape();
    let cells = || (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let has_walls = cells().any(|cell| map.grid.kind(cell) == Some(Kind::Wall));
    let barrier = Some(if has_walls { Kind::Wall } else { Kind::Blocked });
    options.admit_bytes(rows * cols)?;
    let options = &options.holding(rows * cols);
    let symbol = |cell| if map.grid.kind(cell) == barrier { Symbol::Wall } else { Symbol::Floor };
    let mut codes = Vec::with_capacity(rows * cols);
    codes.extend(cells().map(|cell| code(symbol(cell))));
    for (mark, marked) in MARKS.into_iter().zip([&map.starts, &map.goals, &map.fires, &map.stairs]) {
        marked.iter().for_each(|(row, col)| codes[row * cols + col] = code(mark));
    }
    let Some(walls) = Walls::of(&codes, cols, options)? else { return Ok(Some(NO_WALLS_NOTE.into())) };
    asked_inside(&walls, (&codes, cols), options)?.block(&mut codes, cols);
    let outside: Cells =
        cells().filter(|(row, col)| codes[row * cols + col] == code(Symbol::Blocked)).collect();
    map.grid.paint_kind(outside, Kind::Blocked)?;
    Ok(None)
}

/// The middles of the two openings, in reading order.
fn ends_of(maze: &Enclosure) -> [Cell; 2] {
    let [a, b] = [&maze.openings[0], &maze.openings[1]].map(|opening| opening[opening.len() / 2]);
    [a.min(b), a.max(b)]
}

/// Any outer wall will do, and failing that the hull of all walls.
fn asked_inside(walls: &Walls, sheet: (&[u8], usize), options: &Options) -> Result<Inside> {
    let open = walls.enclosure(|found| !found.openings.is_empty())?;
    let found = if open.is_some() { open } else { walls.enclosure(|_| true)? };
    let inside = found.map(|found| inside_of(found, true, sheet, options)).transpose()?.flatten();
    Ok(inside.unwrap_or_else(|| Inside { outline: walls.hull(), approaches: Vec::new() }))
}

/// `None` if the starts or the goals lie so far outside that the walls are an obstacle rather than a maze.
fn inside_of(
    maze: Enclosure,
    is_asked: bool,
    sheet: (&[u8], usize),
    options: &Options,
) -> Result<Option<Inside>> {
    let span = |opening: &Vec<Cell>| opening.iter().copied().map(Bounds::of_cell).reduce(Bounds::union);
    let openings: Vec<Bounds> = maze.openings.iter().filter_map(span).collect();
    let (mut approaches, mut strays, mut placed) = (Vec::new(), Vec::new(), Vec::new());
    for mark in marks(&maze.outline, sheet, options)? {
        let nearest = openings.iter().min_by_key(|opening| opening.distance_to(mark.bounds));
        let is_near =
            |opening: &&Bounds| opening.distance_to(mark.bounds) <= NEAR_WIDTHS * opening.longer_side();
        match nearest.filter(|opening| is_asked || is_near(opening)) {
            _ if mark.is_inside => placed.push(mark.symbol),
            Some(opening) => {
                approaches.push(opening.union(mark.bounds));
                placed.push(mark.symbol);
            }
            None => strays.push(mark.symbol),
        }
    }
    let is_lost = |symbol: &Symbol| strays.contains(symbol) && !placed.contains(symbol);
    Ok((is_asked || !MARKS.iter().any(is_lost)).then_some(Inside { outline: maze.outline, approaches }))
}

fn marks(outline: &Outline, sheet: (&[u8], usize), options: &Options) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    for symbol in MARKS.into_iter().filter(|&symbol| sheet.0.contains(&code(symbol))) {
        let is_marked = |cell_code| cell_code == code(symbol);
        let pieces = Pieces::find(sheet, |_| 0..sheet.1, is_marked, Touch::SidesOrCorners, options)?;
        let first = marks.len();
        options.holding(pieces.bytes()).admit_bytes((first + pieces.list.len()) * size_of::<Mark>())?;
        marks.extend(pieces.list.iter().map(|piece| Mark { symbol, bounds: piece.bounds, is_inside: false }));
        for (run, piece) in pieces.runs() {
            let span = outline.span(run.top);
            marks[first + piece].is_inside |= run.left < span.end && run.right >= span.start;
        }
    }
    Ok(marks)
}

impl Inside {
    /// Blocks the outside, apart from marks. Returns whether there was any.
    fn block(&self, codes: &mut [u8], cols: usize) -> bool {
        let (marks, mut has_blocked) = (MARKS.map(code), false);
        for (row, codes) in codes.chunks_mut(cols).enumerate() {
            // An approach is a cell wider all round, to get past the ends of the wall.
            let in_row = self.approaches.iter().filter(|way| way.top <= row + 1 && row <= way.bottom + 1);
            let mut open: Vec<_> = in_row.map(|way| way.left.saturating_sub(1)..way.right + 2).collect();
            open.extend([self.outline.span(row), cols..cols]);
            open.sort_by_key(|span| span.start);
            let mut done = 0;
            for span in open {
                for cell_code in
                    codes[done.min(span.start)..span.start].iter_mut().filter(|code| !marks.contains(code))
                {
                    *cell_code = code(Symbol::Blocked);
                    has_blocked = true;
                }
                done = done.max(span.end);
            }
        }
        has_blocked
    }
}
