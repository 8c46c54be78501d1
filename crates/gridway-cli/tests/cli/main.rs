//! Tests of the real binary.

mod allocation;
mod batch;
mod corpus;
#[cfg(unix)]
mod docs;
mod drawing;
mod each_start;
mod evacuation;
mod field;
#[cfg(unix)]
mod frozen;
mod gdal;
mod grass;
mod ground;
mod inputs;
#[cfg(target_os = "linux")]
mod interrupts;
mod judge;
mod layers;
mod links;
mod maps;
mod matrix;
#[cfg(target_os = "linux")]
mod memory;
mod model;
mod places;
mod route;
mod rules;
mod source;
mod storeys;
#[cfg(target_os = "linux")]
mod stress;
mod support;
mod terrain;
mod traveller;
#[cfg(target_os = "linux")]
mod unruly;
mod waiting;
