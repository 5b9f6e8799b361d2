use tropopause::attributes::{
    AutoScalingReplacingUpdate, CreationPolicy, ResourceSignal, UpdatePolicy,
};
use tropopause::prelude::*;
use tropopause::sqs;

use super::{assert_at, assert_value};

#[test]
fn attributes_stand_beside_the_properties() {
    let mut t = Template::new();
    let wanted = t.condition("Wanted", equals("a", "a"));
    let first = t.add("First", sqs::Queue::new());
    t.add(
        "Second",
        sqs::Queue::new()
            .depends_on(&first)
            .depends_on("Later")
            .with_condition(&wanted)
            .with_metadata("0", 1)
            .with_deletion_policy(wanted.if_else(DeletionPolicy::Retain, DeletionPolicy::Delete))
            .with_update_replace_policy(UpdateReplacePolicy::Retain)
            .delay_seconds(0),
    );
    t.add("Later", sqs::Queue::new());
    assert_at(&t, "Transform", "AWS::LanguageExtensions");
    assert_at(
        &t,
        "Resources.Second",
        "Type: AWS::SQS::Queue
DependsOn: [First, Later]
Condition: Wanted
Metadata: {'0': 1}
DeletionPolicy: !If [Wanted, Retain, Delete]
UpdateReplacePolicy: Retain
Properties: {DelaySeconds: 0}",
    );
}

#[test]
fn creation_and_update_policies_are_typed() {
    let replace = AutoScalingReplacingUpdate::new().will_replace(true);
    let group = Resource::new("My::Auto::Group")
        .with_creation_policy(CreationPolicy::new().resource_signal(ResourceSignal::new().count(2)))
        .with_update_policy(UpdatePolicy::new().auto_scaling_replacing_update(replace));
    let mut t = Template::new();
    t.add("Group", group);
    assert_value(
        t.get("Resources.Group"),
        "Type: My::Auto::Group
CreationPolicy: {ResourceSignal: {Count: 2}}
UpdatePolicy: {AutoScalingReplacingUpdate: {WillReplace: true}}",
    );
}

#[test]
fn init_takes_names_as_keys_even_with_dots_or_digits() {
    let config = init::Config::new()
        .package("yum", "nginx", list![])
        .file("/etc/a.conf", init::File::new().content("x").mode("000644"))
        .command("0", init::Command::new().command(["ls", "-l"]).env([("A", "b")]))
        .service("systemd", "nginx", init::Service::new().files(["/etc/a.conf"]));
    assert_value(
        init::Init::new().config_set("default", ["web"]).config("web", config),
        "configSets: {default: [web]}
web:
  packages: {yum: {nginx: []}}
  files: {/etc/a.conf: {content: x, mode: '000644'}}
  commands: {'0': {command: [ls, -l], env: {A: b}}}
  services: {systemd: {nginx: {files: [/etc/a.conf]}}}",
    );
}

#[test]
fn further_calls_add_to_a_policy() {
    let statement = Statement::deny()
        .principal(Principal::aws(aws::account_id()))
        .principal(Principal::aws("other"))
        .principal(Principal::service("s3.amazonaws.com"))
        .action("s3:GetObject")
        .action(["s3:PutObject"])
        .resource(list![sub("${Arn}/*"), "*"])
        .condition("Bool", "aws:SecureTransport", false)
        .condition("Bool", "aws:ViaAWSService", true);
    assert_value(
        PolicyDocument::new()
            .statement(statement)
            .statement(Statement::allow().principal(Principal::any())),
        "Version: '2012-10-17'
Statement:
- Effect: Deny
  Principal: {AWS: [!Ref AWS::AccountId, other], Service: s3.amazonaws.com}
  Action: ['s3:GetObject', 's3:PutObject']
  Resource: [!Sub '${Arn}/*', '*']
  Condition: {Bool: {'aws:SecureTransport': false, 'aws:ViaAWSService': true}}
- {Effect: Allow, Principal: '*'}",
    );
}

#[test]
fn untyped_resources_take_any_property_and_attribute() {
    let mut t = Template::new();
    let token = "arn:aws:sns:us-east-1:123456789012:seed";
    let seed = t.add("Seed", Resource::custom("Seed", token).property("a.b", [1, 2]));
    t.add(
        "Net",
        Resource::new("My::Net::Vpc::MODULE").with_properties([("Id", seed.attribute("Id"))]),
    );
    t.add("New", Resource::unchecked("AWS::SQS::NextYear"));
    t.add("Queue", sqs::Queue::new().set_unchecked("NextYear.Size", 1));
    assert_at(
        &t,
        "Resources",
        "Seed:
  Type: Custom::Seed
  Properties: {ServiceToken: 'arn:aws:sns:us-east-1:123456789012:seed', a.b: [1, 2]}
Net: {Type: My::Net::Vpc::MODULE, Properties: {Id: !GetAtt [Seed, Id]}}
New: {Type: AWS::SQS::NextYear}
Queue: {Type: AWS::SQS::Queue, Properties: {NextYear: {Size: 1}}}",
    );
}
