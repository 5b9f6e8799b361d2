//! A user's own types: the same readers and the same generator, on their schemas.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tropopause_core::{Catalog, Service, StaticTable};
use tropopause_spec::{Model, Source, archive};
use wildmatch::WildMatch;

use crate::{Layout, generate, services};

/// Schemas to generate types from.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), Box<dyn std::error::Error>> {
///     Ok(tropopause_codegen::OwnTypes::new(["schemas"]).build("types")?)
/// }
/// ```
///
/// ```text
/// // src/main.rs
/// mod types {
///     include!(concat!(env!("OUT_DIR"), "/types/mod.rs"));
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct OwnTypes {
    /// Registry schemas as files, folders or archives, what `aws cloudformation describe-type`
    /// prints, or a resource specification.
    pub schemas: Vec<PathBuf>,
    /// Patterns such as `AWS::S3::*` that pick the types. With none, all are taken.
    pub only: Vec<String>,
    /// The custom resource, such as `Custom::Machine`, whose properties a plain JSON Schema describes.
    pub type_name: Option<String>,
}

impl OwnTypes {
    /// Every type in `schemas`.
    pub fn new(schemas: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { schemas: schemas.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Takes the types that match `pattern`, in which `*` stands for any text.
    #[must_use]
    pub fn only(mut self, pattern: &str) -> Self {
        self.only.push(pattern.into());
        self
    }

    /// Reads the one schema as a plain JSON Schema of this custom resource's properties.
    #[must_use]
    pub fn type_name(mut self, name: &str) -> Self {
        self.type_name = Some(name.into());
        self
    }

    /// For a `build.rs`: writes `$OUT_DIR/{folder}/mod.rs` and its modules, passes warnings on to
    /// Cargo, and has it run the script again when a schema changes.
    ///
    /// # Errors
    /// Those of [`load`](Self::load), or a file cannot be written.
    pub fn build(&self, folder: &str) -> Result<()> {
        let out = std::env::var_os("OUT_DIR")
            .context("OUT_DIR is not set: call this from a build script")?;
        for path in &self.schemas {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        let model = self.load()?;
        for line in model.warnings.iter().flat_map(|warning| warning.lines()) {
            println!("cargo::warning={line}");
        }
        generate(&model, &Layout::Module)?.write(&Path::new(&out).join(folder)).map(drop)
    }

    /// Reads the schemas.
    ///
    /// # Errors
    /// A file cannot be read or is no schema, a `$ref` is broken, or a pattern matches no type.
    pub fn load(&self) -> Result<Model> {
        let mut sources = Vec::new();
        for path in &self.schemas {
            sources.extend(read(path)?);
        }
        let patterns: Vec<WildMatch> =
            self.only.iter().map(|pattern| WildMatch::new(pattern)).collect();
        let wanted = |name: &str| {
            patterns.is_empty() || patterns.iter().any(|pattern| pattern.matches(name))
        };
        let model = tropopause_spec::read_own_types(&sources, self.type_name.as_deref(), &wanted)?;
        if let Some(pattern) = patterns
            .iter()
            .find(|pattern| !model.resources.keys().any(|name| pattern.matches(name)))
        {
            bail!("no type in the schemas matches `{pattern}`");
        }
        if model.resources.is_empty() {
            bail!("no schema was found");
        }
        Ok(model)
    }
}

fn read(path: &Path) -> Result<Vec<Source>> {
    let name = path.display().to_string();
    let unpacked = if path.is_dir() {
        archive::schema_files(path)?
    } else {
        let bytes =
            archive::gunzip_if_needed(archive::read(path)?).with_context(|| name.clone())?;
        if !archive::is_archive(&bytes) {
            return Ok(vec![Source { name, bytes }]);
        }
        archive::unpack_schemas(&name, bytes)?
    };
    Ok(unpacked.files.into_iter().map(|(name, bytes)| Source { name, bytes }).collect())
}

/// `base` with the types of the schemas at `paths`, which replace any of the same name.
/// The second part is the warnings about the schemas.
///
/// # Errors
/// Those of [`OwnTypes::load`].
pub fn catalog(paths: &[PathBuf], base: Catalog) -> Result<(Catalog, Vec<String>)> {
    let model = OwnTypes::new(paths).load()?;
    let mut all = base.services.to_vec();
    for own in services::group(&model, &[])? {
        let mut tables: Vec<&StaticTable> = own
            .resources
            .iter()
            .map(|resource| &*Box::leak(Box::new(resource.table.into())))
            .collect();
        let known = all.extract_if(.., |service| service.prefix == own.prefix).next();
        tables.extend(known.iter().flat_map(|service| service.resources));
        tables.sort_by_key(|table| table.name());
        tables.dedup_by_key(|table| table.name());
        let new = || Service {
            prefix: own.prefix.to_owned().leak(),
            module: own.module.leak(),
            feature: "",
            resources: &[],
        };
        all.push(Service { resources: tables.leak(), ..known.unwrap_or_else(new) });
    }
    Ok((Catalog { services: all.leak(), ..base }, model.warnings))
}
