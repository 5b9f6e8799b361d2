//! `tropopause schema`, judged by an independent validator.

use boon::{Compiler, SchemaIndex, Schemas};
use tropopause::CATALOG;

use super::run;
use crate::support::{binary, case};

struct Validator(Schemas, SchemaIndex);

impl Validator {
    /// Compiling also checks the schema against draft-07's own.
    fn of(services: &[&str]) -> Self {
        let options = services.iter().flat_map(|service| ["--service", service]);
        let arguments: Vec<&str> = std::iter::once("schema").chain(options).collect();
        let schema = serde_json::from_str(&run(&arguments, "").stdout).unwrap();
        let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
        compiler.add_resource("template.json", schema).unwrap();
        let index = compiler.compile("template.json", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn judge(&self, template: &str) -> Result<(), String> {
        let json = tropopause::parse(template).unwrap().to_json_unchecked().unwrap();
        let value = serde_json::from_str(&json).unwrap();
        self.0.validate(&value, self.1).map_err(|error| format!("{error:#}"))
    }
}

/// Judges a template by the schema of the services that it uses. The whole one takes this
/// validator minutes to compile.
fn judge_by_its_services(template: &str) -> Result<(), String> {
    let services = CATALOG.services.iter().map(|service| service.prefix);
    let used: Vec<_> =
        services.filter(|prefix| template.contains(&format!("{prefix}::"))).collect();
    Validator::of(if used.is_empty() { &["sqs"] } else { &used }).judge(template)
}

#[test]
fn the_whole_schema_has_every_type() {
    let schema: serde_json::Value = serde_json::from_str(&run(&["schema"], "").stdout).unwrap();
    for table in CATALOG.services.iter().flat_map(|service| service.resources) {
        assert!(schema["definitions"][table.name()].is_object(), "{}", table.name());
    }
}

#[test]
fn the_examples_pass() {
    for example in ["batch", "emr", "serverless", "vpc", "web"] {
        let output = String::from_utf8(binary(example).output().unwrap().stdout).unwrap();
        assert_eq!(judge_by_its_services(&output), Ok(()), "{example}");
    }
}

#[test]
fn the_cases_pass_or_fail_as_they_should() {
    let judge = |name| judge_by_its_services(&std::fs::read_to_string(case(name)).unwrap());
    for name in [
        "01-tag-shapes.yaml",
        "03-ref-in-checked-field.yaml",
        "10-recursive-type.yaml",
        "17-loose-scalars.yaml",
        "18-function-for-list-or-item.yaml",
        "20-custom-resource.yaml",
        "23-foreach.yaml",
        "json-as-string.yaml",
    ] {
        assert_eq!(judge(name), Ok(()), "{name}");
    }
    for name in ["02-tag-wrong-shape.yaml", "21-unknown-property-kept.yaml", "scalar-for-list.yaml"]
    {
        assert!(judge(name).is_err(), "{name}");
    }
}

#[test]
fn each_kind_of_mistake_fails_and_its_mended_form_passes() {
    let validator = Validator::of(&["AWS::SQS", "s3", "Lambda"]);
    for (resource, right, wrong) in [
        ("AWS::SQS::Queue, Properties: {_: a}", "QueueName", "QueueNam"),
        ("AWS::SQS::Queue, Properties: {Tags: [{Key: a, _: b}]}", "Value", "Valu"),
        ("AWS::SQS::Queue, Properties: {DelaySeconds: _}", "'5'", "soon"),
        ("AWS::SQS::Queue, Properties: {DelaySeconds: _}", "'{{resolve:ssm:a}}'", "-1"),
        ("AWS::SQS::Queue, Properties: {Tags: {_: A}}", "Ref", "Reff"),
        ("AWS::SQS::Queue, _: A", "DependsOn", "DependOn"),
        ("AWS::SQS::_", "Queue", "Queu"),
        ("AWS::_", "SNS::Subscription", "SQS::QueuePolicy"),
        ("AWS::S3::Bucket, Properties: {VersioningConfiguration: {_}}", "Status: Enabled", ""),
        ("AWS::S3::Bucket, Properties: {AccessControl: _}", "Private", "Privat"),
        ("AWS::Lambda::Function, Properties: {Role: !Ref R, Code: _}", "./src", "[]"),
    ] {
        let judge = |word| {
            validator.judge(&format!("Resources: {{R: {{Type: {}}}}}", resource.replace('_', word)))
        };
        assert_eq!(judge(right), Ok(()), "{resource}");
        assert!(judge(wrong).is_err(), "{resource}");
    }
}
