//! A formula once it is parsed.

use gridway::FieldKind;

use crate::error::{Result, Spot};

/// What a name in a formula stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Name {
    /// The layout's variable with this index.
    Variable(usize),
    /// The symbols of the map.
    Map,
    /// A cell's storey (0), row (1) or column (2).
    Axis(usize),
    /// The case's place in the input, from 1.
    Case,
    Total(Total),
    Field(FieldKind),
}

/// A number of the best route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Total {
    Cost,
    Steps,
    Breaches,
    Length,
    Gap,
    /// How many there are.
    Waypoints,
}

/// What a name or a formula has a value for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Case,
    /// Each line of the lists that this variable counts.
    Lines(usize),
    Cells,
}

impl Scope {
    /// The scope of something that uses both.
    pub fn with(self, other: Self, spot: &Spot) -> Result<Self> {
        match (self, other) {
            (Self::Case, scope) | (scope, Self::Case) => Ok(scope),
            _ if self == other => Ok(self),
            _ => Err(spot.error(
                "this goes over two lists, or over a list and the cells; keep to one, and give a grid its \
                 indices, as in map[r][c]",
            )),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    Min,
    Max,
    Sum,
}

pub(super) enum Node {
    Number(f64),
    Text(String),
    Name(Name),
    /// A grid at these indices.
    Cell(Name, Vec<Node>),
    Unary(fn(f64) -> f64, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    /// As in `1 <= a < b`.
    Chain(Box<Node>, Vec<(Comparison, Node)>),
    /// The condition, and then the value if it holds and if it does not.
    If(Box<[Node; 3]>),
    Reduce(Reduction, Vec<Node>),
    /// The formula's aggregate with this index.
    Aggregate(usize),
}

impl Node {
    /// Whether Python would give `True` or `False`.
    pub fn is_truth(&self) -> bool {
        match self {
            Self::Chain(..) => true,
            Self::Binary(Operator::And | Operator::Or, sides) => sides.iter().all(Self::is_truth),
            Self::If(parts) => parts[1..].iter().all(Self::is_truth),
            _ => false,
        }
    }
}

/// A reduction over all cells or lines. It is worked out once, however many cells the formula then goes over.
pub(super) struct Aggregate {
    pub reduction: Reduction,
    pub scope: Scope,
    pub node: Node,
}

pub(crate) struct Formula {
    pub(super) root: Node,
    /// Each uses only those before it.
    pub(super) aggregates: Vec<Aggregate>,
    pub names: Vec<Name>,
    pub scope: Scope,
    pub spot: Spot,
}

impl Formula {
    pub fn of_number(number: f64, spot: Spot) -> Self {
        Self::of(Node::Number(number), spot)
    }

    pub fn of_word(word: &str, spot: Spot) -> Self {
        Self::of(Node::Text(word.into()), spot)
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.root, Node::Text(text) if text == word)
    }

    pub fn has_aggregates(&self) -> bool {
        !self.aggregates.is_empty()
    }

    fn of(root: Node, spot: Spot) -> Self {
        Self { root, aggregates: Vec::new(), names: Vec::new(), scope: Scope::Case, spot }
    }
}
