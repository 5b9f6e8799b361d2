//! Compares the rules of a value, and tells tightened from loosened.

use std::collections::BTreeMap;
use std::mem::discriminant;

use tropopause_core::{Matcher, Value};

use super::change::{Change, Kind};
use super::outer_join;
use super::rule_text::{describe, identity};
use crate::model::Rule;

/// A least or greatest size or number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bound {
    measure: Measure,
    upper: bool,
    limit: f64,
    exclusive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Measure {
    Length,
    Number,
    Items,
    DifferentItems,
    Entries,
}

impl Bound {
    pub fn of(rule: &Rule) -> Option<Self> {
        let (measure, upper, limit) = match *rule {
            Rule::MinLength(n) => (Measure::Length, false, n.into()),
            Rule::MaxLength(n) => (Measure::Length, true, n.into()),
            Rule::Min(n) | Rule::Above(n) => (Measure::Number, false, n),
            Rule::Max(n) | Rule::Below(n) => (Measure::Number, true, n),
            Rule::MinItems(n) => (Measure::Items, false, n.into()),
            Rule::MaxItems(n) => (Measure::Items, true, n.into()),
            Rule::MaxUniqueItems(n) => (Measure::DifferentItems, true, n.into()),
            Rule::MinEntries(n) => (Measure::Entries, false, n.into()),
            Rule::MaxEntries(n) => (Measure::Entries, true, n.into()),
            _ => return None,
        };
        let exclusive = matches!(rule, Rule::Above(_) | Rule::Below(_));
        Some(Self { measure, upper, limit, exclusive })
    }

    /// Greater for a bound that lets fewer values through.
    fn tightness(self) -> (f64, bool) {
        (if self.upper { -self.limit } else { self.limit }, self.exclusive)
    }

    /// No size is below zero, so to say so changes nothing.
    fn is_vacuous(self) -> bool {
        self.measure != Measure::Number && !self.upper && self.limit == 0.0
    }

    /// Whether `value`, which is not a function, is known to be within the bound.
    pub fn admits(self, value: &Value) -> bool {
        let size = |size: usize| size as f64;
        let measured = match self.measure {
            Measure::Length => value.as_text().map(|text| size(text.chars().count())),
            Measure::Number => value.as_number(),
            Measure::Items | Measure::DifferentItems => value.as_list().map(|l| size(l.len())),
            Measure::Entries => value.as_map().map(|map| size(map.len())),
        };
        measured.is_some_and(|limit| {
            self.tightness() <= Self { limit, exclusive: false, ..self }.tightness()
        })
    }
}

/// The changes, each with the new bound if it is about one.
pub(super) fn compare(old: &[Rule], new: &[Rule]) -> Vec<(Change, Option<Bound>)> {
    if old == new {
        return Vec::new();
    }
    let mut changes = compare_bounds(old, new);
    changes.extend(compare_others(old, new).into_iter().map(|change| (change, None)));
    changes
}

fn compare_bounds(old: &[Rule], new: &[Rule]) -> Vec<(Change, Option<Bound>)> {
    let (old, new) = (tightest_bounds(old), tightest_bounds(new));
    let compare = |(_, (old, new))| {
        let tightness = |side: Option<&(Bound, Rule)>| side.map(|(bound, _)| bound.tightness());
        let kind = match tightness(new).partial_cmp(&tightness(old))? {
            std::cmp::Ordering::Less => Kind::ConstraintLoosened,
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater => Kind::ConstraintTightened,
        };
        Some((change(kind, old.map(|side| side.1), new.map(|side| side.1)), new.map(|side| side.0)))
    };
    outer_join(&old, &new).filter_map(compare).collect()
}

fn tightest_bounds(rules: &[Rule]) -> BTreeMap<(Measure, bool), (Bound, Rule)> {
    let mut bounds = BTreeMap::new();
    for rule in rules {
        let Some(bound) = Bound::of(rule).filter(|bound| !bound.is_vacuous()) else { continue };
        let tightest = bounds.entry((bound.measure, bound.upper)).or_insert((bound, *rule));
        if bound.tightness() > tightest.0.tightness() {
            *tightest = (bound, *rule);
        }
    }
    bounds
}

