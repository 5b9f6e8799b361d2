//! `tropopause check`: which files it takes, and how it prints.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{run, run_in};
use crate::support::case;

const VALID: &str = "Resources:\n  Queue:\n    Type: AWS::SQS::Queue\n";
const MISSPELT: &str =
    "Resources:\n  Queue:\n    Type: AWS::SQS::Queue\n    Properties:\n      QueueNam: jobs\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The file and the code of each finding.
fn found(folder: &TempDir, arguments: &[&str]) -> Vec<String> {
    let run = run_in(folder.path(), &[&["check", "--format", "json"], arguments].concat());
    let rows: Vec<Value> = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let text = |row: &Value, key: &str| row[key].as_str().unwrap().to_owned();
    rows.iter().map(|row| text(row, "file") + " " + &text(row, "code")).collect()
}

#[test]
fn a_person_sees_the_line_without_colour_in_a_pipe() {
    let run = run(&["check", "-"], MISSPELT);
    let snippet = " --> -:5:7\n  |\n5 |       QueueNam: jobs\n  |       ^^^^^^^^\n";
    assert!(run.stdout.starts_with("error[unknown-property]: "), "{}", run.stdout);
    assert!(run.stdout.contains(snippet) && run.stdout.contains("QueueName"), "{}", run.stdout);
    assert_eq!((run.status, &*run.stderr), (1, "Checked 1 template: 1 error, 0 warnings\n"));
}

#[test]
fn warnings_alone_are_success() {
    let run = run_in(&case(""), &["check", "26-alias-and-merge.yaml"]);
    assert_eq!((run.status, &*run.stderr), (0, "Checked 1 template: 0 errors, 1 warning\n"));
}

#[test]
fn json_has_the_documented_fields() {
    assert_eq!(run(&["check", "--format", "json", "-"], VALID).stdout, "[]\n");
    let output = run(&["check", "--format", "json", "-"], MISSPELT).stdout;
    let mut rows: Value = serde_json::from_str(&output).unwrap();
    assert!(rows[0]["message"].take().as_str().unwrap().contains("QueueName"));
    let expected = json!([{
        "file": "-", "line": 5, "column": 7, "severity": "error", "code": "unknown-property",
        "path": ["Resources", "Queue", "Properties", "QueueNam"], "message": null,
    }]);
    assert_eq!(rows, expected);
}

#[test]
fn github_and_sarif_escape_what_they_must() {
    let text = MISSPELT.replace("QueueNam", "\"a\\n::b%\"");
    let folder = folder(&[("a, b.yaml", &text)]);
    let print = |format| run_in(folder.path(), &["check", "--format", format, "a, b.yaml"]).stdout;

    let github = print("github");
    let start = "::error file=a%2C b.yaml,line=5,col=7,title=unknown-property::";
    assert!(github.starts_with(start) && github.contains("a%0A::b%25"), "{github}");
    assert_eq!(github.lines().count(), 1);

    let sarif: Value = serde_json::from_str(&print("sarif")).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], sarif["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
    let place = json!({
        "artifactLocation": { "uri": "a%2C%20b.yaml" },
        "region": { "startLine": 5, "startColumn": 7 },
    });
    assert_eq!(result["locations"][0]["physicalLocation"], place);
}

#[test]
fn in_a_folder_only_templates_count_and_broken_ones_do() {
    let folder = folder(&[
        ("d/b/stack.txt", MISSPELT),
        ("d/a.yaml", &format!("{VALID}  Open: [")),
        ("d/good.template", VALID),
        ("d/values.json", r#"{"Parameters": {"Stage": "dev"}}"#),
        ("d/package.json", r#"{"name": "x",}"#),
        ("d/notes.txt", "Resources: are listed: below"),
        ("d/empty.yml", ""),
        ("d/README.md", MISSPELT),
        ("d/.git/old.yaml", MISSPELT),
    ]);
    assert_eq!(found(&folder, &["d"]), ["d/a.yaml syntax", "d/b/stack.txt unknown-property"]);
    assert_eq!(
        found(&folder, &["d/empty.yml", "absent", "./d/README.md"]),
        ["d/empty.yml empty-file", "absent unreadable", "./d/README.md unknown-property"]
    );
    assert_eq!(found(&folder, &["d", "d/empty.yml", "d/a.yaml"]).len(), 3);
}

#[test]
fn a_region_must_have_the_type() {
    let status =
        |region| run_in(&case(""), &["check", "--region", region, "16-regional-type.yaml"]);
    assert_eq!((status("us-west-2").status, status("us-east-1").status), (0, 1));
}

#[test]
fn own_schemas_are_checked_against_too() {
    let schema = json!({
        "typeName": "Acme::Shop::Till",
        "properties": { "Name": { "type": "string" } },
        "additionalProperties": false,
    });
    let template = "Resources: {Till: {Type: Acme::Shop::Till, Properties: {Nam: a}}}";
    let folder = folder(&[("schemas/till.json", &schema.to_string()), ("t.yaml", template)]);
    assert_eq!(found(&folder, &["--schemas", "schemas", "t.yaml"]), ["t.yaml unknown-property"]);
    assert_eq!(run_in(folder.path(), &["check", "t.yaml"]).status, 0);
}

#[test]
fn no_format_shows_a_secret() {
    let parameter = |fields: &str| format!("Parameters:\n  P: {fields}\n{VALID}");
    let user = |profile: &str| {
        format!(
            "Resources:\n  U:\n    Type: AWS::IAM::User\n    Properties:\n      LoginProfile: {profile}"
        )
    };
    for template in [
        parameter("{Type: String, NoEcho: true, Default: hunter2, MaxLength: 3}"),
        parameter("{Type: String, NoEcho: true, Default: \"\\x20hunter2\", Oops: 1}"),
        parameter("{Type: String, NoEcho: true, Default: hunter2}") + "    Oops: is hunter2",
        user("{Password: 'one\n        hunter2', Oops: 1}"),
        user("\n        Password: !hunter2"),
        user("\n        Password: hunter2: x"),
        user("\n        Password: [hunter2]"),
        user("\n        Pasword: hunter2"),
    ] {
        for format in ["human", "json", "github", "sarif"] {
            let run = run(&["check", "--format", format, "-"], &template);
            assert_eq!(run.status, 1, "{template}");
            assert!(!(run.stdout.clone() + &run.stderr).contains("hunter2"), "{}", run.stdout);
        }
    }
}

#[test]
fn the_line_after_a_secret_is_shown() {
    let text = format!(
        "Parameters:\n  Password:\n    Type: String\n    Default: a\n    MinLength: many\n{VALID}"
    );
    assert!(run(&["check", "-"], &text).stdout.contains("5 |     MinLength: many"));
}
