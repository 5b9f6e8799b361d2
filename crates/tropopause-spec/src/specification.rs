//! Reads AWS's resource specification.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Source;
use crate::model::{Model, Presence, Property, Resource, Shape, Struct, Type, Update};
use crate::names::{TypeNames, is_resource_name};

/// Entries stay unparsed until their turn, so that a malformed one spoils only itself.
type Entries<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with `ResourceTypes`")]
struct File<'a> {
    #[serde(borrow)]
    resource_types: Entries<'a>,
    #[serde(borrow, default)]
    property_types: Entries<'a>,
}

/// A resource, a property type, a property or an attribute. They share their keys.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default, expecting = "an object")]
struct Entry<'a> {
    #[serde(borrow)]
    documentation: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Entries<'a>,
    #[serde(borrow)]
    attributes: Entries<'a>,
    additional_properties: bool,
    required: bool,
    update_type: Option<&'a str>,
    primitive_type: Option<&'a str>,
    #[serde(rename = "Type")]
    named_type: Option<&'a str>,
    primitive_item_type: Option<&'a str>,
    item_type: Option<&'a str>,
}

impl Entry<'_> {
    /// Whether this property type only stands for a list or a scalar.
    fn is_alias(&self) -> bool {
        self.properties.is_empty() && (self.named_type.is_some() || self.primitive_type.is_some())
    }
}

pub(crate) fn read(source: &Source) -> Result<Model> {
    let file: File = source.json("a CloudFormation resource specification")?;
    if file.resource_types.is_empty() {
        bail!("{}: `ResourceTypes` is empty", source.name);
    }
    let read_one = |(name, raw): (&String, &&RawValue)| {
        let mut warnings = Vec::new();
        if !is_resource_name(name) {
            return (None, vec![format!("{name:?}: not the name of a resource type; left out")]);
        }
        let (types, shared) = Default::default();
        let resource =
            Reader { file: &file, name, types, shared, warnings: &mut warnings }.resource(raw);
        (Some((name.clone(), resource)), warnings)
    };
    let (resources, warnings): (Vec<_>, Vec<_>) =
        file.resource_types.par_iter().map(read_one).unzip();
    Ok(Model {
        resources: resources.into_iter().flatten().collect(),
        warnings: warnings
            .iter()
            .flatten()
            .map(|warning| format!("{}: {warning}", source.name))
            .collect(),
        ..Model::default()
    })
}

/// Reads one resource and its property types.
struct Reader<'a, 'w> {
    file: &'a File<'a>,
    name: &'a str,
    /// The resource's property types by AWS's name, each with its name in the model.
    /// A malformed one has no entry.
    types: BTreeMap<&'a str, (String, Option<Entry<'a>>)>,
    /// The types that belong to no resource, such as `Tag`, as far as this one uses them.
    shared: BTreeMap<String, Struct>,
    warnings: &'w mut Vec<String>,
}

