//! What programs rely on, listed one promise a line and compared with `api/`.

mod command;
mod json;
mod listing;
mod rust;
mod spelling;
