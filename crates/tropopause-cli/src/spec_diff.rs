//! `tropopause spec-diff`

use std::path::Path;
use std::process::ExitCode;

use tropopause_codegen::names::SPELLING;
pub use tropopause_spec::diff::Command as SpecDiff;

/// Status 1 says that something breaks, so a side that cannot be read counts as a wrong call.
pub fn run(command: &SpecDiff) -> ExitCode {
    command.run(Path::new("."), SPELLING).unwrap_or_else(|error| {
        crate::output::tell(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}
