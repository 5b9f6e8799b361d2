//! What both readers refuse, and the limits. No message quotes a value, which may be a secret.

use std::collections::HashMap;

use tropopause_core::{Entry, Origin, Path};

use crate::{Error, Finding, Report, Severity};

/// The most text that is read, with its aliases expanded.
pub(super) const MAX_BYTES: usize = 16 << 20;
/// The most lists and maps that stand inside each other. It bounds every walk's recursion.
pub(super) const MAX_DEPTH: usize = 128;

/// Why reading stopped. The box keeps the readers' results small.
pub(super) struct Fault(Box<Finding>);

impl Fault {
    pub(super) fn new(code: &'static str, origin: Origin, message: impl Into<String>) -> Self {
        let (severity, path, message) = (Severity::Error, Path::default(), message.into());
        Self(Box::new(Finding { severity, code, path, origin, message, help: None }))
    }

    pub(super) fn syntax(origin: Origin, message: impl Into<String>) -> Self {
        Self::new("syntax", origin, message)
    }

    pub(super) fn unreadable(error: &std::io::Error) -> Self {
        Self::new("unreadable", Origin::Unknown, format!("cannot read the file: {error}"))
    }

    pub(super) fn too_large(origin: Origin, what: &str) -> Self {
        let message = format!("{what} is larger than the limit of {} MB", MAX_BYTES >> 20);
        Self::new("too-large", origin, message)
    }

    pub(super) fn too_deep(origin: Origin) -> Self {
        let message = format!("lists and maps are nested past the limit of {MAX_DEPTH} levels");
        Self::new("too-deep", origin, message)
    }

    pub(super) fn help(mut self, help: &str) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// This fault as seen from one level further out.
    pub(super) fn under(mut self, step: &dyn ToString) -> Self {
        self.0.path.0.insert(0, step.to_string());
        self
    }

    pub(super) fn into_warning(self) -> Finding {
        Finding { severity: Severity::Warning, ..*self.0 }
    }

    pub(super) fn in_file(mut self, file: Option<String>) -> Error {
        if self.0.code == "too-deep" {
            // The line says where. A path of 128 steps would only bury it.
            self.0.path = Path::default();
        }
        Error(Report { file, findings: vec![*self.0] })
    }
}

/// A line and a column, both from 1. No text within the limit overflows them.
pub(super) fn place(line: usize, column: usize) -> Origin {
    Origin::File { line: line as u32, column: column as u32 }
}

/// The depth inside a list or map that opens at `depth`.
pub(super) fn deeper(depth: usize, origin: Origin) -> Result<usize, Fault> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(Fault::too_deep(origin)) }
}

/// Refuses a key that stands twice, since one of its values would be lost.
pub(super) fn expect_unique(entries: &[Entry]) -> Result<(), Fault> {
    /// Up to this many keys, comparing each pair is quicker than hashing.
    const FEW: usize = 24;
    let mut seen = None;
    for (index, entry) in entries.iter().enumerate() {
        let earlier = if entries.len() <= FEW {
            entries[..index].iter().find(|earlier| earlier.key == entry.key)
        } else {
            seen.get_or_insert_with(|| HashMap::with_capacity(entries.len()))
                .insert(&entry.key, entry)
        };
        if let Some(earlier) = earlier {
            let [first, second] = [earlier, entry].map(|entry| match entry.origin {
                Origin::File { line, .. } => line,
                _ => 0,
            });
            let key = entry.key.escape_debug();
            let message =
                format!("the key `{key}` stands twice, on line {first} and line {second}");
            return Err(Fault::new("duplicate-key", entry.origin, message).under(&entry.key));
        }
    }
    Ok(())
}
