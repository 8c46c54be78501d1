//! The keys that lay the input out: `input` with those beside it, and the `[numbers]` table.

use super::document::{Node, Table};
use super::{names, symbols};
use crate::error::{Result, Spot, quoted};
use crate::formula::{Formula, Name, Scope, Vocabulary, is_name};
use crate::layout::{Cases, Layout, Part, Role, RowsAs, Side, StoreyGap, Symbols, Variable};

const USUAL_MOST_CASES: usize = 100;
const CASES: &[(&str, Cases)] = &[
    ("one", Cases::One),
    ("counted", Cases::Counted),
    ("until-zero", Cases::UntilZero),
    ("until-end", Cases::UntilEnd),
];
const STOREY_GAPS: &[(&str, StoreyGap)] =
    &[("none", StoreyGap::None), ("between", StoreyGap::Between), ("after", StoreyGap::After)];
const ROWS_AS: &[(&str, RowsAs)] =
    &[("numbers", RowsAs::Numbers), ("characters", RowsAs::Characters), ("strings", RowsAs::Strings)];
const FORMS: &str =
    "numbers such as \"N M\", a grid such as \"map[N][M]\", or a list such as \"K lines of r c\"";

pub(super) fn layout(root: &Table) -> Result<Layout> {
    let input = root
        .get("input")
        .ok_or_else(|| root.spot().error(format!("the file needs an input, with lines of {FORMS}")))?;
    let mut builder =
        Builder { layout: without_parts(root, input)?, ranges: root.table("numbers")?, has_sides: false };
    let mut spot = input.text_spot();
    for line in input.text()?.lines() {
        builder.add_line(line.trim(), &spot.after(&line[..line.len() - line.trim_start().len()]))?;
        spot = spot.after("\n");
    }
    builder.take_size(root.get("size"))?;
    let Builder { mut layout, ranges, .. } = builder;
    if let Some(unused) =
        ranges.entries.iter().find(|entry| layout.variables.iter().all(|variable| variable.name != entry.key))
    {
        let advice = "the keys of [numbers] are its names, and other keys go above the first table";
        return Err(unused.error(format!("{} is not in the input; {advice}", quoted(unused.key))));
    }
    add_symbols(&mut layout, root)?;
    layout.border = root.get("border").map(|node| border(node, &layout.symbols)).transpose()?;
    layout.rows_as = rows_as(&layout, root)?;
    check_ranges(&layout)?;
    check_cases(&layout, root)?;
    for variable in 0..layout.variables.len() {
        if let Some(axis) = axis_of(&layout, variable) {
            layout.variables[variable].role = Role::Coordinate(axis);
        }
    }
    let requirements = root.get("require").map_or(Vec::new(), Node::one_or_many);
    let vocabulary = names::of_input(&layout);
    layout.requirements = requirements.iter().map(|node| node.formula(&vocabulary)).collect::<Result<_>>()?;
    Ok(layout)
}

fn without_parts(root: &Table, input: Node) -> Result<Layout> {
    let method = root.get("method");
    if let Some(method) = method.filter(|method| !method.as_text().is_some_and(is_name)) {
        return Err(method.expected("the name of a method alone, such as \"shortestPath\""));
    }
    Ok(Layout {
        parts: Vec::new(),
        variables: Vec::new(),
        sides: [Side::Fixed(1); 3],
        has_storeys: false,
        map_name: None,
        symbols: Symbols::default(),
        border: None,
        rows_as: RowsAs::Numbers,
        is_spaced: root.get("spaced").map_or(Ok(method.is_some()), Node::switch)?,
        storey_gap: root.get("storey_gap").map_or(Ok(StoreyGap::None), |node| node.one_of(STOREY_GAPS))?,
        cases: root.get("cases").map_or(Ok(Cases::One), |node| node.one_of(CASES))?,
        most_cases: root.get("most_cases").map_or(Ok(USUAL_MOST_CASES), |node| node.whole(1..=usize::MAX))?,
        method: method.and_then(Node::as_text).map(str::to_owned),
        requirements: Vec::new(),
        spot: input.text_spot(),
    })
}

