//! Valid inputs from a seed, by family and size.

mod boards;
mod size;
mod terrain;
mod traps;
mod zones;

use fastrand::Rng;

pub use self::size::Size;
use crate::Problem;
use crate::draft::{self, Draft};
use crate::layout::{Cases, Layout};

/// The names of the problem's families of inputs, each with what it is.
pub fn families(problem: &Problem) -> &'static [(&'static str, &'static str)] {
    match problem.layout {
        Layout::Rows(_) => boards::FAMILIES,
        Layout::Zones { .. } => zones::FAMILIES,
    }
}

/// A valid input. Without a family, the seed picks one.
///
/// # Errors
/// If the problem has no such family, or the size is outside its limits.
pub fn input(problem: &Problem, family: Option<&str>, size: Size, seed: u64) -> Result<String, String> {
    let names: Vec<&str> = families(problem).iter().map(|(name, _)| *name).collect();
    let mut random = Rng::with_seed(seed);
    let family = family.unwrap_or(names[random.usize(..names.len())]);
    if !names.contains(&family) {
        return Err(format!("{} has no family {family:?}; it has {}", problem.id, names.join(", ")));
    }
    if let Size::Exactly(first, second) = size {
        match &problem.layout {
            Layout::Rows(layout) => boards::check_shape(layout, first, second)?,
            Layout::Zones { most, .. } if first.max(second) > *most => {
                return Err(format!("there may be at most {most} zones of each kind"));
            }
            Layout::Zones { .. } => {}
        }
    }
    Ok(draft::write(problem, &drafts(problem, family, size, &mut random)))
}

pub(crate) fn drafts(problem: &Problem, family: &str, size: Size, random: &mut Rng) -> Vec<Draft> {
    let layout = match &problem.layout {
        Layout::Rows(layout) => layout,
        &Layout::Zones { side, most } => {
            return vec![Draft::Zones(zones::generate(family, size, side, most, random))];
        }
    };
    // However many cases there are, together they hold about one full map, so a plain solution has time.
    let sizes = match (problem.cases, size) {
        (Cases::One, _) | (_, Size::Exactly(..)) => vec![size],
        (_, Size::Full) if family == "degenerate" => [size, Size::Tiny, Size::Small, Size::Medium].repeat(25),
        (_, Size::Full) => vec![Size::Medium, size, Size::Small],
        _ => (0..random.usize(1..=4)).map(|_| if random.u8(..4) == 0 { Size::Tiny } else { size }).collect(),
    };
    sizes
        .into_iter()
        .map(|size| Draft::Board(boards::generate(problem, layout, family, size, random)))
        .collect()
}
