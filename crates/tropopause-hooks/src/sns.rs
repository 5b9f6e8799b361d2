//! Amazon SNS.

use tropopause_core::View;

use crate::checks::Checks;
use crate::sqs::check_fifo_name;

/// A topic's name ends in `.fifo` exactly if it is a FIFO topic.
///
/// Source: the API's `CreateTopicInput.Name`.
pub fn fifo_name(topic: View<'_>) {
    check_fifo_name(topic, "TopicName", "FifoTopic");
}

/// Only a FIFO topic has deduplication, an archive or a throughput scope.
///
/// Source: the API's `CreateTopicInput.Attributes`.
pub fn fifo_settings(topic: View<'_>) {
    if topic.get("FifoTopic").is_off() {
        let settings = ["ArchivePolicy", "ContentBasedDeduplication", "FifoThroughputScope"];
        topic.forbid(&settings, "unless `FifoTopic` is true");
    }
}

/// A subscription's endpoint is of the kind that its protocol delivers to.
///
/// Source: the API's `SubscribeInput.Endpoint`.
pub fn subscription_endpoint(subscription: View<'_>) {
    let endpoint = subscription.get("Endpoint");
    let (Some(protocol), Some(text)) = (subscription.get("Protocol").text(), endpoint.text())
    else {
        return;
    };
    let (fits, expected) = match protocol {
        "http" => (text.starts_with("http://"), "an `http://` URL"),
        "https" => (text.starts_with("https://"), "an `https://` URL"),
        "email" | "email-json" => (text.contains('@'), "an email address"),
        // Patches give the ARNs of queues and functions their formats.
        "application" | "firehose" => (text.starts_with("arn:"), "an ARN"),
        _ => return,
    };
    if !fits {
        endpoint.fail(format!("expected {expected} for the protocol `{protocol}`"));
    }
}

/// A Firehose subscription has a role, and only queues, URLs and Firehose get raw messages.
///
/// Source: the API's `SubscribeInput.Attributes`; the service's error "does not support raw message
/// delivery".
pub fn subscription_settings(subscription: View<'_>) {
    let protocol = subscription.get("Protocol");
    if protocol.is_any(&["firehose"]) {
        subscription.require(&["SubscriptionRoleArn"], "for Firehose");
    } else if protocol.is_any(&["application", "email", "email-json", "lambda", "sms"]) {
        subscription.forbid(&["RawMessageDelivery"], "for this `Protocol`");
    }
}
