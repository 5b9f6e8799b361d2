//! The diff's word on Rust code, held against the compiler's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tropopause_codegen::{Layout, generate};
use tropopause_spec::diff::Side;

use super::cases::{self, Case};
use super::{diff, side};
use crate::support::{profile_dir, root};

const MANIFEST: &str = r#"[package]
name = "programs"
edition = "2024"

[workspace]
exclude = ["types"]

[dependencies]
tropopause = { path = "types", features = ["all"] }
"#;

/// What stands around each case's code.
const FRAME: &str = r#"#![allow(unused)]
use tropopause::SERVICE::*;
use tropopause::prelude::*;

fn add<R: tropopause::AWSObject>(resource: R) -> tropopause::Handle<R> {
    Template::new().add("It", resource)
}

fn main() {
    PROGRAM
}
"#;

/// Each case has a service to itself, so that one crate holds them all.
fn service(case: &Case) -> String {
    format!("test{}", case.name.replace('_', ""))
}

fn version(cases: &[Case], pick: fn(&Case) -> &Value) -> Side {
    let schemas = cases.iter().flat_map(|case| {
        let other = json!({"properties": {}});
        [("Thing", pick(case).clone()), ("Other", other)]
            .map(|(name, schema)| (format!("AWS::{}::{name}", service(case)), schema))
    });
    side(schemas.filter(|(_, schema)| !schema.is_null()))
}

/// The names of the cases whose programs compile against the code for `side`.
fn compiling(project: &Path, side: &Side) -> (BTreeSet<String>, String) {
    let crates = root().join("crates");
    generate(&side.model, &Layout::Standalone(crates))
        .unwrap()
        .write(&project.join("types"))
        .unwrap();
    let output = Command::new(env!("CARGO"))
        .args([
            "check",
            "--offline",
            "--bins",
            "--keep-going",
            "--message-format=json-render-diagnostics",
        ])
        .env("CARGO_TARGET_DIR", project.join("target"))
        .current_dir(project)
        .output()
        .unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map(Result::unwrap);
    let names = messages
        .filter(|message| {
            message["reason"] == "compiler-artifact" && message["target"]["kind"][0] == "bin"
        })
        .map(|message| message["target"]["name"].as_str().unwrap().to_owned());
    (names.collect(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn each_change_is_reported_as_its_kind_with_its_verdict() {
    for case in cases::all() {
        let one = std::slice::from_ref(&case);
        let changes =
            diff(&version(one, |case| &case.old), &version(one, |case| &case.new)).changes;
        let words =
            changes.iter().map(|c| [vec![c.kind.words().0], c.breaks.names()].concat().join(" "));
        assert_eq!(Vec::from_iter(words), case.changes, "{}: {changes:#?}", case.name);
    }
}

#[test]
fn a_program_compiles_against_the_new_code_exactly_when_the_diff_says_so() {
    let cases = cases::all();
    let project = profile_dir().join("verdicts");
    _ = fs::remove_dir_all(project.join("src"));
    fs::create_dir_all(project.join("src/bin")).unwrap();
    fs::write(project.join("Cargo.toml"), MANIFEST).unwrap();
    fs::copy(root().join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    for case in &cases {
        let program = FRAME.replace("SERVICE", &service(case)).replace("PROGRAM", case.program);
        fs::write(project.join(format!("src/bin/{}.rs", case.name)), program).unwrap();
    }
    let (old, new) = (version(&cases, |case| &case.old), version(&cases, |case| &case.new));

    let (compiled, errors) = compiling(&project, &old);
    assert_eq!(compiled.len(), cases.len(), "a program does not fit the old code:\n{errors}");

    let (compiled, errors) = compiling(&project, &new);
    let changes = diff(&old, &new).changes;
    for case in &cases {
        let service = format!("AWS::{}", service(case));
        let breaks = changes.iter().any(|change| change.service() == service && change.breaks.rust);
        assert_eq!(compiled.contains(case.name), !breaks, "{}\n{errors}", case.name);
    }
}
