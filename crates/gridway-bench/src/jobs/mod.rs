//! The jobs that are timed.

pub mod cliffs;
mod common;
pub mod games;
pub mod nearest;
pub mod overheads;
pub mod patrols;
pub mod priced;
pub mod scale;
pub mod storeys;
mod turning;
pub mod uniform;
pub mod units;
