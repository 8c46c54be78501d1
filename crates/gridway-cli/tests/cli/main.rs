//! Tests of the real binary.

mod batch;
mod field;
mod judge;
mod model;
mod route;
mod rules;
mod support;
