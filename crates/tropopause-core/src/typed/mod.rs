//! The types that let the compiler check a template. All of them are shells around a [`Value`].
//!
//! [`Value`]: crate::Value

mod builder;
mod collections;
mod expr;
mod handle;
mod into_value;
mod json;
mod object;
pub mod runtime;
mod target;

pub use builder::{AWSObject, AWSProperty, Builder, Missing, ResourceBuilder, Set};
pub use collections::{List, MapOf};
pub use expr::{Expr, Fits};
pub use handle::{Declaration, Handle, Reference};
pub use into_value::IntoValue;
pub use object::Object;
pub use target::{Choice, Enumeration, Json, KeyValue, OneOrMany, OrText, Scalar, Tag};
