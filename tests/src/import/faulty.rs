use tropopause::prelude::*;
use tropopause::{sns, sqs};

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let egg = t.add(
        "Egg",
        sqs::Queue::new()
            .queue_name(get_att("Hen", "QueueName"))
            .delay_seconds(json!("soon")),
    );

    t.add("Hen", sqs::Queue::new().queue_name(egg.queue_name()).set("NextYear", 1));
    t.add("Incomplete", Resource::new("AWS::IAM::Role").property("Path", "/"));
    t.add("Malformed", sns::Topic::new().topic_name(json!({ "Fn::Join": "oops" })));
    t.set("Resources.NoType", json!([]));

    t.output("Size", length(["a"]));

    t.set("Surprise", "kept");

    t.unset("Transform");

    print!("{}", t.to_json()?);
    Ok(())
}
