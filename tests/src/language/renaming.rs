use tropopause::prelude::*;
use tropopause::sqs;

use super::{assert_at, assert_value, read};

/// `@` is the name that changes. `Old` only looks like it.
const STACK: &str = "Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups: [{Label: {default: Old}, Parameters: [@]}]
    ParameterLabels: {@: {default: Old}}
Conditions: {Old: !Equals [!Ref @, Old]}
Rules: {R: {Assertions: [{Assert: !Equals [{Fn::ValueOf: [@, VpcId]}, Old]}]}}
Resources:
  @: {Type: Custom::A}
  Older: {Type: Custom::A, DependsOn: @, Condition: Old}
  Fn::ForEach::A: [X, !Ref @, {'A${X}': {Type: Custom::A, DependsOn: [Older, @]}}]
  Fn::ForEach::B: [Old, !Ref @, {'B${Old}': {Type: Custom::A, Properties: {A: !Ref Old}}}]
Outputs:
  A: {Value: !If [Old, !GetAtt @.Outputs.Old, {Fn::GetAtt: [@, Old]}]}
  B: {Value: !Sub 'Old ${@} ${ @.Arn } ${!Old} ${Older} ${Older.Old}'}
  C: {Value: !Sub ['${Old} ${@.Arn}', {Old: !Ref @}]}
  D: {Value: !Ref @.Alias}
";

#[test]
fn every_reference_follows_and_nothing_else_does() {
    let mut t = read(&STACK.replace('@', "Old"));
    t.rename("Old", "New");
    assert_eq!(t.as_value(), read(&STACK.replace('@', "New")).as_value());
}

#[test]
fn a_variable_of_a_sub_does_not_capture_the_new_name() {
    let mut t = Template::new();
    t.add("Old", sqs::Queue::new());
    t.output("Both", sub("${Old} ${New} ${Old.Arn}").var("New", "text"));
    t.rename("Old", "New");
    assert_at(
        &t,
        "Outputs.Both.Value",
        "!Sub ['${Old} ${New} ${New.Arn}', {New: text, Old: !Sub '${New}'}]",
    );
}

#[test]
fn a_variable_of_a_loop_does_not_capture_the_new_name() {
    let mut t = Template::new();
    let old = t.add("Old", sqs::Queue::new());
    t.for_each("Each", "New", ["a"], |t, _| {
        t.output("Url${New}", &old);
    });
    t.rename("Old", "New");
    assert!(t.to_json().unwrap_err().to_string().contains("a loop's variable"));
    assert_value(t.get("Resources"), "Old: {Type: AWS::SQS::Queue}");
}

#[test]
fn handles_and_expressions_from_before_follow() {
    let mut t = Template::new();
    let condition = t.condition("Old", equals("a", "a"));
    let queue = t.add("Old", sqs::Queue::new());
    let arn = queue.arn();
    t.rename("Old", "Middle");
    t.rename("Middle", "New");
    t.add("Old", sqs::Queue::new().depends_on(&queue).with_condition(&condition));
    t.output("Arn", arn);
    t.edit(&queue, |queue| queue.delay_seconds(1));
    assert_at(&t, "Outputs.Arn.Value", "!GetAtt [New, Arn]");
    assert_at(
        &t,
        "Resources",
        "New: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: 1}}
Old: {Type: AWS::SQS::Queue, DependsOn: New, Condition: Old}",
    );
}

#[test]
fn the_names_that_sam_derives_follow() {
    let stack = "Resources:
  @: {Type: AWS::Serverless::Function}
  ServerTwo: {Type: AWS::Serverless::Function, DependsOn: @Role}
Outputs:
  A: {Value: !GetAtt @Role.Arn}
  B: {Value: !Sub '${@Url.FunctionUrl} ${ServerTwoRole.Arn} ${ServerlessRestApi}'}";
    let mut t = read(&stack.replace('@', "Server"));
    t.rename("Server", "Worker");
    assert_eq!(t.as_value(), read(&stack.replace('@', "Worker")).as_value());
}
