//! `tropopause import`: a template as the Rust program that prints it.

mod alternatives;
mod api;
mod builders;
mod code;
mod functions;
mod layout;
mod order;
mod program;
mod project;
mod resources;
mod scope;
mod sections;
mod values;
mod want;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tropopause::CATALOG;

use self::program::{Count, Program};
use crate::output::{count, print, tell};
use crate::{input, render};

/// Print a Rust program that prints the same template.
#[derive(clap::Args)]
pub struct Import {
    /// The template, as JSON or YAML, or `-` for standard input
    file: PathBuf,
    /// Write a new Cargo project here, instead of printing its main.rs
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
}

impl Import {
    pub fn run(self) -> Result<ExitCode> {
        let source = input::open(&self.file)?;
        let template = source.parse(CATALOG)?;
        let program = Program::of(&template)?;
        match &self.project {
            Some(folder) => project::write(folder, &program)?,
            None => print(&program.text)?,
        }

        render::to_stderr(&template.reading_warnings());
        if program.errors.has_errors() {
            render::to_stderr(&program.errors);
            tell(
                "note: the program allows these errors with `t.allow`, so that it prints the template",
            );
        }
        if source.has_comments() {
            tell("note: the comments were dropped");
        }
        if self.project.is_none() && !program.features.is_empty() {
            let features = Vec::from_iter(program.features).join(", ");
            tell(format_args!("note: the program needs these features of tropopause: {features}"));
        }
        let Count { typed, untyped, entries } = program.count;
        let all = typed + untyped;
        tell(format_args!(
            "{typed} of {all} properties use typed setters, and {untyped} an escape hatch"
        ));
        if entries > 0 {
            tell(format_args!("`t.set` writes {} of the template", count(entries, "other part")));
        }
        Ok(ExitCode::SUCCESS)
    }
}
