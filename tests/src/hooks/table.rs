//! Tables of cases, as text.
//!
//! A line at the margin gives a resource type and the properties that its cases share. An indented
//! line is a case: the code, further properties with one gap `<>`, a value that passes there, one
//! that fails, and the path of the fault below `Properties`. The value `-` is `AWS::NoValue`, and
//! `{9 letters}` stands for a text of that length.

use tropopause::{Finding, Severity};

#[derive(Debug)]
pub struct Case {
    pub code: &'static str,
    pub passing: &'static str,
    pub failing: &'static str,
    path: &'static str,
    type_name: &'static str,
    shared: &'static str,
    properties: &'static str,
}

pub fn cases(table: &'static str) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut heading = None;
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (&line.split('|').map(str::trim).collect::<Vec<_>>()[..], heading) {
            (&[type_name, shared], _) => heading = Some((type_name, shared)),
            (&[code, properties, passing, failing, path], Some((type_name, shared))) => {
                assert_eq!(properties.matches("<>").count(), 1, "{line}");
                cases.push(Case { code, passing, failing, path, type_name, shared, properties });
            }
            _ => panic!("neither a heading nor a case: {line}"),
        }
    }
    cases
}

/// The errors of a template that has these resources, a parameter `Later` and a condition `Either`.
pub fn errors(resources: &str) -> Vec<Finding> {
    let text = format!(
        "Parameters: {{Later: {{Type: String}}}}\nConditions: {{Either: !Equals [!Ref Later, a]}}\nResources:\n  {resources}"
    );
    let mut findings = tropopause::parse(&text).unwrap().check().findings;
    findings.retain(|finding| finding.severity == Severity::Error);
    findings
}

/// `Fn::If` of two values.
pub fn either(then: &str, otherwise: &str) -> String {
    format!("!If [Either, {}, {}]", spelt(then), spelt(otherwise))
}

fn spelt(value: &str) -> &str {
    if value == "-" { "!Ref 'AWS::NoValue'" } else { value }
}

fn with_letters(text: &str) -> String {
    let Some((before, after)) = text.split_once(" letters}") else { return text.into() };
    let (before, count) = before.rsplit_once('{').unwrap();
    format!("{before}{}{}", "a".repeat(count.parse().unwrap()), with_letters(after))
}

impl Case {
    fn errors(&self, value: &str) -> Vec<Finding> {
        let comma = if self.shared.is_empty() { "" } else { ", " };
        let own = with_letters(&self.properties.replace("<>", spelt(value)));
        errors(&format!(
            "It: {{Type: '{}', Properties: {{{}{comma}{own}}}}}",
            self.type_name, self.shared
        ))
    }

    /// What is amiss if the template with `value` is not valid.
    pub fn passes(&self, value: &str) -> Result<(), String> {
        self.judge(value, <[_]>::is_empty)
    }

    /// What is amiss if the template with `value` has other errors than this case's one.
    pub fn fails(&self, value: &str) -> Result<(), String> {
        let mut expected = vec!["Resources", "It", "Properties"];
        expected.extend(self.path.split_terminator('/'));
        self.judge(value, |errors| {
            let [error] = errors else { return false };
            let mut path = error.path.0.clone();
            if let Some(arm) = path.iter().position(|step| step == "Fn::If") {
                path.drain(arm..arm + 2);
            }
            error.code == self.code && path == expected
        })
    }

    pub fn judge(&self, value: &str, is_right: impl Fn(&[Finding]) -> bool) -> Result<(), String> {
        let errors = self.errors(value);
        let found = errors.iter().map(|e| format!("{} at {}: {}", e.code, e.path, e.message));
        let found: Vec<_> = found.collect();
        is_right(&errors)
            .then_some(())
            .ok_or_else(|| format!("{} of {} with {value}: {found:?}", self.code, self.type_name))
    }
}

/// Runs `test` on every case, and names all that are amiss.
pub fn assert_each(cases: &[Case], test: impl Fn(&Case) -> Result<(), String>) {
    let amiss: Vec<String> = cases.iter().filter_map(|case| test(case).err()).collect();
    assert!(amiss.is_empty(), "{}", amiss.join("\n"));
}
