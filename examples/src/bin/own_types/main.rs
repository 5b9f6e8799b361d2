//! A private resource type beside one of AWS's. The module `types` is what this writes:
//!
//! `tropopause generate --out examples/src/bin/own_types/types examples/schemas`

mod types;

use tropopause::prelude::*;
use tropopause::sqs::Queue;
use types::acme_monitoring::{Alert, alert};

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    let queue = t.add("Jobs", Queue::new());
    let trigger =
        alert::Trigger::new().metric("ApproximateAgeOfOldestMessage").above(600).minutes(5);
    let backlog = t.add(
        "Backlog",
        Alert::new().target(queue.arn()).urgency(alert::Urgency::High).trigger(trigger),
    );
    t.output("AlertUrl", backlog.url());
    examples::print(&t)
}
