//! Compares the properties of a resource or of a property type.

use super::change::{Change, Kind, Site, Touches};
use super::constraints::{self, Bound};
use super::outer_join;
use super::quote::code;
use super::resource::Comparison;
use super::shapes::{counterparts, enum_name, is_json, outline, still_valid, struct_name};
use super::values::{self, Layer};
use crate::model::{Presence, Property, Rule, Type, Update};

/// A change of one property, and which of its uses that touches.
type Finding = (Change, Touches);

impl Comparison<'_> {
    /// The changes inside what is now called `name`: a pair of an old and a new property type, or
    /// with `None` the resource's own properties.
    pub fn members(&self, name: &str, types: Option<(&str, &str)>) -> Vec<Change> {
        let (holder, successor) = types.unzip();
        let old = holder.map_or(&self.old.body, |name| &self.old.types[name]);
        let new = successor.map_or(&self.new.body, |name| &self.new.types[name]);
        let (old_setters, setters) =
            (self.old_api.setters(holder), self.new_api.setters(successor));
        let holder_site = || holder.map(str::to_owned);
        // A shared type's properties are the runtime's, whatever this resource says of them.
        let has_setters = holder.is_none_or(|ty| self.old_api.item(ty).is_some());
        let mut changes = Vec::new();
        for (key, pair) in outer_join(&old.properties, &new.properties) {
            let setter = old_setters.get(key.as_str());
            let findings = match pair {
                (Some(before), Some(after)) => {
                    let moved = setters.get(key.as_str()).filter(|now| Some(*now) != setter);
                    self.property(before, after, moved)
                }
                (Some(before), None) => {
                    let heir = setters.iter().find(|(_, name)| Some(*name) == setter);
                    vec![self.removed(before, heir.map(|(key, _)| &new.properties[*key]), new.open)]
                }
                (None, after) => Vec::from_iter(after.map(|after| self.added(after))),
            };
            changes.extend(findings.into_iter().map(|(mut change, touches)| {
                change.breaks.rust &= has_setters;
                let site = Site::Property(holder_site(), key.clone(), touches);
                change.at(&format!("{name}.{key}"), site)
            }));
        }
        let rules = constraints::compare(&old.rules, &new.rules).into_iter().map(|found| found.0);
        let own = rules.chain(openness(old.open, new.open));
        changes.extend(own.map(|change| change.at(name, Site::Holder(holder_site()))));
        changes
    }

    fn old_outline(&self, ty: &Type) -> String {
        outline(ty, &|name| self.old_name(name).to_owned())
    }

    fn new_outline(&self, ty: &Type) -> String {
        outline(ty, &|name| self.new_name(name).to_owned())
    }

    fn added(&self, property: &Property) -> Finding {
        let required = property.presence != Presence::Optional;
        let ty = self.new_outline(&property.ty);
        let words = if required { "a new required" } else { "a new" };
        let change =
            Change::new(Kind::PropertyAdded, format!("is {words} property: {}", code(&ty)))
                .breaking_rust(property.presence == Presence::Required)
                .breaking_templates(required);
        (change.between((), ty), Touches::Unset)
    }

    /// `heir` has the property's setter now, as after a change from `Url` to `URL`.
    fn removed(&self, property: &Property, heir: Option<&Property>, open: bool) -> Finding {
        let compiles = heir.is_some_and(|heir| self.arguments_fit(&property.ty, &heir.ty));
        let change = Change::new(Kind::PropertyRemoved, "was removed")
            .breaking_rust(!compiles)
            .breaking_templates(!open);
        (change.between(self.old_outline(&property.ty), ()), Touches::Set)
    }

    /// `moved` is the setter's new name, if a property with a like name has taken the old one.
    fn property(&self, old: &Property, new: &Property, moved: Option<&String>) -> Vec<Finding> {
        let mut findings = self.value(&old.ty, &new.ty);
        if !findings.iter().any(|(change, _)| change.kind == Kind::Retyped) {
            findings.extend(primitive(old.primitive, new.primitive));
        }
        findings.extend(moved.map(|setter| {
            let change = Change::new(Kind::Retyped, format!("is now set with {}", code(setter)));
            (change.breaking_rust(true), Touches::Set)
        }));
        findings.extend(presence(old.presence, new.presence).map(|c| (c, Touches::Unset)));
        findings.extend(update(old.update, new.update).map(|change| (change, Touches::Set)));
        findings
    }

    fn arguments_fit(&self, old: &Type, new: &Type) -> bool {
        self.old_api.arguments_fit(old, &self.new_api, new)
    }

    /// The changes of a property's shape, allowed values and constraints.
    fn value(&self, old: &Type, new: &Type) -> Vec<Finding> {
        let compiles = self.arguments_fit(old, new);
        // No name holds a space, so a type that is gone matches none.
        let as_now = |ty: &str| self.pairing.types.get(ty).copied().unwrap_or(" ").to_owned();
        let same_shape = outline(old, &as_now) == outline(new, &str::to_owned);
        let valid = same_shape || still_valid(old, new, &|from, to| self.stands_in(from, to));
        // The constraints of a shape that is gone say nothing about those of another.
        let mut findings = if valid { self.constraints(old, new) } else { Vec::new() };
        let (from, to) = (self.old_outline(old), self.new_outline(new));
        let detail = if !same_shape {
            format!("is now {} (was: {})", code(&to), code(&from))
        } else if compiles || self.was_renamed(old, new) || findings.iter().any(|f| f.0.breaks.rust)
        {
            return findings;
        } else {
            format!("is still {}, but takes other Rust types", code(&to))
        };
        let change = Change::new(Kind::Retyped, detail).between(from, to);
        let change = change.breaking_rust(!compiles).breaking_templates(!valid);
        findings.push((change, Touches::Unlike(new.clone())));
        findings
    }

    /// A rename is reported once, not at every property of that type.
    fn was_renamed(&self, old: &Type, new: &Type) -> bool {
        let pairs =
            [struct_name, enum_name].map(|name_of| counterparts(old, new, name_of)).concat();
        self.pairing.renames().any(|rename| pairs.contains(&rename))
    }

    /// Whether the new type `to` takes every value of the old type `from`.
    fn stands_in(&self, from: &str, to: &str) -> bool {
        // What changed inside a type that is still there is reported there.
        if self.pairing.types.get(from) == Some(&to) {
            return true;
        }
        let key = (from.to_owned(), to.to_owned());
        if let Some(&known) = self.stand_ins.borrow().get(&key) {
            return known;
        }
        // Assumed while it is worked out, since types can be recursive.
        self.stand_ins.borrow_mut().insert(key.clone(), true);
        let changes = self.members(to, Some((from, to)));
        let valid = !changes.iter().any(|change| change.breaks.templates);
        self.stand_ins.borrow_mut().insert(key, valid);
        valid
    }

    /// Compares the value itself, then its items, then theirs.
    fn constraints(&self, old: &Type, new: &Type) -> Vec<Finding> {
        let mut findings = Vec::new();
        let layers = Layer::all(self.old, old, &self.old_api).into_iter().zip(Layer::all(
            self.new,
            new,
            &self.new_api,
        ));
        for (depth, (old, new)) in layers.enumerate() {
            // What AWS says of a value that it had left free, the service has always asked for.
            if old.shapes.iter().any(|shape| is_json(shape)) && old.shapes != new.shapes {
                break;
            }
            let outside =
                new.allowed.clone().map_or(Touches::Set, |list| Touches::Outside(depth, list));
            let values = values::compare(old.allowed.as_ref(), new.allowed.as_ref());
            let values = values.into_iter().map(|change| (change, outside.clone()));
            let rules =
                constraints::compare(&old.rules, &new.rules).into_iter().map(|(change, bound)| {
                    (change, bound.map_or(Touches::Set, |bound| Touches::Past(depth, bound)))
                });
            findings.extend(values.chain(rules).map(|(mut change, touches)| {
                change.detail.insert_str(0, if depth > 0 { "(each item) " } else { "" });
                (change, touches)
            }));
        }
        findings
    }
}

