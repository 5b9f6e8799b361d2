//! What the patches add to AWS's data.

use tropopause::CATALOG;

use super::table::{assert_each, cases, either, errors};

#[test]
fn patched_values_ranges_and_combinations_are_checked() {
    assert_each(&cases(include_str!("patches.txt")), |case| {
        case.passes(case.passing)?;
        case.fails(case.failing)?;
        case.fails(&either(case.passing, case.failing))
    });
}

#[test]
fn enums_that_ignore_case_have_the_spelling_of_the_api() {
    for (type_name, name, values) in [
        ("AWS::Batch::ComputeEnvironment", "Type", ["MANAGED", "UNMANAGED"]),
        ("AWS::Batch::JobDefinition", "Type", ["container", "multinode"]),
        ("AWS::AmazonMQ::Broker", "EngineType", ["ACTIVEMQ", "RABBITMQ"]),
    ] {
        assert_eq!(CATALOG.resource(type_name).unwrap().enumeration(name).unwrap().values, values);
    }
}

#[test]
fn batch_takes_its_subnets_from_one_list_parameter() {
    let codes = |parameter_type: &str| {
        let text = format!(
            "Parameters: {{Subnets: {{Type: '{parameter_type}'}}}}
Resources:
  It:
    Type: AWS::Batch::ComputeEnvironment
    Properties:
      Type: MANAGED
      ComputeResources: {{Type: FARGATE, MaxvCpus: 4, Subnets: !Ref Subnets}}"
        );
        let findings = tropopause::parse(&text).unwrap().check().findings;
        findings.iter().map(|finding| finding.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("List<AWS::EC2::Subnet::Id>"), [""; 0]);
    assert_eq!(codes("CommaDelimitedList"), [""; 0]);
    assert_eq!(codes("AWS::EC2::Subnet::Id"), ["wrong-type"]);
}

#[test]
fn a_nested_stack_has_outputs() {
    let codes = |attribute: &str| {
        let found = errors(&format!(
            "Child: {{Type: 'AWS::CloudFormation::Stack', Properties: {{TemplateURL: 'https://example.com/a'}}}}
  It: {{Type: 'AWS::SNS::Topic', Properties: {{DisplayName: !GetAtt Child.{attribute}}}}}"
        ));
        found.iter().map(|error| error.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("Outputs.Url"), [""; 0]);
    assert_eq!(codes("Output.Url"), ["unknown-attribute"]);
}

#[test]
fn a_name_or_url_is_told_from_an_arn() {
    const TARGETS: &str = "Queue: {Type: 'AWS::SQS::Queue'}
  Topic: {Type: 'AWS::SNS::Topic'}
  Bucket: {Type: 'AWS::S3::Bucket'}
  Role: {Type: 'AWS::IAM::Role', Properties: {AssumeRolePolicyDocument: !Ref Later}}
  Function: {Type: 'AWS::Lambda::Function', Properties: {Role: !Ref Later, Code: {ImageUri: a}, PackageType: Image}}";
    let notification = |kind, key| {
        format!(
            "NotificationConfiguration: {{{kind}Configurations: [{{Event: 's3:ObjectCreated:*', {key}: <>}}]}}"
        )
    };
    for (type_name, properties, right, wrong) in [
        (
            "Lambda::Function",
            "Role: <>, Code: {ImageUri: a}, PackageType: Image",
            "!GetAtt Role.Arn",
            "!Ref Role",
        ),
        ("IAM::InstanceProfile", "Roles: [<>]", "!Ref Role", "!GetAtt Role.Arn"),
        (
            "SQS::Queue",
            "RedrivePolicy: {deadLetterTargetArn: <>, maxReceiveCount: 1}",
            "!GetAtt Queue.Arn",
            "!Ref Queue",
        ),
        (
            "S3::Bucket",
            &notification("Lambda", "Function"),
            "!GetAtt Function.Arn",
            "!Ref Function",
        ),
        ("S3::Bucket", &notification("Topic", "Topic"), "!Ref Topic", "!GetAtt Topic.TopicName"),
        (
            "SNS::Topic",
            "Subscription: [{Protocol: sqs, Endpoint: <>}]",
            "!GetAtt Queue.Arn",
            "!Ref Queue",
        ),
        (
            "SNS::Subscription",
            "TopicArn: !Ref Topic, Endpoint: !GetAtt Function.Arn, Protocol: <>",
            "lambda",
            "sqs",
        ),
        (
            "S3::BucketPolicy",
            "Bucket: <>, PolicyDocument: !Ref Later",
            "!Ref Bucket",
            "!GetAtt Bucket.Arn",
        ),
    ] {
        for (value, expected) in [(right, &[][..]), (wrong, &["reference-kind"])] {
            let properties = properties.replace("<>", value);
            let found = errors(&format!(
                "{TARGETS}\n  It: {{Type: 'AWS::{type_name}', Properties: {{{properties}}}}}"
            ));
            assert_eq!(
                found.iter().map(|error| error.code).collect::<Vec<_>>(),
                expected,
                "{properties}"
            );
        }
    }
}
