use crate::model::{Enum, Model, Presence, Resource, Rule, Shape, Type};
use crate::{Source, Sources};

const SCHEMA: &str = r##"{
    "typeName": "AWS::Demo::Queue",
    "additionalProperties": false,
    "definitions": {"Rule": {
        "type": "object",
        "additionalProperties": false,
        "requiredXor": ["Id", "Name"],
        "properties": {"Id": {"type": "string"}, "Name": {"type": "string"}, "Size": {"type": "integer"}}
    }},
    "properties": {
        "Mode": {"type": "string", "enumCaseInsensitive": ["fast", "slow"]},
        "Name": {"type": "string", "maxLength": 80, "pattern": "^a"},
        "Rules": {"type": "array", "items": {"$ref": "#/definitions/Rule"}},
        "Size": {"type": "integer", "maximum": 10},
        "Zones": {"type": "array", "items": {"type": "string"}}
    }
}"##;

fn load(patches: &str) -> anyhow::Result<Model> {
    let source = |name: &str, text: &str| vec![Source { name: name.into(), bytes: text.into() }];
    let (schemas, patches) = (source("queue.json", SCHEMA), source("demo.toml", patches));
    Sources { schemas, patches, ..Sources::default() }.load()
}

fn patch(path: &str, expect: &str, change: &str) -> String {
    format!(
        "[[patch]]\nat = ['AWS::Demo::Queue{path}']\nreason = 'Why.'\nexpect = '{expect}'\nchange = {{ {change} }}"
    )
}

fn queue(patches: &str) -> Resource {
    load(patches).unwrap().resources.remove("AWS::Demo::Queue").unwrap()
}

fn patched(name: &str, expect: &str, change: &str) -> Type {
    queue(&patch(&format!("/{name}"), expect, change)).body.properties[name].ty.clone()
}

fn list(values: &[&str], any_case: bool) -> Enum {
    Enum { values: values.iter().map(|value| value.to_string()).collect(), any_case }
}

#[test]
fn values_make_an_enum_of_a_lists_items() {
    let queue = queue(&patch("/Zones", "list of string", "values = ['b', 'a']"));
    assert_eq!(queue.body.properties["Zones"].ty.shape.to_string(), "list of enum");
    assert_eq!(queue.enums["Zones"], list(&["a", "b"], false));
}

#[test]
fn a_value_replaces_its_other_spelling_where_case_is_ignored() {
    let queue = queue(&patch("/Mode", "enum", "values = ['FAST']"));
    assert_eq!(queue.enums["Mode"], list(&["FAST", "slow"], true));
}

#[test]
fn aliases_are_accepted_beside_the_enum() {
    let Shape::Either(types) = patched("Mode", "enum", "aliases = ['quick']").shape else {
        panic!("no alternatives");
    };
    assert_eq!(types[0].shape, Shape::Enum("Mode".into()));
    assert_eq!(types[1], Type { shape: Shape::String, rules: vec![Rule::Values(&["quick"])] });
}

#[test]
fn constraints_are_replaced_added_and_dropped() {
    assert_eq!(
        patched("Size", "integer", "min = 1, max = 20").rules,
        [Rule::Max(20.0), Rule::Min(1.0)]
    );
    assert_eq!(patched("Name", "string", "drop = ['pattern']").rules, [Rule::MaxLength(80)]);
    assert_eq!(patched("Mode", "enum", "drop = ['values']").shape, Shape::String);
    assert_eq!(
        patched("Rules", "list of struct", "unique_by = ['Id']").rules,
        [Rule::UniqueKeys(&["Id"])]
    );
}

#[test]
fn shapes_are_given_and_widened() {
    assert_eq!(
        patched("Tags", "nothing", "shape = 'map of string'").shape.to_string(),
        "map of string"
    );
    assert_eq!(
        patched("Zones", "list of string", "also = 'string'").shape.to_string(),
        "list of string or string"
    );
}

#[test]
fn a_property_made_required_stays_optional_in_rust() {
    let queue = queue(&patch("/Name", "string", "required = true"));
    assert_eq!(queue.body.properties["Name"].presence, Presence::Checked);
}

