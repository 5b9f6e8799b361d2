//! Validator hooks: rules that no schema states, one module per service.
//!
//! `spec/patches/` binds each function to its types or properties. Its faults are reported under
//! the code `module-function-name`.

pub mod apigateway;
pub mod apigatewayv2;
pub mod autoscaling;
pub mod batch;
pub mod cloudfront;
pub mod cloudwatch;
pub mod dynamodb;
pub mod ec2;
pub mod ecs;
pub mod efs;
pub mod elasticloadbalancing;
pub mod elasticloadbalancingv2;
pub mod emr;
pub mod events;
pub mod iam;
pub mod kms;
pub mod lambda;
pub mod logs;
pub mod rds;
pub mod route53;
pub mod s3;
pub mod secretsmanager;
pub mod sns;
pub mod sqs;

mod checks;
