//! The command that is both `cargo xtask diff` and `tropopause spec-diff`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use tropopause_core::{Catalog, Value};
use tropopause_template::Source;
use walkdir::{DirEntry, WalkDir};

use super::quote::visible;
use super::{Diff, Side, Spelling};
use crate::Sources;

/// Show what changed between two versions of AWS's data, and who it breaks
#[derive(Debug, clap::Args)]
pub struct Command {
    /// A specification file (JSON or gzipped), a spec/ folder, a set of schemas (folder, zip or
    /// .tar.gz), or a git revision
    #[arg(default_value = "HEAD")]
    old: String,
    /// Any of the same [default: spec/ in the working tree]
    new: Option<String>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with status 1 if there is such a change
    #[arg(long, value_enum, value_name = "WHAT")]
    deny: Option<Deny>,
    /// List where the templates in this folder are touched by a change that breaks templates or
    /// replaces resources
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
}

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    /// Every change, for a terminal
    #[default]
    Text,
    /// What fits in a GitHub comment
    Markdown,
    /// Every change, for programs
    Json,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Deny {
    /// One that breaks Rust code or templates
    Breaking,
}

impl Command {
    /// Prints the diff. `checkout` is the folder whose `spec/` and git history are meant.
    pub fn run(&self, checkout: &Path, spelling: Spelling) -> Result<ExitCode> {
        let files = self.templates.as_deref().map(template_files).transpose()?;
        let old = Side::open(&self.old, checkout)?;
        let new = match &self.new {
            Some(name) => Side::open(name, checkout)?,
            None => Side::new("the working tree", &Sources::from_dir(&checkout.join("spec"))?)?,
        };
        for warning in old.model.warnings.iter().chain(&new.model.warnings) {
            warn(warning);
        }
        let mut diff = Diff::new(&old, &new, spelling);
        if let Some(files) = files {
            diff.search_templates(&old.model, files.iter().filter_map(|file| read_template(file)));
        }
        self.format.print(&diff)?;
        Ok(ExitCode::from(u8::from(self.deny.is_some() && diff.breaks())))
    }
}

impl Format {
    /// Writes the report to standard output. A reader that stops early is no error.
    pub fn print(self, diff: &Diff) -> Result<()> {
        let report = match self {
            Self::Text => diff.to_text(),
            Self::Markdown => diff.to_markdown(),
            Self::Json => diff.to_json(),
        };
        match io::stdout().write_all(report.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write the report"),
        }
    }
}

fn warn(text: &str) {
    // There is nowhere to report that standard error is closed.
    _ = writeln!(io::stderr(), "warning: {}", visible(text));
}

/// The files that may be templates, outside of hidden folders and those of package managers.
fn template_files(root: &Path) -> Result<Vec<PathBuf>> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || name == "target")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_own) {
        let entry = entry.with_context(|| format!("cannot read {}", root.display()))?;
        let is_named_so = Source::is_likely_name(entry.path());
        if entry.path().is_file() && (is_named_so || entry.depth() == 0) {
            files.push(entry.into_path());
        }
    }
    ensure!(!files.is_empty(), "{} holds no JSON or YAML files", root.display());
    Ok(files)
}

/// Other JSON and YAML is passed over. What may be a damaged template gets a warning.
fn read_template(path: &Path) -> Option<(String, Value)> {
    let template =
        Source::open(path).and_then(|source| match source.text().contains("Resources") {
            true => source.parse(Catalog::EMPTY).map(Some),
            false => Ok(None),
        });
    let name = path.display().to_string();
    match template {
        Ok(template) => Some((name, template?.as_value().clone())),
        Err(error) => {
            let cause = error.0.findings.first().filter(|found| found.code != "not-a-template")?;
            warn(&format!("{name} was not searched: {}", cause.message));
            None
        }
    }
}
