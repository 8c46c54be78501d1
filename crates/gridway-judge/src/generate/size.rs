//! The sizes of generated inputs.

/// How large an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to 3 x 3, or one zone.
    Tiny,
    /// Up to 40 cells, or 4 zones.
    Small,
    /// Up to 60 x 60, or 20 zones.
    Medium,
    /// At the judge's limits.
    Full,
    /// These rows and columns, or these numbers of harmful and deadly zones.
    Exactly(usize, usize),
}
