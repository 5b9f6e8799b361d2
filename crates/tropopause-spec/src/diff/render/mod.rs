//! A diff as text, Markdown or JSON.

mod json;
mod markdown;
mod text;

use std::collections::BTreeMap;

use super::quote::count;
use super::{Change, Diff, Kind};

/// The sections of a report. A change stands in the first that it belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Both,
    Rust,
    Templates,
    Replacing,
    Other,
}

impl Section {
    /// The sections that a reviewer has to read.
    const URGENT: [Self; 4] = [Self::Both, Self::Rust, Self::Templates, Self::Replacing];

    fn of(change: &Change) -> Self {
        match (change.breaks.rust, change.breaks.templates) {
            (true, true) => Self::Both,
            (true, false) => Self::Rust,
            (false, true) => Self::Templates,
            _ if change.replaces => Self::Replacing,
            _ => Self::Other,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Both => "Breaks Rust code and templates",
            Self::Rust => "Breaks Rust code",
            Self::Templates => "Breaks templates",
            Self::Replacing => "Now replaces resources",
            Self::Other => "Breaks nothing",
        }
    }
}

impl Diff {
    fn section(&self, section: Section) -> Vec<&Change> {
        self.changes.iter().filter(|change| Section::of(change) == section).collect()
    }

    /// For each kind, how many changes there are and how many of them break something.
    fn counts(&self) -> BTreeMap<Kind, (usize, usize)> {
        let mut counts = BTreeMap::<_, (usize, usize)>::new();
        for change in &self.changes {
            let (all, breaking) = counts.entry(change.kind).or_default();
            *all += 1;
            *breaking += usize::from(change.breaks.any());
        }
        counts
    }

    fn summary(&self) -> String {
        if self.changes.is_empty() {
            return "No changes.".to_owned();
        }
        let number = |test: fn(&&Change) -> bool| self.changes.iter().filter(test).count();
        format!(
            "{}: {} breaking Rust code, {} breaking templates, {} newly replacing resources.",
            count(self.changes.len(), "change"),
            number(|change| change.breaks.rust),
            number(|change| change.breaks.templates),
            number(|change| change.replaces),
        )
    }
}
