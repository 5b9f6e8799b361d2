//! Compares two versions of one resource type.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Kind, Site};
use super::pairing::Pairing;
use super::quote::{code, codes};
use super::rust::Api;
use super::shapes::{outline, still_valid};
use super::{Side, Spelling, outer_join};
use crate::model::{Resource, Type};

/// A resource, with the side that it is from.
type Version<'a> = (&'a Side, &'a Resource);

pub(super) struct Comparison<'a> {
    name: &'a str,
    sides: (&'a Side, &'a Side),
    pub old: &'a Resource,
    pub new: &'a Resource,
    pub old_api: Api,
    pub new_api: Api,
    pub pairing: Pairing<'a>,
    /// For a type that took the place of another, whether it takes the other's values.
    pub stand_ins: RefCell<BTreeMap<(String, String), bool>>,
}

impl<'a> Comparison<'a> {
    pub fn new(name: &'a str, (old, new): (Version<'a>, Version<'a>), spelling: Spelling) -> Self {
        Self {
            name,
            sides: (old.0, new.0),
            old: old.1,
            new: new.1,
            old_api: Api::new(name, old.1, spelling),
            new_api: Api::new(name, new.1, spelling),
            pairing: Pairing::new(old.1, new.1),
            stand_ins: RefCell::default(),
        }
    }

    pub fn changes(&self) -> Vec<Change> {
        let mut changes = self.renames();
        changes.extend(self.members(self.name, None));
        for (&from, &to) in &self.pairing.types {
            let name = self.member_name(self.new_name(to));
            changes.extend(self.members(&name, Some((from, to))));
        }
        changes.extend(self.types_added_and_removed());
        changes.extend(self.attributes());
        let own = self.regions().into_iter().chain(self.facts());
        changes.extend(own.map(|change| change.at(self.name, Site::Resource)));
        changes
    }

    /// What AWS calls a type of the old side.
    pub fn old_name<'n>(&'n self, ty: &'n str) -> &'n str {
        self.sides.0.aws_name(self.name, ty)
    }

    /// What AWS calls a type of the new side.
    pub fn new_name<'n>(&'n self, ty: &'n str) -> &'n str {
        self.sides.1.aws_name(self.name, ty)
    }

    fn member_name(&self, member: &str) -> String {
        format!("{}.{member}", self.name)
    }

    fn renames(&self) -> Vec<Change> {
        let rename = |(&from, &to): (&&str, &&str)| {
            let (old, new) = (self.old_name(from), self.new_name(to));
            if old == new && from == to {
                return None;
            }
            let item = self.new_api.item(to);
            let breaks = self.old_api.item(from) != item;
            let detail = match item {
                Some(item) if old == new => format!("is now {} in Rust", code(&item)),
                Some(item) if !breaks => {
                    format!("was renamed to {}, and stays {} in Rust", code(new), code(&item))
                }
                _ => format!("was renamed to {}", code(new)),
            };
            let change = Change::new(Kind::TypeRenamed, detail).breaking_rust(breaks);
            Some(change.between(old, new).at(&self.member_name(old), Site::Nowhere))
        };
        self.pairing.types.iter().chain(&self.pairing.enums).filter_map(rename).collect()
    }

    /// The shared `Tag` does not come or go with the resources that use it.
    fn types_added_and_removed(&self) -> Vec<Change> {
        let paired: BTreeSet<_> = self.pairing.types.values().copied().collect();
        let added = self.new_api.builders().filter(|ty| !paired.contains(ty)).map(|ty| {
            Change::new(Kind::TypeAdded, "is a new property type")
                .at(&self.member_name(self.new_name(ty)), Site::Nowhere)
        });
        let gone = self.old_api.builders().filter(|ty| !self.pairing.types.contains_key(ty));
        let removed = gone.map(|ty| {
            Change::new(Kind::TypeRemoved, "is no longer a property type")
                .breaking_rust(true)
                .at(&self.member_name(self.old_name(ty)), Site::Nowhere)
        });
        added.chain(removed).collect()
    }

    fn attributes(&self) -> Vec<Change> {
        let (before, after) = (self.old_api.accessors(), self.new_api.accessors());
        let words = |ty: &Type| outline(ty, &str::to_owned);
        let compare = |(name, pair): (&String, (Option<&Type>, Option<&Type>))| {
            let (accessor, now) = (before.get(name.as_str()), after.get(name.as_str()));
            // Where only the spelling changed, as from `Url` to `URL`, the accessor is still there.
            let is_there =
                |old| now.map_or_else(|| after.values().any(|new| new == old), |new| new == old);
            let breaks_rust = accessor.is_some_and(|old| !is_there(old));
            let change = match pair {
                (Some(old), Some(new)) if words(old) == words(new) => {
                    let (accessor, _) = now.filter(|_| breaks_rust)?;
                    Change::new(
                        Kind::AttributeRetyped,
                        format!("is now read with {}", code(accessor)),
                    )
                }
                (Some(old), Some(new)) => {
                    let (from, to) = (code(&words(old)), code(&words(new)));
                    Change::new(Kind::AttributeRetyped, format!("now yields {to} (was: {from})"))
                        // What reads it must take the new value where it took the old one.
                        .breaking_templates(!still_valid(new, old, &|_, _| false))
                }
                (Some(_), None) => Change::new(Kind::AttributeRemoved, "is no longer an attribute")
                    .breaking_templates(true),
                (None, _) => Change::new(Kind::AttributeAdded, "is a new attribute"),
            };
            let change =
                change.breaking_rust(breaks_rust).between(pair.0.map(words), pair.1.map(words));
            Some(change.at(&self.member_name(name), Site::Attribute(name.clone())))
        };
        outer_join(&self.old.attributes, &self.new.attributes).filter_map(compare).collect()
    }

    fn regions(&self) -> Vec<Change> {
        let (old, new) = (&self.old.regions, &self.new.regions);
        let mut changes = Vec::new();
        // No region at all means that the data does not say.
        if old.is_empty() || new.is_empty() {
            return changes;
        }
        let only_in = |these: &[String], those: &[String]| -> Vec<String> {
            these.iter().filter(|region| !those.contains(region)).cloned().collect()
        };
        let (added, removed) = (only_in(new, old), only_in(old, new));
        if !added.is_empty() {
            let detail = format!("is now also in {}", codes(&added));
            changes.push(Change::new(Kind::RegionsAdded, detail).between((), added));
        }
        if !removed.is_empty() {
            let detail = format!("is no longer in {}", codes(&removed));
            let change = Change::new(Kind::RegionsRemoved, detail).breaking_templates(true);
            changes.push(change.between(removed, ()));
        }
        changes
    }

    /// As with regions, a fact that one side does not state has not changed.
    fn facts(&self) -> Vec<Change> {
        let facts = |resource: &Resource| {
            let identifier = BTreeSet::from_iter(&resource.identifier);
            [
                ("is now identified by", (!identifier.is_empty()).then(|| codes(identifier))),
                ("now has its tags in", resource.tags.as_deref().map(code)),
                ("now has a `Ref` of the format", resource.ref_format.map(code)),
            ]
        };
        let compare = |((words, old), (_, new)): ((_, Option<String>), _)| {
            let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
            let detail = format!("{words} {new} (was: {old})");
            Some(Change::new(Kind::ResourceChanged, detail).between(old, new))
        };
        facts(self.old).into_iter().zip(facts(self.new)).filter_map(compare).collect()
    }
}
