//! Web servers behind a load balancer, and their database.

use tropopause::attributes::{
    AutoScalingRollingUpdate, CreationPolicy, ResourceSignal, UpdatePolicy,
};
use tropopause::autoscaling::{AutoScalingGroup, auto_scaling_group};
use tropopause::ec2::{LaunchTemplate, SecurityGroup, launch_template, security_group};
use tropopause::elasticloadbalancingv2::{Listener, LoadBalancer, TargetGroup, listener};
use tropopause::prelude::*;
use tropopause::{rds, secretsmanager};

const BOOT: &str = r#"#!/bin/bash
stack="--stack ${AWS::StackName} --region ${AWS::Region}"
/opt/aws/bin/cfn-init ${stack} --resource Server
/opt/aws/bin/cfn-signal --exit-code $? ${stack} --resource Servers
"#;

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let vpc = t.parameter("Vpc", Parameter::vpc_id());
    let subnets = t.parameter("Subnets", Parameter::subnet_ids());
    t.parameter_group("Network", &[&vpc, &subnets]);

    let public = t.add("Public", firewall(&vpc, "Balancer", 80, None));
    let private = t.add("Private", firewall(&vpc, "Servers", 80, Some(&public)));
    let storage = t.add("Storage", firewall(&vpc, "Database", 5432, Some(&private)));

    let balancer =
        t.add("Balancer", LoadBalancer::new().subnets(&subnets).security_groups([&public]));
    let targets = t.add("Targets", TargetGroup::new().vpc_id(&vpc).protocol("HTTP").port(80));
    let forward = listener::Action::new().type_("forward").target_group_arn(&targets);
    t.add(
        "Http",
        Listener::new()
            .load_balancer_arn(&balancer)
            .protocol("HTTP")
            .port(80)
            .default_actions([forward]),
    );

    let database = database(&mut t, &subnets, &storage);
    let server = server(&mut t, &private, database.endpoint_address());
    let signal = ResourceSignal::new().count(2).timeout("PT10M");
    let rolling = AutoScalingRollingUpdate::new()
        .min_instances_in_service(1)
        .pause_time("PT10M")
        .wait_on_resource_signals(true);
    t.add(
        "Servers",
        AutoScalingGroup::new()
            .min_size("2")
            .max_size("4")
            .vpc_zone_identifier(&subnets)
            .target_group_arns([&targets])
            .launch_template(
                auto_scaling_group::LaunchTemplateSpecification::new()
                    .launch_template_id(&server)
                    .version(server.latest_version_number()),
            )
            .with_creation_policy(CreationPolicy::new().resource_signal(signal))
            .with_update_policy(UpdatePolicy::new().auto_scaling_rolling_update(rolling)),
    );

    t.output("Url", sub("http://${Host}").var("Host", balancer.dns_name()));
    examples::print(&t)
}

/// A security group that opens `port` to another group, or else to everyone.
fn firewall(
    vpc: impl IntoValue<String>,
    purpose: &str,
    port: u16,
    from: Option<&Handle<SecurityGroup>>,
) -> SecurityGroup {
    let ingress = security_group::Ingress::new()
        .ip_protocol("tcp")
        .from_port(port)
        .to_port(port)
        .source_security_group_id(from)
        .cidr_ip(from.is_none().then_some("0.0.0.0/0"));
    SecurityGroup::new().vpc_id(vpc).group_description(purpose).security_group_ingress([ingress])
}

fn database(
    t: &mut Template,
    subnets: impl IntoValue<Vec<String>>,
    firewall: &Handle<SecurityGroup>,
) -> Handle<rds::DbInstance> {
    let generate = secretsmanager::secret::GenerateSecretString::new().exclude_punctuation(true);
    let password =
        t.add("Password", secretsmanager::Secret::new().generate_secret_string(generate));
    let place = t.add(
        "DatabaseSubnets",
        rds::DbSubnetGroup::new().db_subnet_group_description("Database").subnet_ids(subnets),
    );
    t.add(
        "Database",
        rds::DbInstance::new()
            .engine("postgres")
            .db_instance_class("db.t4g.micro")
            .allocated_storage("20")
            .db_subnet_group_name(&place)
            .vpc_security_groups([firewall])
            .publicly_accessible(false)
            .master_username("app")
            .master_user_password(dynamic::secret(&password))
            .with_deletion_policy(DeletionPolicy::Snapshot)
            .with_update_replace_policy(UpdateReplacePolicy::Snapshot),
    )
}

fn server(
    t: &mut Template,
    firewall: &Handle<SecurityGroup>,
    database: Expr<String>,
) -> Handle<LaunchTemplate> {
    let latest = "/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64";
    let image = t.parameter("Image", Parameter::image_id().in_ssm().default(latest));
    let settings = sub("DATABASE=${Host}\n").var("Host", database);
    let config = init::Config::new()
        .package("yum", "nginx", list![])
        .file("/etc/app.env", init::File::new().content(settings).mode("000644"))
        .service("systemd", "nginx", init::Service::new().enabled(true).ensure_running(true));
    let data = launch_template::LaunchTemplateData::new()
        .image_id(&image)
        .instance_type("t3.micro")
        .security_group_ids([firewall])
        .user_data(base64(sub(BOOT).keep(["stack"])));
    t.add(
        "Server",
        LaunchTemplate::new()
            .launch_template_data(data)
            .with_init(init::Init::new().config("config", config)),
    )
}
