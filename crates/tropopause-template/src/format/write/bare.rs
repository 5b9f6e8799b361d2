//! What YAML's unquoted `yes`, `no`, `on` and `off` become in JSON, which has no such thing.
//!
//! CloudFormation reads them as booleans, and would refuse the string `"yes"` for one. So they are
//! written as booleans, except where a table says that a string belongs: there they keep their text.

use std::cell::OnceCell;
use std::collections::HashSet;

use tropopause_core::{Data, Mark, ResourceTable, Shape, Table, Value};

use crate::Template;

/// Values by their address in the template.
type Places = HashSet<*const Value>;

pub(super) struct BareWords<'a> {
    template: &'a Template,
    /// Few templates hold such a word, so the tables are consulted only once one is met.
    for_strings: OnceCell<Places>,
}

impl<'a> BareWords<'a> {
    pub(super) fn of(template: &'a Template) -> Self {
        Self { template, for_strings: OnceCell::new() }
    }

    /// The boolean to write for `value`, a string of the template, if it is to be one.
    #[inline]
    pub(super) fn as_boolean(&self, value: &Value) -> Option<bool> {
        if value.mark != Mark::Bare {
            return None;
        }
        let flag = value.as_bool()?;
        let for_strings = self.for_strings.get_or_init(|| find_all(self.template));
        (!for_strings.contains(&std::ptr::from_ref(value))).then_some(flag)
    }
}

fn find_all(template: &Template) -> Places {
    let mut found = Places::new();
    let resources = template.root.get("Resources").and_then(Value::as_map);
    for (_, resource) in resources.into_iter().flat_map(|resources| resources.iter()) {
        let table = resource.get("Type").and_then(|name| template.table(name.as_str()?));
        if let (Some(table), Some(properties)) = (table, resource.get("Properties")) {
            find_in_struct(properties, &table.table, table, &mut found);
        }
    }
    found
}

fn find_in_struct(value: &Value, table: &Table, resource: &ResourceTable, found: &mut Places) {
    for (name, child) in value.as_map().into_iter().flat_map(|map| map.iter()) {
        if let Some(prop) = table.prop(name) {
            find(child, prop.ty().shape(), resource, found);
        }
    }
}

fn find(value: &Value, shape: Shape, resource: &ResourceTable, found: &mut Places) {
    if let Some((_, then, otherwise)) = value.as_if() {
        return [then, otherwise].into_iter().for_each(|arm| find(arm, shape, resource, found));
    }
    match (shape, &value.data) {
        (Shape::String | Shape::Enum(_), _) if value.mark == Mark::Bare => {
            found.insert(value);
        }
        (Shape::Struct(name), _) => {
            if let Some(table) = resource.property_type(name) {
                find_in_struct(value, table, resource, found);
            }
        }
        (Shape::List(item), Data::List(items)) => {
            items.iter().for_each(|child| find(child, item.shape(), resource, found));
        }
        (Shape::Map(item), Data::Map(map)) => {
            map.iter().for_each(|(_, child)| find(child, item.shape(), resource, found));
        }
        (Shape::Either([offered, ..]), _) => find(value, offered.shape(), resource, found),
        _ => {}
    }
}
