//! What the Serverless Application Model's transform makes of a template.
//!
//! The names follow "Generated AWS CloudFormation resources" in SAM's developer guide.

use tropopause_core::{Shape, Type, Value};

use super::fault::{Fault, quoted};
use super::names::{Names, Target, is_expansion};
use super::{Checker, Scope, code, grammar, special};
use crate::language::transforms::SERVERLESS;

/// The properties that stay with the resource of the same id. A reference in any other, such as
/// `Events`, is one from a resource that SAM adds.
pub(super) const OWN_PROPERTIES: [&str; 8] = [
    "DeadLetterQueue",
    "DefinitionSubstitutions",
    "Environment",
    "KmsKeyArn",
    "Layers",
    "Policies",
    "Role",
    "VpcConfig",
];

/// What `Ref` can name after the id of a SAM resource and a dot.
const PARTS: [&str; 11] = [
    "Alias",
    "ApiKey",
    "Deployment",
    "DestinationQueue",
    "DestinationTopic",
    "DomainName",
    "DomainNameV2",
    "Stage",
    "UsagePlan",
    "UsagePlanKey",
    "Version",
];

/// `Function` for `AWS::Serverless::Function`.
pub(super) fn kind(type_name: &str) -> Option<&str> {
    type_name.strip_prefix("AWS::Serverless::")
}

/// The type of the resource that keeps the logical id.
pub(super) fn becomes(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "Api" => "AWS::ApiGateway::RestApi",
        "Application" => "AWS::CloudFormation::Stack",
        "Function" => "AWS::Lambda::Function",
        "GraphQLApi" => "AWS::AppSync::GraphQLApi",
        "HttpApi" | "WebSocketApi" => "AWS::ApiGatewayV2::Api",
        "LayerVersion" => "AWS::Lambda::LayerVersion",
        "SimpleTable" => "AWS::DynamoDB::Table",
        "StateMachine" => "AWS::StepFunctions::StateMachine",
        _ => return None,
    })
}

/// Whether `Id.member` names a resource that SAM adds for `Id`, or an attribute of one.
pub(super) fn is_part(member: &str) -> bool {
    PARTS.contains(&member.split('.').next().unwrap_or(member))
}

/// The resource that SAM may add for `resource`, whose id is that resource's and then `rest`.
pub(super) fn added_for<'a>(names: &Names<'a>, resource: usize, rest: &str) -> Option<Target<'a>> {
    const WORDS: [&str; 19] = [
        "Alias",
        "ApiKey",
        "Authorizer",
        "Cache",
        "DataSource",
        "Deployment",
        "DomainName",
        "EventInvokeConfig",
        "Integration",
        "Mapping",
        "Permission",
        "Policy",
        "Resolver",
        "Role",
        "Route",
        "Schema",
        "Stage",
        "UsagePlan",
        "Version",
    ];
    let added = |type_name| {
        Some(Target::Added { by: Some(resource), table: names.template.table(type_name) })
    };
    let starts_with_key = |map: Option<&Value>| {
        map.and_then(Value::as_map)
            .is_some_and(|map| map.may_grow() || map.iter().any(|(key, _)| rest.starts_with(key)))
    };
    if starts_with_key(names.resources.members[resource].value.get("Connectors")) {
        return added("");
    }
    let kind = kind(names.types[resource].name)?;
    match (kind, rest) {
        ("Function" | "StateMachine", "Role") => {
            let has_own =
                names.property(resource, "Role").is_some_and(|role| role.as_if().is_none());
            if has_own { None } else { added("AWS::IAM::Role") }
        }
        ("Function", "Url") => added("AWS::Lambda::Url"),
        ("GraphQLApi", _) => added(""),
        // A layer's id gains a hash.
        ("LayerVersion", _) if rest.len() == 10 => added("AWS::Lambda::LayerVersion"),
        _ if rest.starts_with('.') => is_part(&rest[1..]).then(|| added(""))?,
        _ if starts_with_key(names.property(resource, "Events")) => added(""),
        _ => WORDS.iter().any(|word| rest.contains(word)).then(|| added(""))?,
    }
}

/// The resource that SAM may add under `name`, once for the whole template.
pub(super) fn added_once<'a>(names: &Names<'a>, name: &str) -> Option<Target<'a>> {
    const STARTS: [&str; 8] = [
        "ApiGatewayDomainName",
        "CodeDeployServiceRole",
        "RecordSetGroup",
        "ServerlessApiKey",
        "ServerlessDeploymentApplication",
        "ServerlessHttpApi",
        "ServerlessRestApi",
        "ServerlessUsagePlan",
    ];
    let is_added = names.has_sam && STARTS.iter().any(|start| name.starts_with(start));
    is_added.then_some(Target::Added { by: None, table: None })
}

impl<'a> Checker<'a> {
    /// Checks that a function from a .zip archive has a handler and a runtime, or `Globals` do.
    pub(super) fn sam_function(&mut self, properties: &'a Value) {
        let is_whole = |value: &Value| {
            value.function().is_none() && value.as_map().is_some_and(|map| !map.may_grow())
        };
        let globals = self.scope.globals;
        if ![Some(properties), globals, self.names.globals].into_iter().flatten().all(is_whole) {
            return;
        }
        let get = |name: &str| properties.get(name).or_else(|| globals?.get(name));
        let is_zip = get("PackageType").is_none_or(|kind| kind.as_str() == Some("Zip"));
        if is_zip && get("RuntimeConfig").is_none() {
            for name in ["Handler", "Runtime"].into_iter().filter(|name| get(name).is_none()) {
                self.required(properties, name);
            }
        }
    }

    /// Checks each part of `Globals` as some properties of its type.
    pub(super) fn globals(&mut self, globals: &'a Value) {
        self.needs_transform(globals, "`Globals`", SERVERLESS, self.names.has_sam);
        let Some(kinds) = self.section_map(globals) else { return };
        for (kind, properties) in kinds.iter().filter(|(key, _)| !is_expansion(key)) {
            let type_name = format!("AWS::Serverless::{kind}");
            let Some(owner) = self.template.table(&type_name) else {
                if self.template.catalog.service(&type_name).is_some() {
                    let message = format!("SAM has no type {}", quoted(kind));
                    self.report(Fault::new(properties, code::TEMPLATE_STRUCTURE, message).on_key());
                }
                self.value(properties, grammar::ANY);
                continue;
            };
            let specials = special::of(&type_name);
            let scope = Scope { owner, specials, code: None, partial: true, ..self.scope };
            self.within(scope, properties, Type(Shape::Struct(owner.name()), &[]));
        }
    }
}
