//! The model as the runtime's props tables. The generator prints these, and the checker can use
//! them as they are for types that were never compiled.

use std::collections::BTreeSet;

use tropopause_core as core;

use crate::model::{Model, Resource, Shape, Struct, Type};
use crate::shapes::{leak, leak_str, leak_strs};

impl Model {
    /// Every region that has some type, sorted, as many as a table has bits for.
    pub fn regions(&self) -> &'static [&'static str] {
        let all: BTreeSet<&String> =
            self.resources.values().flat_map(|resource| &resource.regions).collect();
        leak_strs(all.into_iter().take(u128::BITS as usize))
    }
}

impl Resource {
    /// The tables of this resource, whose type is `name`. `regions` is [`Model::regions`].
    pub fn table(
        &self,
        name: &str,
        regions: &'static [&'static str],
    ) -> &'static core::ResourceTable {
        let enums = self.enums.iter().map(|(name, list)| core::Enum {
            name: leak_str(name),
            values: leak_strs(&list.values),
            any_case: list.any_case,
        });
        let attributes = self.attributes.iter().map(|(name, ty)| {
            let core::Type(shape, rules) = ty.row();
            core::Attribute(leak_str(name), shape, rules)
        });
        let indexes =
            self.regions.iter().filter_map(|region| regions.binary_search(&region.as_str()).ok());
        Box::leak(Box::new(core::ResourceTable {
            table: self.body.table(name),
            types: leak(self.types.iter().map(|(name, structure)| structure.table(name))),
            enums: leak(enums),
            attributes: leak(attributes),
            ref_format: self.ref_format,
            identifier: leak_strs(&self.identifier),
            tags: self.tags.as_deref().map(leak_str),
            regions: core::Regions(regions, indexes.fold(0, |bits, index| bits | 1 << index)),
        }))
    }
}

impl Struct {
    fn table(&self, name: &str) -> core::Table {
        let props = self.properties.iter().map(|(name, property)| {
            let core::Type(shape, rules) = property.ty.row();
            core::Prop(leak_str(name), shape, property.presence, property.update, rules)
        });
        core::Table {
            name: leak_str(name),
            props: leak(props),
            rules: leak(self.rules.iter().copied()),
            open: self.open,
        }
    }
}

impl Type {
    /// This type as a table states it.
    pub fn row(&self) -> core::Type {
        let shape = match &self.shape {
            Shape::String => core::Shape::String,
            Shape::Integer => core::Shape::Integer,
            Shape::Number => core::Shape::Number,
            Shape::Boolean => core::Shape::Boolean,
            Shape::Object => core::Shape::Object,
            Shape::Any => core::Shape::Any,
            Shape::Enum(name) => core::Shape::Enum(leak_str(name)),
            Shape::Struct(name) => core::Shape::Struct(leak_str(name)),
            Shape::List(item) => core::Shape::List(Box::leak(Box::new(item.row()))),
            Shape::Map(item) => core::Shape::Map(Box::leak(Box::new(item.row()))),
            Shape::Either(all) => core::Shape::Either(leak(all.iter().map(Type::row))),
        };
        core::Type(shape, leak(self.rules.iter().copied()))
    }
}
