//! `tropopause import`. Each `.rs` file here is what it prints for the `.yaml` file beside it, and
//! is compiled and run as part of these tests. `UPDATE_EXPECT=1` rewrites them.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use expect_test::expect_file;
use tropopause::{CATALOG, Data, Template, Value};

use crate::support::{binary, root};

thread_local!(static PRINTED: RefCell<String> = const { RefCell::new(String::new()) });

/// Keeps what the programs below print.
macro_rules! print {
    ($($argument:tt)*) => { super::PRINTED.set(format!($($argument)*)) };
}

macro_rules! programs {
    ($($name:ident $notes:expr;)*) => {$(
        #[deny(warnings)]
        #[allow(clippy::too_many_lines)]
        mod $name {
            include!(concat!(stringify!($name), ".rs"));

            #[test]
            fn is_what_import_prints() {
                super::assert_imported(stringify!($name), &$notes);
            }

            #[test]
            fn prints_its_template() {
                main().unwrap();
                super::assert_printed(stringify!($name));
            }
        }
    )*};
}

programs! {
    stack ["features of tropopause: ec2, iam, serverless, sns, sqs", "and 1 an escape hatch"];
    faulty ["NextYear", "`t.allow`", "`t.set` writes 2 other parts"];
}

fn fixture(name: &str, extension: &str) -> PathBuf {
    root().join("tests/src/import").join(name).with_extension(extension)
}

fn import(file: &Path, options: &[&Path]) -> (Output, String) {
    let output = binary("tropopause").arg("import").arg(file).args(options).output().unwrap();
    let stderr = String::from_utf8(output.stderr.clone()).unwrap();
    (output, stderr)
}

fn assert_imported(name: &str, notes: &[&str]) {
    let (output, stderr) = import(&fixture(name, "yaml"), &[]);
    assert!(output.status.success(), "{stderr}");
    expect_file![fixture(name, "rs")].assert_eq(&String::from_utf8(output.stdout).unwrap());
    notes.iter().for_each(|note| assert!(stderr.contains(note), "{stderr}"));
}

fn assert_printed(name: &str) {
    let source = Template::read(fixture(name, "yaml"), CATALOG).unwrap();
    let printed = Template::parse(&PRINTED.take(), CATALOG).unwrap();
    let [source, printed] = [source, printed].map(|mut template| {
        template.unset("AWSTemplateFormatVersion");
        canonical(template.as_value().clone())
    });
    assert_eq!(printed, source);
}

/// The value with its keys sorted, and `Fn::GetAtt` in one form.
fn canonical(mut value: Value) -> Value {
    if let Some((id, attribute)) = value.as_get_att() {
        return tropopause::get_att(id, attribute).cast();
    }
    let change = |part: &mut Value| *part = canonical(std::mem::take(part));
    match &mut value.data {
        Data::List(items) => items.iter_mut().for_each(change),
        Data::Map(map) => {
            map.entries.sort_by(|a, b| a.key.cmp(&b.key));
            map.entries.iter_mut().for_each(|entry| change(&mut entry.value));
        }
        _ => {}
    }
    value
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_program() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stack.txt");
    let text = fs::read_to_string(fixture("stack", "yaml")).unwrap();
    fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(import(&file, &[]).0.stdout, import(&fixture("stack", "yaml"), &[]).0.stdout);
}

#[test]
fn a_project_has_the_program_and_its_features_and_overwrites_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("2 My Stack");
    let options = [Path::new("--project"), &folder];
    let (output, stderr) = import(&fixture("stack", "yaml"), &options);
    assert!(output.status.success() && output.stdout.is_empty(), "{stderr}");
    let main = folder.join("src/main.rs");
    assert_eq!(fs::read(&main).unwrap(), import(&fixture("stack", "yaml"), &[]).0.stdout);
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"name = "stack-2-my-stack""#), "{manifest}");
    assert!(manifest.contains(r#"["ec2", "iam", "serverless", "sns", "sqs"]"#), "{manifest}");

    fs::write(&main, "mine").unwrap();
    fs::remove_file(folder.join("Cargo.toml")).unwrap();
    let (output, stderr) = import(&fixture("stack", "yaml"), &options);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr.contains("main.rs exists already"), "{stderr}");
    assert_eq!(fs::read_to_string(&main).unwrap(), "mine");
    assert!(!folder.join("Cargo.toml").exists());
}

#[test]
fn a_file_that_is_no_template_writes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let (file, folder) = (scratch.path().join("cut.json"), scratch.path().join("out"));
    fs::write(&file, "{\"Resources\": {").unwrap();
    let (output, stderr) = import(&file, &[Path::new("--project"), &folder]);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr.contains("JSON"), "{stderr}");
    assert!(!folder.exists());
}
