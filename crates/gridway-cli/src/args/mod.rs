//! The flags that several commands share.

mod ends;
mod explain;
mod export;
mod guards;
mod hazard;
mod job;
mod loading;
mod map;
mod rules;
mod travel;
mod traveller;
pub mod values;

pub use self::explain::ExplainArgs;
pub use self::export::{ExportArgs, admit_drawing};
pub use self::job::JobArgs;
pub use self::map::MapArgs;
pub use self::rules::{Fields, RuleArgs};
