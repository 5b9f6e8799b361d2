//! Questions about what a schema's nodes say.

use serde_json::Value;
use tropopause_core::Kind;

use super::document::{Parts, items, strings};
use super::rules;

/// The kinds that every part allows, where any part says.
pub(super) fn kinds(parts: &Parts) -> Option<Vec<Kind>> {
    let narrow = |kinds: Vec<Kind>, others: Vec<Kind>| {
        let narrowed = kinds.into_iter().filter_map(|kind| match kind {
            _ if others.contains(&kind) => Some(kind),
            Kind::Number if others.contains(&Kind::Integer) => Some(Kind::Integer),
            Kind::Integer if others.contains(&Kind::Number) => Some(Kind::Integer),
            _ => None,
        });
        narrowed.collect()
    };
    // Up to draft 7, what stands beside a `$ref` does not count, and some schemas contradict it.
    let counted = parts.nodes.iter().filter(|(node, _)| node.get("$ref").is_none());
    counted.filter_map(|(node, _)| rules::kinds(node)).reduce(narrow)
}

/// The kind that a schema without `type` is evidently about.
pub(super) fn implied_kinds(parts: &Parts, is_struct: bool) -> Vec<Kind> {
    let values =
        parts.first("const").map_or_else(|| items(parts.first("enum")), std::slice::from_ref);
    if is_struct || parts.has(&["properties", "patternProperties", "additionalProperties"]) {
        vec![Kind::Map]
    } else if parts.has(&["items", "prefixItems"]) {
        vec![Kind::List]
    } else if !values.is_empty() && values.iter().all(Value::is_string)
        || parts.has(&["pattern", "enumCaseInsensitive"])
    {
        vec![Kind::String]
    } else {
        Vec::new()
    }
}

/// Whether `node` lists properties, itself or in branches that are all written out as objects.
pub(super) fn declares_properties(node: &Value) -> bool {
    let lists_some = |node: &Value| {
        node["properties"].as_object().is_some_and(|properties| !properties.is_empty())
    };
    let is_union = |keyword| {
        let branches = items(node.get(keyword));
        let is_object = |branch: &Value| lists_some(branch) || branch.get("required").is_some();
        branches.iter().any(lists_some) && branches.iter().all(is_object)
    };
    lists_some(node) || is_union("oneOf") || is_union("anyOf")
}

/// Whether `node` adds to what a struct is, so that a struct with it is another type.
pub(super) fn shapes_a_struct(node: &Value) -> bool {
    const KEYWORDS: &[&str] = &[
        "properties",
        "required",
        "oneOf",
        "anyOf",
        "if",
        "not",
        "requiredXor",
        "requiredOr",
        "dependencies",
        "dependentRequired",
        "dependentExcluded",
    ];
    KEYWORDS.iter().any(|keyword| node.get(keyword).is_some())
}

pub(super) fn is_closed(parts: &Parts) -> bool {
    parts
        .all("additionalProperties")
        .chain(parts.all("unevaluatedProperties"))
        .any(|others| *others == false)
}

pub(super) fn required<'a>(parts: &Parts<'a>) -> Option<Vec<&'a str>> {
    Some(parts.all("required").flat_map(|names| strings(Some(names))).collect::<Vec<_>>())
        .filter(|names| !names.is_empty())
}
