//! `cargo xtask regen`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use tropopause_codegen::{Layout, Summary, generate};
use tropopause_spec::Sources;

/// Generates the crate `tropopause` from the data in `spec/`.
#[derive(clap::Args)]
pub struct Regen {
    /// Write nothing, and exit 1 if a file is stale, missing or orphaned.
    #[arg(long)]
    check: bool,
    /// Generate from this specification alone (JSON or gzipped), without schemas, patches or hooks.
    #[arg(long, value_name = "FILE", requires = "out")]
    spec: Option<PathBuf>,
    /// Write a crate that stands alone here, in place of `generated/`.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Regen {
    pub fn run(self, root: &Path) -> Result<ExitCode> {
        let sources = match &self.spec {
            Some(file) => Sources::specification(file)?,
            None => Sources::from_dir(&root.join("spec"))?,
        };
        let model = sources.load()?;
        for warning in &model.warnings {
            eprintln!("warning: {warning}");
        }
        let member = root.join("generated");
        let (dir, layout) = match self.out {
            Some(dir) if dir.canonicalize().ok().is_none_or(|dir| dir != member) => {
                (dir, Layout::Standalone(root.join("crates")))
            }
            _ => (member, Layout::Member),
        };
        let files = generate(&model, &layout)?;

        if self.check {
            let changes = files.check(&dir)?;
            if !changes.is_empty() {
                eprintln!(
                    "{changes}error: {} is out of date; run `cargo xtask regen`",
                    dir.display()
                );
                return Ok(ExitCode::FAILURE);
            }
            println!("{} is up to date: {} files", dir.display(), files.0.len());
        } else {
            let changes = files.write(&dir)?;
            println!("{}", Summary::of(&model));
            println!(
                "{} files, {:.1} MB, in {}: {} written, {} removed",
                files.0.len(),
                files.size() as f64 / 1e6,
                dir.display(),
                changes.missing.len() + changes.stale.len(),
                changes.orphaned.len(),
            );
        }
        // The process ends now, and freeing a few million allocations one by one takes a while.
        std::mem::forget((sources, model, files));
        Ok(ExitCode::SUCCESS)
    }
}
