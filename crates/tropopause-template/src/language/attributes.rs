//! What stands beside a resource's properties: dependencies, a condition, metadata and policies.

use tropopause_core::{
    Data, Fits, IntoValue, Json, Map, Mark, Object, Origin, ResourceBuilder, Scalar, Value,
};

use super::builders::{builders, entry, start_empty};
use super::parts::append;
use crate::init::Init;
use crate::{Condition, Names, Resource};

/// The attributes of any resource. Their names start with `with_`, since AWS has properties that
/// are called `Condition`, `Metadata` and `UpdatePolicy`.
pub trait ResourceAttributes: ResourceBuilder {
    /// Creates it after `resource`. A further call adds another.
    ///
    /// ```
    /// # use tropopause_template::prelude::*;
    /// let first = Template::new().add("First", Resource::new("Custom::Step"));
    /// let second = Resource::new("Custom::Step").depends_on(&first);
    /// ```
    ///
    /// CloudFormation takes only a name here, so a `Ref` does not compile:
    ///
    /// ```compile_fail,E0277
    /// # use tropopause_template::prelude::*;
    /// let first = Template::new().add("First", Resource::new("Custom::Step"));
    /// let second = Resource::new("Custom::Step").depends_on(first.ref_());
    /// ```
    #[must_use]
    #[track_caller]
    fn depends_on(mut self, resource: impl Names<Resource>) -> Self {
        let attributes = &mut self.object_mut().attributes;
        match attributes.get_mut("DependsOn") {
            Some(names) => append(names, resource.to_name()),
            None => attributes.push("DependsOn".into(), resource.to_name()),
        }
        self
    }

    /// Creates it only if `condition` holds.
    #[must_use]
    #[track_caller]
    fn with_condition(self, condition: impl Names<Condition>) -> Self {
        self.with_attribute("Condition", condition.to_name())
    }

    /// Sets one key of its metadata.
    #[must_use]
    #[track_caller]
    fn with_metadata(mut self, key: &str, value: impl IntoValue<Json>) -> Self {
        let attributes = &mut self.object_mut().attributes;
        let mut holder =
            Object { properties: std::mem::take(attributes).into(), attributes: Map::new() };
        entry(&mut holder, &["Metadata", key], value.into_value());
        *attributes = holder.properties.as_map_mut().map(std::mem::take).unwrap_or_default();
        self
    }

    /// Sets what `cfn-init` does on its instances.
    #[must_use]
    #[track_caller]
    fn with_init(self, init: impl IntoValue<Init>) -> Self {
        self.with_metadata("AWS::CloudFormation::Init", init.into_value())
    }

    /// Says what becomes of it when it leaves the stack.
    #[must_use]
    #[track_caller]
    fn with_deletion_policy(self, policy: impl IntoValue<DeletionPolicy>) -> Self {
        self.with_attribute("DeletionPolicy", policy.into_value())
    }

    /// Says what becomes of it when an update replaces it.
    #[must_use]
    #[track_caller]
    fn with_update_replace_policy(self, policy: impl IntoValue<UpdateReplacePolicy>) -> Self {
        self.with_attribute("UpdateReplacePolicy", policy.into_value())
    }

    /// Says what CloudFormation waits for when it creates it.
    #[must_use]
    #[track_caller]
    fn with_creation_policy(self, policy: impl IntoValue<CreationPolicy>) -> Self {
        self.with_attribute("CreationPolicy", policy.into_value())
    }

    /// Says how CloudFormation updates it.
    #[must_use]
    #[track_caller]
    fn with_update_policy(self, policy: impl IntoValue<UpdatePolicy>) -> Self {
        self.with_attribute("UpdatePolicy", policy.into_value())
    }

    /// Sets any attribute by its name, such as SAM's `Connectors`.
    #[must_use]
    #[track_caller]
    fn with_attribute(mut self, name: &str, value: impl IntoValue<Json>) -> Self {
        let value = value.into_value().at(Origin::caller());
        self.object_mut().attributes.insert(name.to_owned().into(), value);
        self
    }

    /// Adds the entries of a map to its properties. The map may be a loop or a macro's call, and
    /// any function can stand for all the properties of a resource that has none yet.
    #[must_use]
    #[track_caller]
    fn with_properties(mut self, properties: impl IntoValue<Json>) -> Self {
        merge(self.object_mut(), properties.into_value().at(Origin::caller()));
        self
    }
}

impl<R: ResourceBuilder> ResourceAttributes for R {}

#[track_caller]
fn merge(object: &mut Object, properties: Value) {
    let is_call =
        |value: &Value| value.function().is_some() && !value.as_map().is_some_and(Map::may_grow);
    let has_none = object.properties.as_map().is_some_and(Map::is_empty);
    let can_merge = !is_call(&properties) && !is_call(&object.properties);
    match (object.properties.as_map_mut(), properties) {
        (_, properties) if properties.mark == Mark::Omitted => {}
        (_, properties) if has_none => object.properties = properties,
        (Some(own), Value { data: Data::Map(more), .. }) if can_merge => {
            more.entries.into_iter().for_each(|entry| own.insert(entry.key, entry.value));
        }
        _ => {
            let cause = "only a map can be added to properties that are a map";
            object.properties = Value::invalid(cause).at(Origin::caller());
        }
    }
}