struct Builder<'a> {
    layout: Layout,
    ranges: Table<'a>,
    has_sides: bool,
}

impl Builder<'_> {
    fn add_line(&mut self, line: &str, spot: &Spot) -> Result<()> {
        let part = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] if self.layout.method.is_some() => return Ok(()),
            ["T" | "t" | "TC"] if self.layout.parts.is_empty() && self.layout.method.is_none() => {
                let advice = "leave it out and say cases = \"counted\", or else give it another name";
                return Err(spot
                    .error(format!("the input is that of one case; if {line} counts the cases, {advice}")));
            }
            [rows, "lines", "of", cols, ..] if self.find(cols).is_some() => {
                return Err(spot
                    .error(format!("{cols} is in the input twice; for a grid, write map[{rows}][{cols}]")));
            }
            [count, "lines", "of", ref columns @ ..] if !columns.is_empty() => {
                self.list(count, columns, spot)?
            }
            _ if line.contains('[') => self.grid(line, spot)?,
            ref names => Part::Line(self.declare_all(names, Scope::Case, spot)?),
        };
        self.layout.parts.push(part);
        Ok(())
    }

    fn list(&mut self, count: &str, columns: &[&str], spot: &Spot) -> Result<Part> {
        let count = self.measure(count, Role::Count, spot)?;
        Ok(Part::List { count, columns: self.declare_all(columns, Scope::Lines(count), spot)? })
    }

    fn grid(&mut self, line: &str, spot: &Spot) -> Result<Part> {
        let brackets = line.strip_suffix(']').and_then(|line| line.split_once('['));
        let (name, sides) = brackets.ok_or_else(|| spot.error(format!("expected {FORMS}")))?;
        self.set_sides(&sides.split("][").map(str::trim).collect::<Vec<_>>(), spot)?;
        if self.ranges.get(name).is_some() {
            return Ok(Part::Layer(self.declare(name, Scope::Cells, spot)?));
        }
        self.check_name(name, spot)?;
        if let Some(first) = self.layout.map_name.replace(name.into()) {
            let cause =
                format!("only one grid can be of symbols; give {first} or {name} a range in [numbers]");
            return Err(spot.error(cause));
        }
        Ok(Part::Map)
    }

    fn set_sides(&mut self, names: &[&str], spot: &Spot) -> Result<()> {
        if !(2..=3).contains(&names.len()) {
            return Err(spot
                .error("a grid has rows and columns, as in map[N][M], or storeys too, as in map[L][N][M]"));
        }
        let mut sides = [Side::Fixed(1); 3];
        for (axis, name) in (sides.len() - names.len()..).zip(names) {
            sides[axis] = match name.parse() {
                Ok(length @ 1..) => Side::Fixed(length),
                _ => Side::Given(self.measure(name, Role::Side(axis), spot)?),
            };
        }
        if self.has_sides && (sides, names.len() == 3) != (self.layout.sides, self.layout.has_storeys) {
            return Err(spot.error("all grids of a problem have the same sides"));
        }
        (self.layout.sides, self.layout.has_storeys, self.has_sides) = (sides, names.len() == 3, true);
        Ok(())
    }

    /// An input without a grid says its size.
    fn take_size(&mut self, size: Option<Node>) -> Result<()> {
        let Some(size) = size else {
            let cause = "the input has no grid such as map[N][M]; add one, or say size = [\"N\", \"M\"]";
            return if self.has_sides { Ok(()) } else { Err(self.layout.spot.error(cause)) };
        };
        let mut names = Vec::new();
        for side in size.items(2..=3, "[rows, columns] or [storeys, rows, columns]")? {
            let name = match side.as_text() {
                Some(name) if self.find(name).is_some() => name.to_owned(),
                Some(_) => return Err(side.expected("a number of the input, or a fixed size")),
                None => side.whole(1..=u32::MAX as usize)?.to_string(),
            };
            names.push(name);
        }
        self.set_sides(&names.iter().map(String::as_str).collect::<Vec<_>>(), &size.spot())
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.layout.variables.iter().position(|variable| variable.name == name)
    }

    /// The variable that says how long a side or a list is. LeetCode's arrays say that themselves.
    fn measure(&mut self, name: &str, role: Role, spot: &Spot) -> Result<usize> {
        let index = match self.find(name) {
            Some(index) if self.layout.variables[index].scope == Scope::Case => index,
            None if self.layout.method.is_some() => self.declare(name, Scope::Case, spot)?,
            _ => {
                return Err(spot.error(format!(
                    "{} is not a single number on an earlier line of the input",
                    quoted(name)
                )));
            }
        };
        let variable = &mut self.layout.variables[index];
        match (variable.role, role) {
            (Role::Other, _) => variable.role = role,
            (Role::Side(_), Role::Side(_)) | (Role::Count, Role::Count) => {}
            _ => {
                return Err(
                    spot.error(format!("{name} cannot be both a side of the map and the length of a list"))
                );
            }
        }
        Ok(index)
    }

    fn check_name(&self, name: &str, spot: &Spot) -> Result<()> {
        let cause = if !is_name(name) {
            format!("{} is not a name; a line of the input has {FORMS}", quoted(name))
        } else if names::is_taken(name) {
            format!("{name} has a meaning in formulas already; choose another name")
        } else if self.find(name).is_some() || self.layout.map_name.as_deref() == Some(name) {
            format!("{name} is in the input twice")
        } else {
            return Ok(());
        };
        Err(spot.error(cause))
    }

    fn declare_all(&mut self, names: &[&str], scope: Scope, spot: &Spot) -> Result<Vec<usize>> {
        names.iter().map(|name| self.declare(name, scope, spot)).collect()
    }

    fn declare(&mut self, name: &str, scope: Scope, spot: &Spot) -> Result<usize> {
        self.check_name(name, spot)?;
        let missing =
            || spot.error(format!("{name} has no range; add one such as {name} = [1, 100] under [numbers]"));
        let bounds = self.ranges.get(name).ok_or_else(missing)?.items(2..=2, "[least, most]")?;
        let mut vocabulary = Vocabulary { names: Vec::new(), indices: 0 };
        for (index, earlier) in self.layout.variables.iter().enumerate() {
            if earlier.scope == Scope::Case || (earlier.scope == scope && scope != Scope::Cells) {
                vocabulary.names.push((&earlier.name, Name::Variable(index), earlier.scope));
            }
        }
        let range = [bound(bounds[0], &vocabulary)?, bound(bounds[1], &vocabulary)?];
        let (index, is_fixed) =
            (self.layout.variables.len(), range.iter().all(|bound| bound.names.is_empty()));
        self.layout.variables.push(Variable {
            name: name.into(),
            scope,
            role: Role::Other,
            range,
            fixed_range: None,
        });
        if is_fixed {
            self.layout.variables[index].fixed_range =
                Some(self.layout.range(index, &self.layout.blank(), 0)?);
        }
        Ok(index)
    }
}

