//! Valid inputs from a seed, by family and size.

mod boards;
mod numbers;
mod shapes;
mod sheets;
mod size;
mod terrain;
mod traps;
mod zones;

use fastrand::Rng;

pub use self::size::Size;
use crate::error::{Error, Result};
use crate::layout::{Cases, Draft};
use crate::problem::Problem;
use crate::text;

/// How many cases are made in search of one that keeps the problem's promises.
const TRIES: usize = 300;
/// The same for a map that may be large.
const LARGE_TRIES: usize = 15;

/// The names of the problem's families of inputs, each with what it is.
pub fn families(problem: &Problem) -> &'static [(&'static str, &'static str)] {
    if problem.generates_zones { zones::FAMILIES } else { boards::FAMILIES }
}

/// A valid input. Without a family, the seed picks one.
///
/// # Errors
/// If the problem has no such family, the size is outside its limits, or no case keeps its promises.
pub fn input(problem: &Problem, family: Option<&str>, size: Size, seed: u64) -> Result<String> {
    let names: Vec<&str> = families(problem).iter().map(|(name, _)| *name).collect();
    let mut random = Rng::with_seed(seed);
    let family = family.unwrap_or(names[random.usize(..names.len())]);
    if !names.contains(&family) {
        return Err(Error::new(format!(
            "{} has no family {family:?}; it has {}",
            problem.id,
            names.join(", ")
        )));
    }
    Ok(text::write(&problem.layout, &drafts(problem, family, size, &mut random)?))
}

/// The error is a broken promise if none of the tries was valid.
pub(crate) fn drafts(problem: &Problem, family: &str, size: Size, random: &mut Rng) -> Result<Vec<Draft>> {
    if problem.generates_zones {
        return Ok(vec![zones::draft(&problem.layout, family, size, random)?]);
    }
    // However many cases there are, together they hold about one full map, so a plain solution has time.
    let mut sizes = match (problem.layout.cases, size) {
        (Cases::One, _) | (_, Size::Exactly(..)) => vec![size],
        (_, Size::Full) if family == "degenerate" => [size, Size::Tiny, Size::Small, Size::Medium].repeat(25),
        (_, Size::Full) if problem.layout.most_cases == 1 => vec![size],
        (_, Size::Full) => vec![Size::Medium, size, Size::Small],
        _ => (0..random.usize(1..=4)).map(|_| if random.u8(..4) == 0 { Size::Tiny } else { size }).collect(),
    };
    sizes.truncate(problem.layout.most_cases);
    sizes.into_iter().map(|size| draft(problem, family, size, random)).collect()
}

fn draft(problem: &Problem, family: &str, size: Size, random: &mut Rng) -> Result<Draft> {
    let (tries, mut tried) =
        (if matches!(size, Size::Full | Size::Exactly(..)) { LARGE_TRIES } else { TRIES }, 0);
    loop {
        tried += 1;
        // After a third of the tries, ever more obstacles are taken away, and in the end all.
        let cleared = 1.5 * tried as f64 / tries as f64 - 0.5;
        let shape = shapes::choose(&problem.layout, family, size, random)?;
        let made = boards::generate(problem, family, size, shape, cleared, random).and_then(|mut draft| {
            problem.mend(&mut draft)?;
            if family == "trap" {
                draft = traps::evolve(problem, draft, random)?;
            }
            problem.check_answerable(&draft).map(|()| draft)
        });
        match made {
            Err(error) if error.is_broken_promise() && tried < tries => {}
            Err(error) if error.is_broken_promise() => {
                return Err(error.adding(&format!(
                    "none of {tries} generated cases was valid, and this is why the last was not"
                )));
            }
            made => return made,
        }
    }
}
