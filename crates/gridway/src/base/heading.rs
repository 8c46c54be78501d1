//! The ways in which a traveller can move and face.

use super::cells::Cell;

/// A change of row and of column.
pub(crate) type Way = (isize, isize);

/// Every move: the straight ones, the diagonals and the knight's, each group clockwise from the east.
#[rustfmt::skip]
pub(crate) const WAYS: [Way; 16] = [
    (0, 1), (1, 0), (0, -1), (-1, 0),
    (1, 1), (1, -1), (-1, -1), (-1, 1),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
];

/// A way's place in [`WAYS`], or their number if it is none of them.
#[inline(always)]
pub(crate) const fn place_of((down, right): Way) -> usize {
    const PLACES: [[u8; 5]; 5] = {
        let (mut places, mut place) = ([[WAYS.len() as u8; 5]; 5], 0);
        while place < WAYS.len() {
            places[(WAYS[place].0 + 2) as usize][(WAYS[place].1 + 2) as usize] = place as u8;
            place += 1;
        }
        places
    };
    PLACES[(down + 2) as usize][(right + 2) as usize] as usize
}

#[inline(always)]
pub(crate) fn way_between(from: Cell, to: Cell) -> Way {
    (to.0.wrapping_sub(from.0).cast_signed(), to.1.wrapping_sub(from.1).cast_signed())
}

/// The sum of all the ways out of a cell: 1 east, 2 south, 4 west and 8 north.
#[doc(hidden)]
pub const EVERY_WAY: u8 = 15;

/// The sum of the sides by which a move leaves its cell.
#[inline(always)]
pub(crate) const fn sides_of((down, right): Way) -> u8 {
    (right > 0) as u8 | ((down > 0) as u8) << 1 | ((right < 0) as u8) << 2 | ((down < 0) as u8) << 3
}

/// For a knight's move, the ways to the two cells that it crosses. They are the same two cells from either end.
#[inline(always)]
pub(crate) const fn crossed((down, right): Way) -> Option<[Way; 2]> {
    match (down.abs(), right.abs()) {
        (2, _) => Some([(down / 2, 0), (down / 2, right)]),
        (_, 2) => Some([(0, right / 2), (down, right / 2)]),
        _ => None,
    }
}

/// The place in [`WAYS`] where the knight's moves begin.
pub(crate) const FIRST_KNIGHT: usize = 8;

/// By place in [`WAYS`], the places of the two cells beside a diagonal, or that a knight's move crosses.
pub(crate) const BESIDE: [[usize; 2]; 16] = {
    let (mut beside, mut place) = ([[0; 2]; 16], 0);
    while place < WAYS.len() {
        let [one, other] = match crossed(WAYS[place]) {
            Some(ways) => ways,
            None => [(WAYS[place].0, 0), (0, WAYS[place].1)],
        };
        beside[place] = [place_of(one), place_of(other)];
        place += 1;
    }
    beside
};

/// The direction of any move, as its place in [`WAYS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bearing(pub u8);

impl Bearing {
    /// Staying put has none.
    #[inline(always)]
    pub fn of(way: Way) -> Option<Self> {
        (way != (0, 0)).then(|| Self(place_of(way) as u8))
    }

    /// The smaller angle between the two, in eighths of a circle.
    #[inline(always)]
    pub fn eighths_to(self, other: Self) -> f64 {
        EIGHTHS[usize::from(self.0) % WAYS.len()][usize::from(other.0) % WAYS.len()]
    }
}

impl From<Heading> for Bearing {
    #[inline(always)]
    fn from(heading: Heading) -> Self {
        Self(place_of(heading.way()) as u8)
    }
}

/// Between each two of the [`WAYS`].
static EIGHTHS: [[f64; 16]; 16] = {
    /// Between a knight's move and the nearest straight one: the arctangent of a half.
    const KNIGHT: f64 = 0.590_334_470_601_733;
    /// Each way's angle from the east, as whole eighths and a multiple of that. Kept apart, they round only once.
    const WHOLE: [i32; 16] = [0, 2, 4, 6, 1, 3, 5, 7, 0, 2, 2, 4, 4, 6, 6, 8];
    const KNIGHTS: [i32; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1];
    let (mut eighths, mut pair) = ([[0.0; 16]; 16], 0);
    while pair < 16 * 16 {
        let (one, other) = (pair / 16, pair % 16);
        let (whole, part) = (WHOLE[one] - WHOLE[other], (KNIGHTS[one] - KNIGHTS[other]) as f64 * KNIGHT);
        let other_way_round = whole - 8 * whole.signum();
        eighths[one][other] = (whole as f64 + part).abs().min((other_way_round as f64 + part).abs());
        pair += 1;
    }
    eighths
};

/// A way to face. North is towards row 0, and west towards column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Heading {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Heading {
    /// Clockwise, so that a heading's place here is its value as a number.
    pub(crate) const ALL: [Self; 8] = {
        use Heading::*;
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast]
    };

    /// That of a move. Staying put has none.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn of((down, right): Way) -> Option<Self> {
        use Heading::*;
        const AROUND: [[Option<Heading>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        AROUND[(down.signum() + 1) as usize][(right.signum() + 1) as usize]
    }

    #[inline(always)]
    pub(crate) fn way(self) -> Way {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }
}
