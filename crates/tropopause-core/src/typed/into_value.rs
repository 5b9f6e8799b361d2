//! What a setter accepts.

use crate::{
    AWSProperty, Builder, Choice, Data, Enumeration, Json, Mark, OneOrMany, OrText, Scalar, Value,
};

/// A Rust value that can stand where a template wants a `T`.
///
/// Literals, arrays, `Vec`s, `Option`s, pairs, builders, handles and expressions all do, so a call
/// needs no `.into()`. An untyped [`Value`], such as `json!` makes, fits every `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be used where `{T}` is expected",
    note = "a `Missing<X>` in the type means that the required property X is not set"
)]
pub trait IntoValue<T> {
    /// The value as it stands in a template.
    fn into_value(self) -> Value;
}

impl<T> IntoValue<T> for Value {
    fn into_value(self) -> Value {
        self
    }
}

impl<T> IntoValue<T> for &Value {
    fn into_value(self) -> Value {
        self.clone()
    }
}

impl<T, V: IntoValue<T>> IntoValue<T> for Option<V> {
    fn into_value(self) -> Value {
        self.map_or_else(|| Value::no_value().marked(Mark::Omitted), V::into_value)
    }
}

/// Lets each of the Rust types stand for each of the targets.
macro_rules! literals {
    ($($rust:ty),* => $targets:tt, $convert:expr) => {
        $(literals!(@each $rust, $targets, $convert);)*
    };
    (@each $rust:ty, [$($target:ident $(<$argument:ty>)? $(for $generic:ident)?),*], $convert:expr) => {$(
        impl<$($generic)?> IntoValue<$target$(<$argument>)?> for $rust {
            #[inline]
            fn into_value(self) -> Value {
                $convert(self)
            }
        }
    )*};
}

literals!(&str, &&str, &String => [String, Scalar, Json, OneOrMany<String>], copied);
literals!(&str, &&str, &String => [Choice<E> for E, OrText<B> for B], copied);
literals!(String => [String, Scalar, Json, OneOrMany<String>], Value::string);
literals!(String => [Choice<E> for E, OrText<B> for B], Value::string);
literals!(i32, i64, u8, u16, u32, u64, usize => [i64, f64, Scalar, Json], integer);
literals!(f32, f64 => [f64, Scalar, Json], float);
literals!(bool => [bool, Scalar, Json], |flag| Value::from(Data::Bool(flag)));

fn copied(text: impl AsRef<str>) -> Value {
    Value::string(text.as_ref().to_owned())
}

fn integer(number: impl ToString) -> Value {
    Data::Number(number.to_string().into()).into()
}

/// `Display` gives the shortest digits that read back as the same number, and never an exponent.
fn float(number: impl ToString + Into<f64>) -> Value {
    let digits = number.to_string();
    if !number.into().is_finite() {
        return Value::invalid(format!("{digits} is not a number that a template can hold"));
    }
    Data::Number(if digits.contains('.') { digits } else { digits + ".0" }.into()).into()
}

impl<E: Enumeration> IntoValue<Choice<E>> for E {
    fn into_value(self) -> Value {
        Value::string(self.as_str())
    }
}

impl<B: Builder> IntoValue<B> for B {
    fn into_value(mut self) -> Value {
        std::mem::take(&mut self.object_mut().properties)
    }
}

impl<B: Builder> IntoValue<OrText<B>> for B {
    fn into_value(self) -> Value {
        IntoValue::<B>::into_value(self)
    }
}

impl<B: Builder> IntoValue<OneOrMany<B>> for B {
    fn into_value(self) -> Value {
        IntoValue::<B>::into_value(self)
    }
}

impl<B: AWSProperty> IntoValue<Json> for B {
    fn into_value(self) -> Value {
        IntoValue::<B>::into_value(self)
    }
}
