//! One small change of each kind, with a program that depends on what changes.

use serde_json::{Value, json};

/// The resource `AWS::Test::Thing` before and after a change.
pub struct Case {
    pub name: &'static str,
    pub old: Value,
    pub new: Value,
    /// Code for the old version, in which `Thing` and its module `thing` are in scope.
    pub program: &'static str,
    /// Each change that the diff must report, as its kind and who it breaks.
    pub changes: &'static [&'static str],
}

fn of(ty: &str) -> Value {
    json!({"type": ty})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn map(values: Value) -> Value {
    json!({"type": "object", "additionalProperties": values})
}

fn values(values: &[&str]) -> Value {
    json!({"type": "string", "enum": values})
}

fn named(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn with(mut schema: Value, keyword: &str, value: Value) -> Value {
    schema[keyword] = value;
    schema
}

/// A resource whose property `Size` has this schema.
fn size(schema: Value) -> Value {
    object(json!({"Name": of("string"), "Size": schema}))
}

/// A resource whose property `Size` is of a type with this name and these properties.
fn typed(name: &str, properties: Value) -> Value {
    with(size(named(name)), "definitions", json!({name: object(properties)}))
}

fn tags(name: &str, properties: Value) -> Value {
    with(size(list(named(name))), "definitions", json!({name: object(properties)}))
}

fn attribute(name: &str, schema: Value) -> Value {
    let resource = object(json!({"Name": of("string"), name: schema}));
    with(resource, "readOnlyProperties", json!([format!("/properties/{name}")]))
}

/// `name: old => new, program, changes;`
macro_rules! cases {
    ($($name:ident: $old:expr => $new:expr, $program:literal, $changes:expr;)*) => {
        vec![$(Case { name: stringify!($name), old: $old, new: $new, program: $program, changes: &$changes }),*]
    };
}

pub fn all() -> Vec<Case> {
    [properties(), scalars(), collections(), types(), allowed_values(), attributes()]
        .into_iter()
        .flatten()
        .collect()
}

fn properties() -> Vec<Case> {
    let (none, some) = (|| object(json!({"Name": of("string")})), || size(of("integer")));
    let required = || with(some(), "required", json!(["Size"]));
    let matching = |pattern| size(with(of("string"), "pattern", json!(pattern)));
    let identified = |pointer| with(some(), "primaryIdentifier", json!([pointer]));
    let spelt = |name: &str| object(json!({name: of("string")}));
    cases! {
        resource_added: Value::Null => some(), "", ["resource-added"];
        resource_removed: some() => Value::Null, "add(Thing::new());", ["resource-removed rust templates"];
        added: none() => some(), "add(Thing::new());", ["property-added"];
        added_required: none() => required(), "add(Thing::new());", ["property-added rust templates"];
        removed: some() => none(), "add(Thing::new().size(1));", ["property-removed rust templates"];
        respelt: spelt("Url") => spelt("URL"), "add(Thing::new().url(\"a\"));",
            ["property-added", "property-removed templates"];
        now_required: some() => required(), "add(Thing::new());", ["now-required rust templates"];
        now_optional: required() => some(), "let it: Thing = Thing::new().size(1); add(it);", ["now-optional"];
        now_replaces: some() => with(some(), "createOnlyProperties", json!(["/properties/Size"])),
            "add(Thing::new().size(1));", ["update-behaviour"];
        tightened: some() => size(with(of("integer"), "maximum", json!(0))),
            "add(Thing::new().size(1));", ["constraint-tightened templates"];
        other_pattern: matching("^a|b") => matching("^a|c"), "add(Thing::new().size(\"b\"));",
            ["constraint-changed templates"];
        other_identifier: identified("/properties/Name") => identified("/properties/Size"),
            "add(Thing::new()).ref_();", ["resource-changed"];
        loosened: size(with(of("integer"), "maximum", json!(5))) => some(),
            "add(Thing::new().size(1));", ["constraint-loosened"];
    }
}

fn scalars() -> Vec<Case> {
    let plain = |ty| size(of(ty));
    cases! {
        integer_to_number: plain("integer") => plain("number"), "add(Thing::new().size(1));", ["retyped"];
        number_to_integer: plain("number") => plain("integer"), "add(Thing::new().size(1.5));",
            ["retyped rust templates"];
        integer_to_string: plain("integer") => plain("string"), "add(Thing::new().size(1));", ["retyped rust"];
        string_to_boolean: plain("string") => plain("boolean"), "add(Thing::new().size(\"a\"));",
            ["retyped rust templates"];
        string_to_json: plain("string") => size(json!({})), "add(Thing::new().size(\"a\"));", ["retyped"];
        boolean_to_either: plain("boolean") => size(json!({"type": ["boolean", "string"]})),
            "add(Thing::new().size(true));", ["retyped"];
        either_to_boolean: size(json!({"type": ["boolean", "string"]})) => plain("boolean"),
            "add(Thing::new().size(\"a\"));", ["retyped rust templates"];
    }
}

fn collections() -> Vec<Case> {
    let pair = || json!({"Key": of("string"), "Value": of("string")});
    cases! {
        string_to_list: size(of("string")) => size(list(of("string"))), "add(Thing::new().size(\"a\"));",
            ["retyped rust templates"];
        wider_items: size(list(of("integer"))) => size(list(of("number"))), "add(Thing::new().size([1, 2]));",
            ["retyped"];
        list_to_json: size(list(of("string"))) => size(json!({})), "add(Thing::new().size(list![\"a\"]));",
            ["retyped"];
        map_to_json: size(map(of("string"))) => size(of("object")), "add(Thing::new().size([(\"a\", \"b\")]));",
            ["retyped"];
        tags_to_map: tags("Tag", pair()) => size(map(of("string"))),
            "add(Thing::new().size([Tag::new(\"a\", \"b\")]));", ["retyped rust templates"];
        tag_grows: tags("Tag", pair()) => tags("Tag", with(pair(), "Propagate", of("boolean"))),
            "add(Thing::new().size([Tag::new(\"a\", \"b\")]));", ["retyped rust", "property-added"];
        tag_now_required: tags("Tag", pair()) => {
            let mut schema = tags("Tag", pair());
            schema["definitions"]["Tag"]["required"] = json!(["Value"]);
            schema
        }, "add(Thing::new().size([Tag::new(\"a\", \"b\")]));", ["now-required templates"];
    }
}

fn types() -> Vec<Case> {
    let (depth, width) = (|| json!({"Depth": of("integer")}), || json!({"Width": of("integer")}));
    cases! {
        json_to_type: size(of("object")) => typed("Extent", depth()),
            "add(Thing::new().size(json!({\"Depth\": 1})));", ["type-added", "retyped"];
        type_to_json: typed("Extent", depth()) => size(of("object")),
            "add(Thing::new().size(thing::Extent::new().depth(1)));", ["type-removed rust", "retyped rust"];
        type_renamed: typed("Extent", depth()) => typed("Span", depth()),
            "add(Thing::new().size(thing::Extent::new().depth(1)));", ["type-renamed rust"];
        type_respelt: typed("VPCExtent", depth()) => typed("VpcExtent", depth()),
            "add(Thing::new().size(thing::VpcExtent::new().depth(1)));", ["type-renamed"];
        type_replaced: typed("Extent", depth()) => typed("Span", width()),
            "add(Thing::new().size(thing::Extent::new().depth(1)));",
            ["type-removed rust", "retyped rust templates", "type-added"];
        type_grows: typed("Extent", depth()) => typed("Extent", with(depth(), "Width", of("integer"))),
            "add(Thing::new().size(thing::Extent::new().depth(1)));", ["property-added"];
    }
}

fn allowed_values() -> Vec<Case> {
    let listed = |listed: &[&str]| size(values(listed));
    cases! {
        value_added: listed(&["big", "small"]) => listed(&["big", "huge", "small"]),
            "use thing::Size::*; add(Thing::new().size(match Big { Big | Small => Big, _ => Small }));",
            ["values-added"];
        value_removed: listed(&["big", "huge", "small"]) => listed(&["big", "small"]),
            "add(Thing::new().size(thing::Size::Huge));", ["values-removed rust templates"];
        value_respelt: listed(&["big", "small"]) => listed(&["BIG", "small"]),
            "add(Thing::new().size(thing::Size::Big));", ["values-added", "values-removed templates"];
        string_to_enum: size(of("string")) => listed(&["big", "small"]), "add(Thing::new().size(\"huge\"));",
            ["constraint-tightened templates"];
        enum_to_string: listed(&["big", "small"]) => size(of("string")),
            "add(Thing::new().size(thing::Size::Big));", ["constraint-loosened rust"];
    }
}

fn attributes() -> Vec<Case> {
    let (none, arn) = (|| object(json!({"Name": of("string")})), || attribute("Arn", of("string")));
    cases! {
        attribute_added: none() => arn(), "add(Thing::new());", ["attribute-added"];
        attribute_removed: arn() => none(), "let _ = add(Thing::new()).arn();",
            ["attribute-removed rust templates"];
        attribute_respelt: arn() => attribute("ARN", of("string")), "let _ = add(Thing::new()).arn();",
            ["attribute-added", "attribute-removed templates"];
        attribute_retyped: arn() => attribute("Arn", list(of("string"))),
            "add(Thing::new().name(add(Thing::new()).arn()));", ["attribute-retyped rust templates"];
    }
}
