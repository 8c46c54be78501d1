//! The flags that several commands share.

mod ends;
mod export;
mod hazard;
mod job;
mod map;
mod rules;
pub mod values;

pub use self::export::ExportArgs;
pub use self::job::JobArgs;
pub use self::map::MapArgs;
pub use self::rules::{Fields, RuleArgs};
