//! Adding resources, typed or not.

use tropopause_core::{
    AWSObject, Builder, Handle, IntoValue, Json, Map, Mark, Object, Origin, Reference,
    ResourceBuilder, ResourceTable, Value,
};

use super::parts::text;
use super::transforms;
use crate::Template;

/// A resource whose type is only a name: a custom resource, a module, a type from the registry, or
/// one of AWS's that is newer than the tables.
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is added to a template"]
pub struct Resource(Object);

impl Resource {
    /// A resource of the type `name`, such as `My::Network::Vpc::MODULE`.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self::of(text(name))
    }

    /// A resource of a type that is newer than the tables.
    #[track_caller]
    pub fn unchecked(name: &str) -> Self {
        Self::of(text(name).marked(Mark::Unchecked))
    }

    /// A resource of the type `Custom::{name}`, which the function or topic `service_token` serves.
    #[track_caller]
    pub fn custom(name: &str, service_token: impl IntoValue<String>) -> Self {
        Self::new(&format!("Custom::{name}")).property("ServiceToken", service_token.into_value())
    }

    #[track_caller]
    fn of(name: Value) -> Self {
        let mut object = Object::new();
        object.attributes.push("Type".into(), name);
        Self(object)
    }

    /// Sets the property `name`.
    #[track_caller]
    pub fn property(self, name: &str, value: impl IntoValue<Json>) -> Self {
        self.set([name], value)
    }
}

impl Builder for Resource {
    fn object(&self) -> &Object {
        &self.0
    }

    fn object_mut(&mut self) -> &mut Object {
        &mut self.0
    }
}

impl ResourceBuilder for Resource {
    type Attributes = ();

    fn attributes(_: Reference) {}
}

impl AWSObject for Resource {
    fn table() -> Option<&'static ResourceTable> {
        None
    }

    fn from_object(object: Object) -> Self {
        Self(object)
    }
}

/// Takes the object out of a builder.
pub(super) fn into_object(mut builder: impl Builder) -> Object {
    let empty = Object { properties: Value::default(), attributes: Map::new() };
    std::mem::replace(builder.object_mut(), empty)
}

impl Template {
    /// Adds a resource. The handle stands for its `Ref`, and has its attributes as methods.
    #[track_caller]
    pub fn add<R: AWSObject>(&mut self, logical_id: impl AsRef<str>, resource: R) -> Handle<R> {
        self.add_object(logical_id.as_ref(), into_object(resource), R::table()).into()
    }

    #[track_caller]
    fn add_object(
        &mut self,
        logical_id: &str,
        object: Object,
        table: Option<&'static ResourceTable>,
    ) -> Reference {
        let mut resource = self.assemble(object, table);
        self.tag_resource(logical_id, &mut resource);
        self.push("Resources", logical_id, resource);
        self.declare(logical_id)
    }

    /// The resource as it stands in a document. The template takes on its table and transforms.
    #[track_caller]
    pub(super) fn assemble(
        &mut self,
        Object { properties, attributes }: Object,
        table: Option<&'static ResourceTable>,
    ) -> Value {
        let mut resource = Map { entries: Vec::with_capacity(2 + attributes.len()) };
        if let Some(table) = table {
            resource.push("Type".into(), Value::string(table.name()));
            if !self.tables.iter().any(|known| std::ptr::eq(*known, table)) {
                self.tables.push(table);
            }
        }
        resource.entries.extend(attributes.entries);
        if !properties.as_map().is_some_and(Map::is_empty) {
            resource.push("Properties".into(), properties);
        }

        transforms::of_resource(&resource).for_each(|name| self.require_transform(name));
        Value::from(resource).at(Origin::caller())
    }
}
