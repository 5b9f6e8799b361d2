//! `cargo xtask update`: pins AWS's data in `spec/`.

mod facts;
mod pin;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use tropopause_spec::archive;

/// Pin AWS's specification and schemas in spec/
#[derive(clap::Args)]
pub struct Update {
    /// The resource specification, plain or gzipped
    #[arg(long, value_name = "PATH")]
    spec: PathBuf,
    /// The registry schemas: a folder, a zip, a .tar.gz or cfn-lint's wheel
    #[arg(long, value_name = "PATH")]
    schemas: PathBuf,
}

impl Update {
    pub fn run(self, root: &Path) -> Result<ExitCode> {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let mut files = pin::Files::new();
        pin::specification(&mut files, archive::read(&self.spec)?, &name(&self.spec))?;
        pin::schemas(&mut files, &archive::schema_files(&self.schemas)?, &name(&self.schemas))?;
        fs::create_dir_all(root.join("spec/schemas"))?;
        for (name, bytes) in files {
            fs::write(root.join("spec").join(name), bytes)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
