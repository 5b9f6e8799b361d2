//! Each code of the checker, with faults that get it.

use tropopause::CHECK_CODES;

use super::check;

const VALUES: &str = "
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: 1.5 # error: wrong-type
      FifoQueue: maybe # error: wrong-type
      VisibilityTimeout: -1 # error: range
      QueueName: # error: null-value
      Colour: red # error: unknown-property
      Tags:
        - {Key: a, Value: 1.10} # warning: ambiguous-scalar
        - {Key: b} # error: missing-property
        - {Key: c, Value: '${Queue.Arn}'} # warning: missing-sub, error: pattern
        - {Key: d, Value: '{{resolve:sms:/a}}'} # error: dynamic-reference
  Topic:
    Type: AWS::SNS::Topic
    Properties:
      Tags:
        - {Key: 'aws:a', Value: a} # error: reserved-tag
        - {Key: b, Value: a}
        - {Key: b, Value: b} # error: duplicate-item
  Text:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: a
      Tags: {'aws:a': a} # error: reserved-tag
  Profile:
    Type: AWS::IAM::InstanceProfile
    Properties:
      Path: a # error: pattern
      Roles: [a, b] # error: item-count
  Group:
    Type: AWS::IAM::Group
    Properties:
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/a
        - !Sub arn:${AWS::Partition}:iam::aws:policy/a # error: duplicate-item
  Bucket:
    Type: AWS::S3::Bucket
    Properties:
      AccessControl: private # error: invalid-value
      Tags: [{Key: '', Value: a}] # error: length
  Subnet:
    Type: AWS::EC2::Subnet
    Properties: # error: property-combination
      VpcId: subnet-0123abcd # error: format
      CidrBlock: 10.0.0.0/24
      AvailabilityZone: us-east-1a
      AvailabilityZoneId: use1-az1
  Bare: {Type: AWS::IAM::Role} # error: missing-property
";

const NAMES: &str = "
Parameters:
  Subnet: {Type: AWS::EC2::Subnet::Id}
  Subnets: {Type: List<AWS::EC2::Subnet::Id>}
Mappings:
  Sizes: {dev: {Cpu: 1}, prod: {Cpu: 2, Zones: [a]}}
Conditions:
  A: !Not [!Condition B] # error: dependency-cycle
  B: !Not [!Condition A]
  C: !Not [!Condition D] # error: unknown-condition
Resources:
  Subnet: {Type: AWS::SQS::Queue} # error: duplicate-id
  A_B: {Type: AWS::SQS::Queue} # error: invalid-id
  Typo: {Type: AWS::SQS::Queu} # error: unknown-type
  Waits: {Type: AWS::SQS::Queue, DependsOn: [Subnets]} # error: unknown-dependency
  Named: {Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: a}}
  Host:
    Type: AWS::EC2::Instance
    Properties:
      ImageId: ami-0123abcd
      SubnetId: !Ref Waits # error: reference-kind
      SecurityGroupIds: !Ref Subnets # error: reference-kind
  Card:
    Type: AWS::EC2::NetworkInterface
    Properties:
      SubnetId: !Select [0, !Ref Subnets]
      GroupSet: [!Ref Named] # error: reference-kind
Outputs:
  A: {Value: !Ref Waits.Arn} # error: unknown-reference
  B: {Value: !GetAtt Subnets.Id} # error: unknown-reference
  C: {Value: !GetAtt Waits.Url} # error: unknown-attribute
  D: {Value: !Sub '${Waits.Url} ${HOME}'} # error: unknown-attribute, error: unknown-variable
  E: {Value: !FindInMap [Size, dev, Cpu]} # error: unknown-mapping
  F: {Value: !FindInMap [Sizes, test, Cpu]} # error: unknown-mapping
  G: {Value: !FindInMap [Sizes, !Ref AWS::Region, Ram]} # error: unknown-mapping
  H: {Value: !FindInMap [Sizes, prod, Zones]} # error: wrong-type
  K: {Value: !GetAtt Waits.DelaySeconds} # warning: unknown-attribute
  I: {Value: a, Export: {Name: same}}
  J: {Value: b, Export: {Name: same}} # error: duplicate-export
";

const FUNCTIONS: &str = "
Parameters:
  List: {Type: CommaDelimitedList}
  Text: {Type: String, Default: !Ref AWS::Region} # error: misplaced-function
Conditions:
  A: !Equals [a] # error: function-arguments
  B: !And [!Condition A] # error: function-arguments
  C: !Equals [!Ref List, a] # error: function-arguments
  D: !Equals [!Ref Queue, a] # error: misplaced-function
  E: !Equals [!ImportValue a, a] # error: misplaced-function
  F: prod # error: function-arguments
Resources:
  Queue: {Type: AWS::SQS::Queue}
