//! The one checker, for templates that were built and templates that were read.

use crate::{Report, Template};

/// What the user has asked of the checker: a region, allowed codes, hooks of their own.
#[derive(Clone, Debug, Default)]
pub struct Settings {}

impl Template {
    /// Finds every fault of the template.
    pub fn check(&self) -> Report {
        Report { file: self.file.clone(), findings: self.noted.clone() }
    }
}
