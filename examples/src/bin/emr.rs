//! Two EMR clusters with their roles: one of instance groups that scales itself and runs a step,
//! and one of spot fleets.

use tropopause::emr::{Cluster, Step, cluster::*, step};
use tropopause::iam::{InstanceProfile, Role};
use tropopause::prelude::*;

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let subnet = t.parameter("Subnet", Parameter::subnet_id());
    let subnets = t.parameter("FleetSubnets", Parameter::subnet_ids());

    let service = t.add("ServiceRole", role(&["elasticmapreduce"], "AmazonElasticMapReduceRole"));
    let scalers = ["elasticmapreduce", "application-autoscaling"];
    let scaling = t.add("ScalingRole", role(&scalers, "AmazonElasticMapReduceforAutoScalingRole"));
    let node = t.add("NodeRole", role(&["ec2"], "AmazonElasticMapReduceforEC2Role"));
    let profile = t.add("NodeProfile", InstanceProfile::new().roles([&node]));

    let spark = |name: &str| {
        Cluster::new()
            .name(name)
            .release_label("emr-7.9.0")
            .applications([Application::new().name("Spark")])
            .service_role(&service)
            .job_flow_role(&profile)
            .tags([("Team", "data")])
    };

    let group =
        |count: i64| InstanceGroupConfig::new().instance_count(count).instance_type("m5.xlarge");
    let groups = JobFlowInstancesConfig::new()
        .ec2_subnet_id(&subnet)
        .master_instance_group(group(1).market(InstanceGroupConfigMarket::OnDemand))
        .core_instance_group(group(2).ebs_configuration(disk()).auto_scaling_policy(scale_out()));
    let python = Configuration::new()
        .classification("export")
        .configuration_properties([("PYSPARK_PYTHON", "/usr/bin/python3")]);
    let environment = Configuration::new().classification("spark-env").configurations([python]);
    let main = t.add(
        "Main",
        spark("main").auto_scaling_role(&scaling).instances(groups).configurations([environment]),
    );

    let pi = step::HadoopJarStepConfig::new().jar("command-runner.jar").args([
        "spark-example",
        "SparkPi",
        "100",
    ]);
    t.add(
        "Pi",
        Step::new().name("pi").job_flow_id(&main).action_on_failure("CONTINUE").hadoop_jar_step(pi),
    );

    let fleets = JobFlowInstancesConfig::new()
        .ec2_subnet_ids(&subnets)
        .master_instance_fleet(fleet().target_on_demand_capacity(1))
        .core_instance_fleet(fleet().target_spot_capacity(4).launch_specifications(spot()));
    t.add("Overflow", spark("overflow").instances(fleets));

    t.output("MasterDns", main.master_public_dns());
    examples::print(&t)
}

/// A role that `services` assume, with one of AWS's policies for them.
fn role(services: &[&str], policy: &str) -> Role {
    let principals: Vec<String> =
        services.iter().map(|name| format!("{name}.amazonaws.com")).collect();
    let arn = sub(format!("arn:${{AWS::Partition}}:iam::aws:policy/service-role/{policy}"));
    Role::new()
        .assume_role_policy_document(PolicyDocument::trusting(principals))
        .managed_policy_arns([arn])
}

fn disk() -> EbsConfiguration {
    let volume = VolumeSpecification::new().volume_type("gp3").size_in_gb(100);
    EbsConfiguration::new()
        .ebs_block_device_configs([EbsBlockDeviceConfig::new().volume_specification(volume)])
}

/// Adds two nodes when memory runs short.
fn scale_out() -> AutoScalingPolicy {
    let alarm = CloudWatchAlarmDefinition::new()
        .metric_name("YARNMemoryAvailablePercentage")
        .comparison_operator("LESS_THAN")
        .threshold(15)
        .period(300);
    let change = SimpleScalingPolicyConfiguration::new()
        .adjustment_type("CHANGE_IN_CAPACITY")
        .scaling_adjustment(2);
    let rule = ScalingRule::new()
        .name("scale-out")
        .trigger(ScalingTrigger::new().cloud_watch_alarm_definition(alarm))
        .action(ScalingAction::new().simple_scaling_policy_configuration(change));
    AutoScalingPolicy::new()
        .constraints(ScalingConstraints::new().min_capacity(2).max_capacity(10))
        .rules([rule])
}

fn fleet() -> InstanceFleetConfig {
    let types =
        ["m5.xlarge", "m6i.xlarge"].map(|name| InstanceTypeConfig::new().instance_type(name));
    InstanceFleetConfig::new().instance_type_configs(types)
}

fn spot() -> InstanceFleetProvisioningSpecifications {
    let spot = SpotProvisioningSpecification::new()
        .allocation_strategy("price-capacity-optimized")
        .timeout_action("SWITCH_TO_ON_DEMAND")
        .timeout_duration_minutes(20);
    InstanceFleetProvisioningSpecifications::new().spot_specification(spot)
}
