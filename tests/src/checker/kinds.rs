//! Values of the right shape and the wrong kind.

use super::{check, messages};

#[test]
fn a_name_or_url_is_no_arn_of_any_kind() {
    let report = check(
        "
Resources:
  Queue: {Type: 'AWS::SQS::Queue'}
  Topic: {Type: 'AWS::SNS::Topic'}
  Function:
    Type: AWS::Lambda::Function
    Properties:
      Role: !ImportValue role
      PackageType: Image
      Code: {ImageUri: a}
      DeadLetterConfig: {TargetArn: !Ref Queue} # error: reference-kind
  Source:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref Function
      EventSourceArn: !Ref Queue # error: reference-kind
  Rule:
    Type: AWS::Events::Rule
    Properties:
      ScheduleExpression: rate(1 hour)
      Targets:
        - {Id: a, Arn: !Ref Topic}
        - {Id: b, Arn: !GetAtt Queue.Arn}
        - {Id: c, Arn: !Ref Function} # error: reference-kind
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Statement:
          Effect: Allow
          Action: '*'
          Resource:
            - '*'
            - !Ref Topic
            - !Ref Rule # error: iam-policy
",
    );
    let message = messages(&report)[0];
    assert!(message.contains("expected an ARN") && message.contains("a queue's URL"), "{message}");
}

#[test]
fn a_policy_is_json_with_a_statement() {
    check(
        r#"
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: '{"Statement": {}}'
      Policies:
        - {PolicyName: a, PolicyDocument: everything} # error: wrong-type
        - {PolicyName: b, PolicyDocument: {Statement: []}} # error: iam-policy
"#,
    );
}

#[test]
fn few_services_take_secure_strings() {
    check(
        "
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Properties: {DisplayName: '{{resolve:ssm-secure:name}}'} # error: dynamic-reference
  User:
    Type: AWS::IAM::User
    Properties: {LoginProfile: {Password: '{{resolve:ssm-secure:login}}'}}
",
    );
}

#[test]
fn types_regions_and_attributes_are_no_numbers_or_words() {
    check(
        "
Parameters:
  Size: {Type: 1} # error: parameter
Resources:
  Topic: {Type: 'AWS::SNS::Topic'}
Outputs:
  Here: {Value: !Select [0, !GetAZs eu-west-1]}
  There: {Value: !Select [0, !GetAZs ireland]} # error: function-arguments
  Name: {Value: !GetAtt [Topic, 1]} # error: unknown-attribute
",
    );
}

#[test]
fn a_sam_function_is_held_to_what_it_becomes() {
    check(
        "
Transform: AWS::Serverless-2016-10-31
Globals:
  Function: {Runtime: python3.13, CodeUri: src}
Resources:
  Own:
    Type: AWS::Serverless::Function
    Properties: {Handler: a.b}
  Idle:
    Type: AWS::Serverless::Function
    Properties: {Timeout: 3} # error: missing-property
  Odd:
    Type: AWS::Serverless::Function
    Properties:
      Handler: a.b
      Runtime: pyton3.13 # error: invalid-value
      Tracing: {a: b} # error: wrong-type
      DeadLetterQueue: {Type: SES, TargetArn: !ImportValue a} # error: invalid-value
      FunctionUrlConfig: {AuthType: OPEN} # error: invalid-value
      EventInvokeConfig: {MaximumRetryAttempts: 3} # error: range
",
    );
}