Outputs:
  A: {Value: !Join [a]} # error: function-arguments
  B: {Value: !Join ['', !Ref Text]} # error: function-arguments
  C: {Value: !Select [2, [a, b]]} # error: function-arguments
  D: {Value: !Select [0, !Cidr [10.0.0.0/16, 300, 8]]} # error: function-arguments
  E: {Value: !Sub '${List}'} # error: function-arguments
  F: {Value: !GetAtt Queue} # error: function-arguments
  G: {Value: !If [A, a]} # error: function-arguments
  H: {Value: {Fn::Joyn: ['', [a]]}} # error: unknown-function
  I: {Value: {Fn::Length: [a]}} # error: missing-transform
  J: {Value: !Equals [a, b]} # error: misplaced-function
  K: {Value: {Fn::ImportValue: !Ref Queue}} # error: misplaced-function
  L: {Value: {Fn::GetStackOutput: {StackName: a}}} # error: function-arguments
";

const SECTIONS: &str = "
AWSTemplateFormatVersion: 2010-09-10 # error: template-structure
Output: {} # error: template-structure
Parameters:
  A: {Type: Text} # error: parameter
  B: {Type: String, MinValue: 1} # error: parameter
  C: {Type: Number, MinValue: 2, MaxValue: 1} # error: parameter
  D: {Type: Number, Default: many} # error: parameter-default
  E: {Type: Number, Default: 0, MinValue: 1} # error: parameter-default
  F: {Type: String, Default: abc, MaxLength: 2} # error: parameter-default
  G: {Type: String, Default: a1, AllowedPattern: '(?!b)[a-z]+'} # error: parameter-default
  H: {Type: CommaDelimitedList, Default: 'a, c', AllowedValues: [a, b]} # error: parameter-default
Mappings:
  Empty: {} # error: template-structure
  Keys: {a: {b-c: 1}} # error: invalid-id
Rules:
  Idle: {RuleCondition: !Equals [a, b]} # error: template-structure
Resources:
  Untyped: {} # error: template-structure
  Queue:
    Type: AWS::SQS::Queue
    DelaySeconds: 1 # error: resource-attribute
    DeletionPolicy: Snapshot # error: resource-attribute
    UpdatePolicy: {} # warning: resource-attribute
    CreationPolicy: {ResourceSignal: {Count: all}} # error: resource-attribute
    Metadata:
      AWS::CloudFormation::Init:
        configSets: {default: [confg]} # warning: init-structure
        config: {command: {}} # warning: init-structure
Outputs:
  A: {Description: a} # error: template-structure
";

const POLICIES: &str = "
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: 2012-10-18 # error: iam-policy
        Statement:
          - {Effect: Allow, Action: 'sts:*'} # error: iam-policy
          - {Effect: Allow, Action: 'sts:*', Principal: {AWS: me}} # error: iam-policy
      Policies:
        - PolicyName: a
          PolicyDocument:
            Statement:
              - {Effect: Allow, Action: '*'} # error: iam-policy
              - {Effect: Allow, Action: GetObject, Resource: '*'} # error: iam-policy
              - {Effect: Allow, Action: '*', Resource: bucket} # error: iam-policy
              - {Effect: Allow, Action: '*', Resource: '*', Principal: '*'} # error: iam-policy
              - {Effect: Allow, Action: '*', Resource: '*', Sid: a b} # error: iam-policy
              - {Effect: Allow, Action: '*', Resource: '*', Sid: a}
              - {Effect: Allow, Action: '*', Resource: '*', Sid: a} # error: iam-policy
              - Effect: Deny
                NotAction: '*'
                NotResource: '*'
                Condition:
                  ForAnyValue:StringLikeIfExists: {a: [b]}
                  StringEqual: {a: b} # error: iam-policy
";

#[test]
fn values_against_their_tables() {
    check(VALUES);
}

#[test]
fn names_and_references() {
    check(NAMES);
}

#[test]
fn functions_and_their_arguments() {
    check(FUNCTIONS);
}

#[test]
fn sections_and_resource_attributes() {
    check(SECTIONS);
}

#[test]
fn iam_policies() {
    check(POLICIES);
}

#[test]
fn quotas() {
    let queue = "Resources: {Q: {Type: AWS::SQS::Queue}}";
    check(&format!("Description: {} # error: quota\n{queue}", "é".repeat(513)));
    check(&format!("Resources:\n  {}: {{Type: AWS::SQS::Queue}} # error: quota", "Q".repeat(256)));
    check(&format!("Metadata: # error: quota\n  Text: {}\n{queue}", "a".repeat(1 << 20)));
    let parameters: String = (0..200).map(|n| format!("  P{n}: {{Type: String}}\n")).collect();
    check(&format!("{queue}\nParameters:\n{parameters}"));
    check(&format!("{queue}\nParameters:\n{parameters}  More: {{Type: String}} # error: quota"));
}

#[test]
fn a_key_that_a_loop_repeats() {
    check(
        "
Transform: AWS::LanguageExtensions
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Metadata:
      Fn::ForEach::Keys: [Name, [a, b], {Same: 1}] # error: duplicate-key
",
    );
}

#[test]
fn the_manual_lists_every_code() {
    let manual = std::fs::read_to_string(crate::support::root().join("docs/checks.md")).unwrap();
    let is_listed = |code: &&&str| manual.contains(&format!("\n| `{code}` |"));
    assert_eq!(CHECK_CODES.iter().filter(|code| !is_listed(code)).collect::<Vec<_>>(), [&""; 0]);
}
