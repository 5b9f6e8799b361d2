use tropopause::prelude::*;
use tropopause::{ec2, iam, serverless, sns, sqs};

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    t.description("Every form that import has a way to write");

    t.transform("AWS::LanguageExtensions");
    t.transform("AWS::Serverless-2016-10-31");

    let subnets = t.parameter("Subnets", Parameter::subnet_ids());

    let type_ = t.parameter(
        "Type",
        Parameter::string().default("small").allowed_values(["small", "large"]),
    );

    let select_parameter = t.parameter("Select", Parameter::number().default(0).min_value(0));
    let t_parameter = t.parameter("T", Parameter::string().default("5"));
    let image = t.parameter("Image", Parameter::image_id().in_ssm().default("/images/web"));
    t.parameter("Unused", Parameter::string().no_echo(true));

    let sizes = t.mapping("Sizes", [("small", [("Disk", 8)]), ("large", [("Disk", 100)])]);

    let large = t.condition("Large", and([type_.equals("large"), aws::partition().equals("aws")]));
    let small = t.condition("Small", not(&large));

    t.parameter_group("Network", &[&subnets, &type_]);
    t.parameter_label(&subnets, "Where to run");

    t.metadata(
        "Numbers",
        json!({
            "Digits": number("1.10"),
            "Large": 9007199254740993_i64,
            "Huge": number("123456789012345678901234567890"),
            "Low": -1,
            "Half": 0.5,
        }),
    );

    t.metadata(
        "Texts",
        [
            r###"quotes " and "# and "## and \"###,
            "a bell \u{7}, a return \r\n and a turn \u{202e}\nof direction",
            r#""); std::process::exit(3); (""#,
        ],
    );

    t.metadata("Nothing", json!({ "Null": null, "List": [], "Map": {}, "Text": "" }));

    t.rule("Known")
        .when(type_.equals("large"))
        .assert(rules::contains(["eu-west-1"], aws::region()), "Large runs in Ireland");

    t.globals("Function", serverless::Function::new().timeout(3));

    let jobs = t.add(
        "Jobs",
        sqs::Queue::new()
            .delay_seconds(&t_parameter)
            .visibility_timeout(sub("${T}0").cast())
            .kms_master_key_id(dynamic::ssm("/keys/jobs").version(2))
            .tags(map! { "Team" => "data", "Size" => &type_ })
            .with_deletion_policy(DeletionPolicy::Retain)
            .with_update_replace_policy(UpdateReplacePolicy::Retain),
    );

    let role = t.add(
        "Role",
        iam::Role::new()
            .assume_role_policy_document(PolicyDocument::trusting("lambda.amazonaws.com"))
            .policies([
                iam::role::Policy::new()
                    .policy_name("jobs")
                    .policy_document(
                        PolicyDocument::unversioned().statement([
                            Statement::allow()
                                .action(["sqs:SendMessage"])
                                .resource(jobs.arn())
                                .condition("Bool", "aws:SecureTransport", true),
                        ]),
                    ),
            ]),
    );

    t.add(
        "Host",
        ec2::Instance::new()
            .image_id(&image)
            .subnet_id(select(&select_parameter, &subnets))
            .tenancy(ec2::instance::Tenancy::Default)
            .block_device_mappings([
                large.if_else(
                    ec2::instance::BlockDeviceMapping::new()
                        .device_name("/dev/xvda")
                        .ebs(
                            ec2::instance::Ebs::new().volume_size(sizes.find(&type_, "Disk").or(8)),
                        ),
                    aws::no_value(),
                ),
            ])
            .user_data(base64(
                sub(r#"#!/bin/bash
echo "${!HOME}" "${Queue}"
"#)
                    .var("Queue", jobs.arn()),
            ))
            .depends_on(&jobs)
            .depends_on(&role)
            .with_creation_policy(
                attributes::CreationPolicy::new()
                    .resource_signal(attributes::ResourceSignal::new().timeout("PT5M")),
            )
            .with_init(
                init::Init::new().config(
                    "config",
                    init::Config::new()
                        .package("yum", "nginx", list![])
                        .file("/etc/jobs.conf", init::File::new().content(&jobs).mode("000644"))
                        .service("systemd", "nginx", init::Service::new().enabled(true)),
                ),
            ),
    );

    let worker = t.add(
        "Worker",
        serverless::Function::new()
            .runtime("python3.13")
            .handler("index.handler")
            .code_uri("src/")
            .role(role.arn())
            .events(map! {
                "Job" => serverless::function::SqsEvent::new()
                    .type_(serverless::function::SqsEventType::Sqs)
                    .properties(
                        serverless::function::SqsEventProperties::new()
                            .queue(jobs.arn())
                            .batch_size(1),
                    ),
            }),
    );

    let seed = t.add(
        "Seed",
        Resource::custom("Seed", worker.arn())
            .property("Items", json!([{ "Name": "a", "Queue": &jobs }]))
            .with_condition(&small),
    );

    t.for_each("Topics", "Colour", ["Red", "Blue"], |t, colour| {
        t.add("Topic${Colour}", sns::Topic::new().display_name(colour));
    });

    t.output("Count", seed.attribute("Count"))
        .condition(&small)
        .export(join("-", list![aws::stack_name(), "count"]));

    t.output("Red", ref_("TopicRed"))
        .description("A name that a loop makes");

    print!("{}", t.to_json()?);
    Ok(())
}