/// Both words of a pair are one type in Rust, so only the narrower one can break anything.
fn primitive(old: Option<&str>, new: Option<&str>) -> Option<Finding> {
    let (old, new) = old.zip(new)?;
    let (narrows, touches) = match (old, new) {
        ("Integer", "Long") | ("Timestamp", "String") => (false, Touches::Set),
        ("Long", "Integer") => (true, Touches::Past(0, Bound::of(&Rule::Max(i32::MAX.into()))?)),
        ("String", "Timestamp") => (true, Touches::Set),
        _ => return None,
    };
    let change = Change::new(Kind::Retyped, format!("is now {} (was: {})", code(new), code(old)));
    Some((change.breaking_templates(narrows).between(old, new), touches))
}

fn presence(old: Presence, new: Presence) -> Option<Change> {
    use Presence::{Checked, Optional, Required};
    let (kind, detail) = match (old, new) {
        (Optional, Required) => (Kind::NowRequired, "is now required"),
        (Optional, Checked) => (Kind::NowRequired, "is now required when the template is written"),
        (Checked, Required) => (Kind::NowRequired, "is now required by the compiler too"),
        (Required, Checked) => {
            (Kind::NowOptional, "is now required only when the template is written")
        }
        (Required | Checked, Optional) => (Kind::NowOptional, "is now optional"),
        _ => return None,
    };
    let change = Change::new(kind, detail).breaking_rust(new == Required);
    let word = |presence| format!("{presence:?}").to_lowercase();
    Some(change.breaking_templates(old == Optional).between(word(old), word(new)))
}

fn update(old: Update, new: Update) -> Option<Change> {
    let detail = match new {
        _ if old == new => return None,
        Update::Replaces => "now replaces the resource",
        Update::MayReplace if old < new => "may now replace the resource",
        Update::MayReplace => "no longer always replaces the resource",
        Update::InPlace => "now changes in place",
    };
    let word = |update| match update {
        Update::InPlace => "in-place",
        Update::MayReplace => "may-replace",
        Update::Replaces => "replaces",
    };
    let change = Change::new(Kind::UpdateBehaviour, detail).between(word(old), word(new));
    Some(Change { replaces: old < new, ..change })
}

fn openness(old: bool, new: bool) -> Option<Change> {
    match (old, new) {
        (false, true) => {
            Some(Change::new(Kind::ConstraintLoosened, "now takes unlisted properties"))
        }
        (true, false) => Some(
            Change::new(Kind::ConstraintTightened, "no longer takes unlisted properties")
                .breaking_templates(true),
        ),
        _ => None,
    }
}
