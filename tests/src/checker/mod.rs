//! The checker, through the Rust API and on templates as text.

mod cases;
mod codes;
mod conditions;
mod kinds;
mod mistakes;
mod reports;
mod rules;
mod scale;
mod transforms;
mod valid;

use tropopause::{CATALOG, Origin, Report, Template};

#[track_caller]
fn parse(text: &str) -> Template {
    Template::parse(text, CATALOG).unwrap()
}

/// Checks YAML in which each line with a finding ends in a comment such as `# error: range`, and
/// no other line has one.
#[track_caller]
fn check(text: &str) -> Report {
    let report = parse(text).check();
    let marks = text.lines().zip(1..).filter_map(|(line, number)| {
        let (_, mark) = line.rsplit_once(" # ")?;
        Some(mark.split(", ").map(move |mark| format!("{number} {mark}")))
    });
    let found = report.findings.iter().map(|finding| match finding.origin {
        Origin::File { line, .. } => format!("{line} {}: {}", finding.severity, finding.code),
        _ => panic!("{finding:?} has no line"),
    });
    assert_eq!(found.collect::<Vec<_>>(), marks.flatten().collect::<Vec<_>>(), "\n{report}");
    report
}

/// Each finding as `error code at Some.Path`.
fn outline(report: &Report) -> Vec<String> {
    let findings = report.findings.iter();
    findings.map(|it| format!("{} {} at {}", it.severity, it.code, it.path)).collect()
}

fn messages(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.message.as_str()).collect()
}
