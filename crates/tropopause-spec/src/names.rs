//! The names of property types and enums: making them unique, and keeping them through updates.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Deserialize;

use crate::model::{Model, Resource, Shape};

/// `spec/names.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    /// The modules that share one Cargo feature.
    pub shared: BTreeSet<String>,
    /// By resource, AWS's present name of a property type or enum, and the name that we keep.
    pub kept: BTreeMap<String, BTreeMap<String, String>>,
}

impl Names {
    pub(crate) fn apply(self, model: &mut Model, file: &str) {
        model.shared_modules = self.shared;
        for (name, kept) in &self.kept {
            let resource = model.resources.get_mut(name);
            let has = |old: &String| {
                resource
                    .as_ref()
                    .is_some_and(|resource| resource.type_names().any(|own| own == old))
            };
            for gone in kept.keys().filter(|old| !has(old)) {
                model.warnings.push(format!("{file}: {name} has no type `{gone}` to rename"));
            }
            if let Some(resource) = resource {
                resource.rename_types(kept);
            }
        }
    }
}

impl Resource {
    /// The names of its property types and enums.
    pub fn type_names(&self) -> impl Iterator<Item = &String> {
        self.types.keys().chain(self.enums.keys())
    }

    /// Renames property types and enums. A type that holds a wanted name makes way for it.
    pub fn rename_types(&mut self, wanted: &BTreeMap<String, String>) {
        let mut names = TypeNames::default();
        let (first, rest): (Vec<_>, Vec<_>) =
            self.type_names().partition(|old| wanted.contains_key(*old));
        let renamed: BTreeMap<String, String> = (first.into_iter().chain(rest))
            .map(|old| (old.clone(), names.claim(&[wanted.get(old).unwrap_or(old)])))
            .collect();
        self.types = rekeyed(std::mem::take(&mut self.types), &renamed);
        self.enums = rekeyed(std::mem::take(&mut self.enums), &renamed);
        for structure in self.types.values_mut().chain([&mut self.body]) {
            for property in structure.properties.values_mut() {
                property.ty.for_each_leaf_mut(&mut |leaf| {
                    if let Shape::Struct(name) | Shape::Enum(name) = &mut leaf.shape {
                        name.clone_from(&renamed[name]);
                    }
                });
            }
        }
    }
}

fn rekeyed<T>(map: BTreeMap<String, T>, names: &BTreeMap<String, String>) -> BTreeMap<String, T> {
    map.into_iter().map(|(old, item)| (names[&old].clone(), item)).collect()
}

/// Hands out the type names of one resource, so that no two become the same name in Rust.
#[derive(Default)]
pub(crate) struct TypeNames(HashSet<String>);

impl TypeNames {
    pub(crate) fn of(resource: &Resource) -> Self {
        Self(resource.type_names().map(|name| name.to_ascii_lowercase()).collect())
    }

    /// The first of `wishes` that is free, or else the last with a number.
    pub(crate) fn claim(&mut self, wishes: &[&str]) -> String {
        let last = pascal_case(wishes.last().unwrap_or(&""));
        let numbered = (2..).map(|number| format!("{last}{number}"));
        let mut candidates = wishes.iter().map(|wish| pascal_case(wish)).chain(numbered);
        candidates
            .find(|name| self.0.insert(name.to_ascii_lowercase()))
            .expect("numbers do not run out")
    }
}

/// `text` as ASCII letters and digits that start with a capital. Other capitals stay.
pub(crate) fn pascal_case(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        name.push_str(&word[..1].to_ascii_uppercase());
        name.push_str(&word[1..]);
    }
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("Type{name}") }
}

/// Whether `name` is like `AWS::EMR::Cluster` or `Custom::Seed-Data`.
pub(crate) fn is_resource_name(name: &str) -> bool {
    let is_word = |word: &str, others: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
    };
    match name.split("::").collect::<Vec<_>>()[..] {
        ["Custom", own] => is_word(own, "_@-"),
        [vendor, service, own] | [vendor, service, own, "MODULE"] => {
            [vendor, service, own].iter().all(|word| is_word(word, ""))
        }
        _ => false,
    }
}
