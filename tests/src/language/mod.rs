//! The template language: what each call writes, and what a mistaken one reports.

mod attributes;
mod editing;
mod functions;
mod mistakes;
mod renaming;
mod sections;
mod tags;

use tropopause::prelude::*;
use tropopause::{CATALOG, Json};

/// The data of a piece of YAML.
fn yaml(text: &str) -> Value {
    let lines: String = text.lines().flat_map(|line| ["\n  ", line]).collect();
    let template = read(&format!("Resources: {{}}\nMetadata:{lines}"));
    template.get("Metadata").unwrap().clone()
}

fn read(text: &str) -> Template {
    Template::parse(text, CATALOG).unwrap()
}

#[track_caller]
fn assert_value(value: impl IntoValue<Json>, expected: &str) {
    assert_eq!(value.into_value(), yaml(expected));
}

/// Asserts that the template passes the check, and what it has at `path`.
#[track_caller]
fn assert_at(t: &Template, path: &str, expected: &str) {
    let report = t.check();
    assert!(!report.has_errors(), "{report}");
    assert_eq!(t.get(path), Some(&yaml(expected)));
}
