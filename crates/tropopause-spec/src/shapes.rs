//! Small operations on the model's types, shared by the readers, the merge and the patches.

use std::collections::BTreeMap;
use std::fmt;

use crate::model::{Property, Resource, Rule, Shape, Struct, Type, Update};

/// Makes `items` static. Rules and tables are static data, since generated code states them so.
/// A process reads only a few models, so what they leak is small.
pub(crate) fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub(crate) fn leak_str(text: &str) -> &'static str {
    Box::leak(text.into())
}

pub(crate) fn leak_strs<S: AsRef<str>>(
    texts: impl IntoIterator<Item = S>,
) -> &'static [&'static str] {
    leak(texts.into_iter().map(|text| leak_str(text.as_ref())))
}

impl Type {
    /// A type that takes any of `types`, with the most typed first and otherwise in their order.
    pub(crate) fn either(types: impl IntoIterator<Item = Type>) -> Type {
        let mut all: Vec<Type> = Vec::new();
        for alternative in types.into_iter().flat_map(Type::alternatives) {
            if !all.contains(&alternative) {
                all.push(alternative);
            }
        }
        all.sort_by_key(|ty| match ty.shape {
            Shape::Struct(_) | Shape::List(_) | Shape::Map(_) => 0,
            Shape::Enum(_) => 1,
            Shape::Integer | Shape::Number | Shape::Boolean => 2,
            Shape::String => 3,
            Shape::Object => 4,
            Shape::Any | Shape::Either(_) => 5,
        });
        match all.len() {
            0 => Shape::Any.into(),
            1 => all.remove(0),
            _ => Shape::Either(all).into(),
        }
    }

    /// The alternatives of an `Either`, each with the rules of the whole, or else this type.
    pub(crate) fn alternatives(self) -> Vec<Type> {
        let Shape::Either(mut alternatives) = self.shape else { return vec![self] };
        alternatives.iter_mut().for_each(|ty| ty.rules.extend(&self.rules));
        alternatives
    }

    /// Visits what is left when lists, maps and alternatives are opened.
    pub fn for_each_leaf<'a>(&'a self, visit: &mut dyn FnMut(&'a Type)) {
        match &self.shape {
            Shape::List(item) | Shape::Map(item) => item.for_each_leaf(visit),
            Shape::Either(all) => all.iter().for_each(|ty| ty.for_each_leaf(visit)),
            _ => visit(self),
        }
    }

    pub(crate) fn for_each_leaf_mut(&mut self, visit: &mut dyn FnMut(&mut Type)) {
        match &mut self.shape {
            Shape::List(item) | Shape::Map(item) => item.for_each_leaf_mut(visit),
            Shape::Either(all) => all.iter_mut().for_each(|ty| ty.for_each_leaf_mut(visit)),
            _ => visit(self),
        }
    }

    /// The property types that values of this type may be or hold.
    pub(crate) fn structs(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.for_each_leaf(&mut |leaf| {
            if let Shape::Struct(name) = &leaf.shape {
                names.push(name.as_str());
            }
        });
        names
    }

    /// This type as that of an attribute: it names no other type, and has no rule but its format.
    pub(crate) fn as_attribute(&self) -> Type {
        let shape = match &self.shape {
            Shape::Enum(_) => Shape::String,
            Shape::Struct(_) => Shape::Object,
            Shape::Either(_) => Shape::Any,
            Shape::List(item) => Shape::List(Box::new(item.as_attribute())),
            Shape::Map(item) => Shape::Map(Box::new(item.as_attribute())),
            scalar => scalar.clone(),
        };
        let rules = self.rules.iter().copied().filter(|rule| matches!(rule, Rule::Format(_)));
        Type { shape, rules: rules.collect() }
    }
}

/// The shape in words, without names: `list of string`, `struct or string`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::String => f.write_str("string"),
            Shape::Integer => f.write_str("integer"),
            Shape::Number => f.write_str("number"),
            Shape::Boolean => f.write_str("boolean"),
            Shape::Object => f.write_str("object"),
            Shape::Any => f.write_str("any"),
            Shape::Enum(_) => f.write_str("enum"),
            Shape::Struct(_) => f.write_str("struct"),
            Shape::List(item) => write!(f, "list of {}", item.shape),
            Shape::Map(item) => write!(f, "map of {}", item.shape),
            Shape::Either(all) => {
                let words: Vec<String> = all.iter().map(|ty| ty.shape.to_string()).collect();
                f.write_str(&words.join(" or "))
            }
        }
    }
}

impl Resource {
    /// The property type `name`, or the resource's own properties for `None`.
    pub(crate) fn structure_mut(&mut self, name: Option<&str>) -> &mut Struct {
        match name {
            Some(name) => self.types.get_mut(name).expect("shapes name types of their resource"),
            None => &mut self.body,
        }
    }

    /// The type whose properties lie at the end of `path`, a path of property names that passes
    /// through lists and maps. `Some(None)` is the resource itself.
    pub(crate) fn owner_at(&self, path: &[&str]) -> Option<Option<String>> {
        let mut owner: Option<&str> = None;
        for step in path {
            let structure = owner.map_or(&self.body, |name| &self.types[name]);
            owner = Some(structure.properties.get(*step)?.ty.structs().first()?);
        }
        Some(owner.map(String::from))
    }

    /// The property at the end of `path`.
    pub(crate) fn property_at(&mut self, path: &[&str]) -> Option<&mut Property> {
        let (name, parents) = path.split_last()?;
        let owner = self.owner_at(parents)?;
        self.structure_mut(owner.as_deref()).properties.get_mut(*name)
    }

    /// Each property type that the resource leads to, with the mildest update on the way there.
    pub(crate) fn reachable(&self) -> BTreeMap<String, Update> {
        let mut found: BTreeMap<String, Update> = BTreeMap::new();
        let mut waiting = vec![(&self.body, Update::InPlace)];
        while let Some((structure, so_far)) = waiting.pop() {
            for property in structure.properties.values() {
                let update = so_far.max(property.update);
                for name in property.ty.structs() {
                    if found.get(name).is_none_or(|&known| update < known) {
                        found.insert(name.into(), update);
                        waiting.push((&self.types[name], update));
                    }
                }
            }
        }
        found
    }

    /// Drops the enums that no property uses.
    pub(crate) fn drop_unused_enums(&mut self) {
        let mut used = std::collections::HashSet::new();
        for property in
            self.types.values().chain([&self.body]).flat_map(|ty| ty.properties.values())
        {
            property.ty.for_each_leaf(&mut |leaf| {
                if let Shape::Enum(name) = &leaf.shape {
                    used.insert(name);
                }
            });
        }
        self.enums.retain(|name, _| used.contains(name));
    }
}