fn bound(node: Node, vocabulary: &Vocabulary) -> Result<Formula> {
    let formula = node.formula(vocabulary)?;
    if formula.has_aggregates() {
        return Err(formula.spot.error("a range cannot go over a whole list; say that with require"));
    }
    Ok(formula)
}

fn add_symbols(layout: &mut Layout, root: &Table) -> Result<()> {
    let table = root.table("symbols")?;
    layout.symbols = symbols::symbols(&table, layout.is_spaced)?;
    match (&layout.map_name, table.entries.is_empty()) {
        (Some(map), true) => {
            Err(layout.spot.error(format!("{map} needs a [symbols] table, or a range in [numbers]")))
        }
        (None, false) => {
            Err(table.spot().error("no grid uses these; one of symbols has no range in [numbers]"))
        }
        _ => Ok(()),
    }
}

fn border(node: Node, symbols: &Symbols) -> Result<u8> {
    let entry = symbols.written_as(node.text()?);
    entry.map(|entry| entry.code).ok_or_else(|| node.expected("one of the symbols"))
}

fn rows_as(layout: &Layout, root: &Table) -> Result<RowsAs> {
    let are_numerals = layout.symbols.are_numerals();
    let Some(node) = root.get("rows_as") else {
        return Ok(if are_numerals { RowsAs::Numbers } else { RowsAs::Characters });
    };
    let are_characters = layout.symbols.entries.iter().all(|entry| entry.text.chars().count() == 1);
    let cause = match node.one_of(ROWS_AS)? {
        _ if layout.method.is_none() || !layout.has_map() => {
            "this is for a method that takes a grid of symbols"
        }
        RowsAs::Numbers if !are_numerals => "for this, each symbol must be a numeral",
        RowsAs::Characters | RowsAs::Strings if !are_characters => {
            "for this, each symbol must be one character"
        }
        rows_as => return Ok(rows_as),
    };
    Err(node.spot().error(cause))
}

