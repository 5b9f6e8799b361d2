//! Findings as text, for people and for programs.

mod human;
mod lines;
mod machine;

use std::collections::HashMap;

use anstream::AutoStream;
use tropopause::{Origin, Report, Source, Template};

use self::lines::Line;
use crate::output::tell;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// With the lines of the file
    Human,
    /// One array of findings
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Format {
    /// The text for standard output.
    pub fn render(self, files: &[Checked]) -> String {
        match self {
            Self::Human => human::render(files, AutoStream::choice(&std::io::stdout())),
            Self::Json => machine::json(files),
            Self::Github => machine::github(files),
            Self::Sarif => machine::sarif(files),
        }
    }
}

/// Shows a report on standard error, for commands whose result is something else.
pub fn to_stderr(report: &Report) {
    if !report.findings.is_empty() {
        let colour = AutoStream::choice(&std::io::stderr());
        tell(human::render(&[Checked::without_lines(report.clone())], colour).trim_end());
    }
}

/// The findings about one file.
pub struct Checked {
    pub report: Report,
    lines: HashMap<usize, Line>,
}

impl Checked {
    /// In a file that could not be read, nothing tells which lines hold secrets, so none is shown.
    pub fn without_lines(report: Report) -> Self {
        Self { report, lines: HashMap::new() }
    }

    pub fn with_lines(report: Report, template: &Template, source: &Source) -> Self {
        Self { lines: lines::of(&report, template, source.text()), report }
    }

    fn name(&self) -> &str {
        self.report.file.as_deref().unwrap_or("-")
    }
}

/// A line and a column, both from 1.
type Place = (usize, usize);

fn place(origin: Origin) -> Option<Place> {
    match origin {
        Origin::File { line, column } => Some((line as usize, column as usize)),
        _ => None,
    }
}
