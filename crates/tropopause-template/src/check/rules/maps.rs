//! Rules about maps, and about which properties go together.

use tropopause_core::{Rule, Value, View};

use super::lists::Bound;
use super::{Judge, Verdict, and};
use crate::check::code;
use crate::check::fault::{Fault, listed, quoted};
use crate::check::names::is_expansion;

/// Whether the property `name` is set.
fn has(view: View<'_>, name: &str) -> Verdict {
    let property = view.get(name);
    if property.is_absent() { Some(false) } else { property.is_set().then_some(true) }
}

impl Judge<'_, '_> {
    pub(super) fn map(self, rule: &Rule, view: View<'_>, value: &Value) -> Verdict {
        let map = value.as_map()?;
        let entries = || map.iter().filter(|(key, _)| !is_expansion(key));
        let whole = || (!map.may_grow()).then_some(true);
        match *rule {
            Rule::MaxEntries(most) if map.len() <= most as usize => whole(),
            Rule::MinEntries(least) => self.entry_count(view, value, Bound::Least(least)),
            Rule::MaxEntries(most) => self.entry_count(view, value, Bound::Most(most)),
            Rule::Keys(rules) => {
                entries().map(|(key, value)| self.key(rules, key, value)).fold(whole(), and)
            }
            Rule::Property(name, rules) => {
                let before = self.fault_count();
                let verdict = self.inner().all(rules, view.get(name));
                for fault in &mut self.scenario.faults.borrow_mut()[before..] {
                    fault.property = Some(name);
                }
                verdict
            }
            Rule::Requires(names) => self.requires(view, names),
            Rule::ExactlyOne(names) => self.choice(view, value, names, true),
            Rule::AtLeastOne(names) => self.choice(view, value, names, false),
            Rule::Only(names) => {
                let others = entries().filter(|(key, _)| !names.contains(key));
                let reason = || format!("here, where only {} may be", listed(names, "and"));
                others.map(|(key, value)| self.unset(key, value, &reason)).fold(whole(), and)
            }
            Rule::Needs(name, others) => self.given(view, name, &|judge| {
                let needs = |other: &&str| {
                    let message = || format!("{} needs {} too", quoted(name), quoted(other));
                    let fault = || Fault::new(value, code::PROPERTY_COMBINATION, message());
                    judge.ensure(has(view, other)?, &|| fault().unless_macro())
                };
                others.iter().map(needs).fold(Some(true), and)
            }),
            Rule::Excludes(name, others) => self.given(view, name, &|judge| {
                let excludes = |other: &&str| {
                    // In one order, so that the rule's mirror image gives the same finding.
                    let pair = [name.min(other), name.max(other)];
                    let message = || format!("{} must not be set together", listed(&pair, "and"));
                    let fault = || Fault::new(value, code::PROPERTY_COMBINATION, message());
                    judge.ensure(!has(view, other)?, &fault)
                };
                others.iter().map(excludes).fold(Some(true), and)
            }),
            _ => None,
        }
    }

    fn entry_count(self, view: View<'_>, value: &Value, bound: Bound) -> Verdict {
        let entries = view.entries()?;
        let is_told = entries.iter().all(|(_, entry)| entry.is_set());
        is_told.then(|| self.count(value, entries.len(), bound, "key"))?
    }

    pub(super) fn requires(self, view: View<'_>, names: &[&str]) -> Verdict {
        let value = view.known()?;
        let requires = |name: &&str| {
            let message = || format!("the required property {} is not set", quoted(name));
            let fault = || Fault::new(value, code::MISSING_PROPERTY, message()).unless_macro();
            self.ensure(has(view, name)?, &fault)
        };
        names.iter().map(requires).fold(Some(true), and)
    }

    /// What `then` says, if the property `name` is set.
    fn given(self, view: View<'_>, name: &str, then: &dyn Fn(Self) -> Verdict) -> Verdict {
        match has(view, name) {
            Some(true) => then(self),
            Some(false) => Some(true),
            None => then(self.quiet()).filter(|holds| *holds),
        }
    }

    fn unset(self, key: &str, value: &Value, reason: &dyn Fn() -> String) -> Verdict {
        let view = View::new(value, self.scenario);
        (view.is_absent() || view.is_set()).then_some(())?;
        self.ensure(view.is_absent(), &|| {
            let message = format!("{} must not be set {}", quoted(key), reason());
            Fault::new(value, code::PROPERTY_COMBINATION, message).on_key()
        })
    }

    fn choice(self, view: View<'_>, value: &Value, names: &[&str], only_one: bool) -> Verdict {
        let count = |state| names.iter().filter(|name| has(view, name) == state).count();
        let fault = |message| Fault::new(value, code::PROPERTY_COMBINATION, message);
        match (count(Some(true)), count(None)) {
            (0, 0) => self.ensure(false, &|| {
                fault(format!("one of {} must be set", listed(names, "or"))).unless_macro()
            }),
            (1.., _) if !only_one => Some(true),
            (1, 0) => Some(true),
            (0 | 1, _) => None,
            _ => self.ensure(false, &|| together(names, view, value)),
        }
    }
}

/// The fault of a value that has more than one of the properties `names`.
fn together(names: &[&str], view: View<'_>, value: &Value) -> Fault {
    let mut set = names.to_vec();
    set.retain(|name| view.get(name).is_set());
    set.sort_unstable();
    set.dedup();
    let message = match set.len() {
        0 | 1 => "this has several of the allowed forms at once, and must have one".into(),
        _ => format!("{} must not be set together", listed(&set, "and")),
    };
    Fault::new(value, code::PROPERTY_COMBINATION, message)
}

/// The fault of a value that has more than one of `forms`.
pub(super) fn several_forms(forms: &[&[Rule]], view: View<'_>, value: &Value) -> Fault {
    let names: Vec<&str> = forms.iter().flat_map(|form| required_names(form)).collect();
    together(&names, view, value)
}

/// The properties whose presence `rules` ask for.
pub(super) fn required_names(rules: &[Rule]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for rule in rules {
        match rule {
            Rule::Requires(own) | Rule::AtLeastOne(own) | Rule::ExactlyOne(own) => {
                names.extend(*own)
            }
            Rule::AnyOf(forms) | Rule::OneOf(forms) => {
                forms.iter().for_each(|form| names.extend(required_names(form)));
            }
            _ => {}
        }
    }
    names
}
