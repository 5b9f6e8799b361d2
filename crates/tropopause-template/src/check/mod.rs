//! The one checker, for templates that were built and templates that were read.
//!
//! It walks the document once, each value beside the [`Type`] that is expected of it. The parts of
//! the language that no resource schema covers, such as outputs and IAM policies, have tables of
//! their own, so the same walk serves them. A fault is recorded by the address of its value, and
//! only a template that has one pays for paths, origins and redaction, in `findings`.

mod allow;
mod attributes;
mod code;
mod conditions;
mod definition;
mod document;
mod fault;
mod findings;
mod formats;
mod functions;
mod grammar;
mod graph;
mod logic;
mod loops;
mod mappings;
mod names;
mod parameters;
mod pattern;
mod policy;
mod readable;
mod references;
mod resources;
mod rules;
mod sam;
mod scenario;
mod secrets;
mod sections;
mod settings;
mod special;
mod walk;
mod yields;

use tropopause_core::{ResourceTable, Type, Value};

pub use self::code::CHECK_CODES;
pub use self::graph::{Dependencies, Dependency, DependencyKind, Node};
pub use self::settings::Settings;
pub use self::special::takes_local_path;

use self::fault::Fault;
use self::graph::Edge;
use self::logic::{Guard, Logic};
use self::names::Names;
use self::special::Special;
use crate::{Report, Severity, Template};

impl Template {
    /// Finds every fault of the template. Writing a template does this first.
    pub fn check(&self) -> Report {
        let expanded = loops::expand(&self.root);
        let root = expanded.as_ref().unwrap_or(&self.root);
        let checker = Checker::run(self, root);
        let findings = findings::resolve(self, root, checker.faults, checker.names.has_macro);
        Report { file: self.file.clone(), findings }
    }
}

/// The state of one walk over a template.
struct Checker<'a> {
    template: &'a Template,
    names: Names<'a>,
    logic: Logic<'a>,
    scope: Scope<'a>,
    /// The conditions under which the present value is used.
    guards: Vec<Guard>,
    faults: Vec<Fault>,
    edges: Vec<Edge>,
    /// How many more alternatives of nested `Either` shapes may be tried.
    trials: u32,
    /// How many `Either` shapes around the present value are being tried.
    trial_depth: u32,
    /// Whether it has been said that the region is not a known one.
    has_doubted_region: bool,
}

/// What the place of a value means for it.
#[derive(Clone, Copy)]
struct Scope<'a> {
    /// The table in which the names of structs and enums are looked up.
    owner: &'static ResourceTable,
    /// The code that replaces those of the tables' faults.
    code: Option<&'static str>,
    /// The severity of the tables' faults.
    severity: Severity,
    /// The resource that the value belongs to.
    resource: Option<usize>,
    /// The properties of that resource that mean more than its table says.
    specials: &'static [(&'static str, Special)],
    /// What SAM's `Globals` add to that resource.
    globals: Option<&'a Value>,
    /// Whether the value is merged with another, which may have what it lacks.
    partial: bool,
    /// Whether a reference from here is one from a resource that SAM adds.
    indirect: bool,
    /// Whether the service replaces `${Name}` itself.
    substituted: bool,
    /// The name of the place, if it is evaluated before any resource exists.
    early: Option<&'static str>,
    /// Whether CloudFormation evaluates no function here.
    is_constant: bool,
    /// Whether the value is in the section `Rules`, which has functions of its own.
    is_rule: bool,
}

impl Scope<'_> {
    const TEMPLATE: Self = Self {
        owner: &grammar::LANGUAGE,
        code: Some(code::TEMPLATE_STRUCTURE),
        severity: Severity::Error,
        resource: None,
        specials: &[],
        globals: None,
        partial: false,
        indirect: false,
        substituted: false,
        early: None,
        is_constant: false,
        is_rule: false,
    };

    /// This scope, for a value that `owner` describes and whose faults go under `code`.
    fn described_by(self, owner: &'static ResourceTable, code: &'static str) -> Self {
        Self { owner, code: Some(code), specials: &[], partial: false, globals: None, ..self }
    }
}

impl<'a> Checker<'a> {
    fn run(template: &'a Template, root: &'a Value) -> Self {
        let names = Names::new(template, root);
        let mut checker = Self {
            template,
            logic: Logic::new(&names, root),
            names,
            scope: Scope::TEMPLATE,
            guards: Vec::new(),
            faults: Vec::new(),
            edges: Vec::new(),
            trials: 0,
            trial_depth: 0,
            has_doubted_region: false,
        };
        checker.document(root);
        checker.sections(root);
        checker.cycles();
        checker
    }

    /// Checks `value` in another scope.
    fn within(&mut self, scope: Scope<'a>, value: &'a Value, ty: Type) {
        let outer = std::mem::replace(&mut self.scope, scope);
        self.value(value, ty);
        self.scope = outer;
    }

    fn report(&mut self, fault: Fault) {
        self.faults.push(fault);
    }

    /// Reports a fault that follows from the present table.
    fn report_misfit(&mut self, mut fault: Fault) {
        fault.code = self.scope.code.unwrap_or(fault.code);
        fault.severity = fault.severity.max(self.scope.severity);
        self.report(fault);
    }

    /// The candidate that `name` was most likely meant to be. A template with very many faults
    /// gets suggestions for the first of them only, which keeps the check linear.
    fn nearest<'c>(
        &self,
        name: &str,
        candidates: &mut dyn Iterator<Item = &'c str>,
    ) -> Option<&'c str> {
        const FAULTS_WITH_SUGGESTIONS: usize = 200;
        (self.faults.len() < FAULTS_WITH_SUGGESTIONS).then(|| fault::nearest(name, candidates))?
    }
}
