//! `tropopause generate`, and its output in a user's crate.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{binary, profile_dir, root};

const ALERT: &str = "examples/schemas/acme-monitoring-alert.json";

fn generate(out: &Path, arguments: &[&str]) -> Result<(), String> {
    let output = binary("tropopause")
        .args(["generate", "--out"])
        .arg(out)
        .args(arguments)
        .current_dir(root())
        .output();
    succeeded(output.unwrap()).map(drop)
}

fn succeeded(output: Output) -> Result<Vec<u8>, String> {
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn the_examples_types_are_up_to_date() {
    generate(&root().join("examples/src/bin/own_types/types"), &["--check", ALERT]).unwrap();
}

#[test]
fn describe_types_output_gives_the_same_code() {
    let dir = tempfile::tempdir().unwrap();
    let described = dir.path().join("described.json");
    let schema = fs::read_to_string(root().join(ALERT)).unwrap();
    fs::write(&described, format!("\u{feff}{}", json!({ "Type": "RESOURCE", "Schema": schema })))
        .unwrap();
    generate(
        &root().join("examples/src/bin/own_types/types"),
        &["--check", described.to_str().unwrap()],
    )
    .unwrap();
}

#[test]
fn only_picks_types_and_must_match() {
    let out = tempfile::tempdir().unwrap();
    generate(out.path(), &["--only", "Acme::*", ALERT, "tests/schemas"]).unwrap();
    assert!(out.path().join("acme_monitoring").exists() && !out.path().join("odd_names").exists());
    let error =
        generate(out.path(), &["--only", "Acme::*", "--only", "AWS::S4::*", ALERT]).unwrap_err();
    assert!(error.contains("no type in the schemas matches `AWS::S4::*`"), "{error}");
    assert!(
        generate(out.path(), &["--check", "tests/schemas"])
            .unwrap_err()
            .contains("orphaned: acme_monitoring/mod.rs")
    );
}

#[test]
fn odd_names_and_descriptions_compile_and_document_without_warnings() {
    let project = profile_dir().join("scratch/odd-names");
    fs::create_dir_all(project.join("src")).unwrap();
    let library = root().join("generated");
    let manifest = format!(
        "[package]\nname = 'odd'\nedition = '2021'\n[workspace]\n[dependencies]\ntropopause.path = {library:?}\n"
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root().join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    fs::copy(root().join("tests/schemas/odd-names.rs"), project.join("src/main.rs")).unwrap();
    generate(&project.join("src/types"), &["tests/schemas"]).unwrap();

    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["--quiet", "--offline"]).args(arguments).current_dir(&project);
        cargo.env("CARGO_TARGET_DIR", project.join("target")).env("RUSTDOCFLAGS", "-D warnings");
        succeeded(cargo.output().unwrap()).unwrap_or_else(|error| panic!("{error}"))
    };
    let template: Value = serde_json::from_slice(&cargo(&["run"])).unwrap();
    let properties = &template["Resources"]["Odd"]["Properties"];
    assert_eq!(
        ["FooBar", "foo_bar", "new", "Sign"].map(|name| &properties[name]),
        ["one", "two", "three", "*"]
    );
    assert_eq!(template["Outputs"]["Id"]["Value"], json!({ "Fn::GetAtt": ["Odd", "LogicalId"] }));

    cargo(&["doc", "--no-deps"]);
    let page =
        fs::read_to_string(project.join("target/doc/odd/types/odd_names/type.Builder_.html"))
            .unwrap();
    assert!(page.contains("[broken] [link](x) &lt;b&gt;") && !page.contains("example-wrap"));
}
