//! Amazon ECS.

use tropopause_core::View;

use crate::checks::Checks;

/// Fargate's sizes: CPU units, and the memory that goes with them in MiB, in words and as ranges
/// with a step.
const FARGATE_SIZES: &[(u32, &str, &[[u32; 3]])] = &[
    (256, "512, 1024 or 2048", &[[512, 1024, 512], [2048, 2048, 1]]),
    (512, "1024 to 4096 in steps of 1024", &[[1024, 4096, 1024]]),
    (1024, "2048 to 8192 in steps of 1024", &[[2048, 8192, 1024]]),
    (2048, "4096 to 16384 in steps of 1024", &[[4096, 16384, 1024]]),
    (4096, "8192 to 30720 in steps of 1024", &[[8192, 30720, 1024]]),
    (8192, "16384 to 61440 in steps of 4096", &[[16384, 61440, 4096]]),
    (16384, "32768 to 122880 in steps of 8192", &[[32768, 122_880, 8192]]),
    (32768, "61440, 122880 or 249856", &[[61440, 122_880, 61440], [249_856, 249_856, 1]]),
];

/// Checks CPU units and MiB of memory, each given with the place where it is written.
pub(crate) fn check_fargate_size(cpu: (View<'_>, f64), memory: Option<(View<'_>, f64)>) {
    let Some((_, words, ranges)) = FARGATE_SIZES.iter().find(|size| f64::from(size.0) == cpu.1)
    else {
        return cpu
            .0
            .fail("expected 0.25, 0.5, 1, 2, 4, 8, 16 or 32 vCPUs (of 1024 CPU units) on Fargate");
    };
    let Some((place, mib)) = memory else { return };
    let fits = |range: &[u32; 3]| {
        let [least, most, step] = range.map(f64::from);
        least <= mib && mib <= most && mib % step == 0.0
    };
    if !ranges.iter().any(fits) {
        place.fail(format!("expected {words} MiB for this much CPU on Fargate"));
    }
}

/// A task's CPU or memory, which is a plain number or one of a `unit` that is worth 1024.
fn amount<'a>(view: View<'a>, unit: &str) -> Option<(View<'a>, f64)> {
    let text = view.text()?.to_ascii_lowercase();
    let (digits, scale) = text.strip_suffix(unit).map_or((&*text, 1.0), |digits| (digits, 1024.0));
    Some((view, digits.trim().parse::<f64>().ok()? * scale))
}

fn is_fargate(task: View<'_>) -> bool {
    task.get("RequiresCompatibilities").holds("FARGATE")
}

