use tropopause::prelude::*;
use tropopause::{s3, sqs};

use super::{assert_at, assert_value, read};

const STACK: &str = "Resources:
  Queue:
    Properties: {DelaySeconds: '5', NextYear: 1.10}
    Type: AWS::SQS::Queue
    Surprise: kept
  Empty: {Type: AWS::SQS::Queue, Properties: {}}
Outputs:
  Size: {Value: {Fn::Length: [a]}}
Unknown: kept
";

#[test]
fn a_resource_taken_out_and_put_back_is_unchanged() {
    let mut t = read(STACK);
    for id in ["Queue", "Empty"] {
        let queue: sqs::Queue = t.resource(id).unwrap();
        t.replace(id, queue);
    }
    assert_eq!(t.as_value(), read(STACK).as_value());
}

#[test]
fn a_template_that_was_read_takes_typed_changes() {
    let mut t = read("Resources: {Queue: {Type: AWS::SQS::Queue}}\nDescription: Last");
    let queue = t.handle::<sqs::Queue>("Queue").unwrap();
    let bucket = t.add("Bucket", s3::Bucket::new().tags([("Queue", queue.arn())]));
    t.edit(&queue, |queue| queue.delay_seconds(5).with_deletion_policy(DeletionPolicy::Retain));
    t.set("Resources.Bucket.Properties.VersioningConfiguration.Status", "Enabled");
    assert_value(t.unset("Resources.Bucket.Properties.Tags.0.Value"), "!GetAtt [Queue, Arn]");
    t.edit(&bucket, |bucket| bucket.unset("Tags"));
    assert_at(
        &t,
        "Resources",
        "Queue: {Type: AWS::SQS::Queue, DeletionPolicy: Retain, Properties: {DelaySeconds: 5}}
Bucket: {Type: AWS::S3::Bucket, Properties: {VersioningConfiguration: {Status: Enabled}}}",
    );
    assert_eq!(t.get("AWSTemplateFormatVersion"), None);
}

#[test]
fn the_wrong_type_or_name_is_an_error() {
    let mut t = read(STACK);
    let error = t.resource::<s3::Bucket>("Queue").unwrap_err().to_string();
    assert!(error.contains("`Queue` is AWS::SQS::Queue, and AWS::S3::Bucket was asked"), "{error}");
    let error = t.handle::<sqs::Queue>("Gone").unwrap_err().to_string();
    assert!(error.contains("no resource `Gone`"), "{error}");
}

#[test]
fn a_handle_can_come_before_its_resource() {
    let mut t = Template::new();
    t.output("Arn", Handle::<sqs::Queue>::named("Later").arn());
    t.add("Later", sqs::Queue::new());
    assert_at(&t, "Outputs.Arn.Value", "!GetAtt [Later, Arn]");
}

#[test]
fn existing_resources_are_listed_with_the_schemas_identifiers() {
    let mut t = Template::new();
    let bucket = t.add("Old", s3::Bucket::new().bucket_name("logs"));
    t.add("Queue", sqs::Queue::new());
    t.mark_existing(&bucket, &["logs"]);
    t.rename("Old", "Logs");
    assert_at(&t, "Resources.Logs.DeletionPolicy", "Retain");
    assert_value(
        super::yaml(&t.resources_to_import().unwrap()),
        "- ResourceType: AWS::S3::Bucket\n  LogicalResourceId: Logs\n  ResourceIdentifier: {BucketName: logs}",
    );

    t.mark_existing("Queue", &[]);
    let error = t.resources_to_import().unwrap_err().to_string();
    assert!(error.contains("one value for each of: QueueUrl"), "{error}");
}
