//! Puts a section's entries in an order in which each comes after those that it refers to.

use std::collections::HashMap;

use tropopause::{Entry, Function, Map, Value};

use crate::input::visit;

/// The author's order, but for what an entry needs, which moves up before it. In a cycle one of the
/// references comes too early, and is then written by name.
pub(super) fn dependencies_first<'a>(
    section: &'a Map,
    refers_to: fn(&'a Value, &mut Vec<&'a str>),
) -> Vec<&'a Entry> {
    let mut waiting: HashMap<&str, &Entry> =
        section.entries.iter().map(|entry| (&*entry.key, entry)).collect();
    let mut ordered = Vec::new();
    // Chains can be as long as the template, so the stack is not the machine's.
    let mut stack =
        vec![(None, section.iter().map(|(name, _)| name).collect::<Vec<_>>().into_iter())];
    while let Some((entry, needs)) = stack.last_mut() {
        if let Some(next) = needs.find_map(|name| waiting.remove(name)) {
            let mut names = Vec::new();
            refers_to(&next.value, &mut names);
            stack.push((Some(next), names.into_iter()));
        } else {
            ordered.extend(*entry);
            stack.pop();
        }
    }
    ordered
}

/// The resources that a resource names in `DependsOn`, `Ref` and `Fn::GetAtt`.
pub(super) fn resources_in<'a>(resource: &'a Value, names: &mut Vec<&'a str>) {
    let depends_on = resource.get("DependsOn").map(Value::one_or_many).unwrap_or_default();
    names.extend(depends_on.iter().filter_map(Value::as_str));
    visit(resource, &mut |part| match part.function() {
        Some((Function::Ref, name)) => names.extend(name.as_str()),
        _ => names.extend(part.as_get_att().map(|(name, _)| name)),
    });
}

/// The conditions that a condition names.
pub(super) fn conditions_in<'a>(condition: &'a Value, names: &mut Vec<&'a str>) {
    visit(condition, &mut |part| names.extend(part.get("Condition").and_then(Value::as_str)));
}
