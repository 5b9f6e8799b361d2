//! `tropopause schema`: a JSON Schema (draft-07) of whole templates, from the props tables.

mod types;

use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Map, Value, json};
use tropopause::{CATALOG, Function, Service};

use self::types::reference;
use crate::output::print;

/// The part of the schema that no table states: the sections, and what stands for any value.
const FRAME: &str = include_str!("frame.json");

/// Print a JSON Schema of templates, for completion in editors.
#[derive(clap::Args)]
pub struct Schema {
    /// Describe only this service's types, such as `s3` or `AWS::S3` (may be repeated)
    #[arg(long = "service", value_name = "NAME", value_parser = service)]
    services: Vec<&'static Service>,
}

fn service(name: &str) -> Result<&'static Service, String> {
    let is_named = |service: &&Service| {
        let short = service.prefix.strip_prefix("AWS::").unwrap_or(service.prefix);
        [service.module, service.prefix, short].iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    CATALOG.services.iter().find(is_named).ok_or_else(|| {
        let modules = CATALOG.services.iter().map(|service| service.module);
        let nearest = modules.min_by_key(|module| strsim::damerau_levenshtein(module, name));
        format!("no such service; the nearest is `{}`", nearest.unwrap_or_default())
    })
}

impl Schema {
    pub fn run(self) -> Result<ExitCode> {
        let is_chosen = |service: &&Service| {
            self.services.is_empty()
                || self.services.iter().any(|chosen| chosen.prefix == service.prefix)
        };
        let services: Vec<&Service> = CATALOG.services.iter().filter(is_chosen).collect();
        print(&(schema(&services)?.to_string() + "\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn schema(services: &[&Service]) -> Result<Value> {
    let mut schema: Value = serde_json::from_str(FRAME)?;
    let definitions = &mut schema["definitions"];
    let functions = Function::ALL.iter().filter(|&&function| function != Function::Condition);
    let keys: Map<_, _> = functions.map(|function| (function.key().into(), json!({}))).collect();
    definitions["Function"]["properties"] = keys.into();

    let names: Vec<&str> = services.iter().flat_map(|service| type_names(service)).collect();
    // Any other string passes here, for custom resources, modules and the services left out.
    definitions["ResourceType"] = json!({ "anyOf": [{ "enum": names }, { "type": "string" }] });
    let by_service: Vec<Value> = services.iter().map(|service| of_service(service)).collect();
    definitions["TypedResource"] = json!({ "allOf": by_service });

    for resource in services.iter().flat_map(|service| service.resources) {
        for (name, definition) in types::definitions(resource.get()) {
            definitions[name] = definition;
        }
    }
    Ok(schema)
}

fn type_names(service: &Service) -> impl Iterator<Item = &'static str> {
    service.resources.iter().map(|resource| resource.name())
}

/// Choosing first the service and then the type spares a validator two thousand comparisons.
fn of_service(service: &Service) -> Value {
    let by_type = service.resources.iter().map(|resource| {
        let mut then = json!({ "properties": { "Properties": reference(resource.name()) } });
        if !types::required(&resource.table, resource).is_empty() {
            then["required"] = json!(["Properties"]);
        }
        when_type(&json!({ "const": resource.name() }), &then)
    });
    let then = json!({
        "properties": { "Type": { "enum": type_names(service).collect::<Vec<_>>() } },
        "allOf": by_type.collect::<Vec<_>>(),
    });
    when_type(
        &json!({ "type": "string", "pattern": format!("^{}::[^:]*$", service.prefix) }),
        &then,
    )
}

fn when_type(test: &Value, then: &Value) -> Value {
    json!({ "if": { "properties": { "Type": test }, "required": ["Type"] }, "then": then })
}
