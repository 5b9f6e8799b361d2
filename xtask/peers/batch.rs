//! The example `batch` for the stratosphere crate, as nearly as that can say it: it has no list
//! parameters, and no function for a number.

use stratosphere::services::aws::batch;
use stratosphere::template::{ParameterType, Template};
use stratosphere::value::{ExpString, equals_string, get_att};

fn main() {
    let mut t = Template::new();
    let string = || stratosphere::Parameter! { r#type: ParameterType::String };
    let subnet = t.parameter("Subnet", string());
    let group = t.parameter("Group", string());
    let stage = t.parameter("Stage", string());
    t.condition("IsProd", equals_string(&stage, "prod"));

    let resources = batch::computeenvironment::ComputeResources! {
        r#type: "EC2",
        maxv_cpus: 256,
        subnets: vec![ExpString::from(&subnet)],
        security_group_ids: vec![ExpString::from(&group)],
        instance_role: "ecsInstanceRole",
        instance_types: vec![ExpString::from("optimal")],
        tags: std::collections::BTreeMap::from([("Team".to_owned(), ExpString::from("data"))])
    };
    let environment =
        batch::ComputeEnvironment! { r#type: "MANAGED", compute_resources: resources };
    let compute = t.resource("Compute", environment);

    let order = batch::jobqueue::ComputeEnvironmentOrder! {
        order: 1,
        compute_environment: get_att(&compute, "ComputeEnvironmentArn")
    };
    let queue = batch::JobQueue! { priority: 10, compute_environment_order: vec![order] };
    let queue = t.resource("Queue", queue);

    let arn = get_att(&queue, "JobQueueArn");
    t.output("QueueArn", stratosphere::Output! { description: "The queue", value: arn });
    println!("{}", t.render_json_pretty());
}
