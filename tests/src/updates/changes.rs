//! What the diff finds, and how it says it.

use serde_json::{Value, json};
use tropopause_spec::Sources;
use tropopause_spec::diff::Side;

use super::{diff, lines, side, thing_diff};

fn property(schema: Value) -> Value {
    json!({"properties": {"Size": schema}})
}

fn side_of(files: &[(&str, Value)]) -> Side {
    let files =
        files.iter().map(|(path, json)| ((*path).to_owned(), json.to_string().into_bytes()));
    Side::new("test", &Sources::from_files(files.collect())).unwrap()
}

#[test]
fn order_links_prose_and_empty_bounds_are_no_changes() {
    let schema = |names: [&str; 2], prose: &str, least: Value| {
        let mut schema = json!({
            "description": prose,
            "documentationUrl": prose,
            "properties": {"A": {"type": "string", "enum": names}, "B": {"type": "string"}},
            "requiredXor": names,
            "anyOf": names.map(|name| json!({"required": [name]})),
        });
        schema["properties"]["B"]["minLength"] = least;
        schema
    };
    let changed =
        thing_diff(schema(["A", "B"], "old", json!(0)), schema(["B", "A"], "new", Value::Null));
    assert_eq!(lines(&changed), [""; 0]);
    assert!(changed.to_text().ends_with("No changes.\n"));
}

#[test]
fn constraints_are_told_apart_by_direction() {
    let text = |keyword: &str, value: Value| json!({"type": "string", keyword: value});
    let pattern = |pattern: &str| text("pattern", json!(pattern));
    let number = |keyword: &str| json!({"type": "number", keyword: 1});
    let list = |items: Value| json!({"type": "array", "items": items});
    for (old, new, line) in [
        (
            text("maxLength", json!(9)),
            text("maxLength", json!(5)),
            "tightened: Size must now have at most 5 characters (was: have at most 9 characters)",
        ),
        (
            list(text("minLength", json!(1))),
            list(json!({"type": "string"})),
            "loosened: Size (each item) need no longer have at least 1 character",
        ),
        (number("minimum"), number("exclusiveMinimum"), "tightened: Size must now be above 1"),
        (pattern("^[a-c]+$"), pattern("^[a-z]*$"), "loosened: Size must now match `^[a-z]*$`"),
        (pattern("^[a-z]+$"), pattern("^[a-c]+$"), "tightened: Size must now match `^[a-c]+$`"),
        (
            pattern("^a|b$"),
            pattern("^a|c$"),
            "changed: Size must now match `^a|c$` (was: match `^a|b$`)",
        ),
    ] {
        let found = lines(&thing_diff(property(old), property(new)));
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("constraint-{line}")),
            "{found:?}"
        );
    }
}

#[test]
fn a_recursive_type_and_the_type_inside_it_are_one_rename_each() {
    let schema = |outer: &str, inner: &str, required: &[&str]| {
        let named = |name| json!({"$ref": format!("#/definitions/{name}")});
        let members =
            json!({"Next": named(outer), "Leaves": {"type": "array", "items": named(inner)}});
        json!({
            "properties": {"Root": named(outer), "Spare": named(outer)},
            "definitions": {
                outer: {"type": "object", "properties": members},
                inner: {"type": "object", "properties": {"Id": {"type": "string"}}, "required": required},
            },
        })
    };
    assert_eq!(
        lines(&thing_diff(schema("Node", "Leaf", &[]), schema("Tree", "Tip", &["Id"]))),
        [
            "type-renamed: Leaf was renamed to `Tip`",
            "type-renamed: Node was renamed to `Tree`",
            "now-required: Tip.Id is now required",
        ]
    );
}

