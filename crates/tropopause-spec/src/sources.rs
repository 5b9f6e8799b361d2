//! The files that a model is made from, and the order of the steps that make it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::model::{Model, Resource};
use crate::{Names, archive, merge, patch, schema, specification};

/// The name of AWS's specification in a `spec/` folder.
pub const SPECIFICATION_FILE: &str = "CloudFormationResourceSpecification.json";

/// A file in memory.
#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { name: path.display().to_string(), bytes: archive::read(path)? })
    }

    pub(crate) fn text(&self) -> Result<&str> {
        str::from_utf8(archive::without_mark(&self.bytes))
            .with_context(|| format!("{}: not UTF-8 text", self.name))
    }

    pub(crate) fn json<'a, T: serde::Deserialize<'a>>(&'a self, what: &str) -> Result<T> {
        serde_json::from_str(self.text()?).with_context(|| format!("{}: not {what}", self.name))
    }

    pub(crate) fn toml<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text()?).with_context(|| self.name.clone())
    }
}

/// Everything that a model is made from. Any part may be missing.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// AWS's resource specification, as JSON.
    pub specification: Option<Source>,
    /// Registry schemas, one per type.
    pub schemas: Vec<Source>,
    /// Which regions have which type.
    pub regions: Option<Source>,
    /// Our corrections and hook bindings, one file per service.
    pub patches: Vec<Source>,
    /// The names that we keep, and the services that share a feature.
    pub names: Option<Source>,
}

impl Sources {
    /// One specification file alone, plain or gzipped.
    pub fn specification(path: &Path) -> Result<Self> {
        let Source { name, bytes } = Source::read(path)?;
        let bytes = archive::gunzip_if_needed(bytes).with_context(|| name.clone())?;
        Ok(Self { specification: Some(Source { name, bytes }), ..Self::default() })
    }

    /// The files of a `spec/` folder.
    pub fn from_dir(dir: &Path) -> Result<Self> {
        let mut paths = Vec::new();
        for entry in walkdir::WalkDir::new(dir).max_depth(2).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot read {}", dir.display()))?;
            if !entry.file_type().is_dir() {
                paths.push(entry.into_path());
            }
        }
        let files: Vec<Source> =
            paths.par_iter().map(|path| Source::read(path)).collect::<Result<_>>()?;
        let mut sources = Self::default();
        for (path, source) in paths.iter().zip(files) {
            sources.place(path.strip_prefix(dir)?, source);
        }
        if sources.specification.is_none() {
            bail!("{} is missing", dir.join(SPECIFICATION_FILE).display());
        }
        Ok(sources)
    }

    /// The files of a `spec/` folder, by their paths in it.
    pub fn from_files(files: BTreeMap<String, Vec<u8>>) -> Self {
        let mut sources = Self::default();
        for (path, bytes) in files {
            sources.place(Path::new(&path), Source { name: format!("spec/{path}"), bytes });
        }
        sources
    }

    fn place(&mut self, path: &Path, source: Source) {
        let is_in = |folder, extension: &str| {
            path.starts_with(folder) && path.extension().is_some_and(|found| found == extension)
        };
        match path.to_str() {
            Some(SPECIFICATION_FILE) => self.specification = Some(source),
            Some("regions.json") => self.regions = Some(source),
            Some("names.toml") => self.names = Some(source),
            _ if is_in("schemas", "json") => self.schemas.push(source),
            _ if is_in("patches", "toml") => self.patches.push(source),
            _ => {}
        }
    }

    /// Reads both formats, merges them, and applies the patches and the kept names.
    ///
    /// # Errors
    /// A file cannot be read as what it should be, or patches are obsolete.
    pub fn load(&self) -> Result<Model> {
        let (specified, described) = rayon::join(
            || self.specification.as_ref().map_or(Ok(Model::default()), specification::read),
            || schema::read_pinned(&self.schemas),
        );
        let mut model = merge::models(specified?, described?);
        if let Some(source) = &self.regions {
            set_regions(&mut model.resources, source)?;
        }
        patch::apply(&mut model, &self.patches)?;
        if let Some(source) = &self.names {
            source.toml::<Names>()?.apply(&mut model, &source.name);
        }
        Ok(model)
    }
}

fn set_regions(resources: &mut BTreeMap<String, Resource>, source: &Source) -> Result<()> {
    let regions: BTreeMap<String, String> = source.json("a list of regions by type")?;
    for (name, regions) in regions {
        if let Some(resource) = resources.get_mut(&name) {
            resource.regions = regions.split_whitespace().map(String::from).collect();
            resource.regions.sort();
        }
    }
    Ok(())
}
