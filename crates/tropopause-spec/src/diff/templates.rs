//! Finds the places in a user's templates that the changes touch.

use std::collections::{BTreeMap, BTreeSet};

use tropopause_core::{Entry, FOR_EACH, Function, Origin, SubPart, Value, sub_parts};

use super::change::{Site, Touches};
use super::shapes::alternatives;
use super::{Change, Diff};
use crate::model::{Model, Resource, Shape, Type};

#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    /// How many templates were searched.
    pub templates: usize,
    pub places: BTreeSet<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: String,
    pub line: u32,
    /// The logical id of the resource.
    pub resource: String,
    /// An index into the diff's changes.
    pub change: usize,
}

/// The changes that concern templates, with their indexes, by resource type.
type Concerns<'a> = BTreeMap<&'a str, Vec<(usize, &'a Change)>>;

impl Diff {
    /// Adds to the report where the changes that break templates or replace resources touch these
    /// templates. Each is a file's name and its document, written for the `old` model.
    pub fn search_templates(
        &mut self,
        old: &Model,
        templates: impl Iterator<Item = (String, Value)>,
    ) {
        let mut concerns = Concerns::new();
        for (index, change) in self.changes.iter().enumerate() {
            if change.concerns_templates() {
                concerns.entry(change.resource()).or_default().push((index, change));
            }
        }
        let mut uses = Uses::default();
        for (file, document) in templates {
            uses.templates += 1;
            let places = search(old, &concerns, &document).into_iter();
            uses.places.extend(places.map(|(change, resource, origin)| {
                let line = if let Origin::File { line, .. } = origin { line } else { 1 };
                Place { file: file.clone(), line, resource: resource.to_owned(), change }
            }));
        }
        self.uses = Some(uses);
    }
}

fn search<'a>(
    old: &Model,
    concerns: &Concerns,
    document: &'a Value,
) -> Vec<(usize, &'a str, Origin)> {
    let mut references = References::new();
    find_references(document, Origin::Unknown, &mut references);
    let mut places = Vec::new();
    for entry in document.get("Resources").map(resources).unwrap_or_default() {
        let Some(ty) = entry.value.get("Type") else { continue };
        let name = ty.as_str().unwrap_or_default();
        let Some((changes, resource)) = concerns.get(name).zip(old.resources.get(name)) else {
            continue;
        };
        let mut walk = Walk { resource, changes, found: Vec::new() };
        let no_properties = Value::from(tropopause_core::Map::new());
        let properties = entry.value.get("Properties").filter(|value| value.as_map().is_some());
        for properties in arms(properties.unwrap_or(&no_properties)) {
            walk.holder(None, properties, entry.origin);
        }
        for &(index, change) in changes {
            match &change.site {
                Site::Resource => walk.found.push((index, ty.origin)),
                Site::Attribute(name) => {
                    let origins =
                        references.get(&(&*entry.key, name.as_str())).into_iter().flatten();
                    walk.found.extend(origins.map(|origin| (index, *origin)));
                }
                _ => {}
            }
        }
        places.extend(walk.found.into_iter().map(|(index, origin)| (index, &*entry.key, origin)));
    }
    places
}

/// The entries of `Resources`, and those inside its loops.
fn resources(section: &Value) -> Vec<&Entry> {
    let entries = section.as_map().into_iter().flat_map(|map| &map.entries);
    let expand = |entry| match loop_body(entry) {
        Some(body) => resources(body),
        None => vec![entry],
    };
    entries.flat_map(expand).collect()
}

fn loop_body(entry: &Entry) -> Option<&Value> {
    entry.value.as_list()?.last().filter(|_| entry.key.starts_with(FOR_EACH))
}

/// Where each attribute of each logical id is read.
type References<'a> = BTreeMap<(&'a str, &'a str), Vec<Origin>>;

fn find_references<'a>(value: &'a Value, outer: Origin, found: &mut References<'a>) {
    let origin = value.origin.or(outer);
    let mut targets = Vec::from_iter(value.as_get_att());
    if let Some((Function::Sub, argument)) = value.function() {
        let text = argument.as_list().and_then(<[_]>::first).unwrap_or(argument);
        for part in sub_parts(text.as_str().unwrap_or_default()) {
            if let SubPart::Variable(name) = part {
                targets.extend(name.trim().split_once('.'));
            }
        }
    }
    for target in targets {
        found.entry(target).or_default().push(origin);
    }
    for part in parts(value) {
        find_references(part, origin, found);
    }
}

