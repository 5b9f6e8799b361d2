//! What the builders of this module share.

use tropopause_core::{Data, Map, Mark, Origin, Value};

/// A map of `entries`, less the omitted ones.
pub(super) fn map_of<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    let mut map = Map { entries: Vec::with_capacity(N) };
    for (key, value) in entries {
        map.push(key.into(), value);
    }
    map.into()
}

/// A string that the user's call gave.
#[track_caller]
pub(super) fn text(text: &str) -> Value {
    Value::string(text.to_owned()).at(Origin::caller())
}

/// Adds to a place that holds one value or a list of them. `null` stands for none yet.
pub(super) fn append(place: &mut Value, more: Value) {
    if more.mark == Mark::Omitted {
        return;
    }
    if place.data == Data::Null {
        *place = more;
        return;
    }
    let items = |value: Value| match value.data {
        Data::List(items) => items,
        _ => vec![value],
    };
    let origin = place.origin;
    let mut all = items(std::mem::take(place));
    all.extend(items(more));
    *place = Value::list(all).at(origin);
}

/// Lets a struct whose field `expr` is an `Expr<$yields>` stand for it, by value or by reference.
macro_rules! expression {
    ($name:ident $(<$generic:ident>)? yields $yields:ty) => {
        impl<$($generic)?> std::ops::Deref for $name$(<$generic>)? {
            type Target = tropopause_core::Expr<$yields>;

            fn deref(&self) -> &Self::Target {
                &self.expr
            }
        }

        impl<Target, $($generic)?> tropopause_core::IntoValue<Target> for $name$(<$generic>)?
        where
            $yields: tropopause_core::Fits<Target>,
        {
            fn into_value(self) -> tropopause_core::Value {
                tropopause_core::IntoValue::<Target>::into_value(self.expr)
            }
        }

        impl<Target, $($generic)?> tropopause_core::IntoValue<Target> for &$name$(<$generic>)?
        where
            $yields: tropopause_core::Fits<Target>,
        {
            fn into_value(self) -> tropopause_core::Value {
                self.expr.cast()
            }
        }
    };
}

/// Lets a tuple struct around a `Value` stand for each of the targets, by value or by reference.
macro_rules! stands_for {
    ($name:ident: $($target:ty),*) => {$(
        impl tropopause_core::IntoValue<$target> for $name {
            fn into_value(self) -> tropopause_core::Value {
                self.0
            }
        }

        impl tropopause_core::IntoValue<$target> for &$name {
            fn into_value(self) -> tropopause_core::Value {
                self.0.clone()
            }
        }
    )*};
}

pub(super) use {expression, stands_for};
