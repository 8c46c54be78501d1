//! The names that formulas may use, in each part of a problem file.

use gridway::FieldKind;

use crate::formula::{Name, Scope, Total, Vocabulary, WORDS};
use crate::layout::Layout;

const AXES: [&str; 3] = ["storey", "row", "col"];
const TOTALS: [(&str, Total); 6] = [
    ("cost", Total::Cost),
    ("steps", Total::Steps),
    ("breaches", Total::Breaches),
    ("length", Total::Length),
    ("gap", Total::Gap),
    ("waypoints", Total::Waypoints),
];
const FIELDS: [(&str, FieldKind); 6] = [
    ("from_start", FieldKind::FromStart),
    ("to_goal", FieldKind::ToGoal),
    ("arrival", FieldKind::Arrival),
    ("leave_by", FieldKind::LeaveBy),
    ("through", FieldKind::Through),
    ("clearance", FieldKind::Clearance),
];
const CASE: &str = "case";

/// Whether a name has a meaning already, so that the input cannot use it.
pub(super) fn is_taken(name: &str) -> bool {
    WORDS.contains(&name)
        || AXES.contains(&name)
        || name == CASE
        || TOTALS.iter().any(|(taken, _)| *taken == name)
        || FIELDS.iter().any(|(taken, _)| *taken == name)
}

/// What the input gives.
pub(super) fn of_input(layout: &Layout) -> Vocabulary<'_> {
    let (indices, mut names) = (2 + usize::from(layout.has_storeys), Vec::new());
    for (index, variable) in layout.variables.iter().enumerate() {
        names.push((&variable.name[..], Name::Variable(index), variable.scope));
    }
    if let Some(map) = &layout.map_name {
        names.push((map, Name::Map, Scope::Cells));
    }
    names.extend((AXES.len() - indices..AXES.len()).map(|axis| (AXES[axis], Name::Axis(axis), Scope::Cells)));
    Vocabulary { names, indices }
}

/// What is known of a case whether or not it has a route.
pub(super) fn of_case(layout: &Layout) -> Vocabulary<'_> {
    let mut vocabulary = of_input(layout);
    vocabulary.names.push((CASE, Name::Case, Scope::Case));
    vocabulary.names.extend(FIELDS.map(|(name, kind)| (name, Name::Field(kind), Scope::Cells)));
    vocabulary
}

/// What is known of a case that has a route.
pub(super) fn of_route(layout: &Layout) -> Vocabulary<'_> {
    let mut vocabulary = of_case(layout);
    vocabulary.names.extend(TOTALS.map(|(name, total)| (name, Name::Total(total), Scope::Case)));
    vocabulary
}
