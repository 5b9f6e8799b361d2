//! Writing a template. The same template always gives the same bytes.

mod bare;
mod json;
mod scalar;
mod yaml;

use std::io::Write as _;

use tropopause_core::{Data, Origin, Path, Value};

use self::json::Layout;
use crate::{Error, Finding, Report, Severity, Template};

impl Template {
    /// Checks the template and writes it as indented JSON. Warnings go to standard error.
    ///
    /// # Errors
    /// Every finding, if one of them is an error.
    pub fn to_json(&self) -> Result<String, Error> {
        self.pass_check()?;
        self.to_json_unchecked()
    }

    /// Checks the template and writes it as JSON with no spaces or line breaks, which suits
    /// CloudFormation's limits on size. Warnings go to standard error.
    ///
    /// # Errors
    /// Every finding, if one of them is an error.
    pub fn to_json_compact(&self) -> Result<String, Error> {
        self.pass_check()?;
        self.to_json_compact_unchecked()
    }

    /// Checks the template and writes it as YAML, with short tags and block scalars. Warnings go
    /// to standard error.
    ///
    /// # Errors
    /// Every finding, if one of them is an error.
    pub fn to_yaml(&self) -> Result<String, Error> {
        self.pass_check()?;
        self.to_yaml_unchecked()
    }

    /// [`to_json`](Self::to_json) without the check.
    ///
    /// # Errors
    /// The values that have no text, such as a NaN.
    pub fn to_json_unchecked(&self) -> Result<String, Error> {
        json::write(self, Layout::Indented).map_err(|Unwritable| self.refusal())
    }

    /// [`to_json_compact`](Self::to_json_compact) without the check.
    ///
    /// # Errors
    /// The values that have no text, such as a NaN.
    pub fn to_json_compact_unchecked(&self) -> Result<String, Error> {
        json::write(self, Layout::Compact).map_err(|Unwritable| self.refusal())
    }

    /// [`to_yaml`](Self::to_yaml) without the check.
    ///
    /// # Errors
    /// The values that have no text, such as a NaN.
    pub fn to_yaml_unchecked(&self) -> Result<String, Error> {
        yaml::write(&self.root).map_err(|Unwritable| self.refusal())
    }

    fn pass_check(&self) -> Result<(), Error> {
        let report = self.check();
        if report.has_errors() {
            return Err(Error(report));
        }
        if !report.findings.is_empty() {
            // A closed standard error is no reason to withhold the template.
            let _ = writeln!(std::io::stderr(), "{}", report.to_string().trim_end());
        }
        Ok(())
    }

    fn refusal(&self) -> Error {
        let mut findings = Vec::new();
        find_invalid(&self.root, Origin::Unknown, &mut Path::default(), &mut findings);
        Error(Report { file: self.file.clone(), findings })
    }
}

/// A writer met a [`Data::Invalid`]. Writers keep no path, so a second walk finds the places.
struct Unwritable;

fn find_invalid(value: &Value, around: Origin, path: &mut Path, findings: &mut Vec<Finding>) {
    let origin = value.origin.or(around);
    let children: Vec<(String, &Value)> = match &value.data {
        Data::List(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Data::Map(map) => map.iter().map(|(key, child)| (key.to_owned(), child)).collect(),
        Data::Invalid(cause) => {
            return findings.push(Finding {
                severity: Severity::Error,
                code: "invalid-call",
                path: path.clone(),
                origin,
                message: cause.to_string(),
                help: None,
            });
        }
        _ => return,
    };
    for (step, child) in children {
        path.0.push(step);
        find_invalid(child, origin, path, findings);
        path.0.pop();
    }
}

/// Starts a line at `depth` levels of two spaces.
fn new_line(out: &mut String, depth: usize) {
    const BREAK: &str = "\n                                ";
    let ready = depth.min(BREAK.len() / 2);
    out.push_str(&BREAK[..=2 * ready]);
    (ready..depth).for_each(|_| out.push_str("  "));
}
