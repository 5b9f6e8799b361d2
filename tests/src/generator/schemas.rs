//! What JSON Schema's keywords mean for a template.

use serde_json::{Value, json};
use tropopause::{Catalog, Service, StaticTable, Template};
use tropopause_spec::{Model, Source, read_own_types};

fn read(schema: &Value) -> anyhow::Result<Model> {
    let source = Source { name: "schema.json".into(), bytes: schema.to_string().into_bytes() };
    read_own_types(&[source], Some("Custom::Thing"), &|_| true)
}

/// Whether the checker accepts `value` for a property of the type `property`.
fn accepts(property: &Value, value: &Value) -> bool {
    let model = read(&json!({ "properties": { "P": property } })).unwrap();
    let text = model.resources["Custom::Thing"].table("Custom::Thing", &[]).to_text();
    let table = &*Box::leak(Box::new(StaticTable::new("Custom::Thing", &[], &[], text.leak())));
    let service =
        Service { prefix: "Custom", module: "custom", feature: "", resources: vec![table].leak() };
    let properties =
        json!({ "ServiceToken": "arn:aws:sns:us-east-1:111122223333:provider", "P": value });
    let template =
        json!({ "Resources": { "Thing": { "Type": "Custom::Thing", "Properties": properties } } });
    let catalog = Catalog { services: vec![service].leak(), complete: false };
    !Template::parse(&template.to_string(), catalog).unwrap().check().has_errors()
}

#[test]
fn keywords_accept_and_refuse() {
    let closed = |name: &str| json!({ "properties": { name: { "type": "integer" } }, "required": [name], "additionalProperties": false });
    let rows = json!([
        [{ "type": "integer", "minimum": 1, "exclusiveMinimum": true }, 2, 1],
        [{ "type": "integer", "exclusiveMaximum": 5 }, 4, 5],
        [{ "type": "integer", "minimum": -9.223_372_036_854_776e18, "maximum": 9.223_372_036_854_776e18 }, i64::MAX, "many"],
        [{ "enum": ["a b", "", "]", "\"ü%"] }, "\"ü%", "a"],
        [{ "enum": [1, 2] }, 2, 3],
        [{ "const": "x" }, "x", "y"],
        [{ "type": ["string", "null"], "maxLength": 1 }, "x", "xy"],
        [{ "type": "string", "pattern": "^[a-z]+$" }, "ab\n", "a\nb"],
        [{ "type": "string", "pattern": "^(?!aws)x\\d$" }, "x1", "x"],
        [{ "type": "array", "items": { "type": "integer" }, "uniqueItems": true }, [1, 2], [1, 1]],
        [{ "type": "array", "prefixItems": [{ "const": "a" }], "items": { "type": "integer" } }, ["a", 1], ["b"]],
        [{ "type": "object", "additionalProperties": { "type": "integer" } }, { "a": 1 }, { "a": "x" }],
        [{ "patternProperties": { "^x-": { "type": "integer" } }, "additionalProperties": false }, { "x-a": 1 }, { "y": 1 }],
        [{ "patternProperties": { "^x-": { "type": "integer" } } }, { "y": [] }, []],
        [{ "type": "object", "additionalProperties": false }, {}, { "a": 1 }],
        [closed("A"), { "A": 1 }, { "A": 1, "B": 1 }],
        [{ "oneOf": [closed("A"), closed("B")] }, { "B": 1 }, { "A": 1, "B": 1 }],
        [{ "anyOf": [{ "type": "integer" }, closed("A")] }, { "A": 1 }, [1]],
        [{ "allOf": [{ "properties": { "A": {} } }, { "required": ["A"] }] }, { "A": 1 }, {}],
        [{ "properties": { "A": {}, "B": {} }, "dependentRequired": { "A": ["B"] } }, { "B": 1 }, { "A": 1 }],
        [{ "properties": { "A": {}, "B": {} }, "if": { "properties": { "A": { "const": 1 } } }, "then": { "required": ["B"] } }, { "A": 2 }, { "A": 1 }],
        [{ "properties": { "Next": { "$ref": "#/properties/P" }, "N": { "type": "integer" } } }, { "Next": { "Next": { "N": 1 } } }, { "Next": { "Next": { "N": "x" } } }],
    ]);
    for row in rows.as_array().unwrap() {
        assert!(accepts(&row[0], &row[1]), "{} refuses {}", row[0], row[1]);
        assert!(!accepts(&row[0], &row[2]), "{} accepts {}", row[0], row[2]);
    }
}

#[test]
fn identical_inline_objects_share_a_readable_name() {
    let object = |name: &str, words: &str| json!({ "description": words, "properties": { name: { "type": "string" }, "id": {} } });
    let schema = json!({ "properties": {
        "ami": object("arn", "An image"), "subnet": object("arn", "A subnet"),
        "loginSecret": object("name", ""), "dataSecret": object("name", ""),
        "policies": { "items": object("text", "") },
    } });
    let model = read(&schema).unwrap();
    assert_eq!(
        model.resources["Custom::Thing"].types.keys().collect::<Vec<_>>(),
        ["ArnId", "Policy", "Secret"]
    );
}

#[test]
fn a_broken_reference_is_an_error_with_its_place() {
    let to = |name: &str| json!({ "$ref": format!("#/$defs/{name}") });
    let error = |schema: Value| format!("{:#}", read(&schema).unwrap_err());
    assert_eq!(
        error(json!({ "properties": { "P": to("No") } })),
        r##"schema.json: #/properties/P: `$ref` "#/$defs/No" leads nowhere"##
    );
    assert!(
        error(json!({ "properties": { "P": to("A") }, "$defs": { "A": to("B"), "B": to("A") } }))
            .contains("#/$defs/B: `$ref` \"#/$defs/A\" is part of a loop")
    );

    let doubling: Value = (0..40)
        .map(|n| (format!("D{n}"), json!({ "allOf": vec![to(&format!("D{}", n + 1)); 2] })))
        .chain([("D40".into(), json!({}))])
        .collect();
    assert!(
        error(json!({ "properties": { "P": to("D0") }, "$defs": doubling }))
            .contains("expand to more than")
    );
}

#[test]
fn what_cannot_be_expressed_is_free_json_with_a_warning() {
    let endless = json!({ "type": "array", "items": { "$ref": "#/properties/Q" } });
    let model = read(&json!({ "properties": { "P": { "$ref": "https://example.com/other.json" }, "Q": endless } })).unwrap();
    assert_eq!(model.resources["Custom::Thing"].body.properties["P"].ty.shape.to_string(), "any");
    let [remote, nested] = &model.warnings[..] else { panic!("{:?}", model.warnings) };
    assert!(remote.contains("#/properties/P") && remote.contains("never fetched"), "{remote}");
    assert!(nested.contains("#/properties/Q/items"), "{nested}");
}

#[test]
fn a_bound_that_is_no_number_is_not_dropped_in_silence() {
    let model = read(&json!({ "properties": { "P": { "type": "string", "minLength": "1" } } }));
    let warning =
        r#"schema.json: #/properties/P: "minLength" is not a number, so it is not checked"#;
    assert_eq!(model.unwrap().warnings, [warning]);
}
