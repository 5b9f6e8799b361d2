//! The template language, typed.

mod template;

pub use template::Template;

/// What nearly every program needs.
pub mod prelude {
    pub use tropopause_core::{AWSObject, AWSProperty, Builder as _, Enumeration as _};
    pub use tropopause_core::{Expr, Handle, IntoValue, Tag, Value, json, list, map};

    pub use crate::Template;
}
