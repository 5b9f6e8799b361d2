//! What reading or checking a template found.

use std::fmt::{Display, Formatter, Result};

use tropopause_core::{Origin, Path};

/// Whether a finding stops the template from being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
        self.count(Severity::Error) > 0
    }

    /// How many findings are of `severity`.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

impl Display for Severity {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// Each finding in the manner of a compiler, with a blank line between them.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (index, finding) in self.findings.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            writeln!(f, "{}[{}]: {}", finding.severity, finding.code, finding.message)?;
            match (finding.origin, &self.file) {
                (Origin::Call(call), _) => writeln!(f, "  --> {call}")?,
                (Origin::File { line, column }, file) => {
                    writeln!(f, "  --> {}:{line}:{column}", file.as_deref().unwrap_or("template"))?;
                }
                (Origin::Unknown, Some(file)) => writeln!(f, "  --> {file}")?,
                (Origin::Unknown, None) => {}
            }
            if !finding.path.0.is_empty() {
                writeln!(f, "   = at: {}", finding.path.to_string().escape_debug())?;
            }
            if let Some(help) = &finding.help {
                writeln!(f, "   = help: {help}")?;
            }
        }
        Ok(())
    }
}

/// Why a template could not be read or written. Returned from `main`, it prints as a report.
#[derive(Clone, PartialEq)]
pub struct Error(pub Report);

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let errors = self.0.count(Severity::Error);
        let plural = if errors == 1 { "" } else { "s" };
        write!(f, "the template has {errors} error{plural}\n\n{}", self.0.to_string().trim_end())
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}
