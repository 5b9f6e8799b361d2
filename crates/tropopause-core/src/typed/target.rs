//! What a setter asks for, where no type of the standard library says it.

use std::marker::PhantomData;

use crate::{IntoValue, Map, Origin, Value};

/// Any JSON: `json!`, a policy document, a builder, a string, an expression.
#[derive(Clone, Copy, Debug)]
pub enum Json {}

/// A string, a number or a boolean.
#[derive(Clone, Copy, Debug)]
pub enum Scalar {}

/// A variant of the enum `E`, or a string that is checked when the template is written.
#[derive(Clone, Copy, Debug)]
pub struct Choice<E>(PhantomData<E>);

/// The builder `B`, or a string.
#[derive(Clone, Copy, Debug)]
pub struct OrText<B>(PhantomData<B>);

/// One `T` or a list of them, as policies take.
#[derive(Clone, Copy, Debug)]
pub struct OneOrMany<T>(PhantomData<T>);

/// A generated enum of allowed values.
pub trait Enumeration: Copy {
    /// The value as AWS spells it.
    fn as_str(self) -> &'static str;
}

/// A property type that a `(key, value)` pair can stand for.
pub trait KeyValue {
    /// What the type calls the key and the value.
    fn fields() -> (&'static str, &'static str);
}

/// The `Key` and `Value` tag that most resources share. A pair, `("Team", "data")`, is one too.
#[derive(Clone, Debug)]
pub struct Tag(Value);

impl Tag {
    /// A tag.
    #[track_caller]
    pub fn new(key: impl IntoValue<String>, value: impl IntoValue<String>) -> Self {
        Self(pair(Self::fields(), key.into_value(), value.into_value()).at(Origin::caller()))
    }
}

impl KeyValue for Tag {
    fn fields() -> (&'static str, &'static str) {
        ("Key", "Value")
    }
}

impl IntoValue<Tag> for Tag {
    fn into_value(self) -> Value {
        self.0
    }
}

impl<T: KeyValue, K: IntoValue<String>, V: IntoValue<String>> IntoValue<T> for (K, V) {
    fn into_value(self) -> Value {
        pair(T::fields(), self.0.into_value(), self.1.into_value())
    }
}

/// A tag whose value is `None` is left out whole, as it is from a map of tags.
fn pair(fields: (&'static str, &'static str), key: Value, value: Value) -> Value {
    if value.mark == crate::Mark::Omitted {
        return value;
    }
    let mut map = Map { entries: Vec::with_capacity(2) };
    map.push(fields.0.into(), key);
    map.push(fields.1.into(), value);
    map.into()
}
