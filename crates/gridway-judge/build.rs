//! Lists the files in `problems`, so that adding a problem is adding a file.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=problems");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("problems");
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "toml"));
    files.sort();
    let mut list = String::new();
    for file in &files {
        let id = file.file_stem().unwrap_or_default().to_string_lossy();
        writeln!(list, "BuiltIn {{ id: {id:?}, text: include_str!({file:?}) }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("problems.rs"), format!("&[{list}]"))?)
}
