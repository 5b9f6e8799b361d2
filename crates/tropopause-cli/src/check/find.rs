//! Finding the templates in a folder, among its other JSON, YAML and text files.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use tropopause::{Source, Template};
use walkdir::{DirEntry, WalkDir};

const VERSION: &str = "AWSTemplateFormatVersion";
const RESOURCES: &str = "Resources";

/// A file to check.
pub struct Candidate {
    pub path: PathBuf,
    /// Whether it was only found in a folder, and so is skipped unless it is a template.
    pub optional: bool,
}

/// The files that `paths` stand for, each once. One that is named is never optional.
pub fn candidates(paths: &[PathBuf]) -> Vec<Candidate> {
    let named: HashSet<&PathBuf> = paths.iter().collect();
    let mut seen = HashSet::new();
    let files = paths.iter().flat_map(|path| expand(path));
    files
        .filter(|file| !(file.optional && named.contains(&file.path)))
        .filter(|file| seen.insert(file.path.clone()))
        .collect()
}

/// The files that `path` stands for, in the order of their names.
fn expand(path: &Path) -> Vec<Candidate> {
    if path == "-" || !path.is_dir() {
        return vec![Candidate { path: path.into(), optional: false }];
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| !is_others_folder(entry))
        .filter_map(|entry| match entry {
            Ok(entry) => may_hold_template(entry.path())
                .then(|| Candidate { path: entry.into_path(), optional: true }),
            // Opening it fails too, and that is reported like any unreadable file.
            Err(error) => Some(Candidate { path: error.path()?.into(), optional: false }),
        })
        .collect()
}

/// Folders such as `.git` and `node_modules` hold nothing that the user wrote.
fn is_others_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0
        && entry.file_type().is_dir()
        && (name.starts_with('.') || name == "node_modules")
}

fn may_hold_template(path: &Path) -> bool {
    Source::is_likely_name(path) && path.is_file()
}

/// Whether a document is meant as a template. A file of parameter values has `Parameters` too.
pub fn is_template(template: &Template) -> bool {
    let root = template.as_value();
    root.get(VERSION).is_some() || root.get(RESOURCES).is_some_and(|value| value.as_map().is_some())
}

/// Whether a file that could not be read is meant as a template, going by its first megabyte.
/// One that cannot even be opened may be.
pub fn is_broken_template(path: &Path) -> bool {
    let mut start = Vec::new();
    if File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut start)).is_err() {
        return true;
    }
    // The keys are ASCII, whatever is wrong with the encoding.
    let text: String =
        start.into_iter().filter(|byte| (1..0x80).contains(byte)).map(char::from).collect();
    let has_section = |key: &str| {
        text.contains(&format!("\"{key}\""))
            || text
                .lines()
                .any(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))
    };
    has_section(VERSION) || has_section(RESOURCES) && text.contains("::")
}
