//! What a registry schema says beside JSON Schema: attributes, update behaviour, identity, tags.

use serde_json::Value;

use super::document::strings;
use crate::model::{Presence, Resource, Rule, Shape, Type, Update};

/// How far the parts of a read-only struct become dotted attributes. It bounds recursive types.
const ATTRIBUTE_DEPTH: usize = 3;

pub(super) fn apply(root: &Value, resource: &mut Resource) {
    let paths = |keyword| strings(root.get(keyword)).map(steps).collect::<Vec<_>>();

    for (keyword, update) in [
        ("conditionalCreateOnlyProperties", Update::MayReplace),
        ("createOnlyProperties", Update::Replaces),
    ] {
        for path in paths(keyword) {
            if let Some(property) = resource.property_at(&path) {
                property.update = update;
            }
        }
    }

    let identifier = paths("primaryIdentifier");
    resource.identifier = identifier.iter().map(|path| path.join("/")).collect();
    if let [path] = &identifier[..] {
        resource.ref_format = resource.property_at(path).and_then(|property| format(&property.ty));
    }

    let read_only = paths("readOnlyProperties");
    for path in &read_only {
        let Some(property) = resource.property_at(path) else { continue };
        property.presence = Presence::Optional;
        let ty = property.ty.clone();
        if !passes_a_list(resource, path) {
            add_attribute(resource, &path.join("."), &ty, 0);
        }
    }
    resource.body.properties.retain(|name, _| !read_only.iter().any(|path| path[..] == [name]));
    resource.tags = tag_property(root, resource);
    resource.body.link = root["documentationUrl"].as_str().map(String::from);

    let reachable = resource.reachable();
    resource.types.retain(|name, _| reachable.contains_key(name));
    resource.drop_unused_enums();
    // The schema marks only the outermost property whose change replaces the resource.
    for (name, structure) in &mut resource.types {
        if reachable[name] == Update::Replaces {
            structure.properties.values_mut().for_each(|part| part.update = Update::Replaces);
        }
    }
}

/// The property names of a pointer such as `/properties/Rules/*/Id`.
fn steps(pointer: &str) -> Vec<&str> {
    pointer
        .trim_start_matches("/properties")
        .split('/')
        .filter(|step| !matches!(*step, "" | "*"))
        .collect()
}

/// `Fn::GetAtt` cannot reach into a list or a map.
fn passes_a_list(resource: &mut Resource, path: &[&str]) -> bool {
    (1..path.len()).any(|length| {
        resource
            .property_at(&path[..length])
            .is_some_and(|parent| matches!(parent.ty.shape, Shape::List(_) | Shape::Map(_)))
    })
}

fn add_attribute(resource: &mut Resource, name: &str, ty: &Type, depth: usize) {
    resource.attributes.insert(name.into(), ty.as_attribute());
    if let (Shape::Struct(structure), ..ATTRIBUTE_DEPTH) = (&ty.shape, depth) {
        for (part, property) in resource.types[structure].properties.clone() {
            add_attribute(resource, &format!("{name}.{part}"), &property.ty, depth + 1);
        }
    }
}

fn format(ty: &Type) -> Option<&'static str> {
    ty.rules
        .iter()
        .find_map(|rule| if let Rule::Format(format) = rule { Some(*format) } else { None })
}

/// A property that is there takes tags, even where `taggable` is false: that only says that
/// CloudFormation does not pass the stack's tags on.
fn tag_property(root: &Value, resource: &Resource) -> Option<String> {
    let declared = root["tagging"]["tagProperty"]
        .as_str()
        .and_then(|pointer| pointer.strip_prefix("/properties/"));
    let mut candidates = declared.into_iter().chain(["Tags"]);
    candidates.find(|name| resource.body.properties.contains_key(*name)).map(String::from)
}
