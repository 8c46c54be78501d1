//! Finds an input on which a solution fails, and shrinks it. The solution runs with no sandbox.

mod campaign;
mod classes;
mod compile;
mod edits;
mod examiner;
mod failure;
mod family;
mod java;
mod picture;
mod process;
mod race;
mod setup;
mod shrink;
mod solution;
mod symptoms;
mod timing;
mod trial;
mod usage;

pub use self::campaign::{Finding, Report};
pub use self::failure::{Failure, Verdict};
pub use self::picture::Picture;
pub use self::race::Race;
pub use self::setup::Stress;
pub use self::solution::Solution;
pub use self::timing::Times;
