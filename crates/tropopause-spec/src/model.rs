//! The one model that both of AWS's formats are read into.

use std::collections::{BTreeMap, BTreeSet};

pub use tropopause_core::{Presence, Rule, Update};

/// Resource types, merged and patched: all that the generator and the diff need.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The resource types by full name, such as `AWS::EMR::Cluster`.
    pub resources: BTreeMap<String, Resource>,
    /// What was wrong with single entries, each with its place.
    pub warnings: Vec<String>,
    /// The modules that share one Cargo feature.
    pub shared_modules: BTreeSet<String>,
}

/// A resource type. It owns every type that its properties lead to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resource {
    /// The resource's own properties.
    pub body: Struct,
    /// Its property types by name. No two names, here or in `enums`, give the same Rust name.
    pub types: BTreeMap<String, Struct>,
    /// Its lists of allowed strings by name.
    pub enums: BTreeMap<String, Enum>,
    /// What `Fn::GetAtt` can read. No attribute's shape names a struct or an enum.
    pub attributes: BTreeMap<String, Type>,
    /// What kind of string `Ref` yields, where that is known.
    pub ref_format: Option<&'static str>,
    /// The properties that identify an existing resource.
    pub identifier: Vec<String>,
    /// The property that holds its tags.
    pub tags: Option<String>,
    /// The regions that have it, sorted. Empty where that is not known.
    pub regions: Vec<String>,
}

/// A set of named properties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Struct {
    /// The properties by AWS's name.
    pub properties: BTreeMap<String, Property>,
    /// Rules over several properties, and hooks on the whole type.
    pub rules: Vec<Rule>,
    /// Whether it takes properties that are not listed.
    pub open: bool,
    /// The address of its page in AWS's documentation.
    pub link: Option<String>,
    /// The schema's own words. AWS's pinned schemas have none.
    pub description: Option<String>,
}

/// One property of a [`Struct`].
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// What it takes.
    pub ty: Type,
    /// Whether it must be set.
    pub presence: Presence,
    /// What a change does to the resource.
    pub update: Update,
    /// The specification's word for it or its items, where two words have one shape:
    /// `Integer` or `Long`, `String` or `Timestamp`.
    pub primitive: Option<&'static str>,
    /// The schema's own words.
    pub description: Option<String>,
}

/// A shape and the rules for values of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    /// The kind of value.
    pub shape: Shape,
    /// Constraints and hooks.
    pub rules: Vec<Rule>,
}

/// The kind of a value. [`tropopause_core::Shape`] is the same as static data.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A string.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// A JSON object of any content.
    Object,
    /// Any JSON.
    Any,
    /// A string from the list of this name in [`Resource::enums`].
    Enum(String),
    /// The type of this name in [`Resource::types`].
    Struct(String),
    /// A list.
    List(Box<Type>),
    /// A map from any key.
    Map(Box<Type>),
    /// Any of two or more, none of them an `Either`. The most typed comes first.
    Either(Vec<Type>),
}

/// A list of allowed strings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Enum {
    /// The values, sorted.
    pub values: Vec<String>,
    /// Whether the service ignores letter case.
    pub any_case: bool,
}

impl From<Shape> for Type {
    fn from(shape: Shape) -> Self {
        Self { shape, rules: Vec::new() }
    }
}
