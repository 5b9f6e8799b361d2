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

    t.allow("dependency-cycle", "Resources");
    t.allow("unknown-property", "Resources.Hen.Properties.NextYear");
    t.allow("wrong-type", "Resources.Egg.Properties.DelaySeconds");
    t.allow("missing-property", "Resources.Incomplete.Properties");
    t.allow("function-arguments", "Resources.Malformed.Properties.TopicName.Fn::Join");
    t.allow("template-structure", "Resources.NoType");
    t.allow("missing-transform", "Outputs.Size.Value");
    t.allow("template-structure", "Surprise");

    print!("{}", t.to_json()?);
    Ok(())
}
