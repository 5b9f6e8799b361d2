//! What the generated crate calls things and what its setters take, as the generator has it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tropopause::{CATALOG, Enum, ResourceTable, Service, Shape, Table, Value};
use tropopause_codegen::Target;
use tropopause_codegen::names::{self, ResourceNames};

use super::want::Want;

/// The services that a program uses, by their modules.
#[derive(Default)]
pub(super) struct Services(BTreeMap<&'static str, (&'static Service, Vec<ResourceNames>)>);

impl Services {
    /// Such as `ec2::Instance`.
    pub fn resource(&mut self, resource: &ResourceTable) -> String {
        let (module, names) = self.names(resource);
        [module, &names.builder].join("::")
    }

    /// Such as `ec2::instance::Ebs`, for a property type or an enum.
    pub fn property_type(&mut self, resource: &ResourceTable, name: &str) -> String {
        let (module, names) = self.names(resource);
        [module, &names.module, &names::property_type(name)].join("::")
    }

    pub fn modules(&self) -> Vec<&'static str> {
        self.0.keys().copied().collect()
    }

    pub fn features(&self) -> BTreeSet<&'static str> {
        self.0.values().map(|(service, _)| service.feature).collect()
    }

    fn names(&mut self, resource: &ResourceTable) -> (&'static str, &ResourceNames) {
        let service = CATALOG.service(resource.name()).expect("the table is from the catalog");
        let (_, names) = self.0.entry(service.module).or_insert_with(|| {
            let tables: Vec<_> = service.resources.iter().map(|table| table.get()).collect();
            (service, names::resources(&tables))
        });
        let index = service.resources.partition_point(|table| table.name() < resource.name());
        (service.module, &names[index])
    }
}

/// The names of setters and variants, each list made once. A table's address is its key.
#[derive(Default)]
pub(super) struct Members {
    setters: HashMap<*const Table, Vec<String>>,
    variants: HashMap<*const Enum, Vec<String>>,
}

impl Members {
    /// The variant for `value`, if the enum has one.
    pub fn variant(&mut self, list: &'static Enum, value: &Value) -> Option<String> {
        let index = list.values.iter().position(|known| Some(*known) == value.as_text())?;
        Some(self.variants.entry(list).or_insert_with(|| names::variants(list))[index].clone())
    }

    /// The setter of the property `key`, and what it takes.
    pub fn setter(
        &mut self,
        resource: &'static ResourceTable,
        table: &'static Table,
        key: &str,
    ) -> Option<(String, Want)> {
        let index = table.props.iter().position(|prop| prop.name() == key)?;
        let shape = table.props[index].ty().shape();
        let name =
            self.setters.entry(table).or_insert_with(|| names::setters(table))[index].clone();
        Some((name, want(resource, &Target::of(resource, shape), shape)?))
    }
}

/// The accessor of the attribute `name`, and what it yields.
pub(super) fn accessor(resource: &'static ResourceTable, name: &str) -> Option<(String, Want)> {
    let index = resource.attributes.iter().position(|attribute| attribute.name() == name)?;
    let target = Target::of_attribute(resource.attributes[index].ty().shape());
    Some((names::accessors(resource).swap_remove(index), want(resource, &target, Shape::Any)?))
}

/// What the type calls the key and the value, if a pair can stand for it.
pub(super) fn pair_fields(table: &Table) -> Option<(&'static str, &'static str)> {
    table.tag_fields().filter(|_| Target::is_pair(table))
}

/// Whether the generated crate has a builder of this property type.
pub(super) fn has_builder(table: &Table) -> bool {
    !Target::is_shared_tag(table)
}

/// Each shape that a value of `shape` can have.
pub(super) fn alternatives(shape: Shape) -> Vec<Shape> {
    match shape {
        Shape::Either(types) => types.iter().flat_map(|ty| alternatives(ty.shape())).collect(),
        _ => vec![shape],
    }
}

/// The shape of the items of the first list or map among the alternatives.
fn item_shape(shape: Shape) -> Shape {
    let item = |shape| match shape {
        Shape::List(item) | Shape::Map(item) => Some(item.shape()),
        _ => None,
    };
    alternatives(shape).into_iter().find_map(item).unwrap_or(Shape::Any)
}

fn want(resource: &'static ResourceTable, target: &Target, shape: Shape) -> Option<Want> {
    Some(match target {
        Target::String => Want::Text,
        Target::Integer => Want::Integer,
        Target::Number => Want::Number,
        Target::Boolean => Want::Flag,
        Target::Scalar => Want::Scalar,
        Target::Json => Want::json_of(resource, shape),
        Target::Tag => Want::Tag,
        Target::Enum(name) => Want::Choice(resource, resource.enumeration(name)?),
        Target::Struct(name) => Want::Struct(resource, resource.property_type(name)?),
        Target::StructOrText(name) => Want::StructOrText(resource, resource.property_type(name)?),
        Target::List(item) => want(resource, item, item_shape(shape))?.list(),
        Target::Map(item) => want(resource, item, item_shape(shape))?.map(),
    })
}
