//! Odd forms that CloudFormation accepts.

use super::check;

#[test]
fn scalars_convert_and_functions_stand_anywhere() {
    check(
        r#"
Parameters:
  Port: {Type: Number, Default: '80', AllowedValues: [80.0e0, 443]} # warning: ambiguous-scalar
  Flag: {Type: String, Default: True, AllowedValues: ['true', 'false']}
  Image: {Type: 'AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>', Default: /aws/service/image}
  Zones: {Type: CommaDelimitedList, Default: 'a, b', AllowedPattern: '[a-z]'}
  Word: {Type: String, Default: é, AllowedPattern: '\p{L}+'}
Conditions:
  On&Off: !Equals [!Ref Flag, true]
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties: !If
      - On&Off
      - {CidrBlock: 10.0.0.0/16, EnableDnsSupport: 'True', EnableDnsHostnames: yes}
      - {CidrBlock: '{{resolve:ssm:/range}}', InstanceTenancy: '{{resolve:ssm:/tenancy:2}}'}
  Group:
    Type: AWS::EC2::SecurityGroup
    DependsOn: Vpc
    Properties:
      GroupDescription: 42
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: 6, FromPort: '22', ToPort: !Ref Port, CidrIp: !GetAtt Vpc.CidrBlock}
        - !If [On&Off, {IpProtocol: -1, CidrIpv6: '::/0'}, !Ref AWS::NoValue]
  Host:
    Type: AWS::EC2::Instance
    DeletionPolicy: !If [On&Off, Retain, Delete]
    Properties:
      ImageId: !Ref Image
      SecurityGroupIds: [!Ref Group, !GetAtt Vpc.DefaultSecurityGroup]
      AvailabilityZone: !Select [0, !GetAZs '']
      UserData:
        Fn::Base64: !Sub ['${!HOME} ${ Port } ${Ref} ${a.b}', {Ref: !Ref Vpc, a.b: 1}]
      Tags: [{Key: shell, Value: '${PATH}'}]
  Logs:
    Type: AWS::Logs::LogGroup
    Properties: {LogGroupName: !Ref Bucket}
  Bucket: {Type: AWS::S3::Bucket}
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: '{"Statement": []}'
      Policies:
        - PolicyName: a
          PolicyDocument:
            Version: 2012-10-17
            Statement:
              Effect: Allow
              Action: s3:*
              Resource: arn:aws:s3:::home/${aws:username}
              Condition: {Bool: {aws:SecureTransport: true}}
"#,
    );
}

#[test]
fn rules_have_functions_of_their_own() {
    check(
        "
Parameters:
  Vpc: {Type: AWS::EC2::VPC::Id}
Rules:
  InVpc:
    Assertions:
      - Assert:
          Fn::EachMemberIn: [{Fn::ValueOfAll: [AWS::EC2::Subnet::Id, VpcId]}, {Fn::RefAll: AWS::EC2::VPC::Id}]
      - Assert: !Not [{Fn::Contains: [[a, b], !Ref Vpc]}]
Resources:
  Queue: {Type: AWS::SQS::Queue}
",
    );
}
