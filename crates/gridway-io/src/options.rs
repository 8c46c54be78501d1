//! The choices that reading may need.

/// What a map of numbers means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Values {
    /// Zero is floor and any other number a wall.
    Walls,
    /// Zero is a wall and any other number floor.
    Floor,
    /// Every cell is floor of that cost.
    Cost,
}

/// What comes before the cells of a text map or a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Header {
    /// Nothing: the first line is a row of the map.
    No,
    /// One line, such as `ROWS COLS` or the columns' names.
    Yes,
    /// One line, and a first column that names the rows.
    Indexed,
}

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}
