//! Findings for programs: JSON, GitHub's workflow commands and SARIF.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

use super::{Checked, place};

/// One finding, with the fields of the JSON format.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    severity: String,
    code: &'static str,
    path: &'a [String],
    /// What is wrong, and then how to mend it.
    message: String,
}

fn rows(files: &[Checked]) -> impl Iterator<Item = Row<'_>> {
    files.iter().flat_map(|file| {
        file.report.findings.iter().map(|finding| {
            let (line, column) = place(finding.origin).unwrap_or((1, 1));
            let severity = finding.severity.to_string();
            let message = match &finding.help {
                Some(help) => format!("{}; {help}", finding.message),
                None => finding.message.clone(),
            };
            let (code, path) = (finding.code, &finding.path.0);
            Row { file: file.name(), line, column, severity, code, path, message }
        })
    })
}

impl Row<'_> {
    /// For formats that have no field for the path.
    fn message_with_path(&self) -> String {
        match self.path {
            [] => self.message.clone(),
            path => format!("{}: {}", path.join("."), self.message),
        }
    }
}

pub fn json(files: &[Checked]) -> String {
    let rows: Vec<Row> = rows(files).collect();
    serde_json::to_string_pretty(&rows).expect("strings and numbers always serialize") + "\n"
}

pub fn github(files: &[Checked]) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |row: Row| {
        let Row { line, column, severity, code, .. } = &row;
        let file = escape(row.file).replace(':', "%3A").replace(',', "%2C");
        let message = escape(&row.message_with_path());
        format!("::{severity} file={file},line={line},col={column},title={code}::{message}\n")
    };
    rows(files).map(command).collect()
}

pub fn sarif(files: &[Checked]) -> String {
    let codes: BTreeSet<&str> = rows(files).map(|row| row.code).collect();
    let result = |row: Row| {
        json!({
            "ruleId": row.code,
            "level": row.severity,
            "message": { "text": row.message_with_path() },
            "locations": [{
                "physicalLocation": {
                    "artifactLocation": { "uri": uri(row.file) },
                    "region": { "startLine": row.line, "startColumn": row.column },
                },
            }],
        })
    };
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {
                    "name": "tropopause",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": codes.iter().map(|code| json!({ "id": code })).collect::<Vec<_>>(),
                },
            },
            "columnKind": "unicodeCodePoints",
            "results": rows(files).map(result).collect::<Vec<_>>(),
        }],
    });
    format!("{log:#}\n")
}

fn uri(file: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = file.replace(MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(path.trim_start_matches("./").trim_start_matches('/'), ESCAPED);
    if Path::new(file).is_absolute() { format!("file:///{path}") } else { path.to_string() }
}
