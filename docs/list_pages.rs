//! Lists the manual's pages for `doctests.rs`, so that a new page cannot go untested.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=docs");
    let mut pages = vec![fs::canonicalize("README.md")?];
    for entry in fs::read_dir("docs")? {
        pages.push(fs::canonicalize(entry?.path())?);
    }
    // Packages under `tests/` run these, so that the default build does not compile Bevy.
    let elsewhere = ["avian.md", "bevy.md", "bevy-ghosts.md"];
    pages.retain(|page| !elsewhere.iter().any(|name| page.ends_with(name)));
    pages.sort();
    let mut modules = String::new();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|kind| kind == "md")) {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        writeln!(modules, "#[doc = include_str!({page:?})] mod {} {{}}", name.to_lowercase())?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
