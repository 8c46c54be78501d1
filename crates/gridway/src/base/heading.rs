//! The eight ways in which a traveller can face.

/// A change of row and of column.
pub(crate) type Way = (isize, isize);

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
    #[inline(always)]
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

    /// The smaller angle between the two, in eighths of a circle.
    #[inline(always)]
    pub(crate) fn eighths_to(self, other: Self) -> u8 {
        let clockwise = (other as u8).wrapping_sub(self as u8) % 8;
        clockwise.min(8 - clockwise)
    }
}
