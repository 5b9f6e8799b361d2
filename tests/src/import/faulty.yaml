Resources:
  Hen: {Type: AWS::SQS::Queue, Properties: {QueueName: !GetAtt Egg.QueueName, NextYear: 1}}
  Egg: {Type: AWS::SQS::Queue, Properties: {QueueName: !GetAtt Hen.QueueName, DelaySeconds: soon}}
  Incomplete: {Type: AWS::IAM::Role, Properties: {Path: /}}
  Malformed: {Type: AWS::SNS::Topic, Properties: {TopicName: {Fn::Join: oops}}}
  NoType: []
Outputs:
  Size: {Value: {Fn::Length: [a]}}
Surprise: kept
