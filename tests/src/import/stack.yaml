AWSTemplateFormatVersion: '2010-09-09'
Description: Every form that import has a way to write
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups: [{Label: {default: Network}, Parameters: [Subnets, Type]}]
    ParameterLabels: {Subnets: {default: Where to run}}
  Numbers: {Digits: 1.10, Large: 9007199254740993, Huge: 123456789012345678901234567890, Low: -1, Half: 0.5}
  Texts:
  - 'quotes " and "# and "## and \'
  - "a bell \a, a return \r\n and a turn \u202E\nof direction"
  - '"); std::process::exit(3); ("'
  Nothing: {Null: null, List: [], Map: {}, Text: ''}
Parameters:
  Subnets: {Type: 'List<AWS::EC2::Subnet::Id>'}
  Type: {Type: String, Default: small, AllowedValues: [small, large]}
  Select: {Type: Number, Default: 0, MinValue: 0}
  T: {Type: String, Default: '5'}
  Image: {Type: 'AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>', Default: /images/web}
  Unused: {Type: String, NoEcho: true}
Rules:
  Known:
    RuleCondition: !Equals [!Ref Type, large]
    Assertions:
    - Assert: {Fn::Contains: [[eu-west-1], !Ref AWS::Region]}
      AssertDescription: Large runs in Ireland
Mappings:
  Sizes: {small: {Disk: 8}, large: {Disk: 100}}
Conditions:
  Small: !Not [!Condition Large]
  Large: !And [!Equals [!Ref Type, large], !Equals [!Ref AWS::Partition, aws]]
Globals:
  Function: {Timeout: 3}
Resources:
  Host:
    Type: AWS::EC2::Instance
    DependsOn: [Jobs, Role]
    CreationPolicy: {ResourceSignal: {Timeout: PT5M}}
    Metadata:
      AWS::CloudFormation::Init:
        config:
          packages: {yum: {nginx: []}}
          files: {/etc/jobs.conf: {content: !Ref Jobs, mode: '000644'}}
          services: {systemd: {nginx: {enabled: true}}}
    Properties:
      ImageId: !Ref Image
      SubnetId: !Select [!Ref Select, !Ref Subnets]
      Tenancy: default
      BlockDeviceMappings:
      - !If
        - Large
        - {DeviceName: /dev/xvda, Ebs: {VolumeSize: !FindInMap [Sizes, !Ref Type, Disk, {DefaultValue: 8}]}}
        - !Ref AWS::NoValue
      UserData:
        Fn::Base64: !Sub
        - |
          #!/bin/bash
          echo "${!HOME}" "${Queue}"
        - Queue: !GetAtt Jobs.Arn
  Jobs:
    Type: AWS::SQS::Queue
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      DelaySeconds: !Ref T
      VisibilityTimeout: !Sub '${T}0'
      KmsMasterKeyId: '{{resolve:ssm:/keys/jobs:2}}'
      Tags: [{Key: Team, Value: data}, {Key: Size, Value: !Ref Type}]
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: 'sts:AssumeRole'}]
      Policies:
      - PolicyName: jobs
        PolicyDocument:
          Statement:
          - Effect: Allow
            Action: ['sqs:SendMessage']
            Resource: !GetAtt Jobs.Arn
            Condition: {Bool: {'aws:SecureTransport': true}}
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      Handler: index.handler
      CodeUri: src/
      Role: !GetAtt Role.Arn
      Events:
        Job: {Type: SQS, Properties: {Queue: !GetAtt Jobs.Arn, BatchSize: 1}}
  Seed:
    Type: Custom::Seed
    Condition: Small
    Properties:
      ServiceToken: !GetAtt Worker.Arn
      Items: [{Name: a, Queue: !Ref Jobs}]
  Fn::ForEach::Topics:
  - Colour
  - [Red, Blue]
  - Topic${Colour}: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Ref Colour}}
Outputs:
  Count: {Value: !GetAtt Seed.Count, Condition: Small, Export: {Name: !Join ['-', [!Ref AWS::StackName, count]]}}
  Red: {Description: A name that a loop makes, Value: !Ref TopicRed}
