//! Patterns of walls, in reading order.

use fastrand::Rng;

fn pattern(rows: usize, cols: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Vec<bool> {
    (0..rows * cols).map(|index| is_wall(index / cols, index % cols)).collect()
}

pub(super) fn scattered(rows: usize, cols: usize, percent: u8, random: &mut Rng) -> Vec<bool> {
    pattern(rows, cols, |_, _| random.u8(..100) < percent)
}

/// One corridor to and fro between walls `thickness` thick, over the first `length` lines; then open floor.
pub(super) fn snake(
    rows: usize,
    cols: usize,
    thickness: usize,
    length: usize,
    is_upright: bool,
) -> Vec<bool> {
    pattern(rows, cols, |row, col| {
        let (line, along, end) = if is_upright { (col, row, rows - 1) } else { (row, col, cols - 1) };
        let gap = if (line / (thickness + 1)).is_multiple_of(2) { end } else { 0 };
        line < length && line % (thickness + 1) != 0 && along != gap
    })
}

/// One corridor from the top left that winds into the middle.
pub(super) fn spiral(rows: usize, cols: usize) -> Vec<bool> {
    pattern(rows, cols, |row, col| {
        let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        (ring % 2 == 1) != (row == ring + 1 && col == ring)
    })
}

pub(super) fn rooms(rows: usize, cols: usize, random: &mut Rng) -> Vec<bool> {
    let pitch = random.usize(2..=3 + rows.max(cols).isqrt());
    pattern(rows, cols, |row, col| {
        ((row + 1) % pitch == 0 || (col + 1) % pitch == 0) && random.usize(..=pitch) > 0
    })
}

/// `count` whole lines of wall, so that a route needs about as many breaches.
pub(super) fn barriers(rows: usize, cols: usize, count: usize, random: &mut Rng) -> Vec<bool> {
    let (mut walled_rows, mut walled_cols) = (vec![false; rows], vec![false; cols]);
    for _ in 0..count {
        let lines = if random.usize(..rows + cols) < rows { &mut walled_rows } else { &mut walled_cols };
        // Late barriers make a search cover the map with each number of breaches first.
        let line = random.usize(lines.len() / 2..lines.len()).saturating_sub(1);
        lines[line] = true;
    }
    let noise = random.u8(..15);
    pattern(rows, cols, |row, col| walled_rows[row] || walled_cols[col] || random.u8(..100) < noise)
}

/// A depth-first maze.
pub(super) fn maze(rows: usize, cols: usize, random: &mut Rng) -> Vec<bool> {
    let (mut walls, mut trail) = (pattern(rows, cols, |row, col| row + col > 0), vec![(0usize, 0usize)]);
    while let Some(&(row, col)) = trail.last() {
        let mut around =
            [(row + 2, col), (row.wrapping_sub(2), col), (row, col + 2), (row, col.wrapping_sub(2))];
        random.shuffle(&mut around);
        match around.into_iter().find(|&(row, col)| row < rows && col < cols && walls[row * cols + col]) {
            Some(next) => {
                walls[next.0 * cols + next.1] = false;
                walls[(row + next.0) / 2 * cols + (col + next.1) / 2] = false;
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    walls[rows * cols - cols.min(2)] = false;
    walls
}
