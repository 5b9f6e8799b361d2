//! What reading or checking a template found.

use tropopause_core::{Origin, Path};

/// Whether a finding stops the template from being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// CloudFormation would refuse the template.
    Error,
    /// It may be a mistake, but that cannot be proved.
    Warning,
}

/// One fault, at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Whether it is an error.
    pub severity: Severity,
    /// The stable name of the check, such as `unknown-property`.
    pub code: &'static str,
    /// Where in the template, such as `Resources.Queue.Properties.Priority`.
    pub path: Path,
    /// Where in the user's program or file.
    pub origin: Origin,
    /// What is wrong and what was expected. It never holds a secret.
    pub message: String,
    /// How to mend it or allow it.
    pub help: Option<String>,
}

/// Every finding about one template.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The file that the template was read from.
    pub file: Option<String>,
    /// The findings, in the order of the template.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{}: {} at {}", finding.code, finding.message, finding.path)?;
        }
        Ok(())
    }
}

/// Why a template could not be read or written. Returned from `main`, it prints as a report.
#[derive(Clone, PartialEq)]
pub struct Error(pub Report);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}
