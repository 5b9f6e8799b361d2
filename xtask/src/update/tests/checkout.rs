//! A small checkout to update, and data to update it with.

use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use tempfile::TempDir;
use tropopause_spec::diff::Diff;

use crate::update::Update;
use crate::update::download::Downloader;
use crate::update::tree::{Files, Tree};

const MANIFEST: &str = r#"[workspace.package]
version = "0.3.1" # all crates

[workspace.dependencies]
tropopause = { path = "generated", version = "0.3.1" }
other = { version = "0.3.1" }
"#;

const LOCK: &str = r#"[[package]]
name = "other"
version = "0.3.1"
source = "registry"

[[package]]
name = "tropopause"
version = "0.3.1"
"#;

pub struct Checkout {
    pub root: TempDir,
    inputs: TempDir,
}

impl Checkout {
    /// One at version 0.3.1 that has pinned `specification`.
    pub fn new(specification: &Value) -> Self {
        let checkout = Self { root: TempDir::new().unwrap(), inputs: TempDir::new().unwrap() };
        checkout.write("spec/names.toml", "# Our names.\nshared = []\n");
        checkout.write("Cargo.toml", MANIFEST);
        checkout.update_to(specification).unwrap();
        checkout.write("Cargo.toml", MANIFEST);
        checkout.write("Cargo.lock", LOCK);
        checkout
            .write("CHANGELOG.md", "# Changelog\n\n## Unreleased\n\nWork.\n\n## 0.3.1\n\nOld.\n");
        checkout
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.path().join(path)).unwrap()
    }

    /// Makes it a git repository, with `spec/` committed.
    pub fn commit(&self) {
        let settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
        for command in ["init", "add spec", "commit -m Pin"] {
            let mut git = Command::new("git");
            git.current_dir(&self.root).args(settings.split(' ').chain(command.split(' ')));
            assert!(git.output().unwrap().status.success());
        }
    }

    pub fn files(&self) -> Files {
        Tree::new(self.root.path()).folder("").unwrap()
    }

    /// Saves an input outside of the checkout, and returns its path.
    pub fn input(&self, name: &str, bytes: &[u8]) -> Option<String> {
        let path = self.inputs.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        Some(path.display().to_string())
    }

    pub fn update_to(&self, specification: &Value) -> Result<Diff> {
        self.update(self.input("spec.json", specification.to_string().as_bytes()), None)
    }

    pub fn update(&self, spec: Option<String>, schemas: Option<String>) -> Result<Diff> {
        assert!(spec.is_some() || schemas.is_some(), "a test must not download from AWS");
        let downloader = Downloader::new(Duration::from_secs(3), None);
        Update { spec, schemas, ..Update::default() }.apply(self.root.path(), &downloader)
    }

    /// Asserts that the update fails, names `cause`, and changes nothing.
    #[track_caller]
    pub fn assert_refuses(&self, spec: Option<String>, schemas: Option<String>, cause: &str) {
        let before = self.files();
        let message = format!("{:#}", self.update(spec, schemas).unwrap_err());
        assert!(message.contains(cause), "{message}");
        assert!(self.files() == before, "the tree was changed after: {message}");
    }
}

/// A specification of one resource, whose one property type has the name `type_name`.
pub fn specification(version: &str, type_name: &str) -> Value {
    json!({
        "ResourceSpecificationVersion": version,
        "PropertyTypes": {
            format!("AWS::ECR::Repository.{type_name}"): {
                "Properties": {"ScanOnPush": {"PrimitiveType": "Boolean"}},
            },
        },
        "ResourceTypes": {"AWS::ECR::Repository": {"Properties": {"Scanning": {"Type": type_name}}}},
    })
}

pub fn schema(type_name: &str) -> Vec<u8> {
    let properties = json!({"Name": {"type": "string", "description": "Prose."}});
    json!({"typeName": type_name, "properties": properties}).to_string().into_bytes()
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
