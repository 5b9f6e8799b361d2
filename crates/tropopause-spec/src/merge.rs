//! Joins the specification and the schemas so that whatever either allows can be written.
//!
//! The two name their types differently, so types are paired by walking properties from the
//! resource. A pair takes the specification's name.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use rayon::prelude::*;

use crate::model::{Model, Presence, Property, Resource, Rule, Shape, Struct, Type};
use crate::names::TypeNames;

pub(crate) fn models(mut specified: Model, mut described: Model) -> Model {
    described.resources.par_iter_mut().for_each(|(name, schema)| {
        if let Some(spec) = specified.resources.get(name) {
            *schema = Merge::new(spec, schema).resource();
        }
    });
    specified.resources.append(&mut described.resources);
    specified.warnings.append(&mut described.warnings);
    specified
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Spec,
    Schema,
}

/// The names of a type in the specification and in the schema. One of them may be missing.
type Pair<'a> = (Option<&'a str>, Option<&'a str>);

struct Merge<'a> {
    spec: &'a Resource,
    schema: &'a Resource,
    names: TypeNames,
    /// The merged name of each pair.
    pairs: HashMap<Pair<'a>, String>,
    /// The merged name that a type has where only its own side refers to it.
    first: HashMap<(Side, &'a str), String>,
    waiting: VecDeque<Pair<'a>>,
    enums: BTreeMap<&'a str, String>,
}

impl<'a> Merge<'a> {
    fn new(spec: &'a Resource, schema: &'a Resource) -> Self {
        let (pairs, first, waiting, enums) = Default::default();
        Self { spec, schema, names: TypeNames::of(spec), pairs, first, waiting, enums }
    }

    fn resource(mut self) -> Resource {
        let (spec, schema) = (self.spec, self.schema);
        self.find_pairs();
        let body = self.structure(Some(&spec.body), Some(&schema.body));
        for name in spec.types.keys() {
            self.alone(Side::Spec, name);
        }
        let mut types = BTreeMap::new();
        while let Some(pair) = self.waiting.pop_front() {
            let sides =
                (pair.0.map(|name| &spec.types[name]), pair.1.map(|name| &schema.types[name]));
            types.insert(self.pairs[&pair].clone(), self.structure(sides.0, sides.1));
        }

        let mut attributes = spec.attributes.clone();
        for (name, ty) in &schema.attributes {
            // A schema's free JSON says less than the specification's type.
            if ty.shape != Shape::Any || !attributes.contains_key(name) {
                attributes.insert(name.clone(), ty.clone());
            }
        }
        Resource {
            body,
            types,
            enums: self
                .enums
                .into_iter()
                .map(|(old, new)| (new, schema.enums[old].clone()))
                .collect(),
            attributes,
            ref_format: schema.ref_format,
            identifier: schema.identifier.clone(),
            tags: schema.tags.clone(),
            regions: Vec::new(),
        }
    }

    /// Pairs every type that both sides reach, before any that one side reaches is named.
    fn find_pairs(&mut self) {
        let (spec, schema) = (self.spec, self.schema);
        let mut waiting = VecDeque::from([(&spec.body, &schema.body)]);
        while let Some((ours, theirs)) = waiting.pop_front() {
            for (name, property) in &ours.properties {
                let Some(other) = theirs.properties.get(name) else { continue };
                if let Some((ours, theirs)) = paired_structs(&property.ty, &other.ty)
                    && !self.pairs.contains_key(&(Some(ours), Some(theirs)))
                {
                    self.name((Some(ours), Some(theirs)));
                    waiting.push_back((&spec.types[ours], &schema.types[theirs]));
                }
            }
        }
    }

    /// The merged name of `pair`. A pair that is new is queued to be merged.
    fn name(&mut self, pair: Pair<'a>) -> String {
        if let Some(name) = self.pairs.get(&pair) {
            return name.clone();
        }
        let name = match pair {
            (Some(ours), _) if !self.first.contains_key(&(Side::Spec, ours)) => ours.to_owned(),
            _ => self.names.claim(&[pair.1.or(pair.0).unwrap_or_default()]),
        };
        for (side, own) in [(Side::Spec, pair.0), (Side::Schema, pair.1)] {
            if let Some(own) = own {
                self.first.entry((side, own)).or_insert_with(|| name.clone());
            }
        }
        self.pairs.insert(pair, name.clone());
        self.waiting.push_back(pair);
        name
    }

    /// The merged name of a type that one side refers to alone.
    fn alone(&mut self, side: Side, name: &'a str) -> String {
        if let Some(merged) = self.first.get(&(side, name)) {
            return merged.clone();
        }
        // An unpaired type of the same name on the other side is the same type, reached another way.
        let unpaired = |side, resource: &Resource| {
            (resource.types.contains_key(name) && !self.first.contains_key(&(side, name)))
                .then_some(name)
        };
        self.name((unpaired(Side::Spec, self.spec), unpaired(Side::Schema, self.schema)))
    }

    fn structure(&mut self, spec: Option<&'a Struct>, schema: Option<&'a Struct>) -> Struct {
        let sides = || spec.into_iter().chain(schema);
        let names: BTreeSet<&String> = sides().flat_map(|side| side.properties.keys()).collect();
        let both = spec.is_some() && schema.is_some();
        let properties = names.into_iter().filter_map(|name| {
            let of = |side: Option<&'a Struct>| side?.properties.get(name);
            Some((name.clone(), self.property(of(spec), of(schema), both)?))
        });
        Struct {
            properties: properties.collect(),
            rules: schema.map(|schema| schema.rules.clone()).unwrap_or_default(),
            open: sides().any(|side| side.open),
            link: sides().find_map(|side| side.link.clone()),
            description: schema.and_then(|schema| schema.description.clone()),
        }
    }