#[test]
fn combinations_go_to_the_type_at_the_path() {
    let queue =
        queue(&patch("/Rules", "list of struct", "excludes.Id = ['Size'], needs.Size = ['Name']"));
    assert_eq!(
        queue.types["Rule"].rules[1..],
        [Rule::Excludes("Id", &["Size"]), Rule::Needs("Size", &["Name"])]
    );
}

#[test]
fn a_format_can_depend_on_another_property() {
    let queue = queue(&patch("/Name", "string", "format = 'uri', when.Mode = 'fast'"));
    let test = &[Rule::Requires(&["Mode"]), Rule::Property("Mode", &[Rule::Values(&["fast"])])];
    let [Rule::If(sets)] = queue.body.rules[..] else { panic!("no condition") };
    assert_eq!(*sets, [&test[..], &[Rule::Property("Name", &[Rule::Format("uri")])], &[]]);
}

#[test]
fn a_resource_gets_attributes_and_a_ref_format() {
    let queue =
        queue(&patch("", "resource", "attributes.Outputs = 'map of string', ref_format = 'uri'"));
    assert_eq!(queue.attributes["Outputs"].shape.to_string(), "map of string");
    assert_eq!(queue.ref_format, Some("uri"));
}

#[test]
fn a_hook_is_bound_under_its_code() {
    let queue = queue(
        "[[hook]]\nfunction = 'rule_size'\ntypes = ['AWS::Demo::Queue/Rules']\nproperties = ['AWS::Demo::Queue/Size']",
    );
    for rules in [&queue.types["Rule"].rules, &queue.body.properties["Size"].ty.rules] {
        assert!(matches!(rules.last(), Some(Rule::Hook(hook)) if hook.0 == "demo-rule-size"));
    }
}

#[test]
fn what_no_longer_fits_is_named_with_its_line() {
    let hook = |targets: &str| format!("[[hook]]\n{targets}\nfunction = 'size'");
    for (text, cause) in [
        (patch("s", "resource", "open = true"), "the resource type is gone"),
        (patch("/Old/Size", "integer", "min = 1"), "the path is gone"),
        (patch("/Mode", "string", "values = ['a']"), "expects `string` and finds `enum`"),
        (patch("/Size", "integer", "max = 10"), "changes nothing"),
        (patch("/Rules", "list of struct", "exactly_one = ['Name', 'Id']"), "changes nothing"),
        (patch("", "resource", "at_least_one = ['Name', 'Old']"), "`Old` is gone"),
        (patch("/Rules", "list of struct", "unique_by = ['Old']"), "`Old` is gone"),
        (patch("/Name", "string", "unique_by = ['Id']"), "is for a list"),
        (patch("/Zones", "list of string", "unique_by = ['Id']"), "a type with properties"),
        (patch("/Size", "integer", "values = ['a'], min = 1"), "are for a string"),
        (patch("", "resource", "min = 1"), "is for a property"),
        (patch("/Name", "string", "ref_format = 'uri'"), "are for a resource"),
        (patch("/Name", "string", "format = 'uri', when.Old = 'a'"), "`Old` is gone"),
        (patch("/Name", "string", "values = ['a'], when.Mode = 'a'"), "`when` goes with"),
        (patch("/New", "nothing", "min = 1"), "needs a `shape`"),
        (patch("/New", "nothing", "shape = 'word'"), "is no shape"),
        (hook("types = ['AWS::Demo::Queue/Name']"), "the hook's type is gone"),
        (hook("properties = ['AWS::Demo::Queue/Old']"), "the hook's property is gone"),
    ] {
        let error = format!("{:#}", load(&text).unwrap_err());
        assert!(
            error.contains("demo.toml:2: AWS::Demo::Queue") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_malformed_file_is_refused() {
    for (text, cause) in [
        (patch("/Size", "integer", "minimum = 1"), "unknown field `minimum`"),
        (patch("/Size", "integer", "min = 1").replace("Why.", " "), "a reason"),
        ("[[hook]]\nfunction = 'size'".into(), "no `types` and no `properties`"),
        ("[[hook]]\nfunction = 'a::b'\ntypes = ['AWS::Demo::Queue']".into(), "is no name"),
    ] {
        let error = format!("{:#}", load(&text).unwrap_err());
        assert!(error.contains("demo.toml") && error.contains(cause), "{error}");
    }
}
