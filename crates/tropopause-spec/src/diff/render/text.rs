//! The report for a terminal.

use super::Section;
use crate::diff::Diff;
use crate::diff::quote::{count, visible};

impl Diff {
    /// Every change on a line of its own. What matters most comes last, next to the prompt.
    pub fn to_text(&self) -> String {
        let mut lines = Vec::new();
        for section in Section::URGENT.into_iter().chain([Section::Other]).rev() {
            let changes = self.section(section);
            if !changes.is_empty() {
                lines.push(format!("{} ({})", section.title(), changes.len()));
                lines
                    .extend(changes.iter().map(|c| format!("  {} {}", visible(&c.name), c.detail)));
                lines.push(String::new());
            }
        }
        for (kind, (all, breaking)) in self.counts() {
            let breaking = if breaking > 0 { format!(" ({breaking} breaking)") } else { "".into() };
            lines.push(format!("{all:>6}  {}{breaking}", kind.words().1));
        }
        let (old, new) = (visible(&self.old), visible(&self.new));
        lines.push(format!("From {old} to {new}. {}", self.summary()));
        if let Some(uses) = &self.uses {
            let touched = count(uses.places.len(), "place");
            lines.push(format!("\nTouched in {}: {touched}", count(uses.templates, "template")));
            for place in &uses.places {
                let change = &self.changes[place.change];
                let (file, name) = (visible(&place.file), visible(&change.name));
                let verdict = if change.breaks.templates { " (breaking)" } else { "" };
                lines.push(format!("  {file}:{}: {name} {}{verdict}", place.line, change.detail));
            }
        }
        lines.join("\n") + "\n"
    }
}
