//! `tropopause convert`: the same data in the other form.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tropopause::{CATALOG, Mark, Origin, Value};

use crate::output::{count, print, tell};
use crate::{input, render};

/// Print the same data as JSON or YAML, without checking it.
#[derive(clap::Args)]
pub struct Convert {
    /// The template, as JSON or YAML, or `-` for standard input
    file: PathBuf,
    /// The form to print
    #[arg(long, value_name = "FORMAT")]
    to: Form,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Json,
    Yaml,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        let source = input::open(&self.file)?;
        let template = source.parse(CATALOG)?;
        let text = match self.to {
            Form::Json => template.to_json_unchecked()?,
            Form::Yaml => template.to_yaml_unchecked()?,
        };
        render::to_stderr(&template.reading_warnings());
        if source.has_comments() {
            tell("note: the comments were dropped");
        }
        if self.to == Form::Json {
            tell_of_bare_scalars(template.as_value());
        }
        print(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// JSON cannot leave open what such a scalar is, so the author should know that we chose.
fn tell_of_bare_scalars(root: &Value) {
    let mut origins = Vec::new();
    input::visit(root, &mut |value| {
        origins.extend((value.mark == Mark::Bare).then_some(value.origin))
    });
    if let Some(Origin::File { line, .. }) = origins.first() {
        tell(format_args!(
            "note: YAML readers disagree on {}, first on line {line}. The text is kept, but yes, no, \
             on and off become booleans unless the property takes a string. Quote what is meant as text.",
            count(origins.len(), "unquoted value"),
        ));
    }
}
