//! The traits of generated builders.

use crate::{IntoValue, Json, Object, Path, Reference, ResourceTable, Table, Value};

/// The state of a required property that has been set.
#[derive(Clone, Copy, Debug)]
pub enum Set {}

/// The state of the required property `P` before it is set.
#[derive(Clone, Copy, Debug)]
pub struct Missing<P>(P);

/// Any builder, complete or not. Its methods reach properties by path, where no setter does.
pub trait Builder: Sized {
    /// The untyped object inside.
    fn object(&self) -> &Object;

    /// The untyped object inside, to change it.
    fn object_mut(&mut self) -> &mut Object;

    /// Reads a property back: `queue.get("RedrivePolicy.maxReceiveCount")`.
    fn get(&self, path: impl Into<Path>) -> Option<&Value> {
        self.object().properties.get_path(&path.into().0)
    }

    /// Sets a property by its path. It is checked when the template is written.
    #[must_use]
    #[track_caller]
    fn set(mut self, path: impl Into<Path>, value: impl IntoValue<Json>) -> Self {
        self.object_mut().set_path(&path.into(), value.into_value());
        self
    }

    /// Sets a property that is newer than the tables, or a value that they wrongly refuse.
    #[must_use]
    #[track_caller]
    fn set_unchecked(self, path: impl Into<Path>, value: impl IntoValue<Json>) -> Self {
        self.set(path, value.into_value().unchecked())
    }

    /// Removes a property by its path.
    #[must_use]
    fn unset(mut self, path: impl Into<Path>) -> Self {
        self.object_mut().properties.unset_path(&path.into().0);
        self
    }
}

/// The builder of a resource, complete or not.
pub trait ResourceBuilder: Builder {
    /// The accessors that the resource's handle offers.
    type Attributes;

    /// The accessors of the resource that `reference` names.
    fn attributes(reference: Reference) -> Self::Attributes;
}

/// A complete resource, ready for `Template::add`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a complete resource",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait AWSObject: ResourceBuilder {
    /// The props table, or `None` for a resource whose type is only a name.
    fn table() -> Option<&'static ResourceTable>;

    /// The builder around `object`, whose required properties the checker vouches for.
    fn from_object(object: Object) -> Self;
}

/// A complete value of a property type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a complete value of a property type",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait AWSProperty: Builder {
    /// The props table.
    fn table() -> &'static Table;
}
