//! The engine against a naive solver, on seeded random cases.

mod case;
mod check;
mod generate;
mod naive;
mod routes;
