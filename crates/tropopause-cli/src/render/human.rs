//! Findings as a compiler would show them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::ColorChoice;
use tropopause::{Finding, Severity};

use super::lines::Line;
use super::{Checked, place};

pub fn render(files: &[Checked], colour: ColorChoice) -> String {
    let renderer =
        if colour == ColorChoice::Never { Renderer::plain() } else { Renderer::styled() };
    let mut text = String::new();
    for file in files {
        for finding in &file.report.findings {
            text += &renderer.render(&[group(file, finding)]);
            text += "\n\n";
        }
    }
    text
}

fn group<'a>(file: &'a Checked, finding: &'a Finding) -> Group<'a> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(printable(&finding.message)).id(finding.code);
    let name = printable(file.name());
    let mut group = match place(finding.origin) {
        None => title.element(Origin::path(name)),
        Some((line, column)) => match file.lines.get(&line) {
            Some(Line::Shown(text)) => {
                let mark = AnnotationKind::Primary.span(token(text, column));
                title.element(Snippet::source(text).line_start(line).path(name).annotation(mark))
            }
            Some(Line::Secret) => title
                .element(Origin::path(name).line(line).char_column(column))
                .element(Level::NOTE.message("the line is not shown, as it may hold a secret")),
            None => title.element(Origin::path(name).line(line).char_column(column)),
        },
    };
    if !finding.path.0.is_empty() {
        let path = printable(&finding.path.to_string());
        group = group.element(Level::NOTE.with_name("at").message(path));
    }
    group.elements(finding.help.iter().map(|help| Level::HELP.message(printable(help))))
}

/// The bytes of the key or value that starts at `column`, as far as `line` alone tells.
fn token(line: &str, column: usize) -> Range<usize> {
    let start = line.char_indices().nth(column - 1).map_or(line.len(), |(index, _)| index);
    let rest = &line[start..];
    let length = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..].find(quote).map(|inside| inside + 2),
        Some('[' | '{') => None,
        _ => {
            let in_brackets = line[..start].contains(['[', '{']);
            let ends: &[&str] = if in_brackets { &[": ", ",", "]", "}"] } else { &[": ", " #"] };
            ends.iter().filter_map(|end| rest.find(end)).min()
        }
    };
    start..start + rest[..length.unwrap_or(rest.len())].trim_end_matches([' ', ':', ',']).len()
}

/// Names come from the file, and must not steer the terminal or start a line of their own.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
