//! No call panics: each mistake is an error of the report, at the line of the call.

use std::panic::Location;

use tropopause::prelude::*;
use tropopause::{Origin, Severity, sqs};

/// Asserts that `mistake`, which is on the caller's line, is an error there that says `words`.
#[track_caller]
fn assert_fault<T>(words: &str, mistake: impl FnOnce(&mut Template) -> T) {
    let mut t = Template::new();
    t.add("Queue", sqs::Queue::new());
    mistake(&mut t);
    let report = t.to_json().unwrap_err().0;
    let here = Location::caller();
    let is_it = |finding: &tropopause::Finding| {
        let is_here = matches!(finding.origin, Origin::Call(at) if at.file() == here.file() && at.line() == here.line());
        is_here && finding.severity == Severity::Error && finding.message.contains(words)
    };
    assert!(report.findings.iter().any(is_it), "{report}");
    assert!(t.to_yaml().is_err() && t.to_json_compact().is_err());
}

#[test]
fn bad_names_and_numbers() {
    assert_fault("Queue", |t| t.add("Queue", sqs::Queue::new()));
    assert_fault("letters", |t| t.add("my-queue", sqs::Queue::new()));
    assert_fault("letters", |t| t.parameter("", Parameter::string()));
    assert_fault("NaN", |t| t.parameter("P", Parameter::number().min_value(f64::NAN)));
    assert_fault("inf", |t| t.metadata("Size", json!({ "a": [f64::INFINITY] })));
}

#[test]
fn handles_of_another_template() {
    let mut other = Template::new();
    let queue = other.add("Queue", sqs::Queue::new());
    let name = other.parameter("Queue", Parameter::string());
    let flag = other.condition("Flag", equals("a", "b"));
    let words = "another template";
    assert_fault(words, |t| t.add("B", sqs::Queue::new().queue_name(queue.queue_name())));
    assert_fault(words, |t| t.add("B", sqs::Queue::new().queue_name(&name)));
    assert_fault(words, |t| t.add("B", sqs::Queue::new().depends_on(&queue)));
    assert_fault(words, |t| t.add("B", sqs::Queue::new().with_condition(&flag)));
    assert_fault(words, |t| t.edit(&queue, |queue| queue));
}

#[test]
fn calls_that_cannot_be_carried_out() {
    assert_fault("no resource or parameter", |t| t.rename("Gone", "New"));
    assert_fault("letters", |t| t.rename("Queue", "my-queue"));
    assert_fault("no resource `Gone`", |t| t.replace("Gone", sqs::Queue::new()));
    assert_fault("no resource `Gone`", |t| t.mark_existing("Gone", &["x"]));
    assert_fault("has no parts", |t| t.set("Resources.Queue.Type.Deeper", 1));
    assert_fault("keys and values", |t| t.tag_all(ref_("Tags")));
    let fifo = sqs::Queue::new().fifo_queue(true);
    assert_fault("only a map", |t| t.add("B", fifo.with_properties(1)));
    let (all, one) = (Statement::allow().principal(Principal::any()), Principal::aws("a"));
    assert_fault("only principal", |t| t.metadata("A", all.principal(one)));
}

#[test]
fn a_name_that_is_taken_is_not_given_again() {
    let mut t = Template::new();
    t.add("A", sqs::Queue::new());
    t.parameter("B", Parameter::string());
    t.rename("A", "B");
    assert!(t.to_json().unwrap_err().to_string().contains("the name `B` is taken"));
    assert!(t.get("Resources.A").is_some());
}
