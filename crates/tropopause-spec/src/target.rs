//! What a setter takes. The generator, the importer and the diff's verdicts all ask here.

use tropopause_core::{ResourceTable, Shape, Table, Type};

/// The `T` of a setter's `impl IntoValue<T>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// `String`.
    String,
    /// `i64`.
    Integer,
    /// `f64`.
    Number,
    /// `bool`.
    Boolean,
    /// `Scalar`: a string, a number or a boolean.
    Scalar,
    /// `Json`: anything, complete builders too.
    Json,
    /// The runtime's `Tag`, or a pair.
    Tag,
    /// `Choice<E>`: the enum of this name in the table, or a string.
    Enum(&'static str),
    /// The builder of the property type of this name in the table.
    Struct(&'static str),
    /// `OrText<B>`: the builder of this name, or a string.
    StructOrText(&'static str),
    /// `Vec<T>`.
    List(Box<Target>),
    /// `MapOf<T>`.
    Map(Box<Target>),
}

impl Target {
    /// What the setter of a property of `resource` with this shape takes.
    pub fn of(resource: &ResourceTable, shape: Shape) -> Self {
        match shape {
            Shape::String => Self::String,
            Shape::Integer => Self::Integer,
            Shape::Number => Self::Number,
            Shape::Boolean => Self::Boolean,
            Shape::Object | Shape::Any => Self::Json,
            Shape::Enum(name) => Self::Enum(name),
            Shape::Struct(name)
                if resource.property_type(name).is_some_and(Self::is_shared_tag) =>
            {
                Self::Tag
            }
            Shape::Struct(name) => Self::Struct(name),
            Shape::List(item) => Self::List(Box::new(Self::of(resource, item.shape()))),
            Shape::Map(item) => Self::Map(Box::new(Self::of(resource, item.shape()))),
            Shape::Either(alternatives) => Self::of_either(resource, alternatives),
        }
    }

    /// What the accessor of an attribute with this shape yields.
    pub fn of_attribute(shape: Shape) -> Self {
        match shape {
            Shape::String => Self::String,
            Shape::Integer => Self::Integer,
            Shape::Number => Self::Number,
            Shape::Boolean => Self::Boolean,
            Shape::List(item) => Self::List(Box::new(Self::of_attribute(item.shape()))),
            _ => Self::Json,
        }
    }

    /// Free JSON among the alternatives needs no target of its own, since `json!` fits any.
    fn of_either(resource: &ResourceTable, alternatives: &[Type]) -> Self {
        let mut targets: Vec<Self> =
            alternatives.iter().map(|ty| Self::of(resource, ty.shape())).collect();
        targets.dedup();
        let has_json = targets.contains(&Self::Json);
        targets.retain(|target| *target != Self::Json);
        let is_scalar = |target: &Self| {
            matches!(
                target,
                Self::String | Self::Integer | Self::Number | Self::Boolean | Self::Enum(_)
            )
        };
        match &targets[..] {
            [Self::String] if has_json => Self::Json,
            [only] | [only @ Self::Enum(_), .., Self::String] => only.clone(),
            [Self::Struct(name), Self::String] => Self::StructOrText(name),
            [Self::Struct(_), Self::Struct(_), ..] | [] => Self::Json,
            all if all.iter().all(is_scalar) => Self::Scalar,
            all if all.iter().any(is_scalar) => Self::Json,
            [first, ..] => first.clone(),
        }
    }

    /// Whether the runtime's `Tag` stands for this property type, which then has no builder.
    pub fn is_shared_tag(table: &Table) -> bool {
        table.name == "Tag"
            && table.props.len() == 2
            && Self::is_pair(table)
            && table.prop("Key").is_some()
    }

    /// Whether a `(key, value)` pair can stand for this property type.
    pub fn is_pair(table: &Table) -> bool {
        table.tag_fields().is_some_and(|(key, value)| {
            table.props.iter().all(|prop| match prop.name() {
                name if name == key || name == value => {
                    matches!(prop.ty().shape(), Shape::String | Shape::Enum(_) | Shape::Either(_))
                }
                _ => prop.presence() == tropopause_core::Presence::Optional,
            })
        })
    }
}
