use tropopause::prelude::*;
use tropopause::{ec2, sqs, ssm};

use super::{assert_at, assert_value, read};

#[test]
fn the_same_pairs_fit_a_list_and_a_map() {
    let tags = [("Team", "data")];
    assert_value(sqs::Queue::new().tags(tags).get("Tags"), "[{Key: Team, Value: data}]");
    assert_value(ssm::Parameter::new().tags(tags).get("Tags"), "Team: data");
}

#[test]
fn one_call_tags_each_resource_in_its_shape_and_its_own_tag_wins() {
    let mut t = Template::new();
    t.add("Queue", sqs::Queue::new().tags([("Team", "own")]));
    t.add(
        "Rule",
        ec2::VpcGatewayAttachment::new().vpc_id("vpc-12345678").internet_gateway_id("igw-1"),
    );
    t.tag_all([("Team", "data")]);
    t.tag_all([("Team", "late"), ("Stage", "dev")]);
    t.add("Later", ssm::Parameter::new().type_("String").value("x"));
    assert_at(
        &t,
        "Resources.Queue.Properties.Tags",
        "[{Key: Team, Value: own}, {Key: Stage, Value: dev}]",
    );
    assert_at(&t, "Resources.Later.Properties.Tags", "{Team: data, Stage: dev}");
    assert_eq!(t.get("Resources.Rule.Properties.Tags"), None);
}

#[test]
fn tags_reach_into_conditions_and_loops() {
    let mut t = read(
        "Resources:
  Group: {Type: AWS::AutoScaling::AutoScalingGroup}
  Either:
    Type: AWS::SQS::Queue
    Properties: {Tags: !If [C, [{Key: A, Value: own}], !Ref AWS::NoValue]}
  Maybe:
    Type: AWS::SQS::Queue
    Properties: {Tags: [!If [C, {Key: A, Value: own}, !Ref AWS::NoValue]]}
  Fn::ForEach::L: [X, [a], {'Q${X}': {Type: AWS::SQS::Queue}}]",
    );
    t.tag_all([("A", "all")]);
    let tags = |id: &str| t.get(format!("Resources.{id}.Properties.Tags"));
    assert_value(tags("Group"), "[{Key: A, Value: all, PropagateAtLaunch: true}]");
    assert_value(tags("Either"), "!If [C, [{Key: A, Value: own}], [{Key: A, Value: all}]]");
    assert_value(
        tags("Maybe"),
        "[!If [C, {Key: A, Value: own}, !Ref AWS::NoValue], !If [C, !Ref AWS::NoValue, {Key: A, Value: all}]]",
    );
    assert_value(tags("Fn::ForEach::L.2.Q${X}"), "[{Key: A, Value: all}]");
}

#[test]
fn tags_that_only_the_deployment_knows_get_a_warning() {
    let mut t = Template::new();
    t.add("Queue", sqs::Queue::new().tags(transform("Tagger", json!({}))));
    t.tag_all([("Team", "data")]);
    let report = t.check();
    let warning = report.findings.iter().find(|finding| finding.code == "untagged-resource");
    assert_eq!(warning.unwrap().path.to_string(), "Resources.Queue.Properties.Tags");
    assert!(!report.has_errors(), "{report}");
}

#[test]
fn every_taggable_type_gets_tags_that_its_table_takes() {
    let mut faults = Vec::new();
    for table in tropopause::CATALOG.resources() {
        let Some(property) = table.tags else { continue };
        let mut t = Template::new();
        t.use_catalog(tropopause::CATALOG);
        t.tag_all([("Team", "data")]);
        t.add("It", Resource::new(table.name()));
        let place = ["Resources", "It", "Properties", property];
        let findings = t.check().findings.into_iter();
        let mut wrong = findings.filter(|it| it.path.0.len() >= 4 && it.path.0[..4] == place);
        let fault = wrong.next().map(|finding| finding.message);
        let fault = fault.or_else(|| t.get(place).is_none().then(|| "no tags".into()));
        faults.extend(fault.map(|fault| format!("{}.{property}: {fault}", table.name())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