impl<'a> Reader<'a, '_> {
    fn resource(mut self, raw: &'a RawValue) -> Resource {
        let prefix = format!("{}.", self.name);
        let mut names = TypeNames::default();
        let own = self.file.property_types.range(prefix.clone()..);
        for (full_name, raw) in own.take_while(|(name, _)| name.starts_with(&prefix)) {
            let name = &full_name[prefix.len()..];
            let entry = self.parse(raw, full_name);
            self.types.insert(name, (names.claim(&[name]), entry));
        }

        let mut resource = Resource::default();
        let Some(entry) = self.parse(raw, self.name) else {
            resource.body.open = true;
            return resource;
        };
        resource.body = self.structure(&entry.properties, entry.documentation, self.name);
        resource.body.open = entry.additional_properties;
        for name in self.types.keys().copied().collect::<Vec<_>>() {
            let (own_name, Some(entry)) = &self.types[name] else { continue };
            if !entry.is_alias() {
                let (own_name, properties, link) =
                    (own_name.clone(), entry.properties.clone(), entry.documentation);
                resource.types.insert(
                    own_name,
                    self.structure(&properties, link, &format!("{prefix}{name}")),
                );
            }
        }
        for (name, raw) in &entry.attributes {
            let (shape, _) = self.member(raw, self.name, name);
            resource.attributes.insert(name.clone(), Type::from(shape).as_attribute());
        }
        resource.types.append(&mut self.shared);
        resource.tags = resource.body.properties.contains_key("Tags").then(|| "Tags".into());
        resource
    }

    fn parse(&mut self, raw: &'a RawValue, place: &str) -> Option<Entry<'a>> {
        serde_json::from_str(raw.get()).map_err(|cause| self.warn(place, &cause.to_string())).ok()
    }

    fn warn(&mut self, place: &str, cause: &str) {
        self.warnings.push(format!("{place}: {cause}; treated as free JSON"));
    }

    fn structure(
        &mut self,
        properties: &Entries<'a>,
        link: Option<&RawValue>,
        place: &str,
    ) -> Struct {
        let mut structure = Struct {
            link: link.and_then(|raw| serde_json::from_str(raw.get()).ok()),
            ..Struct::default()
        };
        for (name, raw) in properties {
            let (shape, entry) = self.member(raw, place, name);
            let presence = if entry.required { Presence::Required } else { Presence::Optional };
            let update = match entry.update_type {
                Some("Immutable") => Update::Replaces,
                Some("Conditional") => Update::MayReplace,
                _ => Update::InPlace,
            };
            let word = entry.primitive_type.or(entry.primitive_item_type);
            let primitive = ["Integer", "Long", "String", "Timestamp"]
                .into_iter()
                .find(|known| word == Some(known));
            let property =
                Property { ty: shape.into(), presence, update, primitive, description: None };
            structure.properties.insert(name.clone(), property);
        }
        structure
    }

    /// A property or an attribute. One that is at fault is reported and takes any JSON.
    fn member(&mut self, raw: &'a RawValue, owner: &str, name: &str) -> (Shape, Entry<'a>) {
        let (shape, entry) = match serde_json::from_str::<Entry>(raw.get()) {
            Ok(entry) => (self.shape(Spelling::of(&entry), 0), entry),
            Err(cause) => (Err(cause.to_string()), Entry::default()),
        };
        let shape = shape.map_err(|cause| self.warn(&format!("{owner}.{name}"), &cause));
        (shape.unwrap_or(Shape::Any), entry)
    }

    fn shape(&mut self, spelling: Spelling<'a>, aliases: usize) -> Result<Shape, String> {
        let Spelling { primitive, named, items } = spelling;
        let item = Spelling { primitive: items.0, named: items.1, items: (None, None) };
        Ok(match (primitive, named) {
            (_, Some("List")) => Shape::List(Box::new(self.shape(item, aliases)?.into())),
            (_, Some("Map")) => Shape::Map(Box::new(self.shape(item, aliases)?.into())),
            (Some("String" | "Timestamp"), _) => Shape::String,
            (Some("Integer" | "Long"), _) => Shape::Integer,
            (Some("Double"), _) => Shape::Number,
            (Some("Boolean"), _) => Shape::Boolean,
            (Some("Json"), _) => Shape::Any,
            (Some(other), _) => return Err(format!("`{other}` is no primitive type")),
            (None, Some(name)) => self.named(name, aliases)?,
            (None, None) => return Err("it has no type".into()),
        })
    }

    fn named(&mut self, name: &'a str, aliases: usize) -> Result<Shape, String> {
        match self.types.get(name) {
            Some(_) if aliases > self.types.len() => {
                Err(format!("the type `{name}` stands for itself"))
            }
            Some((_, Some(entry))) if entry.is_alias() => {
                self.shape(Spelling::of(entry), aliases + 1)
            }
            Some((own_name, Some(_))) => Ok(Shape::Struct(own_name.clone())),
            Some((_, None)) => Ok(Shape::Any),
            None => {
                let raw = self.file.property_types.get(name);
                let raw = raw.filter(|_| name.chars().all(|c| c.is_ascii_alphabetic()));
                let raw = raw.ok_or_else(|| format!("the type `{name}` is not defined"))?;
                if !self.shared.contains_key(name) {
                    let Some(entry) = self.parse(raw, name) else { return Ok(Shape::Any) };
                    // Entered first, in case the type refers to itself.
                    self.shared.insert(name.into(), Struct::default());
                    let structure = self.structure(&entry.properties, entry.documentation, name);
                    self.shared.insert(name.into(), structure);
                }
                Ok(Shape::Struct(name.into()))
            }
        }
    }
}

/// How an entry spells its type: as a primitive or by name, and the same two for its items.
#[derive(Clone, Copy)]
struct Spelling<'a> {
    primitive: Option<&'a str>,
    named: Option<&'a str>,
    items: (Option<&'a str>, Option<&'a str>),
}

impl<'a> Spelling<'a> {
    fn of(entry: &Entry<'a>) -> Self {
        let items = (entry.primitive_item_type, entry.item_type);
        Self { primitive: entry.primitive_type, named: entry.named_type, items }
    }
}
