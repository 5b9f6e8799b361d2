//! Faults that depend on conditions, and which scenarios can happen.

use super::{check, messages};

const CONDITIONS: &str = "
Parameters:
  Stage: {Type: String, AllowedValues: [dev, prod]}
  Size: {Type: String}
Conditions:
  Prod: !Equals [!Ref Stage, prod]
  Dev: !Equals [dev, !Ref Stage]
  Test: !Equals [!Ref Stage, test]
  NotProd: !Not [!Condition Prod]
  Large: !Equals [!Ref Size, large]
  Small: !Equals [!Ref Size, small]
  LargeProd: !And [!Condition Prod, !Condition Large]
  Either: !Or [!Condition Prod, !Condition Large]
";

/// A rule of a security group, which takes exactly one source. It has each under a condition.
fn ingress(by_range: &str, by_group: &str, mark: &str) -> String {
    format!(
        "{CONDITIONS}
Resources:
  Rule:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: a
      SecurityGroupIngress:
        - IpProtocol: '-1' {mark}
          CidrIp: !If [{by_range}, 10.0.0.0/8, !Ref AWS::NoValue]
          SourceSecurityGroupId: !If [{by_group}, sg-0123abcd, !Ref AWS::NoValue]
"
    )
}

#[test]
fn conditions_that_complement_each_other_leave_no_fault() {
    check(&ingress("Prod", "NotProd", ""));
    check(&ingress("Prod", "Dev", ""));
}

#[test]
fn a_fault_under_one_condition_is_an_error() {
    let both_ways = "# error: property-combination, error: property-combination";
    let report = check(&ingress("Prod", "Prod", both_ways));
    assert_eq!(
        messages(&report)[0],
        "`CidrIp` and `SourceSecurityGroupId` must not be set together when the condition `Prod` is true"
    );
}

#[test]
fn a_fault_that_needs_two_independent_conditions_is_a_warning() {
    let both_ways = "# warning: property-combination, warning: property-combination";
    check(&ingress("Prod", "Large", both_ways));
    // They cannot both hold, but a size may be neither.
    check(&ingress("Large", "Small", "# warning: property-combination"));
}

#[test]
fn the_conditions_around_a_value_count() {
    check(&format!(
        "{CONDITIONS}
Resources:
  Guarded:
    Type: AWS::IAM::InstanceProfile
    Condition: LargeProd
    Properties:
      Roles: !If [Prod, [a], !Ref AWS::NoValue]
      Path: !If [Dev, never taken, /]
  Unguarded:
    Type: AWS::IAM::InstanceProfile
    Properties: # error: missing-property
      Roles: !If [Prod, [a], !Ref AWS::NoValue]
      Path: !If [Test, !Ref Nothing, /] # error: unknown-reference
  Off: {{Type: Custom::Nothing, Condition: Test}}
"
    ));
}

#[test]
fn references_to_conditional_resources() {
    check(&format!(
        "{CONDITIONS}
Resources:
  Queue: {{Type: AWS::SQS::Queue, Condition: Prod}}
  Implied: {{Type: AWS::SQS::Queue, Condition: LargeProd, DependsOn: Queue}}
  Waits: {{Type: AWS::SQS::Queue, DependsOn: Queue}} # error: conditional-resource
Outputs:
  A: {{Value: !If [Dev, none, !Ref Queue]}}
  B: {{Value: !Sub '${{Queue.Arn}}', Condition: Either}} # warning: conditional-resource
  C: {{Value: !If [NotProd, !Ref Queue, none]}} # error: conditional-resource
"
    ));
}

#[test]
fn the_rules_section_limits_the_scenarios() {
    check(&format!(
        "{CONDITIONS}
Rules:
  LargeIsProd:
    RuleCondition: !Equals [!Ref Size, large]
    Assertions: [{{Assert: !Equals [!Ref Stage, prod]}}]
Resources:
  Queue: {{Type: AWS::SQS::Queue, Condition: Prod}}
  Waits: {{Type: AWS::SQS::Queue, Condition: Large, DependsOn: Queue}}
"
    ));
}
