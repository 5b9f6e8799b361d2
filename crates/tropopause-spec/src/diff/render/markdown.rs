//! The report for a pull request, and the entry for the changelog.

use std::collections::BTreeMap;

use super::Section;
use crate::diff::quote::{code, count, html_code};
use crate::diff::{Change, Diff, Kind};

/// GitHub takes 65,536 characters. Bytes are never fewer, and the rest is for the note on what was
/// cut and for the marker that the workflow adds.
const COMMENT_BYTES: usize = 64_000;
const ENTRY_BYTES: usize = 30_000;

impl Diff {
    /// The counts, the breaking changes, then the rest folded by service. It fits a GitHub comment.
    pub fn to_markdown(&self) -> String {
        let title = format!("## From {} to {}\n\n", code(&self.old), code(&self.new));
        let mut page = Page::new(title + &self.overview(), COMMENT_BYTES);
        if let Some(uses) = &self.uses {
            let lines = uses.places.iter().map(|place| {
                let at = code(&format!("{}:{}", place.file, place.line));
                format!("- {at}: {}\n", sentence(&self.changes[place.change]))
            });
            let (places, templates) = (uses.places.len(), count(uses.templates, "template"));
            page.text += &format!("\nTouched in {templates}: {}.\n", count(places, "place"));
            page.section("Your templates", lines.collect());
        }
        self.urgent_sections(&mut page);
        self.folded_by_service(&mut page);
        page.finish()
    }

    /// The counts, the breaking changes and the new resources.
    pub fn to_changelog_entry(&self) -> String {
        let mut page = Page::new(self.overview(), ENTRY_BYTES);
        self.urgent_sections(&mut page);
        let added = self.changes.iter().filter(|change| change.kind == Kind::ResourceAdded);
        page.section("New resources", added.map(|c| format!("- {}\n", code(&c.name))).collect());
        page.finish()
    }

    fn overview(&self) -> String {
        let mut text = self.summary() + "\n";
        if !self.changes.is_empty() {
            text += "\n| Change | Count | Breaking |\n|---|--:|--:|\n";
        }
        for (kind, (all, breaking)) in self.counts() {
            text += &format!("| {} | {all} | {breaking} |\n", kind.words().1);
        }
        text
    }

    /// Each leaves some room for those after it, so that no section hides another.
    fn urgent_sections(&self, page: &mut Page) {
        let sections = Section::URGENT.map(|s| (s.title(), bullets(&self.section(s))));
        let limit = page.limit;
        let share = |lines: &[String]| lines.iter().map(String::len).sum::<usize>().min(limit / 8);
        let mut reserved: usize = sections.iter().map(|(_, lines)| share(lines) + 64).sum();
        for (title, lines) in sections {
            reserved -= share(&lines) + 64;
            page.limit = limit - reserved;
            page.section(title, lines);
        }
    }

    fn folded_by_service(&self, page: &mut Page) {
        let mut services = BTreeMap::<_, Vec<_>>::new();
        for change in self.section(Section::Other) {
            services.entry(change.service()).or_default().push(change);
        }
        let title = Section::Other.title();
        let mut heading = format!("\n### {title}\n");
        let (mut cut_changes, mut cut_services) = (0, 0);
        for (service, changes) in services {
            let summary = format!("{} ({})", html_code(service), changes.len());
            let list = bullets(&changes).concat();
            let fold = format!("\n<details><summary>{summary}</summary>\n\n{list}\n</details>\n");
            if page.push(&(heading.clone() + &fold)) {
                heading.clear();
            } else {
                cut_changes += changes.len();
                cut_services += 1;
            }
        }
        if cut_services > 0 {
            let services = count(cut_services, "service");
            page.cuts.push(format!("{cut_changes} in {services} under \"{title}\""));
        }
    }
}

fn sentence(change: &Change) -> String {
    format!("{} {}", code(&change.name), change.detail)
}

fn bullets(changes: &[&Change]) -> Vec<String> {
    changes.iter().map(|change| format!("- {}\n", sentence(change))).collect()
}

/// Text up to a limit, and a record of what did not fit.
struct Page {
    text: String,
    limit: usize,
    cuts: Vec<String>,
}

impl Page {
    fn new(text: String, limit: usize) -> Self {
        Self { text, limit, cuts: Vec::new() }
    }

    fn push(&mut self, text: &str) -> bool {
        let fits = self.text.len() + text.len() <= self.limit;
        if fits {
            self.text += text;
        }
        fits
    }

    fn section(&mut self, title: &str, lines: Vec<String>) {
        if lines.is_empty() {
            return;
        }
        let has_heading = self.push(&format!("\n### {title} ({})\n\n", lines.len()));
        let shown = lines.iter().take_while(|line| has_heading && self.push(line)).count();
        if shown < lines.len() {
            self.cuts.push(format!("{} of {} under \"{title}\"", lines.len() - shown, lines.len()));
        }
    }

    fn finish(self) -> String {
        if self.cuts.is_empty() {
            return self.text;
        }
        let all = "`cargo xtask diff OLD NEW` prints every change";
        format!("{}\n**Lines cut for length:** {}. {all}.\n", self.text, self.cuts.join("; "))
    }
}
