//! Where the specification and a schema disagree, whatever either allows can be written.

use serde_json::{Value, json};
use tropopause_spec::model::{Presence, Resource, Shape};
use tropopause_spec::{SPECIFICATION_FILE, Sources};

const NAME: &str = "AWS::Demo::Thing";

fn merged_with(names: &str) -> Resource {
    let text = |required: bool| json!({ "PrimitiveType": "String", "Required": required });
    let specification = json!({
        "ResourceTypes": { NAME: {
            "Properties": {
                "Both": text(true), "SpecRequires": text(true), "SchemaRequires": text(false),
                "OnlySpec": text(false), "Port": text(false),
                "Settings": { "Type": "Settings" }, "Free": { "PrimitiveType": "Json" },
                "Aliased": { "Type": "Names" },
            },
            "Attributes": { "Old": { "PrimitiveType": "String" } },
        } },
        "PropertyTypes": {
            "AWS::Demo::Thing.Settings": { "Properties": { "Mode": text(false) } },
            "AWS::Demo::Thing.Names": { "Type": "List", "PrimitiveItemType": "String" },
        },
    });
    let (string, config) = (json!({ "type": "string" }), json!({ "$ref": "#/definitions/Config" }));
    let schema = json!({
        "typeName": NAME,
        "properties": {
            "Both": string, "SpecRequires": string, "SchemaRequires": string, "Arn": string,
            "Port": { "type": "integer" }, "Settings": config, "Backup": config,
            "Free": { "type": "object", "additionalProperties": string },
        },
        "definitions": { "Config": { "properties": { "Mode": { "enum": ["a", "b"] }, "Next": config } } },
        "required": ["Both", "SchemaRequires"],
        "readOnlyProperties": ["/properties/Arn"],
    });
    let bytes = |value: Value| value.to_string().into_bytes();
    let files = [
        (SPECIFICATION_FILE, bytes(specification)),
        ("schemas/a.json", bytes(schema)),
        ("names.toml", names.into()),
    ];
    let sources = Sources::from_files(files.map(|(path, bytes)| (path.to_owned(), bytes)).into());
    sources.load().unwrap().resources.remove(NAME).unwrap()
}

#[test]
fn rust_requires_only_what_both_do() {
    let properties = merged_with("").body.properties;
    let presence = ["Both", "SpecRequires", "SchemaRequires"].map(|name| properties[name].presence);
    assert_eq!(presence, [Presence::Required, Presence::Optional, Presence::Checked]);
}

#[test]
fn what_one_source_has_is_kept() {
    let resource = merged_with("");
    assert!(["OnlySpec", "Backup"].iter().all(|name| resource.body.properties.contains_key(*name)));
    assert!(!resource.body.properties.contains_key("Arn"));
    assert_eq!(resource.attributes.keys().collect::<Vec<_>>(), ["Arn", "Old"]);
}

#[test]
fn shapes_are_joined() {
    let properties = merged_with("").body.properties;
    let shapes = ["Port", "Free", "Aliased"].map(|name| properties[name].ty.shape.to_string());
    assert_eq!(shapes, ["integer or string", "map of string", "list of string"]);
}

#[test]
fn types_are_paired_by_their_place_and_not_by_name() {
    let resource = merged_with("");
    let settings = Shape::Struct("Settings".into());
    assert_eq!(resource.types.keys().collect::<Vec<_>>(), ["Settings"]);
    assert_eq!(resource.body.properties["Backup"].ty.shape, settings);
    assert_eq!(resource.types["Settings"].properties["Next"].ty.shape, settings);
    assert_eq!(resource.types["Settings"].properties["Mode"].ty.shape.to_string(), "enum");
}

#[test]
fn a_kept_name_replaces_awss_everywhere() {
    let resource = merged_with("[kept.'AWS::Demo::Thing']\nSettings = 'Options'");
    assert_eq!(resource.types.keys().collect::<Vec<_>>(), ["Options"]);
    assert_eq!(
        resource.types["Options"].properties["Next"].ty.shape,
        Shape::Struct("Options".into())
    );
}
