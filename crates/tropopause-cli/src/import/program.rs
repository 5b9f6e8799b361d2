//! Turns a template into the text of a `main.rs`.

use std::collections::{BTreeSet, HashSet};

use tropopause::{CATALOG, Error, Finding, Report, Severity, Template};

use super::api::{Members, Services};
use super::builders::path;
use super::code::{Code, Statement};
use super::layout::Layout;
use super::scope::Scope;

/// What `main` is before and after the template's statements.
const MAIN: [&str; 2] = [
    "fn main() -> Result<(), tropopause::Error> {\n    let mut t = Template::new();",
    "\n\n    print!(\"{}\", t.to_json()?);\n    Ok(())\n}\n",
];

/// The steps of `json!` up to which the compiler's usual limit surely does.
const USUAL_JSON_STEPS: usize = 64;

/// A program that prints a template.
pub(super) struct Program {
    pub text: String,
    /// The features of the crate `tropopause` that it needs.
    pub features: BTreeSet<&'static str>,
    pub count: Count,
    /// The template's errors, which the program allows.
    pub errors: Report,
}

/// How much of a template the typed API reached.
#[derive(Default)]
pub(super) struct Count {
    /// Properties, at any depth, that typed setters set.
    pub typed: usize,
    /// Properties that are set by name, or that stand in a `json!` for want of a builder.
    pub untyped: usize,
    /// Entries of sections that are set by path.
    pub entries: usize,
}

/// The state of one import.
#[derive(Default)]
pub(super) struct Importer {
    pub scope: Scope,
    pub services: Services,
    pub members: Members,
    pub count: Count,
    /// How many loops are around the present statement.
    pub loops: usize,
    /// How deep `json!` recurses to reach the present value, and the deepest so far.
    pub json_steps: usize,
    pub most_json_steps: usize,
}

impl Program {
    pub fn of(template: &Template) -> Result<Self, Error> {
        let mut errors = template.check();
        errors.findings.retain(|finding| finding.severity == Severity::Error);
        // Writing JSON decides whether a bare `yes` of YAML is a string or a boolean.
        let template = Template::parse(&template.to_json_compact_unchecked()?, CATALOG)?;

        let mut importer = Importer::default();
        let root = template.as_value().as_map();
        let mut sections = root.map(|root| importer.sections(root)).unwrap_or_default();
        if template.lacks_a_transform() {
            sections.push(vec![match template.get("Transform") {
                Some(transforms) => importer.set_at(&["Transform"], transforms),
                None => Code::on_template("unset", [Code::string("Transform")]).into(),
            }]);
        }
        sections.push(allowances(&errors));
        sections.retain(|statements| !statements.is_empty());

        let text = importer.text(&sections);
        let features = importer.services.features();
        Ok(Self { text, features, count: importer.count, errors })
    }
}

/// Lets the program print its template despite these errors, while any new one stops it.
fn allowances(errors: &Report) -> Vec<Statement> {
    let mut seen = HashSet::new();
    let places = errors.findings.iter().map(|error| (error.code, place_of(error)));
    let allow = |(code, place): (&str, Vec<&str>)| {
        Code::on_template("allow", [Code::string(code), path(&place)]).into()
    };
    places.filter(|place| seen.insert(place.clone())).map(allow).collect()
}

/// A path that also holds the error in the program's template. That has another order, which
/// decides where a cycle is reported, and a `DependsOn` of one name is no list there.
fn place_of(error: &Finding) -> Vec<&str> {
    let steps = error.path.0.iter().map(String::as_str);
    let depends_on = steps.clone().position(|step| step == "DependsOn").map(|index| index + 1);
    let length = if error.code.ends_with("-cycle") { Some(1) } else { depends_on };
    steps.take(length.unwrap_or(usize::MAX)).collect()
}

impl Importer {
    fn text(&self, sections: &[Vec<Statement>]) -> String {
        let mut used = HashSet::new();
        for statement in sections.iter().flatten() {
            statement.code.names(&mut |name| {
                used.insert(name);
            });
        }
        let mut layout = Layout { text: String::new(), used: &used };
        if self.most_json_steps > USUAL_JSON_STEPS {
            layout.text += "#![recursion_limit = \"1024\"]\n\n";
        }
        layout.imports(&self.services.modules());
        layout.text += MAIN[0];
        for (index, statements) in sections.iter().enumerate() {
            if index > 0 {
                layout.text.push('\n');
            }
            layout.statements(statements, 1);
        }
        layout.text + MAIN[1]
    }
}
