//! What generated code is made of. Programs do not need this module.
//!
//! A generated type is an alias, `type Cluster<A = Set> = Builder<kind::Cluster<A>>`, of one generic
//! struct per service. A struct per type would need its own `new`, `Clone`, `Debug` and accessors,
//! and compiling those takes longer than all the setters do. The generic struct cannot live here,
//! since only the crate that defines a type can give it methods.

pub use std::{string::String, vec::Vec};

use crate::StaticTable;
pub use crate::{
    Choice, Enumeration, Expr, IntoValue, Json, MapOf, Missing, OrText, Reference, Scalar, Set,
    Tag, define_builder,
};

/// A kind in the state that `new` returns: no required property is set.
pub trait New {}

/// The kind of a resource, in any state.
pub trait AnyResource {}

/// The kind of a complete resource.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a complete resource",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait Resource: AnyResource {
    /// The accessors of its handle.
    type Attributes;

    /// Its table, and the constructor of its accessors.
    const PARTS: Parts<Self::Attributes>;
}

/// A resource's table, and the constructor of its accessors.
pub type Parts<A> = (&'static StaticTable, fn(Reference) -> A);

/// A resource's table, and the name of a property type in it.
pub type Entry = (&'static StaticTable, &'static str);

/// The kind of a complete value of a property type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a complete value of a property type",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait Property {
    /// Where its table is.
    const TABLE: Entry;
}

/// The kind of a property type that a `(key, value)` pair can stand for.
pub trait Pair: Property {}

/// Defines a service's `Builder`, and the `set` that its setters call.
#[doc(hidden)]
#[macro_export]
macro_rules! define_builder {
    () => {
        /// The struct behind this module's types. Use it by their names.
        #[must_use = "a builder does nothing until it is added to a template"]
        pub struct Builder<K>($crate::Object, ::std::marker::PhantomData<fn() -> K>);

        impl<K: $crate::runtime::New> Builder<K> {
            /// Starts with no property set.
            #[track_caller]
            #[allow(clippy::new_without_default)]
            pub fn new() -> Self {
                Self($crate::Object::new(), ::std::marker::PhantomData)
            }
        }

        #[track_caller]
        #[allow(dead_code)]
        fn set<T, K, Next>(
            Builder(mut object, _): Builder<K>,
            name: &'static str,
            value: impl $crate::IntoValue<T>,
        ) -> Builder<Next> {
            object.set(name, value.into_value());
            Builder(object, ::std::marker::PhantomData)
        }

        impl<K> ::std::clone::Clone for Builder<K> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), self.1)
            }
        }

        impl<K> ::std::fmt::Debug for Builder<K> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::runtime::debug(::std::any::type_name::<K>(), &self.0, f)
            }
        }

        impl<K> $crate::Builder for Builder<K> {
            fn object(&self) -> &$crate::Object {
                &self.0
            }

            fn object_mut(&mut self) -> &mut $crate::Object {
                &mut self.0
            }
        }

        impl<K: $crate::runtime::AnyResource> $crate::ResourceBuilder for Builder<K> {}

        impl<K: $crate::runtime::Resource> $crate::AWSObject for Builder<K> {
            type Attributes = K::Attributes;

            fn table() -> ::std::option::Option<&'static $crate::ResourceTable> {
                ::std::option::Option::Some(K::PARTS.0.get())
            }

            fn attributes(reference: $crate::Reference) -> K::Attributes {
                K::PARTS.1(reference)
            }

            fn from_object(object: $crate::Object) -> Self {
                Self(object, ::std::marker::PhantomData)
            }
        }

        impl<K: $crate::runtime::Property> $crate::AWSProperty for Builder<K> {
            fn table() -> &'static $crate::Table {
                $crate::runtime::table(K::TABLE)
            }
        }

        impl<K: $crate::runtime::Pair> $crate::KeyValue for Builder<K> {
            fn fields() -> (&'static str, &'static str) {
                $crate::runtime::fields(K::TABLE)
            }
        }
    };
}

/// The table that a [`Property`] names.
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
    let path = kind.split('<').next().unwrap_or(kind);
    let mut fields = f.debug_struct(path.rsplit("::").next().unwrap_or(path));
    for map in object.properties.as_map().into_iter().chain([&object.attributes]) {
        for (key, value) in map.iter() {
            fields.field(key, value);
        }
    }
    fields.finish()
}
