//! Runs the tables' rules.
//!
//! A rule has three outcomes: it holds, it fails, or that cannot be told before the deployment.
//! The third is `None`, and it never becomes a fault, however the rule is negated or combined.
//! A rule about another kind of value is of that third sort: the shape reports the wrong kind.

mod lists;
mod maps;
mod scalars;
mod words;

use tropopause_core::{Data, Rule, Shape, Type, Value, View};

pub(super) use self::scalars::is_among;
use super::fault::{Fault, Quote, quoted};
use super::scenario::Scenario;
use super::{Checker, code};

type Verdict = Option<bool>;

impl<'a> Checker<'a> {
    /// Runs the rules of `ty` on `value`, which is of its shape.
    pub(super) fn rules(&mut self, value: &Value, ty: Type) {
        if ty.rules().is_empty() {
            return;
        }
        let is_string = matches!(ty.shape(), Shape::String | Shape::Enum(_));
        // Nearly always one run of all the rules settles it.
        let first = Scenario::new(self, &[]);
        Judge { is_string, ..Judge::new(&first) }.all(ty.rules(), View::new(value, &first));
        if first.is_clean() {
            return;
        }
        let before = self.faults.len();
        for rule in ty.rules() {
            self.explore(value, &|scenario, view| {
                Judge { is_string, ..Judge::new(scenario) }.rule(rule, view);
            });
            // A scalar that breaks one rule tends to break several, for the same reason.
            if self.faults.len() > before
                && (value.as_text().is_some() || value.function().is_some())
            {
                break;
            }
        }
    }

    /// Checks that the map `value` has the property `name`, whatever its conditions say.
    pub(super) fn required(&mut self, value: &Value, name: &'static str) {
        self.explore(value, &|scenario, view| {
            Judge::new(scenario).requires(view, &[name]);
        });
    }
}

#[derive(Clone, Copy)]
struct Judge<'s, 'a> {
    scenario: &'s Scenario<'s, 'a>,
    /// Whether a rule that fails is a fault. In the test of a conditional rule it is not.
    is_loud: bool,
    /// Whether CloudFormation turns the value into a string if it is a number.
    is_string: bool,
    /// Whether the rule is one of several forms, as a name is beside an id.
    is_alternative: bool,
}

impl<'s, 'a> Judge<'s, 'a> {
    fn new(scenario: &'s Scenario<'s, 'a>) -> Self {
        Self { scenario, is_loud: true, is_string: false, is_alternative: false }
    }

    fn quiet(self) -> Self {
        Self { is_loud: false, ..self }
    }

    /// This judge, for a part of the value.
    fn inner(self) -> Self {
        Self { is_string: false, is_alternative: false, ..self }
    }

    /// The verdict `holds`, with the fault that it is if it is false.
    fn ensure(self, holds: bool, fault: &dyn Fn() -> Fault) -> Verdict {
        if !holds && self.is_loud {
            self.scenario.faults.borrow_mut().push(fault());
        }
        Some(holds)
    }

    fn fault_count(self) -> usize {
        self.scenario.faults.borrow().len()
    }

    /// Takes back the faults after the first `count`.
    fn retract(self, count: usize) -> Vec<Fault> {
        self.scenario.faults.borrow_mut().split_off(count)
    }

    fn all(self, rules: &[Rule], view: View<'_>) -> Verdict {
        let mut verdict = Some(true);
        for rule in rules {
            verdict = and(verdict, self.rule(rule, view));
            if verdict == Some(false) && (!self.is_loud || view.text().is_some()) {
                break;
            }
        }
        verdict
    }

    fn rule(self, rule: &Rule, view: View<'_>) -> Verdict {
        if view.is_absent() {
            return Some(true);
        }
        let value = view.known().or(view.unresolved())?;
        match *rule {
            Rule::Undecidable => None,
            Rule::Hook(hook) => {
                let before = self.fault_count();
                self.scenario.hook.set(hook.0);
                hook.1(view);
                let has_failed = self.fault_count() > before;
                if !self.is_loud {
                    self.retract(before);
                }
                has_failed.then_some(false)
            }
            Rule::AnyOf(forms) => self.forms(forms, view, value, false),
            Rule::OneOf(forms) => self.forms(forms, view, value, true),
            Rule::Not(rules) => {
                self.ensure(!self.quiet().all(rules, view)?, &|| words::forbidden(rules, value))
            }
            Rule::If([test, then, otherwise]) => match self.quiet().all(test, view) {
                Some(true) => self.consequence(test, then, view),
                Some(false) => self.all(otherwise, view),
                None => {
                    let holds = |rules| self.quiet().all(rules, view) == Some(true);
                    (holds(then) && holds(otherwise)).then_some(true)
                }
            },
            _ if view.known().is_none() => self.reference(rule, value),
            Rule::Is(kinds) => self.kind(kinds, value),
            _ => match value.data {
                Data::List(_) => self.list(rule, view, value),
                Data::Map(_) => self.map(rule, view, value),
                _ => self.scalar(rule, value),
            },
        }
    }