/// The items of a list or the values of a map.
fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    let values = value.as_map().into_iter().flat_map(|map| map.iter().map(|(_, value)| value));
    value.as_list().into_iter().flatten().chain(values)
}

/// What the value can be, through any `Fn::If`.
fn arms(value: &Value) -> Vec<&Value> {
    match value.as_if() {
        Some((_, then, otherwise)) => [arms(then), arms(otherwise)].concat(),
        None => vec![value],
    }
}

/// Follows one resource's properties through the old model.
struct Walk<'a> {
    resource: &'a Resource,
    changes: &'a [(usize, &'a Change)],
    found: Vec<(usize, Origin)>,
}

impl Walk<'_> {
    /// `value` is of the property type `name`, or with `None` the resource's own properties.
    fn holder(&mut self, name: Option<&str>, value: &Value, origin: Origin) {
        let Some(map) = value.as_map().filter(|_| value.function().is_none()) else { return };
        for &(index, change) in self.changes {
            let origin = match &change.site {
                Site::Holder(holder) if holder.as_deref() == name => Some(origin),
                Site::Property(holder, key, touches) if holder.as_deref() == name => {
                    match map.entries.iter().find(|entry| entry.key == *key) {
                        Some(entry) => is_touched(&entry.value, touches).then_some(entry.origin),
                        None => (*touches == Touches::Unset).then_some(origin),
                    }
                }
                _ => None,
            };
            self.found.extend(origin.map(|origin| (index, origin)));
        }
        let resource = self.resource;
        let table = name.map_or(&resource.body, |name| &resource.types[name]);
        for entry in &map.entries {
            if let Some(property) = table.properties.get(&*entry.key) {
                self.value(&property.ty, &entry.value, entry.origin);
            }
        }
    }

    fn value(&mut self, ty: &Type, value: &Value, origin: Origin) {
        let is_conditional = value.as_if().is_some();
        for value in arms(value).into_iter().filter(|value| value.function().is_none()) {
            let origin = if is_conditional { value.origin.or(origin) } else { origin };
            for alternative in alternatives(ty) {
                match (&alternative.shape, value.as_list()) {
                    (Shape::Struct(name), None) => self.holder(Some(name), value, origin),
                    (Shape::List(item), Some(_)) | (Shape::Map(item), None) => {
                        parts(value)
                            .for_each(|part| self.value(item, part, part.origin.or(origin)));
                    }
                    _ => {}
                }
            }
        }
    }
}

fn is_touched(value: &Value, touches: &Touches) -> bool {
    match touches {
        Touches::Unset => arms(value).iter().any(|arm| arm.is_no_value()),
        Touches::Set => may_fail(value, 0, &|_| false),
        Touches::Unlike(ty) => may_fail(value, 0, &|value| has_shape(value, ty)),
        Touches::Outside(depth, allowed) => may_fail(value, *depth, &|value| {
            value.as_text().is_none_or(|text| allowed.allows(text))
        }),
        Touches::Past(depth, bound) => may_fail(value, *depth, &|value| bound.admits(value)),
    }
}

/// Whether the value is sure to fit. What has rules, values or properties of its own is not.
fn has_shape(value: &Value, ty: &Type) -> bool {
    let all_fit = |item| !may_fail(value, 1, &|part| has_shape(part, item));
    ty.rules.is_empty()
        && match &ty.shape {
            Shape::String => value.as_text().is_some(),
            Shape::Integer => value.as_integer().is_some(),
            Shape::Number => value.as_number().is_some(),
            Shape::Boolean => value.as_bool().is_some(),
            Shape::Object => value.as_map().is_some(),
            Shape::Any => true,
            Shape::Enum(_) | Shape::Struct(_) => false,
            Shape::List(item) => value.as_list().is_some() && all_fit(item),
            Shape::Map(item) => value.as_map().is_some() && all_fit(item),
            Shape::Either(all) => all.iter().any(|ty| has_shape(value, ty)),
        }
}

/// Whether something `depth` lists or maps deep fails the test, or is only known at deployment.
fn may_fail(value: &Value, depth: usize, passes: &dyn Fn(&Value) -> bool) -> bool {
    arms(value).into_iter().filter(|arm| !arm.is_no_value()).any(|arm| match depth {
        _ if arm.function().is_some() => true,
        0 => !passes(arm),
        _ => parts(arm).any(|part| may_fail(part, depth - 1, passes)),
    })
}
