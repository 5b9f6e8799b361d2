//! The source lines that a report may show: those of its findings, unless they hold a secret.

use std::collections::{BTreeSet, HashMap, HashSet};

use tropopause::{Report, Template, Value};

use super::{Place, place};
use crate::input::visit;

/// A longer line is minified data, which helps nobody and would be rendered once per finding.
const MAX_LINE: usize = 1000;

#[derive(Default)]
pub struct Lines {
    shown: HashMap<usize, String>,
    secret: HashSet<usize>,
}

impl Lines {
    pub fn of(report: &Report, template: &Template, text: &str) -> Self {
        if report.findings.is_empty() {
            return Self::default();
        }
        // The readers count a lone CR differently, so line numbers could lead to the wrong text.
        let lines: Vec<&str> =
            if text.contains('\r') { Vec::new() } else { text.lines().collect() };
        let secret = secret_lines(report, template, &lines);
        let numbers = report.findings.iter().filter_map(|finding| Some(place(finding.origin)?.0));
        let shown = numbers
            .filter(|number| !secret.contains(number))
            .filter_map(|number| Some((number, *lines.get(number - 1)?)))
            .filter(|(_, line)| line.len() <= MAX_LINE)
            .map(|(number, line)| (number, line.to_owned()))
            .collect();
        Self { shown, secret }
    }

    pub fn get(&self, number: usize) -> Option<&str> {
        self.shown.get(&number).map(String::as_str)
    }

    pub fn is_secret(&self, number: usize) -> bool {
        self.secret.contains(&number)
    }
}

/// A secret may be folded over several lines or spelt with escapes, so it is found by its place:
/// it reaches from where it starts to where the next key or value does.
fn secret_lines(report: &Report, template: &Template, lines: &[&str]) -> HashSet<usize> {
    let secrets: HashSet<&str> =
        Vec::<&Value>::new().into_iter().filter_map(Value::as_text).collect();
    // An unknown tag is often an unquoted password that starts with `!`.
    let tags = report.findings.iter().filter(|finding| finding.code == "unknown-tag");
    let mut starts: BTreeSet<Place> = tags.filter_map(|finding| place(finding.origin)).collect();
    let mut places = Vec::new();
    visit(template.as_value(), &mut |value| {
        places.extend(place(value.origin));
        let entries = value.as_map().into_iter().flat_map(|map| &map.entries);
        places.extend(entries.filter_map(|entry| place(entry.origin)));
        if value.as_text().is_some_and(|text| secrets.contains(text)) {
            starts.extend(place(value.origin));
        }
    });
    places.sort_unstable();
    let mut hidden = HashSet::new();
    for start in starts {
        let next = places.get(places.partition_point(|&place| place <= start));
        let end = match next {
            Some(&(line, column)) if line > start.0 && opens_line(lines, line, column) => line - 1,
            Some(&(line, _)) => line,
            None => lines.len(),
        };
        hidden.extend(start.0..=end);
    }
    hidden
}

/// Whether only indentation stands before `column`.
fn opens_line(lines: &[&str], line: usize, column: usize) -> bool {
    let text = lines.get(line - 1).copied().unwrap_or_default();
    text.chars().take(column - 1).all(|c| matches!(c, ' ' | '\t' | '-'))
}
