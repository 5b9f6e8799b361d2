//! What SAM, loops, macros, includes, modules and `package` add or replace.

use tropopause::DependencyKind::{DependsOn, Reference};

use super::{check, outline, parse};

#[test]
fn sam_adds_resources_and_merges_globals() {
    check(
        "
Transform: AWS::Serverless-2016-10-31
Globals:
  Function:
    Timeout: soon # error: wrong-type
    Runtime: python3.13
    Handler: app.main
    VpcConfig: {SubnetIds: [subnet-0123abcd]}
  Functions: {} # error: template-structure
Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      Auth: {Authorizers: {Own: {FunctionArn: !GetAtt Fn.Arn}}}
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: ./src
      AutoPublishAlias: live
      Policies:
        - AWSLambdaExecute
        - Statement: [{Effect: Alow, Action: '*', Resource: '*'}] # error: iam-policy
      Events:
        Get: {Type: Api, Properties: {RestApiId: !Ref Api, Path: /, Method: get}}
        Put: {Type: SQS, Properties: {Queue: !ImportValue a, BatchSise: 1}} # error: unknown-property
  Other:
    Type: AWS::Serverless::Function
    Properties:
      Role: !Ref FnRole # error: reference-kind
  Machine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: a
      DefinitionSubstitutions: {Fn: !GetAtt Fn.Arn}
      Definition:
        States:
          A: {Resource: '${Fn}'}
          B: {Resource: '${Fun}'} # error: missing-sub
Outputs:
  A: {Value: !Sub '${ServerlessRestApi} ${Api.Stage} ${Fn.Alias} ${FnRole.Arn} ${FnGetPermission}'}
  B: {Value: !Ref Fn.Version}
  C: {Value: !GetAtt FnRole.Name} # error: unknown-attribute
  D: {Value: !GetAtt OtherRole.Arn} # error: unknown-reference
  E: {Value: !Ref FnTypo} # error: unknown-reference
",
    );
}

#[test]
fn sam_needs_its_transform() {
    check("Resources:\n  T: {Type: AWS::Serverless::SimpleTable} # error: missing-transform");
}

#[test]
fn a_loop_is_expanded_and_its_fault_is_reported_once() {
    check(
        "
Transform: AWS::LanguageExtensions
Mappings:
  Lists: {all: {Sizes: [S, L]}}
Resources:
  Fn::ForEach::Zones:
    - Zone
    - [eu-1, eu-2]
    - Fn::ForEach::Sizes:
        - Size
        - !FindInMap [Lists, all, Sizes]
        - Queue&{Zone}${Size}:
            Type: AWS::SQS::Queue
            Properties:
              QueueName: !Sub ${Zone}-${Size}-${AWS::Region}
              DelaySeconds: soon # error: wrong-type
  Fn::ForEach::Broken: [Name, [a]] # error: function-arguments
",
    );
}

#[test]
fn the_names_that_a_loop_makes_are_known() {
    check(
        "
Transform: AWS::LanguageExtensions
Parameters:
  Teams: {Type: CommaDelimitedList}
Resources:
  Fn::ForEach::Topics: [Name, [A, B], {'Topic${Name}': {Type: AWS::SNS::Topic}}]
  Fn::ForEach::Queues:
    - Team
    - !Ref Teams
    - Queue${Team}:
        Type: AWS::SQS::Queue
        Properties:
          QueueName: !Ref Team
          DelaySeconds: !Ref Taem # error: unknown-reference
Outputs:
  Fn::ForEach::Arns:
    - Name
    - [A, C]
    - Arn${Name}: {Value: {Ref: !Sub 'Topic${Name}'}} # error: unknown-reference
  Any: {Value: !GetAtt QueueRed.Arn}
",
    );
}

#[test]
fn a_macro_may_mend_names_but_not_values() {
    check(
        "
Transform: Count
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Count: 3 # warning: resource-attribute
    Properties:
      QueueName: !Ref Added # warning: unknown-reference
      DelaySeconds: 5000 # error: range
",
    );
}

#[test]
fn includes_modules_and_types_of_others_are_taken_on_trust() {
    check(
        "
Mappings:
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: s3://a/maps.yaml}}
Resources:
  Network: {Type: My::Own::Network::MODULE, Properties: {Any: 1}}
  Monitor: {Type: Datadog::Monitors::Monitor, Properties: {Any: !Ref NetworkVpc}}
  Seed: {Type: Custom::Seed, Properties: {ServiceToken: !GetAtt Monitor.Any, Size: [1]}}
  Role:
    Type: AWS::IAM::Role
    Properties:
      RoleName: !FindInMap [Included, a, b]
      Fn::Transform: {Name: AWS::Include, Parameters: {Location: s3://a/role.yaml}}
  Function:
    Type: AWS::Lambda::Function
    Properties: {Code: ./src, Role: !GetAtt Seed.Role, Handler: a.b, Runtime: python3.13}
  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}
Outputs:
  A: {Value: !Sub '${Network.Vpc.CidrBlock} ${Child.Outputs.Url}'}
",
    );
}

#[test]
fn a_service_that_is_not_compiled_in_is_not_an_error() {
    let mut t = parse("Resources: {A: {Type: AWS::Novel::Thing}, B: {Type: AWS::SQS::Thing}}");
    t.use_catalog(tropopause::Catalog { complete: false, ..tropopause::CATALOG });
    assert_eq!(outline(&t.check()), ["error unknown-type at Resources.B.Type"]);
}

#[test]
fn dependencies_are_listed_once_with_loops_expanded() {
    let graph = parse(
        "
Transform: AWS::LanguageExtensions
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Fn::ForEach::Queues:
    - Name
    - [A, B]
    - Queue${Name}:
        Type: AWS::SQS::Queue
        Properties: {QueueName: !Sub '${Topic.TopicName}${Topic}${Nothing}'}
  Last: {Type: AWS::SQS::Queue, DependsOn: QueueB}
",
    )
    .dependencies();
    let id = |index: usize| graph.resources[index].id.as_str();
    let edges: Vec<_> = graph.edges.iter().map(|it| (id(it.from), id(it.to), it.kind)).collect();
    assert_eq!(
        edges,
        [
            ("QueueA", "Topic", Reference),
            ("QueueB", "Topic", Reference),
            ("Last", "QueueB", DependsOn)
        ]
    );
}
