//! What stands beside a resource's properties: its policies and its metadata.

use tropopause_core::{Function, ResourceTable, Rule, Shape, Type, Value};

use super::fault::{Fault, quoted};
use super::grammar::{ANY, TEXT_OR_TEXTS, closed, named, open, optional, required, ruled, tables};
use super::names::{ResourceType, is_expansion};
use super::{Checker, Scope, allow, code, grammar};
use crate::Severity;

const PERCENT: &[Rule] = &[Rule::Min(0.0), Rule::Max(100.0)];

pub(super) static POLICIES: ResourceTable = tables(
    closed("a resource", &[]),
    &[
        closed(
            "AutoScalingCreationPolicy",
            &[ruled(optional("MinSuccessfulInstancesPercent", Shape::Integer), PERCENT)],
        ),
        closed("AutoScalingReplacingUpdate", &[optional("WillReplace", Shape::Boolean)]),
        closed(
            "AutoScalingRollingUpdate",
            &[
                optional("MaxBatchSize", Shape::Integer),
                ruled(optional("MinActiveInstancesPercent", Shape::Integer), PERCENT),
                optional("MinInstancesInService", Shape::Integer),
                ruled(optional("MinSuccessfulInstancesPercent", Shape::Integer), PERCENT),
                optional("PauseTime", Shape::String),
                optional("SuspendProcesses", grammar::TEXTS.0),
                optional("WaitOnResourceSignals", Shape::Boolean),
            ],
        ),
        closed(
            "AutoScalingScheduledAction",
            &[optional("IgnoreUnmodifiedGroupSizeProperties", Shape::Boolean)],
        ),
        closed(
            "CodeDeployLambdaAliasUpdate",
            &[
                optional("AfterAllowTrafficHook", Shape::String),
                required("ApplicationName", Shape::String),
                optional("BeforeAllowTrafficHook", Shape::String),
                required("DeploymentGroupName", Shape::String),
            ],
        ),
        closed(
            "CreationPolicy",
            &[
                optional("AutoScalingCreationPolicy", Shape::Struct("AutoScalingCreationPolicy")),
                optional("ResourceSignal", Shape::Struct("ResourceSignal")),
                optional("StartFleet", Shape::Any),
            ],
        ),
        closed(
            "ResourceSignal",
            &[optional("Count", Shape::Integer), optional("Timeout", Shape::String)],
        ),
        closed(
            "UpdatePolicy",
            &[
                optional("AutoScalingInstanceRefresh", Shape::Object),
                optional("AutoScalingReplacingUpdate", Shape::Struct("AutoScalingReplacingUpdate")),
                optional("AutoScalingRollingUpdate", Shape::Struct("AutoScalingRollingUpdate")),
                optional("AutoScalingScheduledAction", Shape::Struct("AutoScalingScheduledAction")),
                optional(
                    "CodeDeployLambdaAliasUpdate",
                    Shape::Struct("CodeDeployLambdaAliasUpdate"),
                ),
                optional("EnableVersionUpgrade", Shape::Boolean),
                optional("StartAfterUpdate", Shape::Any),
                optional("StopBeforeUpdate", Shape::Any),
                optional("UseOnlineResharding", Shape::Boolean),
            ],
        ),
    ],
);

/// One config of `AWS::CloudFormation::Init`.
pub(super) static INIT: ResourceTable = tables(
    closed(
        "a config",
        &[
            optional("commands", Shape::Map(&named("a command"))),
            optional("files", Shape::Map(&named("a file"))),
            optional("groups", Shape::Object),
            optional("packages", Shape::Map(&Type(Shape::Object, &[]))),
            optional("services", Shape::Map(&Type(Shape::Object, &[]))),
            optional("sources", Shape::Map(&grammar::TEXT)),
            optional("users", Shape::Object),
        ],
    ),
    &[
        open("a command", &[required("command", TEXT_OR_TEXTS)]),
        closed(
            "a file",
            &[
                optional("authentication", Shape::Any),
                optional("content", Shape::Any),
                optional("context", Shape::Any),
                ruled(optional("encoding", Shape::String), &[Rule::Values(&["plain", "base64"])]),
                optional("group", Shape::String),
                optional("mode", Shape::String),
                optional("owner", Shape::String),
                optional("source", Shape::String),
            ],
        ),
    ],
);

const WITH_SNAPSHOTS: [&str; 8] = [
    "AWS::DocDB::DBCluster",
    "AWS::EC2::Volume",
    "AWS::ElastiCache::CacheCluster",
    "AWS::ElastiCache::ReplicationGroup",
    "AWS::Neptune::DBCluster",
    "AWS::RDS::DBCluster",
    "AWS::RDS::DBInstance",
    "AWS::Redshift::Cluster",
];