fn containers(task: View<'_>) -> Vec<View<'_>> {
    task.get("ContainerDefinitions").each()
}

/// A Fargate task has a pair of CPU and memory that Fargate offers.
///
/// Source: the API's `RegisterTaskDefinitionRequest.cpu` and `memory`; for 32 vCPUs, Batch's
/// `ResourceRequirement.value`.
pub fn fargate_size(task: View<'_>) {
    if is_fargate(task) {
        task.require(&["Cpu", "Memory"], "on Fargate");
        if let Some(cpu) = amount(task.get("Cpu"), "vcpu") {
            check_fargate_size(cpu, amount(task.get("Memory"), "gb"));
        }
    }
}

/// A Fargate task has the network mode `awsvpc`.
///
/// Source: the API's `RegisterTaskDefinitionRequest.networkMode`.
pub fn fargate_network(task: View<'_>) {
    if is_fargate(task) {
        task.require(&["NetworkMode"], "on Fargate, and must be `awsvpc`");
        task.get("NetworkMode").expect_any(&["awsvpc"], "on Fargate");
    }
}

/// A Fargate task has no placement constraints, privileged containers or foreign log drivers.
///
/// Source: the API's `TaskDefinitionPlacementConstraint`, `ContainerDefinition.privileged` and
/// `LogConfiguration.logDriver`.
pub fn fargate_features(task: View<'_>) {
    if is_fargate(task) {
        task.forbid(&["PlacementConstraints"], "on Fargate");
        for container in containers(task) {
            container.forbid(&["Privileged"], "on Fargate");
            let driver = container.get("LogConfiguration").get("LogDriver");
            driver.expect_any(&["awslogs", "splunk", "awsfirelens"], "on Fargate");
        }
    }
}

/// A task has an essential container.
///
/// Source: the API's `ContainerDefinition.essential`.
pub fn essential_container(task: View<'_>) {
    let containers = containers(task);
    let is_optional = |container: &View<'_>| container.get("Essential").boolean() == Some(false);
    if !containers.is_empty() && containers.iter().all(is_optional) {
        task.get("ContainerDefinitions").fail("at least one container must be essential");
    }
}

/// A container reserves no more memory than its limit.
///
/// Source: the API's `ContainerDefinition.memoryReservation`.
pub fn memory_reservation(container: View<'_>) {
    // A limit of 0 is none.
    if container.get("Memory").integer() != Some(0) {
        container.expect_order(&["MemoryReservation", "Memory"]);
    }
}

/// With the network modes `awsvpc` and `host`, a host port is the container's port.
///
/// Source: the API's `PortMapping.hostPort`.
pub fn host_port(task: View<'_>) {
    if !task.get("NetworkMode").is_any(&["awsvpc", "host"]) {
        return;
    }
    for container in containers(task) {
        for mapping in container.get("PortMappings").each() {
            let host = mapping.get("HostPort");
            if let (Some(outer), Some(inner)) =
                (host.integer(), mapping.get("ContainerPort").integer())
                && outer != 0
                && outer != inner
            {
                host.fail(format!("expected the `ContainerPort` ({inner}) in this network mode"));
            }
        }
    }
}

/// Containers name only volumes and containers of their own task.
///
/// Source: the API's `MountPoint.sourceVolume` and `VolumeFrom.sourceContainer`; the service's
/// error "Cannot depend on container".
pub fn task_references(task: View<'_>) {
    for (list, key, targets) in [
        ("MountPoints", "SourceVolume", "Volumes"),
        ("VolumesFrom", "SourceContainer", "ContainerDefinitions"),
        ("DependsOn", "ContainerName", "ContainerDefinitions"),
    ] {
        let Some(names) = task.get(targets).texts_of("Name") else { continue };
        for container in containers(task) {
            for item in container.get(list).each() {
                if item.get(key).text().is_some_and(|name| !names.contains(name)) {
                    item.get(key)
                        .fail(format!("expected the `Name` of one of the task's `{targets}`"));
                }
            }
        }
    }
}

/// The log driver `awslogs` is given a group and a region.
///
/// Source: the API's `LogConfiguration.options`.
pub fn awslogs_options(logging: View<'_>) {
    if logging.get("LogDriver").is("awslogs") {
        logging.require(&["Options"], "for `awslogs`");
        let options = logging.get("Options");
        // Any option may come as a secret instead.
        if options.is_set() && logging.get("SecretOptions").is_absent() {
            options.require(&["awslogs-group", "awslogs-region"], "for `awslogs`");
        }
    }
}

/// An EFS volume with an access point or IAM authorization is encrypted in transit.
///
/// Source: the API's `EFSAuthorizationConfig.accessPointId` and `iam`.
pub fn efs_encryption(volume: View<'_>) {
    let (access, encryption) = (volume.get("AuthorizationConfig"), volume.get("TransitEncryption"));
    if (access.get("AccessPointId").is_given() || access.get("IAM").is("ENABLED"))
        && encryption.is_default_or(&["DISABLED"])
    {
        encryption.fail("`TransitEncryption` must be `ENABLED` with an access point or IAM");
    }
}

/// A daemon service runs neither on Fargate nor under another deployment controller.
///
/// Source: the API's `CreateServiceRequest.schedulingStrategy`.
pub fn daemon_service(service: View<'_>) {
    let strategy = service.get("SchedulingStrategy");
    if strategy.is("DAEMON")
        && (service.get("LaunchType").is("FARGATE")
            || service.get("DeploymentController").get("Type").is_any(&["CODE_DEPLOY", "EXTERNAL"]))
    {
        strategy.fail(
            "expected `REPLICA` on Fargate, and with a `CODE_DEPLOY` or `EXTERNAL` controller",
        );
    }
}

/// A service has a launch type or a capacity provider strategy, not both.
///
/// Source: the API's `CreateServiceRequest.launchType`.
pub fn launch_type(service: View<'_>) {
    // An empty strategy is how an update goes back to a launch type.
    if service.get("CapacityProviderStrategy").each().iter().any(|item| item.is_set()) {
        service.forbid(&["LaunchType"], "with a `CapacityProviderStrategy`");
    }
}
