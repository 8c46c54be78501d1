//! The engine against a naive solver, on seeded random cases.

mod case;
mod check;
mod edits;
mod exact;
mod faults;
mod fields;
mod fronts;
mod generate;
mod ground;
mod limits;
mod many;
mod naive;
mod off_limits;
mod passages;
mod patience;
mod plans;
mod progress;
mod recorded;
mod routes;
mod schedule;
mod storeys;
mod terrain;
mod ties;
mod traveller;
mod waypoints;
mod wide;
