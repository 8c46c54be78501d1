//! The searches that gridway is timed against.

pub mod dijkstra;
pub mod headings;
pub mod peer;
pub mod plain;
pub mod space_time;
pub mod textbook;
pub mod tower;
