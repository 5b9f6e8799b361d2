//! Props tables: what is known about each type, as static data.

mod catalog;
mod rule;
mod stored;
mod text;

pub use catalog::{Catalog, Service};
pub use rule::{Kind, Matcher, Rule};
pub use stored::StaticTable;

/// One resource type, with every type that its properties lead to.
#[derive(Debug)]
pub struct ResourceTable {
    /// The resource's own properties, under its full name such as `AWS::EMR::Cluster`.
    pub table: Table,
    /// Its property types, sorted by name.
    pub types: &'static [Table],
    /// Its lists of allowed strings, sorted by name.
    pub enums: &'static [Enum],
    /// What `Fn::GetAtt` can read, sorted by name.
    pub attributes: &'static [Attribute],
    /// What kind of string `Ref` yields, such as `AWS::IAM::Role.Name`, where that is known.
    pub ref_format: Option<&'static str>,
    /// The properties that identify an existing resource for an import.
    pub identifier: &'static [&'static str],
    /// The property that holds the resource's tags.
    pub tags: Option<&'static str>,
    /// Where the type exists.
    pub regions: Regions,
}

/// The properties of a resource or of a property type.
#[derive(Debug)]
pub struct Table {
    /// The type's name.
    pub name: &'static str,
    /// Its properties, sorted by name.
    pub props: &'static [Prop],
    /// Rules over several properties, and hooks on the whole type.
    pub rules: &'static [Rule],
    /// Whether it takes properties that are not listed.
    pub open: bool,
}

/// A property: AWS's name, shape, presence, update behaviour, and constraints and hooks.
#[derive(Clone, Copy, Debug)]
pub struct Prop(pub &'static str, pub Shape, pub Presence, pub Update, pub &'static [Rule]);

/// An attribute: AWS's name, shape, and its [`Rule::Format`] where one is known.
#[derive(Clone, Copy, Debug)]
pub struct Attribute(pub &'static str, pub Shape, pub &'static [Rule]);

/// A shape and the rules for values of it.
#[derive(Clone, Copy, Debug)]
pub struct Type(pub Shape, pub &'static [Rule]);

/// What kind of value a property takes.
#[derive(Clone, Copy, Debug)]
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
    /// A string from the list of this name in [`ResourceTable::enums`].
    Enum(&'static str),
    /// The type of this name in [`ResourceTable::types`]. A name lets types be recursive.
    Struct(&'static str),
    /// A list.
    List(&'static Type),
    /// A map from any key.
    Map(&'static Type),
    /// Any of several. The first is the one that the builder offers.
    Either(&'static [Type]),
}

/// Whether a property must be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It may be left out.
    Optional,
    /// Rust code without it does not compile.
    Required,
    /// Only the registry schema requires it, so Rust does not and the checker does.
    Checked,
}

/// What a change of a property does to its resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Update {
    /// The resource is updated in place.
    InPlace,
    /// The resource may be replaced, depending on the change.
    MayReplace,
    /// The resource is replaced.
    Replaces,
}

/// A list of allowed strings.
#[derive(Debug)]
pub struct Enum {
    /// The list's name.
    pub name: &'static str,
    /// The values, in the order of the Rust enum's variants.
    pub values: &'static [&'static str],
    /// Whether the service ignores letter case.
    pub any_case: bool,
}

/// Every known region, and one bit for each of them that has the type. No bit means "not known".
#[derive(Clone, Copy, Debug)]
pub struct Regions(pub &'static [&'static str], pub u128);

impl ResourceTable {
    /// The type's full name, such as `AWS::EMR::Cluster`.
    pub fn name(&self) -> &'static str {
        self.table.name
    }

    /// The property type that a [`Shape::Struct`] names.
    pub fn property_type(&self, name: &str) -> Option<&'static Table> {
        find(self.types, name, |table| table.name)
    }

    /// The list that a [`Shape::Enum`] names.
    pub fn enumeration(&self, name: &str) -> Option<&'static Enum> {
        find(self.enums, name, |list| list.name)
    }

    /// Calls `visit` with every rule of the resource and its types, those inside others too.
    pub fn for_each_rule(&self, visit: &mut dyn FnMut(&Rule)) {
        for table in self.types.iter().chain([&self.table]) {
            Rule::walk(table.rules, visit);
            table.props.iter().for_each(|prop| prop.ty().for_each_rule(visit));
        }
    }

    /// The attribute of this name.
    pub fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        find(self.attributes, name, Attribute::name)
    }
}

fn find<T>(sorted: &'static [T], name: &str, key: fn(&T) -> &'static str) -> Option<&'static T> {
    sorted.binary_search_by(|row| key(row).cmp(name)).ok().map(|index| &sorted[index])
}

impl Table {
    /// The property of this name.
    pub fn prop(&self, name: &str) -> Option<&'static Prop> {
        find(self.props, name, Prop::name)
    }

    /// What this type calls a tag's key and value, if it has both.
    pub fn tag_fields(&self) -> Option<(&'static str, &'static str)> {
        [("Key", "Value"), ("key", "value"), ("TagKey", "TagValue")]
            .into_iter()
            .find(|(key, value)| self.prop(key).is_some() && self.prop(value).is_some())
    }
}

impl Prop {
    /// AWS's name.
    pub fn name(&self) -> &'static str {
        self.0
    }

    /// The shape and its rules.
    pub fn ty(&self) -> Type {
        Type(self.1, self.4)
    }

    /// Whether it must be set.
    pub fn presence(&self) -> Presence {
        self.2
    }

    /// What a change does to the resource.
    pub fn update(&self) -> Update {
        self.3
    }
}

impl Attribute {
    /// AWS's name, which may hold dots.
    pub fn name(&self) -> &'static str {
        self.0
    }

    /// The shape and its format.
    pub fn ty(&self) -> Type {
        Type(self.1, self.2)
    }
}

impl Type {
    /// The shape.
    pub fn shape(&self) -> Shape {
        self.0
    }

    /// The constraints and hooks.
    pub fn rules(&self) -> &'static [Rule] {
        self.1
    }

    fn for_each_rule(&self, visit: &mut dyn FnMut(&Rule)) {
        Rule::walk(self.rules(), visit);
        match self.shape() {
            Shape::List(item) | Shape::Map(item) => item.for_each_rule(visit),
            Shape::Either(all) => all.iter().for_each(|ty| ty.for_each_rule(visit)),
            _ => {}
        }
    }
}

impl Enum {
    /// Whether `text` is one of the values.
    pub fn allows(&self, text: &str) -> bool {
        self.values
            .iter()
            .any(|value| *value == text || self.any_case && value.eq_ignore_ascii_case(text))
    }
}

impl Regions {
    /// Whether `region` has the type, or `None` where the data does not say.
    pub fn has(&self, region: &str) -> Option<bool> {
        let index = self.0.iter().position(|known| *known == region)?;
        (self.1 != 0).then_some(self.1 >> index & 1 == 1)
    }
}
