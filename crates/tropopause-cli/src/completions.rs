//! `tropopause completions`

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::Command;
use crate::output::print;

/// Print a script that completes this command in a shell.
#[derive(clap::Args)]
pub struct Completions {
    /// The shell to print it for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<ExitCode> {
        // The generator panics when a write fails, so it does not get standard output itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "tropopause", &mut script);
        print(str::from_utf8(&script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
