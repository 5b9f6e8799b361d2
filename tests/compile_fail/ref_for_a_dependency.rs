use tropopause::batch::*;
use tropopause::prelude::*;

fn main() {
    let mut t = Template::new();
    let first = t.add("First", JobQueue::new().priority(1));
    t.add("Second", JobQueue::new().priority(2).depends_on(first.ref_()));
}
