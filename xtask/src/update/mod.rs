//! `cargo xtask update`: pins AWS's data, regenerates, and prepares the release.

mod download;
mod facts;
mod names;
mod pin;
mod release;
mod source;
#[cfg(test)]
mod tests;
mod tree;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use tropopause_codegen::names::SPELLING;
use tropopause_codegen::{Layout, generate};
use tropopause_spec::Sources;
use tropopause_spec::diff::{Diff, Format, Side};

use download::Downloader;
use source::Source;
use tree::{Files, Tree};

/// Pin AWS's data in spec/, regenerate, and write the changelog entry and the next version
///
/// With no source it downloads the latest of both. With one, the other stays as it is.
#[derive(Default, clap::Args)]
pub struct Update {
    /// The resource specification, plain or gzipped. A version is like 236.0.0, or `latest`
    #[arg(long, value_name = "PATH|URL|VERSION")]
    spec: Option<String>,
    /// The registry schemas: a folder, AWS's plain or enhanced zip, cfn-lint's wheel, or a .tar.gz
    #[arg(long, value_name = "PATH|URL")]
    schemas: Option<String>,
    /// The form in which the diff is printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Update {
    pub fn run(self, root: &Path) -> Result<ExitCode> {
        let downloader = Downloader::new(Duration::from_secs(30), ureq::Proxy::try_from_env());
        self.format.print(&self.apply(root, &downloader)?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Nothing is written until everything has been read, checked and generated.
    fn apply(&self, root: &Path, downloader: &Downloader) -> Result<Diff> {
        let mut tree = Tree::new(root);
        let pinned = tree.folder("spec")?;
        let mut spec = self.pin(pinned.clone(), downloader)?;
        let old = old_side(&pinned, root)?;
        if spec == pinned {
            eprintln!("spec/ has this data already. Nothing was changed.");
            return Ok(Diff::new(&old, &old, SPELLING));
        }
        let new = new_side(&mut spec, &old).context("cannot use the new data")?;
        let generated = generate(&new.model, &Layout::Member)?;
        let diff = Diff::new(&old, &new, SPELLING);
        let (from, to) = release::prepare(&mut tree, &diff)?;
        tree.set_folder("spec", &pinned, spec);
        tree.commit(|| generated.write(&root.join("generated")).map(drop))?;
        for warning in &new.model.warnings {
            eprintln!("warning: {warning}");
        }
        eprintln!(
            "Updated spec/, generated/ and CHANGELOG.md. The version is now {to} (was {from})."
        );
        Ok(diff)
    }

    fn sources(&self) -> (Option<Source>, Option<Source>) {
        let (spec, schemas) = match (self.spec.as_deref(), self.schemas.as_deref()) {
            (None, None) => (Some("latest"), Some(source::ENHANCED_SCHEMAS)),
            given => given,
        };
        (spec.map(Source::of_specification), schemas.map(Source::new))
    }

    /// The files of `spec/` with the new data in them.
    fn pin(&self, mut spec: Files, downloader: &Downloader) -> Result<Files> {
        let (specification, schemas) = self.sources();
        if let Some(source) = specification {
            pin::specification(&mut spec, source.bytes(downloader)?, &source.record())
                .with_context(|| format!("{source} is not a resource specification"))?;
        }
        if let Some(source) = schemas {
            pin::schemas(&mut spec, &source.schemas(downloader)?, &source.record())
                .with_context(|| format!("cannot read the schemas in {source}"))?;
        }
        Ok(spec)
    }
}

/// What the update starts from: `spec/` as it is, or as committed if it is halfway to the new data
/// already, with a dropped-in specification or a patch that was mended for it.
fn old_side(pinned: &Files, root: &Path) -> Result<Side> {
    let as_it_is = Side::new(&pin::label(pinned)?, &Sources::from_files(pinned.clone()));
    if as_it_is.is_ok() && pin::is_on_record(pinned)? {
        return as_it_is;
    }
    let Ok(committed) = Side::open("HEAD", root) else { return as_it_is };
    eprintln!("note: spec/ was edited by hand, so the diff starts from HEAD");
    Ok(committed)
}

/// Records in `names.toml` what keeps the old side's Rust names and features, then loads the model.
fn new_side(spec: &mut Files, old: &Side) -> Result<Side> {
    let mut in_aws_names = Sources { names: None, ..Sources::from_files(spec.clone()) }.load()?;
    in_aws_names.shared_modules.clone_from(&old.model.shared_modules);
    names::keep(spec, &old.names_to_keep(&in_aws_names))?;
    names::share(spec, &names::without_room(&old.model, &in_aws_names))?;
    Side::new(&pin::label(spec)?, &Sources::from_files(spec.clone()))
}
