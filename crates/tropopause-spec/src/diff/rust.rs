//! What the generated code of a resource offers, and whether programs written for it still compile.

use std::collections::BTreeMap;

use tropopause_core::{Enum, Prop, ResourceTable, Table};

use crate::Target;
use crate::model::{Resource, Type};

/// How the generator spells AWS's names in Rust. It has the one value of this type.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// A property type or an enum.
    pub property_type: fn(&str) -> String,
    /// The setters of a type, in the order of its properties.
    pub setters: fn(&Table) -> Vec<String>,
    /// The accessors of a resource, in the order of its attributes.
    pub accessors: fn(&ResourceTable) -> Vec<String>,
    /// The variants of an enum, in the order of its values.
    pub variants: fn(&Enum) -> Vec<String>,
}

/// The generated code of one version of a resource.
pub(super) struct Api {
    table: &'static ResourceTable,
    spelling: Spelling,
}

impl Api {
    pub fn new(name: &str, resource: &Resource, spelling: Spelling) -> Self {
        Self { table: resource.table(name, &[]), spelling }
    }

    /// The property types, but for the shared `Tag`.
    pub fn builders(&self) -> impl Iterator<Item = &'static str> {
        self.table.types.iter().filter(|ty| !Target::is_shared_tag(ty)).map(|ty| ty.name)
    }

    /// The Rust name of a property type or an enum, if it has an item in the resource's module.
    pub fn item(&self, name: &str) -> Option<String> {
        let has_builder =
            self.table.property_type(name).is_some_and(|ty| !Target::is_shared_tag(ty));
        (has_builder || self.table.enumeration(name).is_some())
            .then(|| (self.spelling.property_type)(name))
    }

    /// The setter of each property of the type `holder`, or with `None` of the resource.
    pub fn setters(&self, holder: Option<&str>) -> BTreeMap<&'static str, String> {
        let table =
            holder.and_then(|name| self.table.property_type(name)).unwrap_or(&self.table.table);
        table.props.iter().map(Prop::name).zip((self.spelling.setters)(table)).collect()
    }

    /// The accessor of each attribute, and what it yields.
    pub fn accessors(&self) -> BTreeMap<&'static str, (String, Target)> {
        let named = self.table.attributes.iter().zip((self.spelling.accessors)(self.table));
        named
            .map(|(row, name)| (row.name(), (name, Target::of(self.table, row.ty().shape()))))
            .collect()
    }

    /// The variant of each value of an enum.
    pub fn variants(&self, name: &str) -> BTreeMap<&'static str, String> {
        let named =
            |list: &Enum| list.values.iter().copied().zip((self.spelling.variants)(list)).collect();
        self.table.enumeration(name).map(named).unwrap_or_default()
    }

    fn target(&self, ty: &Type) -> Target {
        Target::of(self.table, ty.row().shape())
    }

    fn is_pair(&self, name: &str) -> bool {
        self.table.property_type(name).is_some_and(Target::is_pair)
    }

    /// Whether every argument of this version's setter for `old` fits `next`'s setter for `new`.
    pub fn arguments_fit(&self, old: &Type, next: &Self, new: &Type) -> bool {
        self.fits(&self.target(old), next, &next.target(new))
    }

    /// This mirrors the runtime's implementations of `IntoValue`.
    fn fits(&self, old: &Target, next: &Self, new: &Target) -> bool {
        use Target::{
            Boolean, Enum, Integer, Json, List, Map, Number, Scalar, String, Struct, StructOrText,
            Tag,
        };
        let same = |old, new| self.item(old) == next.item(new);
        match (old, new) {
            // Free JSON is taken to be written with `json!`, which fits everything.
            (Json, _)
            | (String | Integer | Number | Boolean | Scalar, Scalar | Json)
            | (String, String | Enum(_) | StructOrText(_))
            | (Integer, Integer | Number)
            | (Number, Number)
            | (Boolean, Boolean)
            | (Tag, Tag) => true,
            (Enum(old), Enum(new)) | (StructOrText(old), StructOrText(new)) => same(old, new),
            (Struct(old), Struct(new)) => {
                same(old, new) && (!self.is_pair(old) || next.is_pair(new))
            }
            (Struct(old), StructOrText(new)) => same(old, new) && !self.is_pair(old),
            (Struct(old), Json) => same(old, old) && !self.is_pair(old),
            (StructOrText(old), Json) => same(old, old),
            (List(old), List(new)) | (Map(old), Map(new)) => self.fits(old, next, new),
            (List(old) | Map(old), Json) => self.fits(old, next, &Json),
            _ => false,
        }
    }
}
