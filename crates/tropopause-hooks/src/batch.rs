//! AWS Batch.

use tropopause_core::View;

use crate::checks::Checks;
use crate::ecs::check_fargate_size;

/// Minimum, desired and maximum vCPUs are in order.
///
/// Source: the service's error "desiredvCpus should be between minvCpus and maxvCpus".
pub fn vcpus_order(resources: View<'_>) {
    resources.expect_order(&["MinvCpus", "DesiredvCpus", "MaxvCpus"]);
}

/// EC2 and Fargate resources have subnets.
///
/// Source: the API's `ComputeResource.subnets`.
pub fn subnets(resources: View<'_>) {
    if resources.get("Type").is_any(&["EC2", "SPOT", "FARGATE", "FARGATE_SPOT"]) {
        resources.require(&["Subnets"], "for EC2 and Fargate resources");
    }
}

/// A managed environment has compute resources.
///
/// Source: the API's `CreateComputeEnvironmentRequest.computeResources`.
pub fn managed_resources(environment: View<'_>) {
    if environment.get("Type").is_any(&["MANAGED"]) {
        environment.require(&["ComputeResources"], "for a managed environment");
    }
}

/// Managed instances have a role, and so has the Spot Fleet that `BEST_FIT` starts.
///
/// Source: the API's `ComputeResource.instanceRole` and `spotIamFleetRole`.
pub fn roles(environment: View<'_>) {
    let resources = environment.get("ComputeResources");
    let kind = resources.get("Type");
    if !environment.get("Type").is_any(&["MANAGED"]) || !kind.is_any(&["EC2", "SPOT"]) {
        return;
    }
    resources.require(&["InstanceRole"], "for EC2 and Spot resources");
    if kind.is_any(&["SPOT"]) && resources.get("AllocationStrategy").is_default_or(&["BEST_FIT"]) {
        let when = "for Spot resources with `BEST_FIT`, which is the default `AllocationStrategy`";
        resources.require(&["SpotIamFleetRole"], when);
    }
}

/// Fargate resources have no settings for instances.
///
/// Source: the API's `ComputeResource`, at each of these members.
pub fn fargate_resources(resources: View<'_>) {
    const OF_INSTANCES: &[&str] = &[
        "AllocationStrategy",
        "Ec2Configuration",
        "Ec2KeyPair",
        "ImageId",
        "InstanceRole",
        "InstanceTypes",
        "LaunchTemplate",
        "PlacementGroup",
        "SpotIamFleetRole",
    ];
    if resources.get("Type").is_any(&["FARGATE", "FARGATE_SPOT"]) {
        resources.forbid(OF_INSTANCES, "for Fargate resources");
    }
}

/// A job definition has the properties of its type.
///
/// Source: the API's `RegisterJobDefinitionRequest.type`.
pub fn job_properties(job: View<'_>) {
    if job.get("Type").is_any(&["multinode"]) {
        job.require(&["NodeProperties"], "for a multi-node job");
    } else if job.get("Type").is_any(&["container"]) {
        let kinds = ["ContainerProperties", "EcsProperties", "EksProperties", "NodeProperties"];
        job.require_any(&kinds, "for a container job");
    }
}

/// A Fargate job has an execution role, and a pair of vCPUs and memory that Fargate offers.
///
/// Source: the API's `ContainerProperties.executionRoleArn` and `privileged`, and
/// `ResourceRequirement.value`.
pub fn fargate_job(job: View<'_>) {
    let container = job.get("ContainerProperties");
    if !job.get("PlatformCapabilities").holds("FARGATE") || container.is_absent() {
        return;
    }
    container.require(&["ExecutionRoleArn"], "on Fargate");
    container.forbid(&["Privileged"], "on Fargate");
    let requirements = container.get("ResourceRequirements").each();
    let amount = |kind| {
        let requirement = requirements.iter().find(|item| item.get("Type").is_any(&[kind]))?;
        let value = requirement.get("Value");
        Some((value, value.number()?))
    };
    if let Some((cpu, vcpus)) = amount("VCPU") {
        check_fargate_size((cpu, vcpus * 1024.0), amount("MEMORY"));
    }
}
