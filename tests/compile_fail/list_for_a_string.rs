use tropopause::batch::*;
use tropopause::prelude::*;

fn main() {
    let mut t = Template::new();
    let subnets = t.parameter("Subnets", Parameter::subnet_ids());
    t.add("Queue", JobQueue::new().priority(1).job_queue_name(&subnets));
    t.add("Other", JobQueue::new().priority(1).job_queue_name(["a", "b"]));
}
