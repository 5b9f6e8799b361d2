//! The source lines that a report may show: those of its findings, unless they hold a secret.

use std::collections::{BTreeSet, HashMap, HashSet};

use aho_corasick::AhoCorasick;
use tropopause::{Report, Template, Value};

use super::{Place, place};
use crate::input::visit;

/// A longer line is minified data, which helps nobody and would be rendered once per finding.
const MAX_LINE: usize = 1000;
/// A shorter secret would be found in lines that have nothing to do with it.
const MIN_SEARCHED: usize = 4;

pub enum Line {
    Shown(String),
    Secret,
}

/// The lines of a report's findings, by number. One that is too long is left out.
pub fn of(report: &Report, template: &Template, text: &str) -> HashMap<usize, Line> {
    // The readers count a lone CR differently, so line numbers could lead to the wrong text.
    if report.findings.is_empty() || text.contains('\r') {
        return HashMap::new();
    }
    let lines: Vec<&str> = text.lines().collect();
    let secrets = template.secrets();
    let starts = secrets.iter().filter_map(|secret| place(secret.origin)).collect();
    let hidden = lines_of_values(&starts, template.as_value(), &lines);

    // A secret may also be repeated where nothing marks it as one.
    let texts = secrets.into_iter().filter_map(Value::as_text);
    let searched = texts.filter(|text| (MIN_SEARCHED..=MAX_LINE).contains(&text.len()));
    let Ok(repeats) = AhoCorasick::new(searched) else { return HashMap::new() };

    let line = |number: usize| {
        let text = *lines.get(number - 1).filter(|text| text.len() <= MAX_LINE)?;
        let is_secret = hidden.contains(&number) || repeats.is_match(text);
        Some((number, if is_secret { Line::Secret } else { Line::Shown(text.into()) }))
    };
    report.findings.iter().filter_map(|finding| line(place(finding.origin)?.0)).collect()
}

/// The lines that the scalars at `starts` stand on. One may be folded over several lines or spelt
/// with escapes, so its text is no guide: it reaches to where the next key or value starts.
fn lines_of_values(starts: &BTreeSet<Place>, root: &Value, lines: &[&str]) -> HashSet<usize> {
    let mut places = Vec::new();
    visit(root, &mut |value| {
        let entries = value.as_map().into_iter().flat_map(|map| &map.entries);
        places.extend(entries.map(|entry| entry.origin).chain([value.origin]).filter_map(place));
    });
    places.sort_unstable();
    let last_line = |start: Place| match places.get(places.partition_point(|&at| at <= start)) {
        Some(&(line, column)) if line > start.0 && opens_line(lines, line, column) => line - 1,
        Some(&(line, _)) => line,
        None => lines.len(),
    };
    starts.iter().flat_map(|&start| start.0..=last_line(start)).collect()
}

/// Whether only indentation stands before `column`.
fn opens_line(lines: &[&str], line: usize, column: usize) -> bool {
    let text = lines.get(line - 1).copied().unwrap_or_default();
    text.chars().take(column - 1).all(|c| matches!(c, ' ' | '\t' | '-'))
}
