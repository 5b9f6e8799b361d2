//! Amazon SQS.

use tropopause_core::View;

use crate::checks::Checks;

/// Checks that the name of a queue or topic ends in `.fifo` exactly if its `flag` is on.
pub(crate) fn check_fifo_name(resource: View<'_>, name: &str, flag: &str) {
    let name = resource.get(name);
    match name.text().filter(|text| !text.is_empty()).map(|text| text.ends_with(".fifo")) {
        Some(false) if resource.get(flag).is_on() => {
            name.fail(format!("expected a name that ends in `.fifo`, as `{flag}` is true"));
        }
        Some(true) => resource.require_on(flag, "for a name that ends in `.fifo`"),
        _ => {}
    }
}

/// A queue's name ends in `.fifo` exactly if it is a FIFO queue.
///
/// Source: the API's `CreateQueueRequest.QueueName`.
pub fn fifo_name(queue: View<'_>) {
    check_fifo_name(queue, "QueueName", "FifoQueue");
}

/// Only a FIFO queue has settings for deduplication and throughput.
///
/// Source: the API's `CreateQueueRequest.Attributes`.
pub fn fifo_settings(queue: View<'_>) {
    if queue.get("FifoQueue").is_off() {
        let settings = ["ContentBasedDeduplication", "DeduplicationScope", "FifoThroughputLimit"];
        queue.forbid(&settings, "unless `FifoQueue` is true");
    } else if queue.get("FifoThroughputLimit").is("perMessageGroupId")
        && queue.get("DeduplicationScope").is_default_or(&["queue"])
    {
        queue
            .get("FifoThroughputLimit")
            .fail("this limit needs the `DeduplicationScope` `messageGroup`");
    }
}

/// A queue is encrypted with SQS's key or with a KMS key, not both.
///
/// Source: the API's `CreateQueueRequest.Attributes`.
pub fn encryption(queue: View<'_>) {
    if queue.get("KmsMasterKeyId").is_given() {
        queue.forbid(&["SqsManagedSseEnabled"], "with a `KmsMasterKeyId`");
    }
}
