//! Finds which of a resource's old types is which of its new ones.
//!
//! A template never names a type, so types are matched by the properties that lead to them.

use std::collections::{BTreeMap, BTreeSet};

use super::shapes::{counterparts, enum_name, struct_name};
use crate::model::{Resource, Struct};

/// The new name of each old property type and enum that is still there, under any name.
pub(super) struct Pairing<'a> {
    pub types: BTreeMap<&'a str, &'a str>,
    pub enums: BTreeMap<&'a str, &'a str>,
}

type Pairs<'a> = BTreeSet<(&'a str, &'a str)>;

impl<'a> Pairing<'a> {
    pub fn new(old: &'a Resource, new: &'a Resource) -> Self {
        let (types, enums) = reached(old, new);
        Self {
            types: pair(&old.types, &new.types, types, |ty| ty.properties.keys().collect()),
            enums: pair(&old.enums, &new.enums, enums, |list| list.values.iter().collect()),
        }
    }

    /// The old and the new name of what has another name now.
    pub fn renames(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.types.iter().chain(&self.enums);
        pairs.filter(|(old, new)| old != new).map(|(old, new)| (*old, *new))
    }
}

/// The pairs of types, and of enums, that the same property leads to.
fn reached<'a>(old: &'a Resource, new: &'a Resource) -> (Pairs<'a>, Pairs<'a>) {
    let (mut types, mut enums) = (Pairs::new(), Pairs::new());
    let namesakes = old.types.iter().filter_map(|(name, ty)| Some((ty, new.types.get(name)?)));
    let mut pending: Vec<(&Struct, &Struct)> = namesakes.chain([(&old.body, &new.body)]).collect();
    while let Some((old_holder, new_holder)) = pending.pop() {
        for (name, before) in &old_holder.properties {
            let Some(after) = new_holder.properties.get(name) else { continue };
            enums.extend(counterparts(&before.ty, &after.ty, enum_name));
            for (from, to) in counterparts(&before.ty, &after.ty, struct_name) {
                if from != to && types.insert((from, to)) {
                    pending.extend(old.types.get(from).zip(new.types.get(to)));
                }
            }
        }
    }
    (types, enums)
}

/// A name that is on both sides stays. One that is gone was renamed if a new name stands in its
/// place and has at least half of its members, or it half of the new one's.
fn pair<'a, T>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
    reached: Pairs<'a>,
    members: fn(&T) -> BTreeSet<&String>,
) -> BTreeMap<&'a str, &'a str> {
    let stayed = old.keys().filter(|name| new.contains_key(*name));
    let mut pairs: BTreeMap<_, _> = stayed.map(|name| (name.as_str(), name.as_str())).collect();
    let differences = |(from, to): (&'a str, &'a str)| {
        let (before, after) = (members(old.get(from)?), members(new.get(to)?));
        let shared = before.intersection(&after).count();
        let alike = 2 * shared >= before.len().min(after.len());
        let free = !new.contains_key(from) && !old.contains_key(to);
        (alike && free).then_some((before.len() + after.len() - 2 * shared, from, to))
    };
    // Where a type was split or several were merged, the most alike pair is the rename.
    let mut taken = BTreeSet::new();
    for (_, from, to) in reached.into_iter().filter_map(differences).collect::<BTreeSet<_>>() {
        if !pairs.contains_key(from) && taken.insert(to) {
            pairs.insert(from, to);
        }
    }
    pairs
}
