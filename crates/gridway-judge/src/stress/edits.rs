//! The changes that shrinking tries. Each makes a case smaller or plainer, so shrinking ends.

use std::ops::Range;

use fastrand::Rng;

use crate::error::Result;
use crate::formula::Scope;
use crate::layout::{Draft, Layout, Position, Role, Shape, Side, position_of};
use crate::problem::Problem;
use crate::promises::if_kept;

/// Boards above this many cells are worth a search for a smaller one that plain deletions cannot reach.
const READABLE: usize = 40;
const SEAMS: usize = 250;
/// The cells of a grid are cleared in at most this many pieces.
const MOST_PIECES: usize = 4096;
/// The numbers of a list or a grid are lowered one by one only if there are no more than this.
const MOST_NUMBERS: usize = 64;
/// A number that is at most this far from its least tries every lower value.
const FEW_VALUES: i64 = 10;

#[derive(Clone)]
pub(super) enum Edit {
    /// Drops this case and the following ones, so many in all.
    DropCases(usize),
    /// Drops these storeys, rows and columns.
    DropLines([Range<usize>; 3]),
    /// Drops a crooked line of cells, and perhaps changes one more, as the seed decides.
    DropSeam(u64),
    /// Drops lines of the lists that a variable counts.
    DropItems(usize, Range<usize>),
    /// Gives a variable, on these lines or cells, a value that is nearer to 0.
    Lower(usize, Range<usize>, i64),
    /// Puts the values of two variables in order, on one line of a list.
    Sort(usize, usize, usize),
    Clear(Range<usize>),
}

impl Edit {
    pub fn is_cosmetic(&self) -> bool {
        matches!(self, Self::Lower(..) | Self::Sort(..) | Self::Clear(_))
    }
}

/// Halves, then quarters, and so on down to single items or `most` pieces.
fn pieces(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    let sizes = sizes.filter(move |&size| size > 0 && len / size <= most);
    sizes.flat_map(move |size| (0..len).step_by(size).map(move |start| start..(start + size).min(len)))
}

/// Each with the index of its case, the boldest first.
pub(super) fn all(problem: &Problem, drafts: &[Draft], random: &mut Rng) -> Result<Vec<(usize, Edit)>> {
    let mut edits: Vec<_> =
        pieces(drafts.len(), usize::MAX).map(|cases| (cases.start, Edit::DropCases(cases.len()))).collect();
    for (case, draft) in drafts.iter().enumerate() {
        let (layout, mut own) = (&problem.layout, Vec::new());
        for count in (0..layout.variables.len()).filter(|&index| layout.variables[index].role == Role::Count)
        {
            own.extend(
                pieces(draft.values[count][0] as usize, MOST_PIECES)
                    .map(|lines| Edit::DropItems(count, lines)),
            );
        }
        own.extend(line_drops(layout, layout.shape(draft)));
        for variable in 0..layout.variables.len() {
            own.extend(number_edits(layout, draft, variable)?);
        }
        if draft.cells.len() > READABLE {
            own.extend((0..SEAMS).map(|_| Edit::DropSeam(random.u64(..))));
        }
        own.extend(pieces(draft.cells.len(), MOST_PIECES).map(Edit::Clear));
        edits.extend(own.into_iter().map(|edit| (case, edit)));
    }
    Ok(edits)
}

fn line_drops(layout: &Layout, shape: Shape) -> Vec<Edit> {
    let mut drops = Vec::new();
    for (axis, side) in layout.sides.iter().enumerate() {
        if matches!(side, Side::Fixed(_)) || layout.sides[..axis].contains(side) {
            continue;
        }
        for lines in pieces(shape[axis], MOST_PIECES) {
            // Sides that one number gives shrink together.
            drops.push(layout.sides.map(|other| if other == *side { lines.clone() } else { 0..0 }));
        }
    }
    let cells_left =
        |drop: &[Range<usize>; 3]| (0..3).map(|axis| shape[axis] - drop[axis].len()).product::<usize>();
    drops.sort_by_key(cells_left);
    drops.into_iter().map(Edit::DropLines).collect()
}

fn number_edits(layout: &Layout, draft: &Draft, index: usize) -> Result<Vec<Edit>> {
    let (variable, values, mut edits) = (&layout.variables[index], &draft.values[index], Vec::new());
    if matches!(variable.role, Role::Side(_) | Role::Count) || values.is_empty() {
        return Ok(edits);
    }
    let plainest = |line| layout.range(index, draft, line).map(|range| 0.clamp(*range.start(), *range.end()));
    if variable.scope == Scope::Cells {
        let plainest = plainest(0)?;
        edits.extend(pieces(values.len(), MOST_PIECES).map(|cells| Edit::Lower(index, cells, plainest)));
    }
    if values.len() > MOST_NUMBERS {
        return Ok(edits);
    }
    for (line, &value) in values.iter().enumerate() {
        let plainest = plainest(line)?;
        let mut distance = value - plainest;
        while distance != 0 {
            edits.push(Edit::Lower(index, line..line + 1, value - distance));
            distance = match variable.role {
                // On a map that cannot shrink, one place is as plain as another.
                Role::Coordinate(axis) if matches!(layout.sides[axis], Side::Fixed(_)) => 0,
                _ if (value - plainest).abs() <= FEW_VALUES => distance - distance.signum(),
                _ => distance / 2,
            };
        }
        if matches!((variable.role, variable.scope), (Role::Coordinate(_), Scope::Lines(_))) {
            let later = layout.variables_of(variable.scope).filter(|&other| other > index);
            let alike = later.filter(|&other| layout.variables[other].role == variable.role);
            edits.extend(
                alike
                    .filter(|&other| draft.values[other][line] < value)
                    .map(|other| Edit::Sort(index, other, line)),
            );
        }
    }
    Ok(edits)
}

