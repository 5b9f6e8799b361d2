//! What a report says and keeps quiet about, allowing findings, and users' own hooks.

use expect_test::expect;
use tropopause::prelude::*;
use tropopause::s3::Bucket;
use tropopause::sqs::Queue;

use super::{check, outline, parse};

#[test]
fn an_error_prints_as_a_report() {
    let text = "Resources:\n  Q:\n    Type: AWS::SQS::Queue\n    DependsOn: R\n    Properties: {DelaySeconds: 901}";
    expect![[r#"
        the template has 2 errors

        error[unknown-dependency]: `R` is not a resource
          --> template:4:16
           = at: Resources.Q.DependsOn

        error[range]: expected at most 900, found `901`
          --> template:5:32
           = at: Resources.Q.Properties.DelaySeconds
           = help: if this is right after all, add to the resource's Metadata: `tropopause: {allow: [{code: range, path: "Properties.DelaySeconds"}]}`"#]]
    .assert_eq(&format!("{:?}", parse(text).to_json().unwrap_err()));
}

#[test]
fn no_secret_is_printed() {
    let text = "
Parameters:
  Pin: {Type: String, NoEcho: true, Default: hunter1, MinLength: 9} # error: parameter-default
  Key: {Type: String, NoEcho: true, Default: hunter2, AllowedValues: [hunter3]} # error: parameter-default
  DbPassword: {Type: Number, Default: hunter4} # error: parameter-default
Resources:
  User:
    Type: AWS::IAM::User
    Properties:
      Path: hunter1 # error: pattern
      LoginProfile:
        Password: !Sub a${hunter5} # error: unknown-variable
  Task:
    Type: Custom::Task
    Properties:
      ServiceToken: a
      Environment: [{Name: API_TOKEN, Value: '${Pin.hunter6}'}] # warning: missing-sub
";
    let report = check(text).to_string();
    assert!(!report.contains("hunter"), "{report}");
    let template = parse(text);
    let secrets: Vec<_> = template.secrets().iter().filter_map(|it| it.as_text()).collect();
    assert_eq!(
        secrets,
        ["hunter1", "hunter2", "hunter3", "hunter4", "a${hunter5}", "${Pin.hunter6}"]
    );
}

#[test]
fn one_code_is_allowed_for_one_path_as_the_help_says() {
    let mut t = Template::new();
    t.add("A", Queue::new().delay_seconds(901));
    t.add("AB", Queue::new().delay_seconds(901));
    let call = r#"template.allow("range", "Resources.A.Properties.DelaySeconds")"#;
    assert!(t.check().findings[0].help.as_ref().unwrap().contains(call));
    t.allow("range", "Resources.A.Properties.DelaySeconds").allow("range", "Resources.A");
    t.allow("length", "Resources.AB");
    assert_eq!(outline(&t.check()), ["error range at Resources.AB.Properties.DelaySeconds"]);
}

#[test]
fn metadata_allows_findings() {
    check(
        r#"
Metadata:
  tropopause: {allow: [{code: unknown-type, path: Resources.New}]}
Resources:
  New: {Type: AWS::SQS::Pipe}
  Queue:
    Type: AWS::SQS::Queue
    Metadata:
      tropopause: {allow: [{code: range, path: "Properties.DelaySeconds"}]}
    Properties:
      DelaySeconds: 901
      VisibilityTimeout: -1 # error: range
  Other:
    Type: AWS::SQS::Queue
    Metadata:
      tropopause: {allow: [{cod: range}]} # error: resource-attribute
"#,
    );
}

#[test]
fn what_cannot_be_written_cannot_be_allowed() {
    let mut t = Template::new();
    t.add("A", Queue::new());
    t.add("A", Queue::new());
    assert!(t.allow("duplicate-id", "").check().has_errors());
}

#[test]
fn a_users_hook_runs_on_its_types_under_each_condition() {
    let mut t = Template::new();
    let wanted = String::from("BucketEncryption");
    t.hook("AWS::S3::*", "encrypted", move |bucket| {
        if bucket.get(&wanted).is_absent() {
            bucket.fail("every bucket is encrypted");
        }
    });
    let stage = t.parameter("Stage", Parameter::string());
    let prod = t.condition("IsProd", stage.equals("prod"));
    let rule = json!({ "ServerSideEncryptionByDefault": { "SSEAlgorithm": "AES256" } });
    let encryption = json!({ "ServerSideEncryptionConfiguration": [rule] });
    t.add("Queue", Queue::new());
    t.add("Always", Bucket::new().bucket_encryption(encryption.clone()));
    t.add("Never", Bucket::new());
    t.add("InProd", Bucket::new().bucket_encryption(prod.if_else(encryption, aws::no_value())));
    assert_eq!(
        super::messages(&t.check()),
        [
            "every bucket is encrypted",
            "every bucket is encrypted when the condition `IsProd` is false"
        ]
    );
    assert!(!t.allow("encrypted", "Resources").check().has_errors());
}
