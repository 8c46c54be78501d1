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
#[cfg(target_os = "linux")]
mod findings;
#[cfg(unix)]
mod frozen;
mod gdal;
mod grass;
mod ground;
#[cfg(unix)]
mod help;
mod inputs;
#[cfg(target_os = "linux")]
mod interrupts;
mod judge;
#[cfg(target_os = "linux")]
mod languages;
mod layers;
mod links;
mod maps;
mod matrix;
#[cfg(target_os = "linux")]
mod memory;
mod model;
mod places;
mod problem_files;
mod problem_rules;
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
#[cfg(target_os = "linux")]
mod verdicts;
mod waiting;
