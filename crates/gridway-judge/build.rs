//! Lists the files in `src/problems`, so that adding a problem is adding a file.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/problems");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("src/problems");
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();
    let (mut modules, mut list) = (String::new(), String::new());
    for file in &files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        writeln!(modules, "#[path = {file:?}] pub(crate) mod {name};")?;
        write!(list, "{name}::PROBLEM, ")?;
    }
    let source = format!(
        "{modules}/// Every problem, by name.\npub static PROBLEMS: &[crate::Problem] = &[{list}];\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("problems.rs"), source)?)
}