const WITH_UPDATE_POLICY: [&str; 6] = [
    "AWS::AppStream::Fleet",
    "AWS::AutoScaling::AutoScalingGroup",
    "AWS::ElastiCache::ReplicationGroup",
    "AWS::Elasticsearch::Domain",
    "AWS::Lambda::Alias",
    "AWS::OpenSearchService::Domain",
];

impl<'a> Checker<'a> {
    /// Checks a `DeletionPolicy` or an `UpdateReplacePolicy`.
    pub(super) fn removal_policy(&mut self, key: &str, policy: &'a Value, ty: ResourceType<'_>) {
        let has_snapshots = WITH_SNAPSHOTS.contains(&ty.name) || ty.is_module();
        let rules: &[Rule] = match (key == "DeletionPolicy", has_snapshots) {
            (true, true) => {
                &[Rule::Values(&["Delete", "Retain", "RetainExceptOnCreate", "Snapshot"])]
            }
            (true, false) => &[Rule::Values(&["Delete", "Retain", "RetainExceptOnCreate"])],
            (false, true) => &[Rule::Values(&["Delete", "Retain", "Snapshot"])],
            (false, false) => &[Rule::Values(&["Delete", "Retain"])],
        };
        let scope = self.scope.described_by(&POLICIES, code::RESOURCE_ATTRIBUTE);
        let scope = Scope { early: Some("a resource's policy"), ..scope };
        self.within(scope, policy, Type(Shape::String, rules));
    }

    /// Checks a `CreationPolicy` or an `UpdatePolicy`, which `key` says.
    pub(super) fn signal_policy(
        &mut self,
        key: &'static str,
        policy: &'a Value,
        ty: ResourceType<'_>,
    ) {
        let is_idle = key == "UpdatePolicy" && !WITH_UPDATE_POLICY.contains(&ty.name);
        if ty.is_module() || is_idle {
            let message = format!("{} takes no `{key}`", quoted(ty.name));
            let fault = Fault::new(policy, code::RESOURCE_ATTRIBUTE, message).on_key();
            self.report(fault.warning_if(!ty.is_module()));
        }
        let scope = self.scope.described_by(&POLICIES, code::RESOURCE_ATTRIBUTE);
        self.within(scope, policy, named(key));
    }

    pub(super) fn resource_metadata(&mut self, metadata: &'a Value) {
        let scope = self.scope.described_by(&grammar::LANGUAGE, code::RESOURCE_ATTRIBUTE);
        let Some(map) = plain_map(metadata) else {
            return self.within(scope, metadata, Type(Shape::Object, &[]));
        };
        for entry in &map.entries {
            match &*entry.key {
                "AWS::CloudFormation::Init" => self.init(&entry.value),
                allow::METADATA_KEY => self.within(scope, &entry.value, named(allow::METADATA_KEY)),
                key if is_expansion(key) => self.expansion(entry),
                _ => self.value(&entry.value, ANY),
            }
        }
    }

    /// CloudFormation takes any metadata and only `cfn-init` minds, so these are warnings.
    fn init(&mut self, init: &'a Value) {
        let scope = self.scope.described_by(&INIT, code::INIT_STRUCTURE);
        let scope = Scope { severity: Severity::Warning, ..scope };
        let Some(configs) = plain_map(init) else {
            return self.within(scope, init, Type(Shape::Object, &[]));
        };
        for (name, config) in configs.iter() {
            let is_config = name != "configSets" && !is_expansion(name);
            self.within(scope, config, if is_config { named(INIT.name()) } else { ANY });
        }
        let sets = configs.get("configSets").and_then(plain_map).filter(|_| !configs.may_grow());
        let known: std::collections::HashSet<&str> = configs.iter().map(|(name, _)| name).collect();
        for (_, set) in sets.into_iter().flat_map(tropopause_core::Map::iter) {
            for member in set.one_or_many() {
                let Some(name) = member.as_str().filter(|name| !known.contains(name)) else {
                    continue;
                };
                let nearest = self.nearest(name, &mut configs.iter().map(|(name, _)| name));
                let fault = Fault::about(member, code::INIT_STRUCTURE, "is not a config");
                self.report(fault.suggest(nearest).warning());
            }
        }
    }
}

/// The entries of a map that is no function, or only an include.
pub(super) fn plain_map(value: &Value) -> Option<&tropopause_core::Map> {
    value.as_map().filter(|_| matches!(value.function(), None | Some((Function::Transform, _))))
}
