//! Writes a program as a new Cargo project.

use std::fs;
use std::io::Write as _;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, value};

use super::program::Program;

/// The crate `tropopause` in the checkout that this binary was built from.
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../generated");

/// A workspace of its own lets the project build inside another's folder too.
const MANIFEST: &str = r#"[package]
name = ""
version = "0.1.0"
edition = "2024"
publish = false

[dependencies]

[workspace]
"#;

/// Writes all the project's files or, if one of them exists or cannot be written, none.
pub(super) fn write(folder: &Path, program: &Program) -> Result<()> {
    let files = [
        (folder.join("Cargo.toml"), manifest(folder, program)?),
        (folder.join("src/main.rs"), program.text.clone()),
    ];
    for (path, _) in &files {
        ensure!(path.symlink_metadata().is_err(), "{} exists already", path.display());
    }
    let source = folder.join("src");
    fs::create_dir_all(&source).with_context(|| format!("cannot create {}", source.display()))?;
    let mut created = Vec::new();
    for (path, text) in &files {
        let written = fs::File::create_new(path).and_then(|mut file| {
            created.push(path);
            file.write_all(text.as_bytes())
        });
        if written.is_err() {
            created.iter().for_each(|path| drop(fs::remove_file(path)));
        }
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn manifest(folder: &Path, program: &Program) -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    manifest["package"]["name"] = value(package_name(&std::path::absolute(folder)?));
    let dependency = &mut manifest["dependencies"]["tropopause"];
    dependency["version"] = value(env!("CARGO_PKG_VERSION"));
    if let Some(checkout) = fs::canonicalize(CHECKOUT).ok().as_deref().and_then(Path::to_str) {
        dependency["path"] = value(checkout);
    }
    dependency["features"] = value(Array::from_iter(program.features.iter().copied()));
    Ok(manifest.to_string())
}

/// The folder's name, made into one that Cargo takes for this package.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name = words.join("-");
    let is_reserved = ["build", "deps", "examples", "incremental"].contains(&name.as_str())
        || name.starts_with("tropopause");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_reserved {
        return name;
    }
    [&["stack"], &words[..]].concat().join("-")
}