    /// Runs `rules` because `test` holds, and says so in their faults.
    fn consequence(self, test: &[Rule], rules: &[Rule], view: View<'_>) -> Verdict {
        let before = self.fault_count();
        let verdict = self.all(rules, view);
        if self.fault_count() > before
            && let Some(reason) = words::clause("it", test)
        {
            let mut faults = self.scenario.faults.borrow_mut();
            faults[before..].iter_mut().for_each(|fault| fault.reasons.push(reason.clone()));
        }
        verdict
    }

    /// Whether the value has at least one of `forms`, or exactly one.
    fn forms(
        mut self,
        forms: &[&[Rule]],
        view: View<'_>,
        value: &Value,
        only_one: bool,
    ) -> Verdict {
        self.is_alternative = true;
        let (mut held, mut untold) = (0, 0);
        for form in forms {
            match self.quiet().all(form, view) {
                Some(true) if !only_one => return Some(true),
                Some(true) => held += 1,
                Some(false) => {}
                None => untold += 1,
            }
        }
        match (held, untold) {
            (1, 0) => Some(true),
            (0, 0) if self.is_loud => {
                self.explain(forms, view, value);
                Some(false)
            }
            (0, 0) => Some(false),
            (0 | 1, _) => None,
            _ => self.ensure(false, &|| maps::several_forms(forms, view, value)),
        }
    }

    /// Reports why the value has none of `forms`.
    fn explain(self, forms: &[&[Rule]], view: View<'_>, value: &Value) {
        let before = self.fault_count();
        let mut attempts: Vec<Vec<Fault>> = Vec::new();
        for form in forms {
            self.all(form, view);
            attempts.push(self.retract(before));
        }
        // A form that asks for another `Type`, say, is not the one that was meant.
        let is_other = |fault: &Fault| {
            fault.code == code::WRONG_TYPE
                || fault.code == code::INVALID_VALUE && fault.property.is_some()
        };
        if attempts.iter().any(|faults| !faults.iter().any(is_other)) {
            attempts.retain(|faults| !faults.iter().any(is_other));
        }
        let faults = match attempts.as_slice() {
            [only] => only.clone(),
            _ => vec![merge(&attempts, value)],
        };
        self.scenario.faults.borrow_mut().extend(faults);
    }
}

fn and(left: Verdict, right: Verdict) -> Verdict {
    if left == Some(false) || right == Some(false) { Some(false) } else { left.and(right) }
}

/// One fault that gives the first objection to each form.
fn merge(attempts: &[Vec<Fault>], value: &Value) -> Fault {
    let firsts: Vec<&Fault> = attempts.iter().filter_map(|faults| faults.first()).collect();
    let mut objections: Vec<String> = Vec::new();
    let mut add = |objection: String| {
        if !objections.contains(&objection) {
            objections.push(objection);
        }
    };
    let expectations: Option<Vec<&str>> =
        firsts.iter().map(|fault| fault.message.strip_prefix("expected ")).collect();
    if let (Some(first), Some(expectations)) = (firsts.first(), expectations)
        && firsts.iter().all(|fault| fault.at == first.at)
    {
        expectations.into_iter().for_each(|expected| add(expected.into()));
        let nearest = firsts.iter().find_map(|fault| fault.nearest.clone());
        let message = format!("expected {}", objections.join(" or "));
        return Fault { message, nearest, ..(*first).clone() };
    }
    for fault in &firsts {
        add(match (&fault.quote, fault.property) {
            (Quote::Subject(_), Some(name)) => format!("{} {}", quoted(name), fault.message),
            (Quote::Subject(_), None) => format!("it {}", fault.message),
            (_, Some(name)) => format!("in {}, {}", quoted(name), fault.message),
            (_, None) => fault.message.clone(),
        });
    }
    let code = match (value.as_map(), firsts.first()) {
        (None, Some(first)) => first.code,
        _ => code::PROPERTY_COMBINATION,
    };
    let predicate = format!("has none of the allowed forms: {}", objections.join("; or "));
    let fault = Fault::about(value, code, predicate);
    if value.as_map().is_some() { fault.subject("this".into()) } else { fault }
}