#[test]
fn a_type_split_off_from_another_breaks_rust_but_no_template() {
    let schema = |second: &str| {
        let ty = json!({"type": "object", "properties": {"Id": {"type": "string"}}});
        let named = |name| json!({"$ref": format!("#/definitions/{name}")});
        json!({"properties": {"A": named("One"), "B": named(second)}, "definitions": {"One": ty, second: ty}})
    };
    let split = thing_diff(schema("One"), schema("Two"));
    assert_eq!(
        lines(&split),
        ["retyped: B is now `Two` (was: `One`)", "type-added: Two is a new property type"]
    );
    assert_eq!(split.changes[0].breaks.names(), ["rust"]);
}

#[test]
fn a_value_that_takes_the_variant_of_another_breaks_rust() {
    let listed = |values: &[&str]| property(json!({"type": "string", "enum": values}));
    let changed = thing_diff(listed(&["big", "small"]), listed(&["BIG", "big", "small"]));
    assert_eq!(
        lines(&changed),
        ["values-added: Size now also takes `BIG`, which changes what `Big` stands for"]
    );
    assert_eq!(changed.changes[0].breaks.names(), ["rust"]);
}

#[test]
fn what_only_the_schema_requires_breaks_templates_and_then_rust_when_both_do() {
    let version = |by_specification: bool, by_schema: &[&str]| {
        let size = json!({"PrimitiveType": "String", "Required": by_specification});
        let types = json!({"ResourceTypes": {"AWS::Test::Thing": {"Properties": {"Size": size}}}});
        let properties = json!({"Size": {"type": "string"}});
        let schema = json!({"typeName": "AWS::Test::Thing", "properties": properties, "required": by_schema});
        side_of(&[(tropopause_spec::SPECIFICATION_FILE, types), ("schemas/thing.json", schema)])
    };
    let (optional, checked, required) =
        (version(false, &[]), version(false, &["Size"]), version(true, &["Size"]));
    assert_eq!(diff(&optional, &checked).changes[0].breaks.names(), ["templates"]);
    assert_eq!(diff(&checked, &required).changes[0].breaks.names(), ["rust"]);
    assert!(!diff(&required, &checked).breaks());
}

#[test]
fn regions_count_only_where_both_sides_know_them() {
    let version = |regions: &str| {
        let schema = json!({"typeName": "AWS::Test::Thing", "properties": {}});
        side_of(&[
            ("schemas/thing.json", schema),
            ("regions.json", json!({"AWS::Test::Thing": regions})),
        ])
    };
    let moved = diff(&version("a-1 b-1"), &version("c-1 b-1"));
    assert_eq!(
        lines(&moved),
        [
            "regions-added: AWS::Test::Thing is now also in `c-1`",
            "regions-removed: AWS::Test::Thing is no longer in `a-1`",
        ]
    );
    assert_eq!(moved.changes[1].breaks.names(), ["templates"]);
    assert_eq!(diff(&version("a-1"), &version("")).changes, []);
}

#[test]
fn a_service_comes_and_goes_with_its_resources() {
    let only = |name| side([(name, json!({"properties": {}}))]);
    assert_eq!(
        lines(&diff(&only("AWS::A::Thing"), &only("AWS::B::Thing"))),
        [
            "service-removed: AWS::A was removed with its 1 resource",
            "resource-removed: AWS::A::Thing was removed",
            "service-added: AWS::B is a new service with 1 resource",
            "resource-added: AWS::B::Thing is a new resource",
        ]
    );
}

#[test]
fn a_longer_integer_is_a_change_that_breaks_nothing() {
    let version = |primitive: &str| {
        let thing = json!({"Properties": {"Size": {"PrimitiveType": primitive}}});
        let types = json!({"ResourceTypes": {"AWS::Test::Thing": thing}});
        side_of(&[(tropopause_spec::SPECIFICATION_FILE, types)])
    };
    let (integer, long) = (version("Integer"), version("Long"));
    assert_eq!(lines(&diff(&integer, &long)), ["retyped: Size is now `Long` (was: `Integer`)"]);
    assert!(!diff(&integer, &long).breaks());
    assert_eq!(diff(&long, &integer).changes[0].breaks.names(), ["templates"]);
}
