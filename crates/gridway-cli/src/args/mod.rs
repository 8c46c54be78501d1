//! The flags that several commands share.

mod closures;
mod ends;
mod explain;
mod export;
mod guards;
mod hazard;
mod job;
mod links;
mod loading;
mod map;
mod positions;
pub mod problem;
mod rules;
mod stack;
mod travel;
mod traveller;
pub mod values;

pub use self::explain::ExplainArgs;
pub use self::export::{ExportArgs, admit_drawing};
pub use self::job::JobArgs;
pub use self::map::MapArgs;
pub use self::rules::{Fields, RuleArgs};
pub use self::stack::Stack;