/// `None` if the edit changes nothing or leaves an invalid input.
pub(super) fn apply(
    problem: &Problem,
    drafts: &[Draft],
    (case, edit): &(usize, Edit),
) -> Result<Option<Vec<Draft>>> {
    if let &Edit::DropCases(count) = edit {
        return Ok((count < drafts.len()).then(|| [&drafts[..*case], &drafts[case + count..]].concat()));
    }
    let Some(mut edited) = edited(&problem.layout, &drafts[*case], edit) else { return Ok(None) };
    if if_kept(problem.mend(&mut edited))?.is_none()
        || edited == drafts[*case]
        || if_kept(problem.check_answerable(&edited))?.is_none()
    {
        return Ok(None);
    }
    Ok(Some([&drafts[..*case], &[edited], &drafts[case + 1..]].concat()))
}

fn edited(layout: &Layout, draft: &Draft, edit: &Edit) -> Option<Draft> {
    let mut edited = draft.clone();
    match edit {
        Edit::DropCases(_) => return None,
        Edit::DropLines(dropped) => {
            return without(layout, draft, dropped, |position| skipping(position, dropped));
        }
        &Edit::DropSeam(seed) => return without_seam(layout, draft, &mut Rng::with_seed(seed)),
        Edit::DropItems(count, lines) => {
            layout.retain_lines(&mut edited, *count, |line| !lines.contains(&line))
        }
        Edit::Lower(variable, lines, value) => edited.values[*variable][lines.clone()].fill(*value),
        &Edit::Sort(first, second, line) => {
            edited.values[first][line] = draft.values[second][line];
            edited.values[second][line] = draft.values[first][line];
        }
        Edit::Clear(cells) => {
            let plain = layout.symbols.plain()?;
            for cell in edited.cells[cells.clone()]
                .iter_mut()
                .filter(|cell| !layout.symbols.entry(**cell).is_counted())
            {
                *cell = plain;
            }
        }
    }
    Some(edited)
}

/// Where a position was before some lines were dropped.
fn skipping(position: Position, dropped: &[Range<usize>; 3]) -> Position {
    [0, 1, 2].map(|axis| {
        position[axis] + if position[axis] < dropped[axis].start { 0 } else { dropped[axis].len() }
    })
}

/// The draft with so many lines fewer as `dropped` has, by which its coordinates move. `source` says where each of its
/// cells comes from.
fn without(
    layout: &Layout,
    draft: &Draft,
    dropped: &[Range<usize>; 3],
    source: impl Fn(Position) -> Position,
) -> Option<Draft> {
    let (old, mut edited) = (layout.shape(draft), draft.clone());
    let new @ [storeys, rows, cols] = [0, 1, 2].map(|axis| old[axis] - dropped[axis].len());
    if new.contains(&0) || !layout.reshape(&mut edited, new) {
        return None;
    }
    let sources = || {
        (0..storeys * rows * cols).map(|index| {
            let [storey, row, col] = source(position_of(index, new));
            (storey * old[1] + row) * old[2] + col
        })
    };
    if layout.has_map() {
        edited.cells = sources().map(|index| draft.cells[index]).collect();
    }
    for (index, variable) in layout.variables.iter().enumerate() {
        if variable.scope == Scope::Cells {
            edited.values[index] = sources().map(|cell| draft.values[index][cell]).collect();
        } else if let Role::Coordinate(axis) = variable.role {
            let first = layout.range(index, draft, 0).ok()?.start() + dropped[axis].start as i64;
            for value in &mut edited.values[index] {
                *value -= (*value - first).clamp(0, dropped[axis].len() as i64);
            }
        }
    }
    Some(edited)
}

/// The draft with one cell fewer in each row or in each column, or in both if it is square.
fn without_seam(layout: &Layout, draft: &Draft, random: &mut Rng) -> Option<Draft> {
    let (shape, is_level) = (layout.shape(draft), random.bool());
    let axes = if layout.is_square() {
        1..3
    } else if is_level {
        1..2
    } else {
        2..3
    };
    let (mut dropped, mut seams) = ([0..0, 0..0, 0..0], Vec::new());
    for axis in axes {
        // The seam runs along one line up to the bend, and along another beyond it.
        let (bend, before, beyond) =
            (random.usize(..=shape[3 - axis]), random.usize(..shape[axis]), random.usize(..shape[axis]));
        dropped[axis] = before..before + 1;
        seams.push((axis, bend, before, beyond));
    }
    let mut edited = without(layout, draft, &dropped, |mut position| {
        for &(axis, bend, before, beyond) in &seams {
            let seam = if position[3 - axis] < bend { before } else { beyond };
            position[axis] += usize::from(position[axis] >= seam);
        }
        position
    })?;
    if random.bool() {
        let (index, entries) = (random.usize(..edited.cells.len()), &layout.symbols.entries);
        edited.cells[index] = entries[random.usize(..entries.len())].code;
    }
    Some(edited)
}
