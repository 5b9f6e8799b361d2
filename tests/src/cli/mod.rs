//! The binary, as a user runs it.

mod check;
mod schema;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{binary, case};

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn tropopause(arguments: &[&str]) -> Command {
    let mut command = binary("tropopause");
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, stdin: &str) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|out| String::from_utf8(out).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

fn run(arguments: &[&str], stdin: &str) -> Run {
    finish(&mut tropopause(arguments), stdin)
}

fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    finish(tropopause(arguments).current_dir(folder), "")
}

#[test]
fn convert_neither_judges_nor_adds() {
    let json = "{\n  \"Resources\": {\n    \"A\": {\n      \"Fn::Length\": 1.50\n    }\n  }\n}\n";
    let yaml = run(&["convert", "-", "--to", "yaml"], json);
    assert_eq!(yaml.stdout, "Resources:\n  A:\n    Fn::Length: 1.50\n");
    assert_eq!((yaml.status, &*yaml.stderr), (0, ""));
    assert_eq!(run(&["convert", "-", "--to", "json"], &yaml.stdout).stdout, json);
}

#[test]
fn convert_says_what_it_could_not_keep() {
    let notes = |text: &str| run(&["convert", "-", "--to", "json"], text).stderr;
    assert!(notes("Resources: {} # why").contains("comments were dropped"));
    assert!(notes("{\"Resources\": {}} // why").contains("comments were dropped"));
    assert_eq!(notes("Resources: |\n  #!/bin/sh\n"), "");
    assert!(notes("Resources: [&a x, *a]").contains("warning[yaml-alias]"));
    assert!(notes("Resources:\n  A: 007").contains("1 unquoted value, first on line 2"));
}

#[test]
fn a_fault_in_the_input_is_status_1_with_its_place_and_no_output() {
    for (arguments, place) in [
        (&["convert", "duplicate-key.yaml", "--to", "json"][..], "duplicate-key.yaml:6:7"),
        (&["graph", "duplicate-key.yaml"], "duplicate-key.yaml:6:7"),
        (&["convert", "absent.yaml", "--to", "json"], "absent.yaml"),
    ] {
        let run = run_in(&case(""), arguments);
        assert_eq!((run.status, &*run.stdout), (1, ""));
        assert!(run.stderr.contains(place), "{}", run.stderr);
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    for arguments in [
        &[][..],
        &["check"],
        &["convert", "-"],
        &["convert", "-", "--to", "xml"],
        &["check", "--region", "us-east-11", "-"],
        &["schema", "--service", "lamda"],
    ] {
        assert_eq!(run(arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_changes_no_status() {
    for (arguments, status) in [
        (&["completions", "bash"][..], 0),
        (&["schema", "--service", "sqs"], 0),
        (&["convert", "26-alias-and-merge.yaml", "--to", "json"], 0),
        (&["check", "scalar-for-list.yaml"], 1),
        (&["graph", "absent.yaml"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = tropopause(arguments);
        command.current_dir(case("")).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell], "").stdout.contains("sarif"));
    }
}

#[test]
fn graph_draws_each_dependency_once_and_keeps_names_as_text() {
    let template = r#"
Parameters: {P: {Type: String}}
Resources:
  end: {Type: 'A"]<b>'}
  B: {Type: T, DependsOn: end, Properties: {X: !Ref end, Y: !Ref P}}
  C: {Type: T, Properties: {X: !Sub '${B.Arn}', Y: !GetAtt end.Arn}}
"#;
    let expected = r#"flowchart LR
  n0["end<br>A#34;#93;#60;b#62;"]
  n1["B<br>T"]
  n2["C<br>T"]
  n1 --> n0
  n2 --> n0
  n2 --> n1
"#;
    assert_eq!(run(&["graph", "-"], template).stdout, expected);
}
