//! Picks the builder for a property that has several shapes, whose setter takes any JSON.

use tropopause::{Data, Map, ResourceTable, Shape, Table, Value};

use super::api;
use super::builders::is_complete;
use super::program::Importer;
use super::values::Typed;
use super::want::Want;

impl Importer {
    pub(super) fn shaped(
        &mut self,
        value: &Value,
        resource: &'static ResourceTable,
        shape: Shape,
    ) -> Typed {
        let shapes = api::alternatives(shape);
        let structs: Vec<&Table> = shapes
            .iter()
            .filter_map(|shape| match shape {
                Shape::Struct(name) => resource.property_type(name),
                _ => None,
            })
            .collect();
        let fitting = |map| structs.iter().find(|table| describes(resource, table, map));
        if let Some((map, table)) = value.as_map().and_then(|map| Some((map, fitting(map)?)))
            && let Some(builder) = self.property_type(map, resource, table)
        {
            return builder;
        }
        for shape in &shapes {
            match (&value.data, shape) {
                (Data::List(items), Shape::List(item)) => {
                    return self.list(items, &Want::json_of(resource, item.shape()));
                }
                (Data::Map(map), Shape::Map(item)) if map.get("Statement").is_none() => {
                    return self.map(map.iter().collect(), &Want::json_of(resource, item.shape()));
                }
                _ => {}
            }
        }
        let is_free =
            structs.is_empty() || shapes.iter().any(|it| matches!(it, Shape::Any | Shape::Object));
        match value.as_map() {
            Some(map) => self.policy(map).unwrap_or_else(|| self.json(value, !is_free)),
            None => self.typed(value, &Want::Json),
        }
    }
}

/// Whether the builder of `table` is complete with these properties and has a setter for each. A
/// property that takes one value only, such as the `Type` of a SAM event, must have that value.
fn describes(resource: &ResourceTable, table: &Table, properties: &Map) -> bool {
    let is_known = |(key, value): (&str, &Value)| match table.prop(key).map(|it| it.ty().shape()) {
        Some(Shape::Enum(name)) if let Some(text) = value.as_text() => {
            resource.enumeration(name).is_none_or(|list| list.values.len() > 1 || list.allows(text))
        }
        shape => shape.is_some(),
    };
    api::has_builder(table) && is_complete(table, properties) && properties.iter().all(is_known)
}