fn compare_others(old: &[Rule], new: &[Rule]) -> Vec<Change> {
    let by_identity = |rules: &[Rule]| -> BTreeMap<_, _> {
        let checked = |rule: &&Rule| Bound::of(rule).is_none() && **rule != Rule::Undecidable;
        rules.iter().filter(checked).map(|rule| (identity(rule), *rule)).collect()
    };
    let (mut old, mut new) = (by_identity(old), by_identity(new));
    old.retain(|identity, _| new.remove(identity).is_none());
    let mut gone: Vec<_> = old.into_values().collect();
    let mut changes = Vec::new();
    for rule in new.into_values() {
        let before = gone.iter().position(|old| discriminant(old) == discriminant(&rule));
        let before = before.map(|index| gone.remove(index));
        let kind = match before {
            Some(before) if implies(&before, &rule) => Kind::ConstraintLoosened,
            Some(before) if !implies(&rule, &before) => Kind::ConstraintChanged,
            _ => Kind::ConstraintTightened,
        };
        changes.push(change(kind, before, Some(rule)));
    }
    changes.extend(gone.into_iter().map(|rule| change(Kind::ConstraintLoosened, Some(rule), None)));
    changes
}

/// Whether every value that follows `strict` is known to follow `loose`.
fn implies(strict: &Rule, loose: &Rule) -> bool {
    let within = |few: &[&str], many: &[&str]| few.iter().all(|name| many.contains(name));
    let all_imply = |strict: &[Rule], loose: &[Rule]| {
        compare(strict, loose).iter().all(|(change, _)| !change.breaks.templates)
    };
    match (*strict, *loose) {
        (Rule::Pattern(_, strict), Rule::Pattern(_, loose)) => class_within(strict, loose),
        (Rule::MultipleOf(strict), Rule::MultipleOf(loose)) => strict % loose == 0.0,
        (Rule::Values(few), Rule::Values(many) | Rule::ValuesAnyCase(many))
        | (Rule::ValuesAnyCase(few), Rule::ValuesAnyCase(many))
        | (Rule::Only(few), Rule::Only(many))
        | (Rule::AtLeastOne(few), Rule::AtLeastOne(many))
        | (Rule::Requires(many), Rule::Requires(few)) => within(few, many),
        (Rule::Needs(a, many), Rule::Needs(b, few))
        | (Rule::Excludes(a, many), Rule::Excludes(b, few)) => a == b && within(few, many),
        (Rule::Keys(strict), Rule::Keys(loose)) | (Rule::Each(strict), Rule::Each(loose)) => {
            all_imply(strict, loose)
        }
        (Rule::Property(a, strict), Rule::Property(b, loose)) => a == b && all_imply(strict, loose),
        // A further choice is nearly always a new property, which no existing template sets.
        (Rule::ExactlyOne(few), Rule::ExactlyOne(many)) => within(few, many),
        (Rule::AnyOf(few), Rule::AnyOf(many)) | (Rule::OneOf(few), Rule::OneOf(many)) => {
            few.iter().all(|strict| many.iter().any(|loose| all_imply(strict, loose)))
        }
        _ => false,
    }
}

/// Only patterns of one class of characters can be compared.
fn class_within(strict: &Matcher, loose: &Matcher) -> bool {
    match (*strict, *loose) {
        (Matcher::Class(few, others, min, max), Matcher::Class(many, all_others, least, most)) => {
            few & !many == 0 && (all_others || !others) && least <= min && max <= most
        }
        _ => false,
    }
}

fn change(kind: Kind, old: Option<Rule>, new: Option<Rule>) -> Change {
    let detail = match (old.as_ref().map(describe), new.as_ref().map(describe)) {
        (Some(old), Some(new)) if old == new => format!("must now {new}, on other terms"),
        (Some(old), Some(new)) => format!("must now {new} (was: {old})"),
        (None, Some(new)) => format!("must now {new}"),
        (old, None) => format!("need no longer {}", old.unwrap_or_default()),
    };
    let data = |rule: Rule| match (rule, Bound::of(&rule)) {
        (Rule::Pattern(pattern, _), _) => serde_json::Value::from(pattern),
        (_, Some(bound)) => bound.limit.into(),
        _ => describe(&rule).into(),
    };
    let change = Change::new(kind, detail).between(old.map(data), new.map(data));
    change.breaking_templates(kind != Kind::ConstraintLoosened)
}
