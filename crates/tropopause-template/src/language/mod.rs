//! The template language, typed.

pub mod attributes;
pub mod aws;
mod builders;
mod condition;
pub mod dynamic;
mod edit;
mod existing;
mod for_each;
mod functions;
pub mod init;
mod names;
mod output;
mod parameter;
mod parts;
mod policy;
mod rename;
mod resource;
pub mod rules;
mod sections;
mod sub;
mod tags;
mod template;
pub(crate) mod transforms;

pub use builders::Setter;
pub use condition::{Compare, Condition, ConditionHandle, If, and, equals, not, or};
pub use for_each::for_each;
pub use functions::{
    FindInMap, Select, StackOutput, base64, cidr, find_in_map, get_att, get_azs, get_stack_output,
    import_value, join, length, number, ref_, select, split, to_json_string, transform,
};
pub use names::Names;
pub use output::Output;
pub use parameter::{Parameter, ParameterHandle};
pub use policy::{PolicyDocument, Principal, Statement};
pub use resource::Resource;
pub use sections::MappingHandle;
pub use sub::{Sub, sub};
pub(crate) use template::SECTIONS;
pub use template::Template;

/// What nearly every program needs.
pub mod prelude {
    pub use tropopause_core::{AWSObject, AWSProperty, Builder as _, Enumeration as _};
    pub use tropopause_core::{Expr, Handle, IntoValue, Tag, Value, json, list, map};

    pub use crate::attributes::{DeletionPolicy, ResourceAttributes as _, UpdateReplacePolicy};
    pub use crate::{Compare as _, ConditionHandle, Parameter, Resource, Template};
    pub use crate::{PolicyDocument, Principal, Statement};
    pub use crate::{and, equals, not, or};
    pub use crate::{attributes, aws, dynamic, init, rules};
    pub use crate::{base64, cidr, find_in_map, for_each, get_att, get_azs, get_stack_output};
    pub use crate::{import_value, join, length, number, ref_, select, split, sub};
    pub use crate::{to_json_string, transform};
}
