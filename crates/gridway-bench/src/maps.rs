//! The six families of maps, and the places on them.

use fastrand::Rng;
use gridway::{Cell, Grid, Legend, Map, MapBuilder};

pub const FAMILIES: [&str; 6] = ["open", "20% walls", "35% walls", "rooms", "maze", "snake"];
pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const BLOCKED: u8 = b'X';

/// In reading order.
pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let (rows, cols) = grid.shape();
    (0..rows * cols).map(move |index| (index / cols, index % cols))
}

/// 20% walls with open corners, built a row at a time. Each row is a random slice of one long one.
pub fn scattered(side: usize) -> Grid {
    let mut random = Rng::with_seed(5);
    let noise: Vec<u8> =
        (0..side + (1 << 22)).map(|_| if random.u8(..5) == 0 { b'#' } else { b'.' }).collect();
    let mut builder = MapBuilder::new(Legend::text());
    for row in 0..side {
        let mut cells = noise[random.usize(..1 << 22)..][..side].to_vec();
        if row < 5 || row + 5 >= side {
            cells[..5].fill(b'.');
            cells[side - 5..].fill(b'.');
        }
        builder.push_row(&cells).expect("the row is valid");
    }
    builder.finish().expect("the map is valid").grid
}

/// A square map, a byte a cell.
#[derive(Clone)]
pub struct Board {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Board {
    /// A map whose top left and bottom right are floor.
    pub fn new(family: &str, side: usize) -> Self {
        let mut random = Rng::with_seed(1);
        let mut board = Self { side, cells: vec![FLOOR; side * side] };
        match family {
            "5% walls" => board.scatter(5, &mut random),
            "20% walls" => board.scatter(20, &mut random),
            "35% walls" => board.scatter(35, &mut random),
            "60% walls" => board.scatter(60, &mut random),
            "rooms" => board.build_rooms(1, &mut random),
            "wide doors" => board.build_rooms(4, &mut random),
            "maze" => board.carve_maze(&mut random),
            "snake" => {
                board.wall_where(|row, col| col % 2 == 1 && row != if col % 4 == 1 { side - 1 } else { 0 })
            }
            _ => {}
        }
        board.set((side - 1, side - 1), FLOOR);
        board
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        row * self.side + col
    }

    pub fn set(&mut self, (row, col): Cell, kind: u8) {
        self.cells[row * self.side + col] = kind;
    }

    pub fn corners(&self) -> (Cell, Cell) {
        ((0, 0), (self.side - 1, self.side - 1))
    }

    pub fn grid(&self) -> Grid {
        Map::from_rows(self.cells.chunks(self.side)).expect("the board is a valid map").grid
    }

    fn wall_where(&mut self, mut is_wall: impl FnMut(usize, usize) -> bool) {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            *cell = if is_wall(index / self.side, index % self.side) { WALL } else { FLOOR };
        }
    }

    fn scatter(&mut self, percent: u8, random: &mut Rng) {
        self.wall_where(|_, _| random.u8(..100) < percent);
        self.clear_around((2, 2));
        self.clear_around((self.side - 3, self.side - 3));
    }

    /// Keeps a place from being shut in by chance, which would leave nothing to time.
    pub fn clear_around(&mut self, (row, col): Cell) {
        (0..25).for_each(|index| self.set((row + index / 5 - 2, col + index % 5 - 2), FLOOR));
    }

    /// Rooms of 31 x 31; four walls in five have a door.
    fn build_rooms(&mut self, door_width: usize, random: &mut Rng) {
        self.wall_where(|row, col| row % 32 == 31 || col % 32 == 31);
        for wall in (31..self.side).step_by(32) {
            for from in (0..self.side).step_by(32) {
                for is_level in [true, false] {
                    let door = random.usize(from..(from + 31).min(self.side));
                    if random.u8(..5) > 0 {
                        for door in (door + 1).saturating_sub(door_width)..=door {
                            self.set(if is_level { (wall, door) } else { (door, wall) }, FLOOR);
                        }
                    }
                }
            }
        }
    }

    /// A depth-first maze: long corridors, and one way between any two cells.
    fn carve_maze(&mut self, random: &mut Rng) {
        self.cells.fill(WALL);
        self.set((0, 0), FLOOR);
        let mut trail = vec![(0usize, 0usize)];
        while let Some(&(row, col)) = trail.last() {
            let around =
                [(row + 2, col), (row.wrapping_sub(2), col), (row, col + 2), (row, col.wrapping_sub(2))];
            let is_solid =
                |&cell: &Cell| cell.0.max(cell.1) < self.side && self.cells[self.index(cell)] == WALL;
            if let Some(next) = random.choice(around.into_iter().filter(is_solid).collect::<Vec<_>>()) {
                self.set(((row + next.0) / 2, (col + next.1) / 2), FLOOR);
                self.set(next, FLOOR);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
        self.set((self.side - 1, self.side - 2), FLOOR);
    }

    pub fn random_pairs(&self, count: usize) -> Vec<(Cell, Cell)> {
        let mut random = Rng::with_seed(2);
        let mut floor = || loop {
            let cell = (random.usize(..self.side), random.usize(..self.side));
            if self.cells[self.index(cell)] == FLOOR {
                return cell;
            }
        };
        (0..count).map(|_| (floor(), floor())).collect()
    }

    /// The map with a blocked column at three quarters of its width, which no budget gets through.
    pub fn cut(mut self) -> Self {
        (0..self.side).for_each(|row| self.set((row, self.side * 3 / 4), BLOCKED));
        self
    }

    /// A map to escape from, with the start and the fire. On the open families the start is in the middle
    /// and the fire halfway to a corner. The maze and the snake are walled in, with one door at the far end
    /// and the fire just behind the start.
    pub fn burning(family: &str, side: usize) -> (Self, Cell, Cell) {
        if !matches!(family, "maze" | "snake") {
            let (mut board, start, fire) =
                (Self::new(family, side), (side / 2, side / 2), (side / 4, side / 4));
            board.clear_around(start);
            board.clear_around(fire);
            return (board, start, fire);
        }
        let (inner, mut board) = (Self::new(family, side - 2), Self { side, cells: vec![WALL; side * side] });
        for (row, cells) in inner.cells.chunks(inner.side).enumerate() {
            board.cells[(row + 1) * side + 1..][..inner.side].copy_from_slice(cells);
        }
        board.set((side - 1, side - 2), FLOOR);
        let start = if board.cells[board.index((2, 1))] == FLOOR { (3, 1) } else { (1, 3) };
        (board, start, (1, 1))
    }
}
