//! What generated code is made of. Programs do not need this module.
//!
//! A generated type is an alias of one generic struct per service:
//! `type Step<R1 = Set, R2 = Set> = Builder<kind::Step, (R1, R2)>`, with a state for each required
//! property. A struct per type would need its own `new`, `Clone`, `Debug` and accessors, and
//! compiling those takes longer than all the setters do. The generic struct cannot live here, since
//! only the crate that defines a type can give it methods.

pub use std::{string::String, vec::Vec};

use crate::StaticTable;
pub use crate::{
    Choice, Enumeration, Expr, IntoValue, Json, MapOf, Missing, OrText, Reference, Scalar, Set,
    Tag, define_builder,
};

/// The marker of one generated type. `Role` is [`AsProperty`] or [`AsResource`].
pub trait Kind<Role = AsProperty> {
    /// The states that `new` starts with: a `Missing` for each required property.
    type Unset;

    /// Where its table is.
    const TABLE: Entry;
}

/// The role of a property type.
pub enum AsProperty {}

/// The role of a resource type.
pub enum AsResource {}

/// A resource's tables, and the name of a type in them.
pub type Entry = (&'static StaticTable, &'static str);

/// The marker of a resource type.
pub trait Resource: Kind<AsResource> {
    /// The accessors of its handle.
    type Attributes;

    /// Their constructor.
    const ATTRIBUTES: fn(Reference) -> Self::Attributes;
}

/// The marker of a property type that a `(key, value)` pair can stand for.
pub trait Pair: Kind {}

/// States in which every required property is set.
#[diagnostic::on_unimplemented(
    message = "a required property is not set: `{Self}`",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait Complete {}

impl Complete for Set {}

/// The most states in one tuple. More are nested.
pub const MAX_STATES: usize = 12;

macro_rules! complete {
    () => { impl Complete for () {} };
    ($first:ident $($rest:ident)*) => {
        impl<$first: Complete, $($rest: Complete),*> Complete for ($first, $($rest),*) {}
        complete!($($rest)*);
    };
}

complete!(A B C D E F G H I J K L);

/// Defines a service's `Builder`, and the `set` that its setters call.
#[doc(hidden)]
#[macro_export]
macro_rules! define_builder {
    () => {
        /// The struct behind this module's types. Use it by their names.
        #[must_use = "a builder does nothing until it is added to a template"]
        pub struct Builder<K, S>($crate::Object, ::std::marker::PhantomData<fn() -> (K, S)>);

        impl<K, S> Builder<K, S> {
            /// Starts with no property set.
            #[track_caller]
            pub fn new<Role>() -> Self
            where
                K: $crate::runtime::Kind<Role, Unset = S>,
            {
                Self($crate::Object::new(), ::std::marker::PhantomData)
            }
        }

        #[track_caller]
        fn set<T, K, S, Next>(
            Builder(mut object, _): Builder<K, S>,
            name: &'static str,
            value: impl $crate::IntoValue<T>,
        ) -> Builder<K, Next> {
            object.set(name, value.into_value());
            Builder(object, ::std::marker::PhantomData)
        }

        impl<K, S> ::std::clone::Clone for Builder<K, S> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), self.1)
            }
        }

        impl<K, S> ::std::fmt::Debug for Builder<K, S> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::runtime::debug(::std::any::type_name::<K>(), &self.0, f)
            }
        }

        impl<K, S> $crate::Builder for Builder<K, S> {
            fn object(&self) -> &$crate::Object {
                &self.0
            }

            fn object_mut(&mut self) -> &mut $crate::Object {
                &mut self.0
            }
        }

        impl<K: $crate::runtime::Resource, S> $crate::ResourceBuilder for Builder<K, S> {
            type Attributes = K::Attributes;

            fn attributes(reference: $crate::Reference) -> K::Attributes {
                K::ATTRIBUTES(reference)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<K: $crate::runtime::Resource, S: $crate::runtime::Complete> $crate::AWSObject
            for Builder<K, S>
        {
            fn table() -> ::std::option::Option<&'static $crate::ResourceTable> {
                ::std::option::Option::Some(K::TABLE.0.get())
            }

            fn from_object(object: $crate::Object) -> Self {
                Self(object, ::std::marker::PhantomData)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<K: $crate::runtime::Kind, S: $crate::runtime::Complete> $crate::AWSProperty
            for Builder<K, S>
        {
            fn table() -> &'static $crate::Table {
                $crate::runtime::table(K::TABLE)
            }
        }

        impl<K: $crate::runtime::Pair, S> $crate::KeyValue for Builder<K, S> {
            fn fields() -> (&'static str, &'static str) {
                $crate::runtime::fields(K::TABLE)
            }
        }
    };
}

/// The table that a [`Kind`] names.
pub fn table((resource, name): Entry) -> &'static crate::Table {
    resource.property_type(name).expect("a generated type has its table")
}

/// The value at `index` of the enum `name`.
pub fn value(resource: &StaticTable, name: &str, index: usize) -> &'static str {
    resource.enumeration(name).expect("a generated enum has its list").values[index]
}

/// The key and value of a [`Pair`].
pub fn fields(name: Entry) -> (&'static str, &'static str) {
    table(name).tag_fields().expect("a generated pair has a key and a value")
}

/// Prints a builder like a struct of the properties that are set.
///
/// # Errors
/// Passes on the formatter's.
pub fn debug(
    kind: &str,
    object: &crate::Object,
    f: &mut std::fmt::Formatter<'_>,
) -> std::fmt::Result {
    let mut fields = f.debug_struct(kind.rsplit("::").next().unwrap_or(kind));
    for map in object.properties.as_map().into_iter().chain([&object.attributes]) {
        for (key, value) in map.iter() {
            fields.field(key, value);
        }
    }
    fields.finish()
}
