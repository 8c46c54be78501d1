//! Parses a formula by recursive descent, with Python's precedences.

use super::tree::{Aggregate, Comparison, Formula, Name, Node, Operator, Reduction, Scope};
use crate::error::{Error, Result, Spot, quoted};

/// This bounds the depth of the recursion too.
const LONGEST_FORMULA: usize = 500;
/// The names that belong to the language.
pub(crate) const WORDS: [&str; 6] = ["if", "else", "and", "or", "not", "inf"];

// A sign comes before those that begin it.
const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];
const SUMS: &[(&str, Operator)] = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &[(&str, Operator)] = &[
    ("*", Operator::Multiply),
    ("//", Operator::FloorDivide),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// The names that a formula may use.
pub(crate) struct Vocabulary<'a> {
    pub names: Vec<(&'a str, Name, Scope)>,
    /// How many indices a grid takes.
    pub indices: usize,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(crate) fn is_name(word: &str) -> bool {
    word.chars().all(is_in_name) && word.chars().next().is_some_and(|first| !first.is_numeric())
}

impl Formula {
    /// `spot` is where the text begins.
    pub fn parse(text: &str, spot: Spot, vocabulary: &Vocabulary) -> Result<Self> {
        let (formula, rest) = Self::parse_start(text, spot.clone(), vocabulary)?;
        if !rest.is_empty() {
            let spot = spot.after(&text[..text.len() - rest.len()]);
            return Err(
                spot.error(format!("expected an operator such as +, == or and, not {}", quoted(rest)))
            );
        }
        Ok(formula)
    }

    /// The formula that `text` begins with, and what follows it.
    pub(super) fn parse_start<'a>(
        text: &'a str,
        spot: Spot,
        vocabulary: &'a Vocabulary,
    ) -> Result<(Self, &'a str)> {
        let formula = Self::of_number(0.0, spot);
        let mut parser = Parser { text, rest: text.trim_start(), vocabulary, formula };
        let root = parser.conditional()?;
        Ok((Self { root, ..parser.formula }, parser.rest))
    }
}

struct Parser<'a> {
    text: &'a str,
    /// It begins with no white space.
    rest: &'a str,
    vocabulary: &'a Vocabulary<'a>,
    /// All but the root.
    formula: Formula,
}

impl<'a> Parser<'a> {
    fn spot(&self) -> Spot {
        self.formula.spot.after(&self.text[..self.text.len() - self.rest.len()])
    }

    fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() { "the end".into() } else { quoted(self.rest) };
        self.spot().error(format!("expected {what}, not {found}"))
    }

    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start();
    }

    fn next_word(&self) -> &'a str {
        self.rest.split(|character| !is_in_name(character)).next().unwrap_or("")
    }

    /// Moves past `token` if it comes next.
    fn takes(&mut self, token: &str) -> bool {
        let is_next = if is_name(token) { self.next_word() == token } else { self.rest.starts_with(token) };
        if is_next {
            self.skip(token.len());
        }
        is_next
    }

    fn takes_one_of<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.takes(token)).map(|&(_, meaning)| meaning)
    }

    fn needs(&mut self, token: &str) -> Result<()> {
        if self.takes(token) { Ok(()) } else { Err(self.expected(token)) }
    }

    fn check_length(&self) -> Result<()> {
        if self.text.len() - self.rest.len() > LONGEST_FORMULA {
            return Err(self.spot().error(format!("a formula has at most {LONGEST_FORMULA} characters")));
        }
        Ok(())
    }

    fn conditional(&mut self) -> Result<Node> {
        let value = self.disjunction()?;
        if !self.takes("if") {
            return Ok(value);
        }
        let condition = self.disjunction()?;
        self.needs("else")?;
        Ok(Node::If(Box::new([condition, value, self.conditional()?])))
    }

    fn left_to_right(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let mut node = operand(self)?;
        while let Some(operator) = self.takes_one_of(operators) {
            node = Node::Binary(operator, Box::new([node, operand(self)?]));
        }
        Ok(node)
    }

    fn disjunction(&mut self) -> Result<Node> {
        self.left_to_right(&[("or", Operator::Or)], Self::conjunction)
    }

    fn conjunction(&mut self) -> Result<Node> {
        self.left_to_right(&[("and", Operator::And)], Self::negation)
    }

    fn negation(&mut self) -> Result<Node> {
        self.check_length()?;
        if self.takes("not") {
            return Ok(Node::Chain(Box::new(self.negation()?), vec![(Comparison::Equal, Node::Number(0.0))]));
        }
        let (first, mut others) = (self.sum()?, Vec::new());
        while let Some(comparison) = self.takes_one_of(&COMPARISONS) {
            others.push((comparison, self.sum()?));
        }
        Ok(if others.is_empty() { first } else { Node::Chain(Box::new(first), others) })
    }

    fn sum(&mut self) -> Result<Node> {
        self.left_to_right(SUMS, Self::product)
    }

    fn product(&mut self) -> Result<Node> {
        self.left_to_right(PRODUCTS, Self::power)
    }

    fn power(&mut self) -> Result<Node> {
        self.check_length()?;
        if self.takes("-") {
            return Ok(Node::Unary(|number| -number, Box::new(self.power()?)));
        }
        let base = self.atom()?;
        if self.takes("**") {
            return Ok(Node::Binary(Operator::Power, Box::new([base, self.power()?])));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<Node> {
        if self.takes("(") {
            let inner = self.conditional()?;
            self.needs(")")?;
            return Ok(inner);
        }
        if self.takes("inf") {
            return Ok(Node::Number(f64::INFINITY));
        }
        match self.rest.chars().next() {
            Some(quote @ ('\'' | '"')) => self.text_in(quote),
            Some('0'..='9' | '.') => self.number(),
            _ if is_name(self.next_word()) => self.name(),
            _ => Err(self.expected("a number or a name")),
        }
    }

    fn text_in(&mut self, quote: char) -> Result<Node> {
        let Some((text, _)) = self.rest[1..].split_once(quote) else {
            return Err(self.spot().error(format!("this {quote} is never closed")));
        };
        self.skip(text.len() + 2);
        Ok(Node::Text(text.into()))
    }

    fn number(&mut self) -> Result<Node> {
        let word =
            self.rest.split(|character| !is_in_name(character) && character != '.').next().unwrap_or("");
        let number = word.replace('_', "").parse().map_err(|_| self.expected("a number"))?;
        self.skip(word.len());
        Ok(Node::Number(number))
    }

    fn name(&mut self) -> Result<Node> {
        let (word, spot) = (self.next_word(), self.spot());
        self.skip(word.len());
        if self.takes("(") {
            return self.call(word, &spot);
        }
        let names = &self.vocabulary.names;
        let Some(&(_, name, scope)) = names.iter().find(|(known, ..)| *known == word) else {
            let known: Vec<&str> = names.iter().map(|(known, ..)| *known).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(spot
                .error(format!("{} is not a name that can be used here; those are: {known}", quoted(word))));
        };
        self.formula.names.push(name);
        let mut indices = Vec::new();
        while self.takes("[") {
            indices.push(self.conditional()?);
            self.needs("]")?;
        }
        if indices.is_empty() {
            self.formula.scope = self.formula.scope.with(scope, &spot)?;
            return Ok(Node::Name(name));
        }
        if scope != Scope::Cells {
            return Err(spot.error(format!("{word} is no grid, so it takes no index")));
        }
        if indices.len() != self.vocabulary.indices {
            return Err(spot.error(format!(
                "{word} takes {} indices, each in brackets of its own",
                self.vocabulary.indices
            )));
        }
        Ok(Node::Cell(name, indices))
    }

    fn call(&mut self, function: &str, spot: &Spot) -> Result<Node> {
        let reduction = match function {
            "abs" => return self.unary(f64::abs),
            "floor" => return self.unary(f64::floor),
            "ceil" => return self.unary(f64::ceil),
            "min" => Reduction::Min,
            "max" => Reduction::Max,
            "sum" => Reduction::Sum,
            _ => {
                let known = "abs, floor, ceil, min, max and sum";
                return Err(spot.error(format!("{} is not a function; those are {known}", quoted(function))));
            }
        };
        let outer = std::mem::replace(&mut self.formula.scope, Scope::Case);
        let node = self.conditional()?;
        if self.takes(")") {
            let scope = std::mem::replace(&mut self.formula.scope, outer);
            if scope == Scope::Case {
                return Err(spot.error(format!("{function} takes several numbers, or a grid or a list")));
            }
            self.formula.aggregates.push(Aggregate { reduction, scope, node });
            return Ok(Node::Aggregate(self.formula.aggregates.len() - 1));
        }
        let mut arguments = vec![node];
        while self.takes(",") {
            arguments.push(self.conditional()?);
        }
        self.needs(")")?;
        self.formula.scope = outer.with(self.formula.scope, spot)?;
        Ok(Node::Reduce(reduction, arguments))
    }

    fn unary(&mut self, function: fn(f64) -> f64) -> Result<Node> {
        let argument = self.conditional()?;
        self.needs(")")?;
        Ok(Node::Unary(function, Box::new(argument)))
    }
}
