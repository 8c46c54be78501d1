//! The `[query]` table.

use std::ops::RangeInclusive;

use gridway::{FieldKind, Form, KEYWORDS, Keyword, Symbol};

use super::document::{Node, Table};
use super::names;
use crate::error::Result;
use crate::formula::{Formula, Name, Scope, Total, Vocabulary, is_name};
use crate::layout::Layout;
use crate::question::{Array, Goal, Output, Places, Question, Rule, Setting, Sheet, Site};

/// Those that are the engine's keywords too are layers only if they vary by cell.
const SHEETS: [(&str, Sheet); 6] = [
    ("cost", Sheet::Cost),
    ("elevation", Sheet::Elevation),
    ("arrival", Sheet::Arrival),
    ("directions", Sheet::Directions),
    ("fire_pace", Sheet::FirePace),
    ("hazard_duration", Sheet::HazardDuration),
];

/// A rule that names cells, and the arrays that it takes.
struct SiteForm {
    name: &'static str,
    site: Site,
    positions: RangeInclusive<usize>,
    /// The numbers after the positions, and how many of them must be given.
    numbers: (&'static [&'static str], usize),
}

/// In the order in which they apply, after the layers.
const SITES: [SiteForm; 11] = [
    SiteForm { name: "zone", site: Site::Zone, positions: 2..=2, numbers: (&["cost"], 1) },
    SiteForm { name: "wall", site: Site::Wall, positions: 1..=2, numbers: (&[], 0) },
    SiteForm { name: "floor", site: Site::Floor, positions: 1..=2, numbers: (&[], 0) },
    SiteForm { name: "keep_out", site: Site::KeepOut, positions: 1..=2, numbers: (&[], 0) },
    SiteForm { name: "avoid", site: Site::Avoid, positions: 1..=2, numbers: (&[], 0) },
    SiteForm { name: "from", site: Site::From, positions: 1..=1, numbers: (&["cost"], 0) },
    SiteForm { name: "to", site: Site::To, positions: 1..=1, numbers: (&["cost"], 0) },
    SiteForm { name: "fire", site: Site::Fire, positions: 1..=1, numbers: (&["time"], 0) },
    SiteForm { name: "link", site: Site::Link, positions: 2..=2, numbers: (&["cost"], 0) },
    SiteForm { name: "stairs", site: Site::Stairs, positions: 2..=2, numbers: (&["cost"], 0) },
    SiteForm { name: "closed", site: Site::Closed, positions: 1..=2, numbers: (&["from", "until"], 2) },
];

