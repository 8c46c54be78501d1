//! Tests of the real binary.

mod batch;
mod corpus;
#[cfg(unix)]
mod docs;
mod drawing;
mod field;
#[cfg(unix)]
mod frozen;
mod gdal;
mod inputs;
#[cfg(target_os = "linux")]
mod interrupts;
mod judge;
mod layers;
mod maps;
#[cfg(target_os = "linux")]
mod memory;
mod model;
mod places;
mod route;
mod rules;
mod source;
#[cfg(target_os = "linux")]
mod stress;
mod support;
#[cfg(target_os = "linux")]
mod traveller;
mod unruly;
