use tropopause::batch::*;
use tropopause::prelude::*;

fn main() {
    let mut t = Template::new();
    t.add("Queue", JobQueue::new().priority("ten"));
}
