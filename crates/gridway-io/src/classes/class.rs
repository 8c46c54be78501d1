//! The two halves of a class.

use gridway::Symbol;

/// What a class of cells is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// Of the base cost.
    Plain(Symbol),
    /// Floor of this cost.
    Cost(f64),
}

/// Which cells a class holds.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Number(f64),
    Range(f64, f64),
    Colour([u8; 3]),
    NoData,
    Rest,
}

impl Meaning {
    pub fn symbol(self) -> Symbol {
        match self {
            Self::Plain(symbol) => symbol,
            Self::Cost(_) => Symbol::Floor,
        }
    }

    /// A blocked cell has none, so that it does not make the costs vary.
    pub fn cost(self, base_cost: f64) -> f64 {
        match self {
            Self::Plain(Symbol::Blocked) => f64::NAN,
            Self::Plain(_) => base_cost,
            Self::Cost(cost) => cost,
        }
    }
}

impl From<Symbol> for Meaning {
    fn from(symbol: Symbol) -> Self {
        match symbol {
            Symbol::Cost(cost) => Self::Cost(cost.into()),
            _ => Self::Plain(symbol),
        }
    }
}