pub(super) fn question(root: &Table, layout: &Layout, output: Option<&Output>) -> Result<Question> {
    let (table, vocabulary) = (root.table("query")?, names::of_input(layout));
    let mut known = vec!["base_cost", "stairs_cost"];
    known.extend(SITES.iter().map(|form| form.name).chain(KEYWORDS.iter().map(|keyword| keyword.name)));
    known.extend(SHEETS.iter().map(|(name, _)| *name).filter(|name| !is_keyword(name)));
    for (key, rule) in [("start", "from"), ("goal", "to"), ("end", "to")] {
        if let Some(entry) = table.entries.iter().find(|entry| entry.key == key) {
            return Err(entry.error(format!("{key} is not a rule; did you mean {rule}?")));
        }
    }
    table.check_keys(&known, "a rule")?;

    let is_word = |key, word| table.get(key).is_some_and(|node| node.as_text() == Some(word));
    let (has_stairs_everywhere, symbols) = (is_word("stairs", "everywhere"), &layout.symbols);
    // An end that nothing asks for must not be supplied, as its cell would always be floor.
    let asks = |fields: &[FieldKind]| {
        output.is_none_or(|output| {
            output.asks_route() || fields.iter().any(|&kind| output.names(Name::Field(kind)))
        })
    };
    let has_start = table.get("from").is_some() || symbols.has(Symbol::Start);
    let starts_in_corner = !has_start && asks(&[FieldKind::FromStart, FieldKind::Through]);
    let goal = if is_word("to", "edge") {
        Goal::Edge
    } else if table.get("to").is_some() || symbols.has(Symbol::Goal) || symbols.marks_both_ends {
        Goal::Given
    } else if !asks(&[FieldKind::ToGoal, FieldKind::LeaveBy, FieldKind::Through]) {
        Goal::None
    } else if has_start {
        Goal::Edge
    } else {
        Goal::Corner
    };
    if (has_stairs_everywhere || symbols.has(Symbol::Stairs)) && !layout.has_storeys {
        return Err(layout
            .spot
            .error("stairs that are marked or everywhere need storeys, as in map[L][N][M]"));
    }
    if goal == Goal::Edge && (symbols.has(Symbol::Goal) || symbols.marks_both_ends) {
        return Err(table.spot().error("the goal is the edge, so no symbol can be a goal"));
    }

    let mut settings = sheets(&table, &vocabulary)?;
    for form in &SITES {
        let is_word = (form.site == Site::To && goal == Goal::Edge)
            || (form.site == Site::Stairs && has_stairs_everywhere);
        if let Some(node) = table.get(form.name).filter(|_| !is_word) {
            settings.push(Setting {
                rule: Rule::Site(form.site, places(form, node, &vocabulary)?),
                spot: node.spot(),
            });
        }
    }
    for keyword in KEYWORDS {
        if let Some(node) = table.get(keyword.name).filter(|&node| !is_layer(keyword.name, node, &vocabulary))
        {
            settings.push(Setting {
                rule: Rule::Keyword(keyword, values(keyword, node, &vocabulary)?),
                spot: node.spot(),
            });
        } else if let ("minimize", Some(total)) = (keyword.name, output.and_then(only_total)) {
            let rule = Rule::Keyword(keyword, vec![Formula::of_word(total, table.spot())]);
            settings.push(Setting { rule, spot: table.spot() });
        }
    }
    let single = |key| table.get(key).map(|node| node.single(&vocabulary)).transpose();
    Ok(Question {
        settings,
        base_cost: single("base_cost")?,
        stairs_cost: single("stairs_cost")?,
        has_stairs_everywhere,
        starts_in_corner,
        goal,
        has_open_ends: root.get("open_ends").map_or(Ok(true), Node::switch)?,
        spot: table.spot(),
    })
}

/// A problem that prints one total nearly always wants the least of it. With waits or costs, the steps of the cheapest
/// route would be another answer.
fn only_total(output: &Output) -> Option<&'static str> {
    let totals = [("cost", Total::Cost), ("steps", Total::Steps), ("breaches", Total::Breaches)];
    let mut printed = totals.into_iter().filter(|&(_, total)| output.names(Name::Total(total)));
    match (printed.next(), printed.next()) {
        (Some((word, _)), None) => Some(word),
        _ => None,
    }
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.name == name)
}

fn is_layer(name: &str, node: Node, vocabulary: &Vocabulary) -> bool {
    let varies = || node.formula(vocabulary).is_ok_and(|formula| formula.scope == Scope::Cells);
    SHEETS.iter().any(|(sheet, _)| *sheet == name) && (!is_keyword(name) || varies())
}

fn sheets(table: &Table, vocabulary: &Vocabulary) -> Result<Vec<Setting>> {
    let mut settings = Vec::new();
    for (name, sheet) in SHEETS {
        if let Some(node) = table.get(name).filter(|&node| is_layer(name, node, vocabulary)) {
            let formula = node.formula(vocabulary)?;
            formula.scope.with(Scope::Cells, &formula.spot)?;
            settings.push(Setting { rule: Rule::Sheet(sheet, formula), spot: node.spot() });
        }
    }
    Ok(settings)
}

/// A condition, an array, or an array of arrays.
fn places(form: &SiteForm, node: Node, vocabulary: &Vocabulary) -> Result<Places> {
    if node.as_text().is_some() && form.positions.contains(&1) && form.numbers.1 == 0 {
        let condition = node.formula(vocabulary)?;
        if condition.scope != Scope::Cells {
            return Err(node.expected(&format!(
                "{}, or a condition on cells such as \"row == 0\"",
                forms(form, vocabulary)
            )));
        }
        return Ok(Places::Where(condition));
    }
    let nested =
        node.as_items().filter(|items| items.first().is_some_and(|first| first.as_items().is_some()));
    let arrays = nested.unwrap_or(vec![node]).into_iter().map(|node| array(form, node, vocabulary));
    Ok(Places::Listed(arrays.collect::<Result<_>>()?))
}

