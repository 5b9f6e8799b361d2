//! From faults to findings: paths, origins, redaction, and what the user has allowed.

use std::collections::{HashMap, HashSet};

use tropopause_core::{Data, Origin, Path, Value};

use super::allow::{self, Allowed};
use super::fault::{Fault, Quote, address};
use super::{code, secrets};
use crate::{Finding, Severity, Template};

/// The findings of `template`, whose document with its loops expanded is `root`.
pub(super) fn resolve(
    template: &Template,
    root: &Value,
    faults: Vec<Fault>,
    has_macro: bool,
) -> Vec<Finding> {
    if faults.is_empty() && template.noted.is_empty() {
        return Vec::new();
    }
    let allowed = Allowed::new(&template.settings, root);
    let mut findings = template.noted.clone();
    findings.retain(|finding| !allowed.covers(finding));
    if !faults.is_empty() {
        let secrets = secrets::find(root);
        let mut resolver = Resolver {
            faults: HashMap::new(),
            secrets: secrets.iter().filter_map(|secret| secret.as_text()).collect(),
            allowed,
            has_macro,
            steps: Vec::new(),
            findings,
        };
        for fault in faults {
            resolver.faults.entry(fault.at).or_default().push(fault);
        }
        resolver.visit(root, Origin::Unknown, Origin::Unknown);
        findings = resolver.findings;
        // The error about an unknown function says all that the reader's warning about its tag does.
        if findings.iter().any(|finding| finding.code == super::code::UNKNOWN_FUNCTION) {
            findings.retain(|finding| finding.code != "unknown-tag");
        }
    }
    order(&mut findings);
    findings
}

/// Sorts by line, and drops what a loop, an alias or a second look has repeated.
fn order(findings: &mut Vec<Finding>) {
    let place = |finding: &Finding| match finding.origin {
        Origin::File { line, column } => Some((line, column)),
        _ => None,
    };
    let mut seen = HashSet::new();
    findings.retain(|finding| {
        let path = place(finding).is_none().then(|| finding.path.clone());
        seen.insert((place(finding), path, finding.code, finding.message.clone()))
    });
    findings.sort_by_key(|finding| place(finding).unwrap_or((u32::MAX, 0)));
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

struct Resolver<'a> {
    faults: HashMap<usize, Vec<Fault>>,
    /// By text, so that a secret stays one where it has been copied to.
    secrets: HashSet<&'a str>,
    allowed: Allowed<'a>,
    has_macro: bool,
    steps: Vec<Step<'a>>,
    findings: Vec<Finding>,
}

impl<'a> Resolver<'a> {
    fn visit(&mut self, value: &'a Value, key_origin: Origin, around: Origin) {
        let origin = value.origin.or(key_origin).or(around);
        // A wrong value tends to break several rules, and is one fault.
        let mut is_refused = false;
        for fault in self.faults.remove(&address(value)).unwrap_or_default() {
            // In a file, a block starts on the line after the key that people know it by.
            let is_block = value.as_text().is_none() && value.function().is_none();
            let at_key = fault.on_key || is_block && matches!(origin, Origin::File { .. });
            let origin = if at_key { key_origin.or(origin) } else { origin };
            let is_refusal =
                matches!(fault.quote, Quote::Found(_)) || fault.code == code::DUPLICATE_ITEM;
            let finding = self.finding(fault, value, origin);
            if !(is_refusal && is_refused || self.allowed.covers(&finding)) {
                is_refused |= is_refusal && finding.severity == Severity::Error;
                self.findings.push(finding);
            }
        }
        match &value.data {
            _ if self.faults.is_empty() => {}
            Data::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.steps.push(Step::Index(index));
                    self.visit(item, Origin::Unknown, origin);
                    self.steps.pop();
                }
            }
            Data::Map(map) => {
                for entry in &map.entries {
                    self.steps.push(Step::Key(&entry.key));
                    self.visit(&entry.value, entry.origin, origin);
                    self.steps.pop();
                }
            }
            _ => {}
        }
    }

    fn finding(&self, fault: Fault, value: &Value, origin: Origin) -> Finding {
        let steps = self.steps.iter().map(|step| match step {
            Step::Key(key) => key.to_string(),
            Step::Index(index) => index.to_string(),
        });
        let path = Path(steps.collect());
        let is_secret = value.as_text().is_some_and(|text| self.secrets.contains(text));
        let message = message(&fault, is_secret && !fault.on_key);
        let (mut severity, mut help) = (fault.severity, None);
        if self.has_macro && fault.macro_may_mend {
            severity = Severity::Warning;
            help = Some("this is an error unless one of the template's macros mends it".into());
        } else if code::may_be_stale(fault.code) || severity == Severity::Warning {
            help = Some(allow::how_to(fault.code, &path, !matches!(origin, Origin::File { .. })));
        }
        Finding { severity, code: fault.code, path, origin, message, help }
    }
}

fn message(fault: &Fault, is_secret: bool) -> String {
    let words = match fault.reasons.as_slice() {
        [] => fault.message.clone(),
        reasons => format!("{} when {}", fault.message, reasons.join(" and ")),
    };
    let message = match &fault.quote {
        Quote::Subject(_) if is_secret => return format!("the secret value {words}"),
        Quote::Found(_) if is_secret => return words,
        Quote::Subject(subject) => format!("{subject} {words}"),
        Quote::Found(found) => format!("{words}, found {found}"),
        Quote::None => words,
    };
    match &fault.nearest {
        Some(nearest) => format!("{message}; did you mean {}?", super::fault::quoted(nearest)),
        None => message,
    }
}
