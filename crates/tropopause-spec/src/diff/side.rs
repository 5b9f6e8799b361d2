//! One side of a diff, from a file, a folder or a git revision.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::pairing::Pairing;
use crate::model::Model;
use crate::{Names, SPECIFICATION_FILE, Source, Sources, archive};

/// AWS's present names of a resource's types, each with the name that we keep.
type Kept = BTreeMap<String, String>;

/// A model, with what is needed to report it in AWS's names.
#[derive(Clone, Debug)]
pub struct Side {
    /// What reports call it.
    pub label: String,
    /// The model, whose types have the names that we keep.
    pub model: Model,
    kept: BTreeMap<String, Kept>,
}

impl Side {
    /// Loads the model.
    pub fn new(label: &str, sources: &Sources) -> Result<Self> {
        let names = sources.names.as_ref().map(Source::toml::<Names>).transpose()?;
        let kept = names.unwrap_or_default().kept;
        Ok(Self { label: label.to_owned(), model: sources.load()?, kept })
    }

    /// Loads a specification file, a `spec/` folder, a set of schemas, or else `spec/` at a revision
    /// of the git checkout at `checkout`.
    pub fn open(name: &str, checkout: &Path) -> Result<Self> {
        let path = Path::new(name);
        if !path.exists() {
            let sources = of_revision(name, checkout)?;
            return Self::new(name, &sources).with_context(|| format!("at the revision {name}"));
        }
        let label = path.file_name().filter(|_| path.is_file()).and_then(|name| name.to_str());
        Self::new(label.unwrap_or(name), &of_path(path)?)
    }

    /// What `names.toml` has to keep so that the types of `new`, a model with AWS's own names,
    /// have the Rust names that they have on this side.
    pub fn names_to_keep(&self, new: &Model) -> BTreeMap<String, Kept> {
        let mut all = BTreeMap::new();
        for (name, resource) in &new.resources {
            let Some(old) = self.model.resources.get(name) else { continue };
            let exists = |aws: &str| resource.type_names().any(|own| own == aws);
            let mut kept = self.kept(name).cloned().unwrap_or_default();
            kept.retain(|aws, _| exists(aws));
            let mut renamed = resource.clone();
            renamed.rename_types(&kept);
            for (ours, aws) in Pairing::new(old, &renamed).renames().filter(|(_, aws)| exists(aws))
            {
                kept.insert(aws.to_owned(), ours.to_owned());
            }
            if !kept.is_empty() {
                all.insert(name.clone(), kept);
            }
        }
        all
    }

    pub(super) fn kept(&self, resource: &str) -> Option<&Kept> {
        self.kept.get(resource)
    }

    /// What AWS calls the type that the model calls `name`.
    pub(super) fn aws_name<'a>(&'a self, resource: &str, name: &'a str) -> &'a str {
        let mut names = self.kept(resource).into_iter().flatten();
        names.find(|(_, ours)| *ours == name).map_or(name, |(aws, _)| aws)
    }
}

fn of_path(path: &Path) -> Result<Sources> {
    let name = path.display().to_string();
    if path.is_dir() {
        let folders = [path.to_owned(), path.join("spec")];
        return match folders.iter().find(|folder| folder.join(SPECIFICATION_FILE).exists()) {
            Some(folder) => Sources::from_dir(folder),
            None => Ok(of_schemas(&name, archive::schema_files(path)?)),
        };
    }
    let bytes = archive::gunzip_if_needed(archive::read(path)?).with_context(|| name.clone())?;
    if archive::is_archive(&bytes) {
        let schemas = archive::unpack_schemas(&name, bytes).with_context(|| name.clone())?;
        return Ok(of_schemas(&name, schemas));
    }
    Ok(Sources { specification: Some(Source { name, bytes }), ..Sources::default() })
}

fn of_schemas(set: &str, schemas: archive::SchemaFiles) -> Sources {
    let regions = Some(Source { name: set.to_owned(), bytes: schemas.regions_json() });
    let source = |(name, bytes)| Source { name: format!("{set}/{name}"), bytes };
    Sources {
        regions,
        schemas: schemas.files.into_iter().map(source).collect(),
        ..Sources::default()
    }
}

fn of_revision(revision: &str, checkout: &Path) -> Result<Sources> {
    let tree = format!("{revision}^{{tree}}");
    let Ok(tree) = git(checkout, &["rev-parse", "--verify", "--end-of-options", &tree]) else {
        bail!("`{revision}` is neither a file, a folder nor a git revision");
    };
    let tar = git(checkout, &["archive", "--format=tar", str::from_utf8(&tree)?.trim(), "spec"]);
    let files = archive::untar(&tar.with_context(|| format!("cannot read spec/ at {revision}"))?)?;
    let inside = |(path, bytes): (String, _)| Some((path.strip_prefix("spec/")?.to_owned(), bytes));
    let sources = Sources::from_files(files.into_iter().filter_map(inside).collect());
    ensure!(sources.specification.is_some(), "spec/ has no {SPECIFICATION_FILE} at {revision}");
    Ok(sources)
}

fn git(checkout: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git").current_dir(checkout).args(arguments).output();
    let output = output.context("cannot run git")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}
