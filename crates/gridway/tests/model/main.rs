//! The engine against a naive solver, on seeded random cases.

mod case;
mod check;
mod faults;
mod fields;
mod fronts;
mod generate;
mod naive;
mod routes;