fn array(form: &SiteForm, node: Node, vocabulary: &Vocabulary) -> Result<Array> {
    let (items, width) = (node.as_items().unwrap_or_default(), vocabulary.indices);
    let (numbers, needed) = form.numbers;
    let fits = |positions: &usize| {
        (positions * width + needed..=positions * width + numbers.len()).contains(&items.len())
    };
    let count = form.positions.clone().find(fits).ok_or_else(|| node.expected(&forms(form, vocabulary)))?;
    let mut scope = Scope::Case;
    let mut formulas = |items: &[Node]| {
        let mut formulas = Vec::new();
        for &item in items {
            let formula = match item.as_text() {
                Some("blocked") if form.site == Site::Zone => Formula::of_number(f64::INFINITY, item.spot()),
                _ => item.formula(vocabulary)?,
            };
            scope = scope.with(formula.scope, &formula.spot)?;
            formulas.push(formula);
        }
        Ok(formulas)
    };
    let (coordinates, numbers) = items.split_at(count * width);
    let positions = coordinates.chunks(width).map(&mut formulas).collect::<Result<_>>()?;
    Ok(Array { positions, numbers: formulas(numbers)?, scope })
}

/// The arrays that a rule takes, for a message.
fn forms(form: &SiteForm, vocabulary: &Vocabulary) -> String {
    let position = if vocabulary.indices == 3 { "storey, row, col" } else { "row, col" };
    let (numbers, mut arrays) = (form.numbers.0, Vec::new());
    for positions in form.positions.clone() {
        for given in form.numbers.1..=numbers.len() {
            arrays.push(format!(
                "[{}]",
                [&vec![position; positions][..], &numbers[..given]].concat().join(", ")
            ));
        }
    }
    arrays.join(" or ")
}

/// As many as the keyword's form takes.
fn values(keyword: &Keyword, node: Node, vocabulary: &Vocabulary) -> Result<Vec<Formula>> {
    let nodes = match keyword.form {
        Form::Count(_) if node.as_text() == Some("any") => {
            return Ok(vec![Formula::of_number(f64::INFINITY, node.spot())]);
        }
        Form::Word(words, _) => return Ok(vec![word(node, words, vocabulary)?]),
        Form::Slope(slopes, _) => match node.as_items() {
            None => {
                return Ok(vec![word(
                    node,
                    &slopes.iter().map(|(word, _)| *word).collect::<Vec<_>>(),
                    vocabulary,
                )?]);
            }
            Some(rows) if rows.is_empty() => return Err(node.expected("rows of [degrees, factor]")),
            Some(rows) => rows
                .iter()
                .map(|row| row.items(2..=2, "[degrees, factor]"))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        },
        Form::Number(_) | Form::Count(_) | Form::Whole(_) if node.switch().is_ok() => {
            return Err(node.expected("a number").adding(keyword.help));
        }
        Form::Pair(..) => node.items(2..=2, "an array of two numbers")?,
        Form::Five(..) => node.items(5..=5, "an array of five numbers")?,
        Form::Size(..) if node.as_items().is_some() => node.items(2..=2, "a number, or [width, height]")?,
        Form::Size(..) | Form::Number(_) | Form::Count(_) | Form::Whole(_) | Form::Switch(_) => vec![node],
    };
    nodes.into_iter().map(|node| node.single(vocabulary)).collect()
}

/// One of the words, or a formula that gives one.
fn word(node: Node, words: &[&str], vocabulary: &Vocabulary) -> Result<Formula> {
    let given = node.as_text().map(str::to_owned).or(node.as_number().map(|number| number.to_string()));
    match given {
        Some(word) if words.contains(&&word[..]) => Ok(Formula::of_word(&word, node.spot())),
        _ if node.as_text().is_some_and(|text| !is_name(text) || node.single(vocabulary).is_ok()) => {
            node.single(vocabulary)
        }
        _ => Err(node.expected(&format!("one of {}", words.join(", ")))),
    }
}