    /// `both` says whether both sides have the type that the property belongs to.
    fn property(
        &mut self,
        spec: Option<&'a Property>,
        schema: Option<&'a Property>,
        both: bool,
    ) -> Option<Property> {
        let main = schema.or(spec)?;
        let ty = match (spec, schema) {
            (Some(spec), Some(schema)) => self.ty(&spec.ty, &schema.ty),
            (Some(spec), None) => self.copy(Side::Spec, &spec.ty),
            (None, _) => self.copy(Side::Schema, &main.ty),
        };
        let requires =
            |side: Option<&Property>| side.is_some_and(|side| side.presence == Presence::Required);
        let presence = match (requires(spec), requires(schema)) {
            _ if !both => main.presence,
            (true, true) => Presence::Required,
            (false, true) => Presence::Checked,
            (_, false) => Presence::Optional,
        };
        let update = spec.map_or(main.update, |spec| spec.update.max(main.update));
        let primitive = spec.and_then(|spec| spec.primitive);
        Some(Property { ty, presence, update, primitive, description: main.description.clone() })
    }

    fn ty(&mut self, spec: &'a Type, schema: &'a Type) -> Type {
        let shape = match (&spec.shape, &schema.shape) {
            (Shape::Struct(ours), Shape::Struct(theirs)) => {
                Shape::Struct(self.name((Some(ours), Some(theirs))))
            }
            (Shape::List(ours), Shape::List(theirs)) => {
                Shape::List(Box::new(self.ty(ours, theirs)))
            }
            (Shape::Map(ours), Shape::Map(theirs)) => Shape::Map(Box::new(self.ty(ours, theirs))),
            (Shape::Number, Shape::Integer) => Shape::Number,
            // A schema spells a type without properties as an object that takes no key.
            (Shape::Any | Shape::Map(_), Shape::Object) if schema.rules == [Rule::Only(&[])] => {
                return if spec.shape == Shape::Any {
                    Shape::Object.into()
                } else {
                    self.copy(Side::Spec, spec)
                };
            }
            (Shape::Struct(_), Shape::Object) if schema.rules == [Rule::Only(&[])] => {
                return self.copy(Side::Spec, spec);
            }
            (_, Shape::Either(alternatives)) => {
                return self.alternatives(spec, alternatives, &schema.rules);
            }
            _ if agree(&spec.shape, &schema.shape) => return self.copy(Side::Schema, schema),
            // The specification's `Json` stands for an object.
            (Shape::Any, _) => {
                return Type::either([self.copy(Side::Schema, schema), Shape::Object.into()]);
            }
            _ => {
                let mut ours = self.copy(Side::Spec, spec);
                ours.rules.extend(&schema.rules);
                return Type::either([self.copy(Side::Schema, schema), ours]);
            }
        };
        Type { shape, rules: schema.rules.clone() }
    }

    /// Merges the specification's type into the alternative that is like it, or adds it as one more.
    fn alternatives(&mut self, spec: &'a Type, alternatives: &'a [Type], rules: &[Rule]) -> Type {
        let like = alternatives.iter().position(|ty| agree(&spec.shape, &ty.shape));
        let mut merged: Vec<Type> =
            (alternatives.iter().enumerate())
                .map(|(index, ty)| {
                    if like == Some(index) {
                        self.ty(spec, ty)
                    } else {
                        self.copy(Side::Schema, ty)
                    }
                })
                .collect();
        if like.is_none() && spec.shape != Shape::Any {
            merged.push(self.copy(Side::Spec, spec));
        }
        let mut ty = Type::either(merged);
        ty.rules.extend(rules);
        ty
    }

    /// One side's type, with the merged names.
    fn copy(&mut self, side: Side, ty: &'a Type) -> Type {
        let shape = match &ty.shape {
            Shape::Struct(name) => Shape::Struct(self.alone(side, name)),
            Shape::Enum(name) => {
                let claim = || self.names.claim(&[name, &format!("{name}Value")]);
                Shape::Enum(self.enums.entry(name).or_insert_with(claim).clone())
            }
            Shape::List(item) => Shape::List(Box::new(self.copy(side, item))),
            Shape::Map(item) => Shape::Map(Box::new(self.copy(side, item))),
            Shape::Either(all) => Shape::Either(all.iter().map(|ty| self.copy(side, ty)).collect()),
            other => other.clone(),
        };
        Type { shape, rules: ty.rules.clone() }
    }
}

/// Whether the two are the same kind of value, be it that the schema says more about it.
fn agree(spec: &Shape, schema: &Shape) -> bool {
    std::mem::discriminant(spec) == std::mem::discriminant(schema)
        || matches!(
            (spec, schema),
            (Shape::String, Shape::Enum(_))
                | (Shape::Integer, Shape::Number)
                | (Shape::Number, Shape::Integer)
                | (Shape::Any, Shape::Struct(_) | Shape::Map(_) | Shape::Object)
        )
}

/// The property types that stand at the same place in the two types.
fn paired_structs<'a>(spec: &'a Type, schema: &'a Type) -> Option<(&'a str, &'a str)> {
    match (&spec.shape, &schema.shape) {
        (Shape::Struct(ours), Shape::Struct(theirs)) => Some((ours, theirs)),
        (Shape::List(ours), Shape::List(theirs)) | (Shape::Map(ours), Shape::Map(theirs)) => {
            paired_structs(ours, theirs)
        }
        (_, Shape::Either(all)) => {
            paired_structs(spec, all.iter().find(|ty| agree(&spec.shape, &ty.shape))?)
        }
        _ => None,
    }
}
