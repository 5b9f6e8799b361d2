use tropopause::batch::*;
use tropopause::prelude::*;

fn main() {
    let mut t = Template::new();
    let queue = t.add("Queue", JobQueue::new().priority(1));
    t.output("Url", queue.url());
}