macro_rules! removal_policies {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// The name of each variant, which is AWS's too.
            pub const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }

        impl IntoValue<$name> for $name {
            fn into_value(self) -> Value {
                Value::string(Self::NAMES[self as usize])
            }
        }

        impl Fits<$name> for Scalar {}
    )*};
}

removal_policies! {
    /// What becomes of a resource that leaves its stack.
    DeletionPolicy {
        /// It is deleted.
        Delete,
        /// It is kept.
        Retain,
        /// It is kept, unless the operation that created it is rolled back.
        RetainExceptOnCreate,
        /// It is deleted once a snapshot is taken.
        Snapshot,
    }

    /// What becomes of a resource that an update has replaced.
    UpdateReplacePolicy {
        /// It is deleted.
        Delete,
        /// It is kept.
        Retain,
        /// It is deleted once a snapshot is taken.
        Snapshot,
    }
}

builders! {
    /// What CloudFormation waits for before it calls a resource created.
    CreationPolicy {
        /// The signals to wait for.
        set resource_signal "ResourceSignal": ResourceSignal;
        /// How many of a group's instances must succeed.
        set auto_scaling_creation_policy "AutoScalingCreationPolicy": AutoScalingCreationPolicy;
        /// Whether to start an AppStream fleet.
        set start_fleet "StartFleet": bool;
    }

    /// The signals that a new resource waits for.
    ResourceSignal {
        /// How many successes it needs.
        set count "Count": i64;
        /// How long it waits, such as `PT15M`.
        set timeout "Timeout": String;
    }

    /// When a new autoscaling group counts as created.
    AutoScalingCreationPolicy {
        /// The share of instances that must signal success.
        set min_successful_instances_percent "MinSuccessfulInstancesPercent": i64;
    }

    /// How CloudFormation updates a resource.
    UpdatePolicy {
        /// Replaces an autoscaling group's instances in batches.
        set auto_scaling_rolling_update "AutoScalingRollingUpdate": AutoScalingRollingUpdate;
        /// Replaces the whole autoscaling group.
        set auto_scaling_replacing_update "AutoScalingReplacingUpdate": AutoScalingReplacingUpdate;
        /// Respects the sizes that scheduled actions have set.
        set auto_scaling_scheduled_action "AutoScalingScheduledAction": AutoScalingScheduledAction;
        /// Has CodeDeploy shift a Lambda alias.
        set code_deploy_lambda_alias_update "CodeDeployLambdaAliasUpdate": CodeDeployLambdaAliasUpdate;
        /// Whether an OpenSearch domain is upgraded in place.
        set enable_version_upgrade "EnableVersionUpgrade": bool;
        /// Whether an ElastiCache group changes its shards in place.
        set use_online_resharding "UseOnlineResharding": bool;
        /// Whether an AppStream fleet is stopped first.
        set stop_before_update "StopBeforeUpdate": bool;
        /// Whether an AppStream fleet is started afterwards.
        set start_after_update "StartAfterUpdate": bool;
    }

    /// How an autoscaling group's instances are replaced in batches.
    AutoScalingRollingUpdate {
        /// The most instances to replace at once.
        set max_batch_size "MaxBatchSize": i64;
        /// The share of a batch that must be in service.
        set min_active_instances_percent "MinActiveInstancesPercent": i64;
        /// The fewest instances that stay in service.
        set min_instances_in_service "MinInstancesInService": i64;
        /// The share of instances that must signal success.
        set min_successful_instances_percent "MinSuccessfulInstancesPercent": i64;
        /// How long to wait after a batch, such as `PT5M`.
        set pause_time "PauseTime": String;
        /// The scaling processes to suspend meanwhile.
        set suspend_processes "SuspendProcesses": Vec<String>;
        /// Whether to wait for each new instance's signal.
        set wait_on_resource_signals "WaitOnResourceSignals": bool;
    }

    /// Whether an autoscaling group is replaced whole.
    AutoScalingReplacingUpdate {
        /// Whether a new group is made beside the old one.
        set will_replace "WillReplace": bool;
    }

    /// What an update does to an autoscaling group that has scheduled actions.
    AutoScalingScheduledAction {
        /// Whether sizes that the template did not change are left alone.
        set ignore_unmodified_group_size_properties "IgnoreUnmodifiedGroupSizeProperties": bool;
    }

    /// The CodeDeploy deployment that shifts a Lambda alias.
    CodeDeployLambdaAliasUpdate {
        /// The application.
        set application_name "ApplicationName": String;
        /// The deployment group.
        set deployment_group_name "DeploymentGroupName": String;
        /// The function to run before traffic shifts.
        set before_allow_traffic_hook "BeforeAllowTrafficHook": String;
        /// The function to run after it has.
        set after_allow_traffic_hook "AfterAllowTrafficHook": String;
    }
}

start_empty!(CreationPolicy, ResourceSignal, AutoScalingCreationPolicy, UpdatePolicy);
start_empty!(AutoScalingRollingUpdate, AutoScalingReplacingUpdate, AutoScalingScheduledAction);
start_empty!(CodeDeployLambdaAliasUpdate);
