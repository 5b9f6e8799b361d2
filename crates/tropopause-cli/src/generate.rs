//! `tropopause generate`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use tropopause_codegen::{Layout, OwnTypes, Summary, generate};

use crate::output;

/// Generate Rust types from your own schemas, as a module for your crate.
#[derive(clap::Args)]
pub struct Generate {
    /// The folder for `mod.rs` and its modules.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Take only the types that match, such as 'AWS::S3::*'. May be given several times.
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// Read a plain JSON Schema as the properties of this custom resource, such as Custom::Machine.
    #[arg(long, value_name = "NAME")]
    type_name: Option<String>,
    /// Write nothing, and exit 1 if a file is stale, missing or orphaned.
    #[arg(long)]
    check: bool,
    /// Registry schemas (files, folders, a zip, the output of `aws cloudformation describe-type`)
    /// or a resource specification.
    #[arg(required = true, value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<ExitCode> {
        let Self { out, only, type_name, check, schemas } = self;
        let model = OwnTypes { schemas, only, type_name }.load()?;
        for warning in &model.warnings {
            output::tell(format_args!("warning: {warning}"));
        }
        let files = generate(&model, &Layout::Module)?;
        if check {
            let changes = files.check(&out)?;
            if !changes.is_empty() {
                bail!("{} is out of date\n{}", out.display(), changes.to_string().trim_end());
            }
        } else {
            files.write(&out)?;
            output::tell(format_args!("{}, in {}", Summary::of(&model), out.display()));
        }
        Ok(ExitCode::SUCCESS)
    }
}