fn check_ranges(layout: &Layout) -> Result<()> {
    for variable in &layout.variables {
        let cause = match (variable.role, &variable.fixed_range) {
            (Role::Side(_), None) => {
                "is a side of the map, so its range is two numbers; say the rest with require"
            }
            (_, Some(range)) if range.is_empty() => "has a least that is above its most",
            (Role::Side(_), Some(range)) if *range.start() < 1 => "is a side of the map, so it is at least 1",
            (Role::Count, Some(range)) if *range.start() < 0 => {
                "is the length of a list, so it is at least 0"
            }
            _ => continue,
        };
        return Err(variable.range[0].spot.error(format!("{} {cause}", variable.name)));
    }
    Ok(())
}

/// The reader must be able to tell another case from the end.
fn check_cases(layout: &Layout, root: &Table) -> Result<()> {
    let Some(node) = root.get("cases").filter(|_| layout.cases != Cases::One) else { return Ok(()) };
    let first = match layout.parts.first() {
        Some(Part::Line(variables)) => variables.first().copied(),
        _ => None,
    };
    let cause = match (layout.cases, first) {
        _ if layout.method.is_some() => "a method takes one case at a time",
        (Cases::UntilZero | Cases::UntilEnd, None) => "for this, a case must begin with a line of numbers",
        (Cases::UntilZero, Some(first)) if layout.range(first, &layout.blank(), 0)?.contains(&0) => {
            "for this, the first number of a case must not be able to be 0"
        }
        _ => return Ok(()),
    };
    Err(node.spot().error(cause))
}

/// The axis that a variable is a coordinate along: one that is always as long as its range.
fn axis_of(layout: &Layout, index: usize) -> Option<usize> {
    let variable = &layout.variables[index];
    if variable.role != Role::Other || variable.scope == Scope::Cells {
        return None;
    }
    (usize::from(!layout.has_storeys)..layout.sides.len()).find(|&axis| {
        let (mut draft, mut named) = (layout.blank(), variable.range.iter().flat_map(|bound| &bound.names));
        let lengths = match layout.sides[axis] {
            Side::Fixed(length) if named.next().is_none() => [length; 2],
            Side::Given(side) if named.all(|name| *name == Name::Variable(side)) => [1, 2],
            _ => return false,
        };
        lengths.into_iter().all(|length| {
            layout.reshape(&mut draft, [length; 3]);
            layout.range(index, &draft, 0).is_ok_and(|range| range.end() - range.start() + 1 == length as i64)
        })
    })
}
