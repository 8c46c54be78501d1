//! What programs rely on, listed one promise a line and compared with `api/`.

mod command;
mod javascript;
mod json;
mod listing;
mod problem_files;
mod rust;
mod spelling;
