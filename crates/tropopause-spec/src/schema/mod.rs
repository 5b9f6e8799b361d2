//! Reads registry schemas, and plain JSON Schemas as custom resources.

mod document;
mod inline;
mod nodes;
mod registry;
mod rules;
mod types;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use serde_json::Value;

use crate::model::{Model, Presence, Property, Resource, Shape, Update};
use crate::names::is_resource_name;
use crate::{Source, specification};
use document::{BrokenReferences, Document};

/// AWS's pinned schemas. A broken reference in one is reported and does not stop the run.
pub(crate) fn read_pinned(sources: &[Source]) -> Result<Model> {
    combine(sources, |source| {
        registry_type(&source.name, &source.json("JSON")?, BrokenReferences::Warn)
    })
}

/// A user's own types. Each source is a registry schema, what `aws cloudformation describe-type`
/// prints, a resource specification or, with `type_name`, a plain JSON Schema. Types that are not
/// `wanted` are left out, whatever is wrong with them.
///
/// # Errors
/// A source is none of these, has a broken `$ref`, or defines a type that another one does too.
pub fn read_own_types(
    sources: &[Source],
    type_name: Option<&str>,
    wanted: &(dyn Fn(&str) -> bool + Sync),
) -> Result<Model> {
    if type_name.is_some() && sources.len() != 1 {
        bail!("a type name goes with one schema, and there are {}", sources.len());
    }
    combine(sources, |source| {
        let mut root: Value = source.json("JSON")?;
        if root.get("ResourceTypes").is_some() {
            let mut model = specification::read(source)?;
            model.resources.retain(|name, _| wanted(name));
            return Ok(model);
        }
        if let Some(text) = root["Schema"].as_str() {
            let context = || format!("{}: its `Schema` is not JSON", source.name);
            root = serde_json::from_str(text).with_context(context)?;
        }
        match type_name {
            _ if root["typeName"].as_str().or(type_name).is_some_and(|name| !wanted(name)) => {
                Ok(Model::default())
            }
            Some(_) if root.get("typeName").is_some() => {
                bail!(
                    "{}: this registry schema has a `typeName`, so it takes no other",
                    source.name
                )
            }
            Some(name) => custom_resource(&source.name, &root, name),
            None => registry_type(&source.name, &root, BrokenReferences::Fail),
        }
    })
}

fn combine(sources: &[Source], read: impl Fn(&Source) -> Result<Model> + Sync) -> Result<Model> {
    let parts: Vec<Result<Model>> = sources.par_iter().map(&read).collect();
    let mut whole = Model::default();
    let mut files = std::collections::HashMap::new();
    for (source, part) in sources.iter().zip(parts) {
        let mut part = part?;
        whole.warnings.append(&mut part.warnings);
        for (name, resource) in part.resources {
            let first = *files.entry(name.clone()).or_insert(&source.name);
            if whole.resources.get(&name).is_some_and(|earlier| *earlier != resource) {
                bail!("{first} and {} define {name} differently", source.name);
            }
            whole.resources.insert(name, resource);
        }
    }
    Ok(whole)
}

fn registry_type(file: &str, root: &Value, broken: BrokenReferences) -> Result<Model> {
    let Some(name) = root["typeName"].as_str() else {
        bail!(
            "{file}: it has no `typeName`, so it is no registry schema; a plain JSON Schema needs `--type-name Custom::Name`"
        );
    };
    if !is_resource_name(name) {
        bail!("{file}: the `typeName` {name:?} is not of the form `Vendor::Service::Type`");
    }
    lower(file, name, Document::new(root, broken), |resource| registry::apply(root, resource))
}

fn custom_resource(file: &str, root: &Value, name: &str) -> Result<Model> {
    if !name.starts_with("Custom::") || !is_resource_name(name) {
        bail!("the type name {name:?} is not of the form `Custom::Name`");
    }
    lower(file, name, Document::new(root, BrokenReferences::Fail), |resource| {
        // CloudFormation itself reads these two from every custom resource.
        for (name, shape, presence, update) in [
            ("ServiceToken", Shape::String, Presence::Required, Update::Replaces),
            ("ServiceTimeout", Shape::Integer, Presence::Optional, Update::InPlace),
        ] {
            let property =
                Property { ty: shape.into(), presence, update, primitive: None, description: None };
            resource.body.properties.entry(name.into()).or_insert(property);
        }
    })
}

fn lower(
    file: &str,
    name: &str,
    mut document: Document,
    finish: impl FnOnce(&mut Resource),
) -> Result<Model> {
    let mut resource = types::lower(&mut document).with_context(|| file.to_owned())?;
    finish(&mut resource);
    let warnings = document.warnings.iter().map(|warning| format!("{file}: {warning}")).collect();
    Ok(Model { resources: [(name.to_owned(), resource)].into(), warnings, ..Model::default() })
}
