//! `tropopause spec-diff`, which is the same command as `cargo xtask diff`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use tropopause_spec::SPECIFICATION_FILE;

use crate::support::{binary, case};

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output =
        binary("tropopause").current_dir(folder).arg("spec-diff").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn changes(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    let (status, report, errors) = run(folder, &[arguments, &["--format", "json"]].concat());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str::<Value>(&report).unwrap()["changes"].as_array().unwrap().clone()
}

fn write(folder: &TempDir, path: &str, content: impl AsRef<[u8]>) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

#[test]
fn json_that_gains_a_type_breaks_nothing() {
    let found = changes(&case("specs"), &["28-old.json", "28-new.json", "--deny", "breaking"]);
    let retyped = found.iter().find(|change| change["kind"] == "retyped").unwrap();
    assert_eq!(retyped["name"], "AWS::ECR::PublicRepository.RepositoryCatalogData");
    assert_eq!(retyped["breaks"], json!([]));
}

#[test]
fn a_renamed_type_is_one_change_and_fails_only_when_denied() {
    let rename = json!({
        "kind": "type-renamed",
        "name": "AWS::ECR::Repository.ImageScanningConfiguration",
        "breaks": ["rust"],
        "replaces": false,
        "detail": "was renamed to `ScanSettings`",
        "old": "ImageScanningConfiguration",
        "new": "ScanSettings",
    });
    assert_eq!(changes(&case("specs"), &["29-old.json", "29-new.json"]), [rename]);
    assert_eq!(run(&case("specs"), &["29-old.json", "29-new.json", "--deny", "breaking"]).0, 1);
}

#[test]
fn a_side_that_cannot_be_read_is_named() {
    for (side, cause) in [("missing.json", "neither a file"), ("../bom.json", "ResourceTypes")] {
        let (status, report, errors) = run(&case("specs"), &["29-old.json", side]);
        assert_eq!((status, report.as_str()), (2, ""));
        assert!(errors.contains(side) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn sides_default_to_head_and_the_working_tree() {
    let checkout = TempDir::new().unwrap();
    let pin = |name| {
        write(&checkout, &format!("spec/{SPECIFICATION_FILE}"), fs::read(case(name)).unwrap())
    };
    let git = |command: &str| {
        let settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
        let mut git = Command::new("git");
        git.current_dir(&checkout).args(settings.split(' ').chain(command.split(' ')));
        assert!(git.output().unwrap().status.success());
    };
    pin("specs/29-old.json");
    ["init", "add spec", "commit -m Old"].into_iter().for_each(git);
    assert_eq!(changes(checkout.path(), &[]), [Value::Null; 0]);

    pin("specs/29-new.json");
    let names = "[kept.\"AWS::ECR::Repository\"]\nScanSettings = \"ImageScanningConfiguration\"";
    write(&checkout, "spec/names.toml", names);
    let found = changes(checkout.path(), &[]);
    assert_eq!((&found[0]["kind"], &found[0]["breaks"]), (&json!("type-renamed"), &json!([])));
    assert_eq!(changes(checkout.path(), &["HEAD", "spec"]), found);
    ["add spec", "commit -m New"].into_iter().for_each(git);
    assert_eq!(changes(checkout.path(), &["HEAD~1", "HEAD"]), found);
}

const STACK: &str = "\
Resources:
  Touched:
    Type: AWS::Test::Thing
    Properties:
      Name: logs
      Mode: !If [Fast, new, old]
      Rules:
        - Id: a
          Days: 5
        - !If
          - Fast
          - Days: 50
          - !Ref AWS::NoValue
  Untouched:
    Type: AWS::Test::Thing
    Properties: {Mode: new, Port: '80'}
  Fn::ForEach::Loop:
    - Id
    - [A, B]
    - Gone${Id}:
        Type: AWS::Test::Gone
  Named: {Type: AWS::Test::Thing, Properties: {Port: http}}
Outputs:
  One: {Value: !GetAtt Touched.Arn}
  Two: {Value: !Sub 'at ${Touched.Arn}'}
";

#[test]
fn templates_are_listed_with_the_line_that_each_change_touches() {
    let text = json!({"type": "string"});
    let rule = json!({"type": "object", "properties": {"Id": text, "Days": {"type": "integer"}}});
    let old = json!({
        "typeName": "AWS::Test::Thing",
        "definitions": {"Rule": rule},
        "properties": {
            "Arn": text,
            "Name": text,
            "Port": text,
            "Mode": {"type": "string", "enum": ["new", "newer", "old"]},
            "Rules": {"type": "array", "items": {"$ref": "#/definitions/Rule"}},
        },
        "readOnlyProperties": ["/properties/Arn"],
    });
    let mut new = old.clone();
    new["createOnlyProperties"] = json!(["/properties/Name"]);
    new["properties"]["Port"] = json!({"type": "integer"});
    new["readOnlyProperties"] = json!([]);
    new["properties"]["Mode"]["enum"] = json!(["new", "newer"]);
    new["definitions"]["Rule"]["required"] = json!(["Id"]);
    new["definitions"]["Rule"]["properties"]["Days"]["maximum"] = json!(30);
    let folder = TempDir::new().unwrap();
    write(&folder, "old/thing.json", old.to_string());
    write(&folder, "old/gone.json", r#"{"typeName": "AWS::Test::Gone", "properties": {}}"#);
    write(&folder, "new/thing.json", new.to_string());
    write(&folder, "stacks/deep/stack.yaml", format!("\u{feff}{}", STACK.replace('\n', "\r\n")));
    write(&folder, "stacks/package.json", "{}");
    write(&folder, "stacks/broken.yaml", "Resources: [");

    let arguments = ["old", "new", "--templates", "stacks"];
    let mut places = Vec::new();
    for change in changes(folder.path(), &arguments) {
        for place in change["templates"].as_array().unwrap() {
            places.push((
                place["line"].as_u64().unwrap(),
                change["kind"].as_str().unwrap().to_owned(),
            ));
        }
    }
    places.sort();
    assert_eq!(
        Vec::from_iter(places.iter().map(|(line, kind)| format!("{line} {kind}"))),
        [
            "5 update-behaviour",
            "6 values-removed",
            "12 constraint-tightened",
            "12 now-required",
            "21 resource-removed",
            "22 retyped",
            "24 attribute-removed",
            "25 attribute-removed",
        ]
    );
    let (_, report, errors) = run(folder.path(), &arguments);
    assert!(
        report.contains("stack.yaml:5: AWS::Test::Thing.Name now replaces the resource"),
        "{report}"
    );
    assert!(
        errors.contains("broken.yaml was not searched") && !errors.contains("package"),
        "{errors}"
    );
}
