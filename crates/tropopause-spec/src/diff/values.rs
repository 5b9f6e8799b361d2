//! Compares lists of allowed values.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Kind};
use super::quote::codes;
use super::rust::Api;
use super::shapes::alternatives;
use crate::model::{Resource, Rule, Shape, Type};

/// What holds for a property's value, or for what is some lists or maps deep inside it.
#[derive(Default)]
pub(super) struct Layer<'a> {
    pub shapes: Vec<&'a Shape>,
    /// The rules, but for those that `allowed` stands for.
    pub rules: Vec<Rule>,
    pub allowed: Option<Allowed>,
}

impl<'a> Layer<'a> {
    /// The layers of `ty`, from the outside in.
    pub fn all(resource: &Resource, ty: &'a Type, api: &Api) -> Vec<Self> {
        let mut layers = Vec::new();
        let mut types = vec![ty];
        while !types.is_empty() {
            let mut layer = Self::default();
            let mut open = false;
            for ty in std::mem::take(&mut types) {
                if matches!(ty.shape, Shape::Either(_)) {
                    layer.add_rules(&ty.rules);
                }
                for alternative in alternatives(ty) {
                    layer.shapes.push(&alternative.shape);
                    layer.add_rules(&alternative.rules);
                    match &alternative.shape {
                        Shape::String | Shape::Any => {
                            open |= !lists_values(ty) && !lists_values(alternative);
                        }
                        Shape::List(inner) | Shape::Map(inner) => types.push(inner),
                        Shape::Enum(name) => {
                            let list = &resource.enums[name];
                            layer
                                .allow(&list.values, list.any_case)
                                .variants
                                .extend(api.variants(name));
                        }
                        _ => {}
                    }
                }
            }
            if let Some(allowed) = &mut layer.allowed {
                allowed.open = open;
            }
            layers.push(layer);
        }
        layers
    }

    fn add_rules(&mut self, rules: &[Rule]) {
        for rule in rules {
            match rule {
                Rule::Values(values) => _ = self.allow(values, false),
                Rule::ValuesAnyCase(values) => _ = self.allow(values, true),
                _ => self.rules.push(*rule),
            }
        }
    }

    fn allow(&mut self, values: &[impl ToString], any_case: bool) -> &mut Allowed {
        let allowed = self.allowed.get_or_insert_default();
        allowed.values.extend(values.iter().map(ToString::to_string));
        allowed.any_case |= any_case;
        allowed
    }
}

fn lists_values(ty: &Type) -> bool {
    ty.rules.iter().any(|rule| matches!(rule, Rule::Values(_) | Rule::ValuesAnyCase(_)))
}

/// The values that a scalar may have, from an enum or from a rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Allowed {
    pub values: BTreeSet<String>,
    pub any_case: bool,
    /// Whether any other string is allowed too, as an alternative to the list.
    pub open: bool,
    /// The variant of each value, if there is a Rust enum.
    pub variants: BTreeMap<&'static str, String>,
}

impl Allowed {
    pub fn allows(&self, text: &str) -> bool {
        self.open
            || self.values.contains(text)
            || self.any_case && self.values.iter().any(|value| value.eq_ignore_ascii_case(text))
    }

    fn list(&self) -> Vec<&str> {
        self.values.iter().map(String::as_str).collect()
    }

    fn without<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        self.values.difference(&other.values).map(String::as_str).collect()
    }
}

/// `None` allows any value.
pub(super) fn compare(old: Option<&Allowed>, new: Option<&Allowed>) -> Vec<Change> {
    let changes = match (old, new) {
        (None, None) => Vec::new(),
        (None, Some(new)) if new.open => {
            vec![Change::new(Kind::ValuesAdded, format!("now lists {}", codes(&new.values)))]
        }
        (None, Some(new)) => {
            let detail = format!("now takes only {}", codes(&new.values));
            vec![Change::new(Kind::ConstraintTightened, detail).breaking_templates(true)]
        }
        (Some(old), None) => {
            let had_enum = !old.variants.is_empty();
            let detail = if had_enum { ", and has no enum" } else { "" };
            let detail = format!("now takes any value{detail}");
            vec![Change::new(Kind::ConstraintLoosened, detail).breaking_rust(had_enum)]
        }
        (Some(old), Some(new)) => compare_lists(old, new),
    };
    let sides = |change: Change| change.between(old.map(Allowed::list), new.map(Allowed::list));
    changes.into_iter().map(sides).collect()
}

fn compare_lists(old: &Allowed, new: &Allowed) -> Vec<Change> {
    let mut changes = Vec::new();
    let (removed, added) = (old.without(new), new.without(old));
    let variants = BTreeSet::from_iter(new.variants.values());
    let loses_variants = old.variants.values().any(|variant| !variants.contains(variant));
    if !removed.is_empty() {
        changes.push(
            Change::new(Kind::ValuesRemoved, format!("no longer lists {}", codes(&removed)))
                .breaking_rust(loses_variants)
                .breaking_templates(removed.iter().any(|value| !new.allows(value))),
        );
    }
    if !added.is_empty() {
        let mut detail = format!("now also takes {}", codes(&added));
        // The old variant then compiles, but writes another value.
        let moved = old.variants.iter().filter_map(|(value, variant)| {
            new.variants.get(value).filter(|now| *now != variant).map(|_| variant)
        });
        let moved = Vec::from_iter(moved);
        if !moved.is_empty() {
            detail += &format!(", which changes what {} stands for", codes(&moved));
        }
        changes.push(Change::new(Kind::ValuesAdded, detail).breaking_rust(!moved.is_empty()));
    }
    if old.open && !new.open {
        let change = Change::new(Kind::ConstraintTightened, "now takes only the listed values");
        changes.push(change.breaking_templates(true));
    } else if new.open && !old.open {
        changes.push(Change::new(Kind::ConstraintLoosened, "now takes any value"));
    } else if old.any_case && !new.any_case {
        let change = Change::new(Kind::ConstraintTightened, "now minds letter case");
        changes.push(change.breaking_templates(true));
    } else if new.any_case && !old.any_case {
        changes.push(Change::new(Kind::ConstraintLoosened, "now ignores letter case"));
    }
    changes
}
