//! Expressions, typed by what they yield.

use std::marker::PhantomData;

use crate::{Choice, IntoValue, Json, OneOrMany, OrText, Scalar, Value};

/// A function call that yields a `T` at deployment.
pub struct Expr<T>(Value, PhantomData<fn() -> T>);

impl<T> Expr<T> {
    /// Declares that `value` yields a `T`.
    pub fn new(value: Value) -> Self {
        Self(value, PhantomData)
    }

    /// The expression without its type, so that it fits any property. Use it for a string that
    /// holds a number, such as a database's port.
    pub fn cast(&self) -> Value {
        self.0.clone()
    }

    /// The same as [`cast`](Self::cast), without a copy.
    pub fn into_untyped(self) -> Value {
        self.0
    }
}

impl<T> Clone for Expr<T> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<T> std::fmt::Debug for Expr<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What an expression yields can stand where a `T` belongs, as CloudFormation converts it.
#[diagnostic::on_unimplemented(
    message = "an expression that yields `{Self}` cannot be used where `{T}` is expected",
    note = "`select` takes an item from a list, and `join` makes a string of one",
    note = "`.cast()` lets a string that holds a number or a boolean stand for one"
)]
pub trait Fits<T> {}

macro_rules! fits {
    ($($yields:ty => $($target:ty),*;)*) => {$(
        $(impl Fits<$target> for $yields {})*
        impl Fits<String> for $yields {}
        impl Fits<Scalar> for $yields {}
        impl Fits<Json> for $yields {}
        impl Fits<OneOrMany<String>> for $yields {}
        impl<E> Fits<Choice<E>> for $yields {}
        impl<B> Fits<OrText<B>> for $yields {}
    )*};
}

fits! {
    String => ;
    i64 => i64, f64;
    f64 => i64, f64;
    bool => bool;
    Scalar => i64, f64, bool;
}

impl<T> Fits<T> for Json {}
impl<S: Fits<T>, T> Fits<Vec<T>> for Vec<S> {}
impl<S: Fits<T>, T> Fits<OneOrMany<T>> for Vec<S> {}
impl<S> Fits<Json> for Vec<S> {}

impl<S: Fits<T>, T> IntoValue<T> for Expr<S> {
    fn into_value(self) -> Value {
        self.0
    }
}

impl<S: Fits<T>, T> IntoValue<T> for &Expr<S> {
    fn into_value(self) -> Value {
        self.cast()
    }
}
