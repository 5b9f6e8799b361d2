//! The template language, typed.

pub mod aws;
mod condition;
mod names;
mod output;
mod parameter;
mod parts;
mod resource;
mod template;
mod transforms;

pub use condition::{Compare, Condition, ConditionHandle, If, and, equals, not, or};
pub use names::Names;
pub use output::Output;
pub use parameter::{Parameter, ParameterHandle};
pub use resource::Resource;
pub use template::Template;

/// What nearly every program needs.
pub mod prelude {
    pub use tropopause_core::{AWSObject, AWSProperty, Builder as _, Enumeration as _};
    pub use tropopause_core::{Expr, Handle, IntoValue, Tag, Value, json, list, map};

    pub use crate::{Compare as _, ConditionHandle, Parameter, Resource, Template};
    pub use crate::{and, aws, equals, not, or};
}
