//! Tests of the real binary.

mod judge;
mod route;
mod support;
