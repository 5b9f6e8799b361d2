//! The definitions of one resource type. A function may stand wherever a value does.

use serde_json::{Map, Value, json};
use tropopause::{
    Enum, Presence, Prop, ResourceTable, Rule, Shape, Table, Type, Update, takes_local_path,
};

pub fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// The resource's properties under its own name, and each of its property types under `Name.Type`.
pub fn definitions(resource: &'static ResourceTable) -> impl Iterator<Item = (String, Value)> {
    let own = (resource.name().to_owned(), of_table(&resource.table, resource));
    let nested = |table: &Table| (qualified(table.name, resource), of_table(table, resource));
    std::iter::once(own).chain(resource.types.iter().map(nested))
}

fn qualified(name: &str, resource: &ResourceTable) -> String {
    format!("{}.{name}", resource.name())
}

/// The properties that a template must set itself.
pub fn required(table: &Table, resource: &ResourceTable) -> Vec<&'static str> {
    // SAM's `Globals` can give what a resource leaves out.
    let has_globals = resource.name().starts_with("AWS::Serverless::");
    let props = table.props.iter().filter(|prop| prop.presence() != Presence::Optional);
    props.filter(|_| !has_globals).map(Prop::name).collect()
}

fn of_table(table: &Table, resource: &ResourceTable) -> Value {
    let property = |prop: &Prop| (prop.name().to_owned(), of_prop(prop, resource));
    let mut object = json!({ "type": "object" });
    object["properties"] = table.props.iter().map(property).collect::<Map<_, _>>().into();
    if !table.open {
        object["additionalProperties"] = false.into();
    }
    let required = required(table, resource);
    if !required.is_empty() {
        object["required"] = required.into();
    }
    any_of([object, reference("UnresolvedMap")])
}

fn of_prop(prop: &Prop, resource: &ResourceTable) -> Value {
    let mut schema = of_type(prop.ty(), resource);
    if takes_local_path(resource.name(), prop.name()) {
        schema = any_of([schema, json!({ "type": "string" })]);
    }
    match prop.update() {
        Update::InPlace => {}
        Update::MayReplace => schema["description"] = "A change may replace the resource.".into(),
        Update::Replaces => schema["description"] = "A change replaces the resource.".into(),
    }
    schema
}

fn of_type(ty: Type, resource: &ResourceTable) -> Value {
    let shape = of_shape(ty.shape(), resource);
    let mut bounds: Map<_, _> = ty.rules().iter().filter_map(bound).collect();
    if bounds.is_empty() {
        return shape;
    }
    // Draft-07 ignores whatever stands beside a `$ref`.
    bounds.insert("allOf".into(), vec![shape].into());
    any_of([bounds.into(), reference("Unresolved")])
}

/// The rules that mean the same to every validator. Patterns differ by dialect, and a list may be
/// too long only before its `AWS::NoValue` items have gone.
fn bound(rule: &Rule) -> Option<(String, Value)> {
    let (keyword, limit) = match *rule {
        Rule::MinLength(length) => ("minLength", length.into()),
        Rule::MaxLength(length) => ("maxLength", length.into()),
        Rule::MinItems(count) => ("minItems", count.into()),
        Rule::Min(number) => ("minimum", number.into()),
        Rule::Max(number) => ("maximum", number.into()),
        Rule::Above(number) => ("exclusiveMinimum", number.into()),
        Rule::Below(number) => ("exclusiveMaximum", number.into()),
        Rule::Values(values) => ("enum", spellings(values)),
        _ => return None,
    };
    Some((keyword.into(), limit))
}

fn of_shape(shape: Shape, resource: &ResourceTable) -> Value {
    match shape {
        Shape::String => reference("String"),
        Shape::Integer => reference("Integer"),
        Shape::Number => reference("Number"),
        Shape::Boolean => reference("Boolean"),
        Shape::Object => reference("Object"),
        Shape::Any => json!({}),
        Shape::Enum(name) => {
            resource.enumeration(name).map_or_else(|| reference("String"), of_enum)
        }
        Shape::Struct(name) => reference(&qualified(name, resource)),
        Shape::List(item) => {
            let list = json!({ "type": "array", "items": of_type(*item, resource) });
            any_of([list, reference("Unresolved")])
        }
        Shape::Map(item) => {
            let map = json!({ "type": "object", "additionalProperties": of_type(*item, resource) });
            any_of([map, reference("UnresolvedMap")])
        }
        Shape::Either(types) => any_of(types.iter().map(|ty| of_type(*ty, resource))),
    }
}

fn of_enum(list: &Enum) -> Value {
    // JSON Schema cannot ignore case, so such a list only feeds completion.
    let otherwise = if list.any_case { "String" } else { "Unresolved" };
    any_of([json!({ "enum": spellings(list.values) }), reference(otherwise)])
}

/// Each value as a string, and as the number or boolean that CloudFormation would convert to it.
fn spellings(values: &[&str]) -> Value {
    let unquoted = values.iter().filter_map(|value| value.parse::<Value>().ok());
    let mut all: Vec<Value> = values.iter().map(|&value| value.into()).collect();
    for value in unquoted.filter(|value| value.is_number() || value.is_boolean()) {
        // An `enum` may hold no value twice, and `1` is `1.0`.
        if !all.iter().any(|known| known.is_number() && known.as_f64() == value.as_f64()) {
            all.push(value);
        }
    }
    all.into()
}

fn any_of(schemas: impl IntoIterator<Item = Value>) -> Value {
    Value::from_iter([("anyOf", Value::from_iter(schemas))])
}
