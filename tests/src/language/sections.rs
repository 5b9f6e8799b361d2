use tropopause::prelude::*;
use tropopause::{serverless, sqs};

use super::{assert_at, assert_value};

fn with_a_queue() -> Template {
    let mut t = Template::new();
    t.add("Queue", sqs::Queue::new());
    t
}

#[test]
fn sections_stand_in_their_usual_order_whatever_the_order_of_calls() {
    let mut t = with_a_queue();
    t.output("Out", "x");
    t.condition("Is", equals("a", "b"));
    t.mapping("Map", [("a", [("b", "c")])]);
    t.parameter("In", Parameter::string());
    t.metadata("Owner", "data");
    t.description("Order");
    let keys: Vec<_> = t.as_value().as_map().unwrap().iter().map(|(key, _)| key).collect();
    let expected = "AWSTemplateFormatVersion Description Metadata Parameters Mappings Conditions Resources Outputs";
    assert_eq!(keys.join(" "), expected);
    assert_at(&t, "Resources.Queue", "Type: AWS::SQS::Queue");
}

#[test]
fn parameters_have_types_constraints_groups_and_labels() {
    let mut t = with_a_queue();
    let size = t.parameter("Size", Parameter::number().default(2).min_value(0.5).max_value(9));
    let key =
        t.parameter("Key", Parameter::string().no_echo(true).min_length(8).allowed_pattern("\\w+"));
    t.parameter("Nets", Parameter::subnet_ids().in_ssm().default("/nets"));
    t.parameter_group("First", &[&size, &key]);
    t.parameter_group("Second", &[&"Nets"]);
    t.parameter_label(&size, "How many?");
    assert_at(
        &t,
        "Parameters",
        r"Size: {Type: Number, Default: 2, MinValue: 0.5, MaxValue: 9}
Key: {Type: String, NoEcho: true, MinLength: 8, AllowedPattern: '\w+'}
Nets: {Type: 'AWS::SSM::Parameter::Value<List<AWS::EC2::Subnet::Id>>', Default: /nets}",
    );
    assert_at(
        &t,
        "Metadata.AWS::CloudFormation::Interface",
        "ParameterGroups:
- {Label: {default: First}, Parameters: [Size, Key]}
- {Label: {default: Second}, Parameters: [Nets]}
ParameterLabels: {Size: {default: 'How many?'}}",
    );
}

#[test]
fn conditions_combine_and_guard_outputs() {
    let mut t = with_a_queue();
    let home = t.condition("Home", aws::region().equals("eu-west-1"));
    let away = t.condition("Away", or(list![not(&home), and([&home, &home])]));
    t.output("Name", "x").description("Why").export("shared").condition(&away);
    t.output("Absent", None::<&str>).description("Not the other output's");
    assert_at(
        &t,
        "Conditions.Away",
        "!Or [!Not [!Condition Home], !And [!Condition Home, !Condition Home]]",
    );
    assert_at(
        &t,
        "Outputs",
        "Name: {Value: x, Description: Why, Export: {Name: shared}, Condition: Away}",
    );
}

#[test]
fn rules_have_their_own_functions() {
    let mut t = with_a_queue();
    let vpc = t.parameter("Vpc", Parameter::vpc_id());
    let subnets = t.parameter("Subnets", Parameter::subnet_ids());
    t.rule("Network")
        .when(rules::contains(rules::ref_all("AWS::EC2::VPC::Id"), &vpc))
        .assert(rules::each_member_equals(rules::value_of(&subnets, "VpcId"), &vpc), "One VPC")
        .assert(
            rules::each_member_in([&vpc], rules::value_of_all("AWS::EC2::Subnet::Id", "VpcId")),
            None::<&str>,
        );
    assert_at(
        &t,
        "Rules.Network",
        "RuleCondition: {Fn::Contains: [{Fn::RefAll: AWS::EC2::VPC::Id}, !Ref Vpc]}
Assertions:
- Assert: {Fn::EachMemberEquals: [{Fn::ValueOf: [Subnets, VpcId]}, !Ref Vpc]}
  AssertDescription: One VPC
- Assert: {Fn::EachMemberIn: [[!Ref Vpc], {Fn::ValueOfAll: [AWS::EC2::Subnet::Id, VpcId]}]}",
    );
}

#[test]
fn globals_and_hooks_are_written() {
    let mut t = with_a_queue();
    t.globals("Function", serverless::Function::new().timeout(3));
    assert_at(&t, "Globals", "Function: {Timeout: 3}");
    assert_at(&t, "Transform", "AWS::Serverless-2016-10-31");
    t.deployment_hook("Shift", "AWS::CodeDeploy::BlueGreen", [("ServiceRole", "deploy")]);
    assert_value(
        t.get("Hooks.Shift"),
        "{Type: AWS::CodeDeploy::BlueGreen, Properties: {ServiceRole: deploy}}",
    );
}
