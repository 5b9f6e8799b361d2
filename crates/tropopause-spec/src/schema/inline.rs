//! Objects that are written in place and so have no name. Identical ones share a type.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::document::entries;
use crate::model::Resource;
use crate::names::pascal_case;

/// How many of its properties name a type that is named after them.
const NAMING_PROPERTIES: usize = 3;

/// By their content, the name of each inline type and the properties that have it.
#[derive(Default)]
pub(super) struct InlineTypes(HashMap<String, (String, Vec<String>)>);

impl InlineTypes {
    /// The name of the type that `nodes` define for `property`. `first` names a new one.
    pub(super) fn name<'a>(
        &mut self,
        nodes: impl Iterator<Item = &'a Value>,
        property: &str,
        first: impl FnOnce() -> String,
    ) -> String {
        let content = nodes.map(|node| facts(node).to_string()).collect();
        let (name, properties) = self.0.entry(content).or_insert_with(|| (first(), Vec::new()));
        properties.push(pascal_case(property));
        name.clone()
    }

    /// Renames each type that differently named properties share, since an `Ami` would be an odd
    /// thing to give a subnet: after the end of their names, or else after what the type holds.
    pub(super) fn rename_shared(self, resource: &mut Resource) {
        let shared = self
            .0
            .into_values()
            .filter(|(_, properties)| properties.iter().any(|other| *other != properties[0]));
        let wanted = shared.filter_map(|(name, properties)| {
            let contents = || {
                resource.types[&name]
                    .properties
                    .keys()
                    .take(NAMING_PROPERTIES)
                    .map(|key| pascal_case(key))
                    .collect()
            };
            let better = common_ending(&properties).map_or_else(contents, String::from);
            let is_taken = resource.type_names().any(|other| other.eq_ignore_ascii_case(&better));
            (!is_taken).then_some((name, better))
        });
        let wanted: BTreeMap<String, String> = wanted.collect();
        if !wanted.is_empty() {
            resource.rename_types(&wanted);
        }
    }
}

/// The words that all `names` end in.
fn common_ending(names: &[String]) -> Option<&str> {
    let mut endings =
        names[0].match_indices(char::is_uppercase).map(|(start, _)| &names[0][start..]);
    endings.find(|ending| ending.len() > 2 && names.iter().all(|name| name.ends_with(ending)))
}

/// `node` without its prose.
fn facts(node: &Value) -> Value {
    let is_prose =
        |key: &str, value: &Value| matches!(key, "description" | "title") && value.is_string();
    match node {
        Value::Object(_) => entries(Some(node))
            .into_iter()
            .filter(|(key, value)| !is_prose(key, value))
            .map(|(key, value)| (key, facts(value)))
            .collect(),
        Value::Array(list) => list.iter().map(facts).collect(),
        scalar => scalar.clone(),
    }
}

/// What to call an item of the list `name`.
pub(super) fn singular(name: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("sses", "ss"),
        ("xes", "x"),
        ("tuses", "tus"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let found = endings
        .iter()
        .find_map(|(plural, singular)| Some(format!("{}{singular}", name.strip_suffix(plural)?)));
    found.unwrap_or_else(|| name.to_owned())
}
