//! The work of the `synth` rows of `cargo xtask bench`: build, check and write linked, tagged queues.
//!
//! `queues json|yaml COUNT` prints the median seconds of a run, and `queues print COUNT` the template.

use std::time::Instant;

use tropopause::prelude::*;
use tropopause::sqs::{Queue, queue::RedrivePolicy};

fn template(count: usize) -> Template {
    let mut t = Template::new();
    let mut previous: Option<Handle<Queue>> = None;
    for index in 0..count {
        let redrive = previous.map(|queue| {
            RedrivePolicy::new().dead_letter_target_arn(queue.arn()).max_receive_count(5)
        });
        let queue = Queue::new()
            .queue_name(sub(format!("${{AWS::StackName}}-{index}")))
            .visibility_timeout(60)
            .redrive_policy(redrive)
            .tags([("Team", "data"), ("Index", &index.to_string())]);
        previous = Some(t.add(format!("Queue{index}"), queue));
    }
    t
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let format = arguments.next().unwrap_or_else(|| "json".into());
    let count = arguments.next().map_or(Ok(500), |count| count.parse())?;
    if format == "print" {
        print!("{}", template(count).to_yaml_unchecked()?);
        return Ok(());
    }
    let mut seconds = Vec::new();
    for _ in 0..21 {
        let start = Instant::now();
        let t = template(count);
        std::hint::black_box(if format == "yaml" { t.to_yaml()? } else { t.to_json()? });
        drop(t);
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    println!("{}", seconds[seconds.len() / 2]);
    Ok(())
}
