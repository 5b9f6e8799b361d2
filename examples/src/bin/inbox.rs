//! A bucket, a queue and a role that may use both. `.ci/deploy` deploys this stack.

use tropopause::prelude::*;
use tropopause::{iam, s3, sqs};

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let bucket = t.add("Files", s3::Bucket::new().bucket_name(sub("${AWS::StackName}-files")));
    let queue =
        t.add("Jobs", sqs::Queue::new().queue_name(sub("${Name}-jobs").var("Name", &bucket)));

    let objects = sub("${Arn}/*").var("Arn", bucket.arn());
    let access = PolicyDocument::new().statement([
        Statement::allow().action("s3:GetObject").resource(&objects),
        Statement::allow()
            .action(["sqs:ReceiveMessage", "sqs:DeleteMessage"])
            .resource(queue.arn()),
    ]);
    let role = t.add(
        "Worker",
        iam::Role::new()
            .assume_role_policy_document(PolicyDocument::trusting("lambda.amazonaws.com"))
            .policies([iam::role::Policy::new().policy_name("inbox").policy_document(access)]),
    );

    t.output("Bucket", &bucket);
    t.output("QueueArn", queue.arn());
    t.output("Role", &role);
    examples::print(&t)
}
