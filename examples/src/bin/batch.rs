//! A Batch queue on EC2 instances, in subnets that a list parameter names.

use tropopause::batch::{ComputeEnvironment, JobQueue, compute_environment, job_queue};
use tropopause::prelude::*;

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let subnets = t.parameter("Subnets", Parameter::subnet_ids());
    let groups = t.parameter("Groups", Parameter::security_group_ids());
    let stage = t.parameter("Stage", Parameter::string().allowed_values(["dev", "prod"]));
    let prod = t.condition("IsProd", stage.equals("prod"));

    let compute = t.add(
        "Compute",
        ComputeEnvironment::new().type_("MANAGED").compute_resources(
            compute_environment::ComputeResources::new()
                .type_("EC2")
                .max_vcpus(prod.if_else(256, 16))
                .subnets(&subnets)
                .security_group_ids(&groups)
                .instance_role("ecsInstanceRole")
                .instance_types(["optimal"])
                .tags([("Team", "data")]),
        ),
    );

    let queue = t.add(
        "Queue",
        JobQueue::new().priority(10).compute_environment_order([
            job_queue::ComputeEnvironmentOrder::new()
                .order(1)
                .compute_environment(compute.compute_environment_arn()),
        ]),
    );

    t.output("QueueArn", queue.job_queue_arn());
    print!("{}", t.to_json()?);
    Ok(())
}
