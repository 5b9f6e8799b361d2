//! Defines the builders of the structures that no specification describes.

use tropopause_core::{Map, Mark, Object, Origin, Path, Value};

/// A setter of one of these builders, for `tropopause import` to write calls of it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Setter {
    /// The key that it sets.
    pub key: &'static str,
    /// The method.
    pub name: &'static str,
    /// Whether it takes a name too, and sets that one entry of a map.
    pub is_entry: bool,
    /// The `T` of the `IntoValue<T>` that it takes.
    pub takes: &'static str,
}

/// Defines builders. A line such as `set timeout "Timeout": String;` is a setter, and its first
/// word says how it works: `set` replaces the value, `add` appends to one value or a list of them,
/// and `entry` sets one key of a map.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$setter_doc:meta])* $how:ident $setter:ident $key:literal: $target:ty;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use = "a builder does nothing until it is used in a template"]
        pub struct $name(tropopause_core::Object);

        impl $name {
            #[doc(hidden)]
            pub const SETTERS: &[crate::Setter] = &[$(crate::Setter {
                key: $key,
                name: stringify!($setter),
                is_entry: super::builders::builders!(@is_entry $how),
                takes: super::builders::builders!(@takes $how $target),
            }),*];

            $(super::builders::builders!(@$how $(#[$setter_doc])* $setter $key $target);)*
        }

        impl tropopause_core::Builder for $name {
            fn object(&self) -> &tropopause_core::Object {
                &self.0
            }

            fn object_mut(&mut self) -> &mut tropopause_core::Object {
                &mut self.0
            }
        }

        impl tropopause_core::IntoValue<tropopause_core::Json> for $name {
            fn into_value(self) -> tropopause_core::Value {
                self.0.properties
            }
        }
    )*};
    (@is_entry entry) => { true };
    (@is_entry $how:ident) => { false };
    (@takes add $target:ty) => { concat!("OneOrMany<", stringify!($target), ">") };
    (@takes $how:ident $target:ty) => { stringify!($target) };
    (@set $(#[$doc:meta])* $setter:ident $key:literal $target:ty) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $setter(mut self, value: impl tropopause_core::IntoValue<$target>) -> Self {
            self.0.set($key, value.into_value());
            self
        }
    };
    (@add $(#[$doc:meta])* $setter:ident $key:literal $target:ty) => {
        $(#[$doc])*
        ///
        /// It takes one or a list, and a further call adds to them.
        #[track_caller]
        pub fn $setter(
            mut self,
            value: impl tropopause_core::IntoValue<tropopause_core::OneOrMany<$target>>,
        ) -> Self {
            super::builders::add(&mut self.0, [$key], value.into_value());
            self
        }
    };
    (@entry $(#[$doc:meta])* $setter:ident $key:literal $target:ty) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $setter(
            mut self,
            name: &str,
            value: impl tropopause_core::IntoValue<$target>,
        ) -> Self {
            super::builders::entry(&mut self.0, &[$key, name], value.into_value());
            self
        }
    };
}

/// Gives builders a `new` and a `Default` that set nothing.
macro_rules! start_empty {
    ($($name:ident),*) => {$(
        impl $name {
            /// Starts with nothing set.
            #[track_caller]
            pub fn new() -> Self {
                Self(tropopause_core::Object::new())
            }
        }

        impl Default for $name {
            #[track_caller]
            fn default() -> Self {
                Self::new()
            }
        }
    )*};
}

pub(super) use {builders, start_empty};

/// Appends to the one value or the list at `keys`.
#[track_caller]
pub(super) fn add<const N: usize>(object: &mut Object, keys: [&str; N], value: Value) {
    let value = value.at(Origin::caller());
    match object.properties.get_path_mut(&Path::from(keys).0) {
        Some(place) => super::parts::append(place, value),
        None => entry(object, &keys, value),
    }
}

/// Sets what `keys` lead to. Unlike the steps of a path they are never indexes, even a `0`.
#[track_caller]
pub(super) fn entry(object: &mut Object, keys: &[&str], value: Value) {
    let path = Path(keys.iter().map(|&key| key.to_owned()).collect());
    for depth in 1..keys.len() {
        let parents = &path.0[..depth];
        if value.mark != Mark::Omitted && object.properties.get_path(parents).is_none() {
            object.set_path(&Path(parents.to_vec()), Map::new().into());
        }
    }
    object.set_path(&path, value);
}
