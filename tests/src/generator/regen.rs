//! `cargo xtask regen`, and the writer behind it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{binary, case};

/// The exit status and standard error.
fn regen(specification: &Path, out: &Path, flags: &[&str]) -> (i32, String) {
    let output = binary("xtask")
        .args(["regen", "--spec"])
        .arg(specification)
        .arg("--out")
        .arg(out)
        .args(flags)
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(dir)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.path().strip_prefix(dir).unwrap().into(), fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn check_finds_each_kind_of_difference_and_writes_nothing() {
    let (specification, out) = (case("specs/29-new.json"), tempfile::tempdir().unwrap());
    let module = out.path().join("src/ecr/repository.rs");
    assert_eq!(regen(&specification, out.path(), &[]).0, 0);
    assert_eq!(regen(&specification, out.path(), &["--check"]).0, 0);
    let clean = contents(out.path());
    let text = fs::read_to_string(&module).unwrap();

    let spoilers: [(&str, &dyn Fn()); 3] = [
        ("stale: src/ecr/repository.rs", &|| {
            fs::write(&module, format!("{text}// edited")).unwrap()
        }),
        ("missing: src/ecr/repository.rs", &|| fs::remove_file(&module).unwrap()),
        ("orphaned: src/ecr/old.rs", &|| {
            fs::write(module.with_file_name("old.rs"), &text).unwrap()
        }),
    ];
    for (expected, spoil) in spoilers {
        spoil();
        let spoilt = contents(out.path());
        let (status, message) = regen(&specification, out.path(), &["--check"]);
        assert!(status == 1 && message.contains(expected), "{status}: {message}");
        assert_eq!(contents(out.path()), spoilt);
        regen(&specification, out.path(), &[]);
        assert_eq!(contents(out.path()), clean);
    }

    fs::write(&module, text.replace('\n', "\r\n")).unwrap();
    assert_eq!(regen(&specification, out.path(), &["--check"]).0, 0);
}

#[test]
fn files_of_others_are_neither_overwritten_nor_removed() {
    let out = tempfile::tempdir().unwrap();
    fs::create_dir(out.path().join("src")).unwrap();
    fs::write(out.path().join("src/mine.rs"), "// mine").unwrap();
    assert_eq!(regen(&case("specs/29-old.json"), out.path(), &[]).0, 0);
    assert!(out.path().join("src/mine.rs").exists());

    fs::write(out.path().join("src/lib.rs"), "// mine too").unwrap();
    let before = contents(out.path());
    let (status, message) = regen(&case("specs/29-new.json"), out.path(), &[]);
    assert!(status != 0 && message.contains("lib.rs was not written by tropopause"), "{message}");
    assert_eq!(contents(out.path()), before);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (dir, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    regen(&case("specs/29-old.json"), out.path(), &[]);
    let before = contents(out.path());
    let whole = fs::read(case("specs/29-new.json")).unwrap();
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "EOF while parsing"),
        (b"", "line 1 column 0"),
        (b"<html>", "line 1 column 1"),
        (br#"{"Resources": {}}"#, "missing field `ResourceTypes`"),
        (br#"{"ResourceTypes": {}}"#, "`ResourceTypes` is empty"),
        (b"\x1f\x8b\x08\x00", "gzip"),
    ] {
        let file = dir.path().join("input.json");
        fs::write(&file, bytes).unwrap();
        let (status, message) = regen(&file, out.path(), &[]);
        assert!(
            status != 0 && message.contains("input.json") && message.contains(cause),
            "{message}"
        );
        assert_eq!(contents(out.path()), before);
    }
}

#[test]
fn a_malformed_entry_is_reported_and_becomes_free_json() {
    let out = tempfile::tempdir().unwrap();
    let (status, message) = regen(&case("specs/30-broken.json"), out.path(), &[]);
    assert_eq!(status, 0);
    for name in ["RepositoryPolicyText", "LifecyclePolicy", "EncryptionConfiguration"] {
        assert!(message.contains(&format!("AWS::ECR::Repository.{name}")), "{message}");
    }
    let (catalog, _) =
        tropopause_codegen::catalog(&[case("specs/30-broken.json")], tropopause::Catalog::EMPTY)
            .unwrap();
    assert_eq!(
        tropopause::Template::read(case("30-spec-malformed.yaml"), catalog)
            .unwrap()
            .check()
            .findings,
        []
    );
}
