//! Twenty-four typical mistakes, made through the Rust API with default settings. Those that the
//! typed setters refuse at compile time are made here through the escape hatches.

use tropopause::batch::compute_environment::{ComputeResources, LaunchTemplateSpecification};
use tropopause::batch::{ComputeEnvironment, JobQueue, job_queue};
use tropopause::iam::Role;
use tropopause::prelude::*;
use tropopause::sqs::Queue;
use tropopause::{Finding, Origin, Severity};

const RESOURCES: &str = "Resources.Compute.Properties.ComputeResources";

fn resources() -> ComputeResources {
    ComputeResources::new()
        .type_("EC2")
        .max_vcpus(16)
        .subnets(["subnet-0123abcd"])
        .security_group_ids(["sg-0123abcd"])
        .instance_role("ecsInstanceRole")
        .instance_types(["optimal"])
}

fn compute(resources: ComputeResources) -> Template {
    let mut t = Template::new();
    t.add("Compute", ComputeEnvironment::new().type_("MANAGED").compute_resources(resources));
    t
}

fn job_queue() -> JobQueue {
    let order = job_queue::ComputeEnvironmentOrder::new().order(1).compute_environment("main");
    JobQueue::new().priority(10).compute_environment_order([order])
}

fn role() -> Role {
    Role::new().assume_role_policy_document(PolicyDocument::trusting("batch.amazonaws.com"))
}

fn with(resource: impl AWSObject) -> Template {
    let mut t = Template::new();
    t.add("It", resource);
    t
}

fn is_prod(t: &mut Template) -> ConditionHandle {
    let stage = t.parameter("Stage", Parameter::string());
    t.condition("IsProd", stage.equals("prod"))
}

/// The one finding of `t`, which stops it from being written and points into this file.
#[track_caller]
fn refused(t: &Template, code: &str, path: &str) -> Finding {
    let report = t.to_json().unwrap_err().0;
    assert_eq!(super::outline(&report), [format!("error {code} at {path}")], "\n{report}");
    let finding = report.findings[0].clone();
    assert!(matches!(finding.origin, Origin::Call(call) if call.file() == file!()), "{report}");
    finding
}

#[test]
fn without_a_mistake_there_is_no_finding() {
    let mut t = compute(resources());
    t.add("Queue", job_queue());
    t.add("Role", role());
    assert_eq!(t.check().findings, []);
}

#[test]
fn a_missing_required_property() {
    let found = refused(&compute(resources().unset("MaxvCpus")), "missing-property", RESOURCES);
    assert_eq!(found.message, "the required property `MaxvCpus` is not set");
}

#[test]
fn a_misspelt_property() {
    let t = with(job_queue().unset("Priority").set("Priorty", 1));
    let found = refused(&t, "unknown-property", "Resources.It.Properties.Priorty");
    assert!(found.message.ends_with("did you mean `Priority`?"), "{found:?}");
    assert!(found.help.unwrap().contains("set_unchecked"));
}

#[test]
fn a_word_for_a_number() {
    let t = with(job_queue().set("Priority", "high"));
    let found = refused(&t, "wrong-type", "Resources.It.Properties.Priority");
    assert_eq!(found.message, "expected a whole number, found `high`");
}

#[test]
fn a_tag_list_for_a_tag_map() {
    let t = with(job_queue().set("Tags", json!([{ "Key": "Team", "Value": "data" }])));
    let found = refused(&t, "wrong-type", "Resources.It.Properties.Tags");
    assert_eq!(found.message, "expected a map, found a list");
}

#[test]
fn a_bad_allocation_strategy() {
    let t = compute(resources().allocation_strategy("BEST_FITT"));
    let found = refused(&t, "invalid-value", &format!("{RESOURCES}.AllocationStrategy"));
    assert!(found.message.ends_with("did you mean `BEST_FIT`?"), "{found:?}");
}

#[test]
fn a_bad_compute_type() {
    refused(&compute(resources().type_("EC3")), "invalid-value", &format!("{RESOURCES}.Type"));
}

#[test]
fn a_bad_state_inside_an_if() {
    let mut t = Template::new();
    let prod = is_prod(&mut t);
    t.add("It", job_queue().state(prod.if_else("ENABLED", "OFF")));
    refused(&t, "invalid-value", "Resources.It.Properties.State.Fn::If.2");
}

#[test]
fn a_priority_of_5000() {
    let line = line!() + 1;
    let t = with(job_queue().priority(5000));
    let found = refused(&t, "range", "Resources.It.Properties.Priority");
    assert_eq!(found.message, "expected at most 1000, found `5000`");
    assert!(matches!(found.origin, Origin::Call(call) if call.line() == line));
}

#[test]
fn a_bad_iam_path() {
    refused(&with(role().path("service")), "pattern", "Resources.It.Properties.Path");
}

#[test]
fn a_ref_to_nothing() {
    let t = with(Queue::new().queue_name(ref_("Nothing")));
    refused(&t, "unknown-reference", "Resources.It.Properties.QueueName.Ref");
}

#[test]
fn an_unknown_attribute() {
    let mut t = Template::new();
    let queue = t.add("Queue", Queue::new());
    t.output("Arn", queue.attribute("ARN"));
    let found = refused(&t, "unknown-attribute", "Outputs.Arn.Value.Fn::GetAtt.1");
    assert_eq!(found.message, "AWS::SQS::Queue has no attribute `ARN`; did you mean `Arn`?");
    assert!(found.help.unwrap().contains("attribute_unchecked"));
}

#[test]
fn a_list_in_a_string_property() {
    let mut t = Template::new();
    let names = t.parameter("Names", Parameter::comma_delimited_list());
    t.add("It", Queue::new().set("QueueName", &names));
    let found = refused(&t, "wrong-type", "Resources.It.Properties.QueueName");
    assert_eq!(found.message, "expected a string, found `Ref Names`, which is a list");
}

#[test]
fn a_dependency_cycle() {
    let mut t = Template::new();
    let a = t.add("A", Queue::new().queue_name(get_att("C", "QueueName")));
    let b = t.add("B", Queue::new().depends_on(&a));
    t.add("C", Queue::new().queue_name(sub("${B}-c").var("B", b.queue_name())));
    let found = refused(&t, "dependency-cycle", "Resources.A.Properties.QueueName.Fn::GetAtt.0");
    assert_eq!(found.message, "these resources depend on each other: A -> C -> B -> A");
}

#[test]
fn a_duplicate_id() {
    let mut t = with(Queue::new());
    t.add("It", role());
    assert!(refused(&t, "duplicate-id", "Resources.It").message.contains("first at tests/"));
}

#[test]
fn a_malformed_id() {
    let mut t = Template::new();
    t.add("my-queue", Queue::new());
    assert!(refused(&t, "invalid-id", "Resources.my-queue").message.contains("`myqueue`"));
}

#[test]
fn a_launch_template_by_id_and_by_name() {
    let both =
        LaunchTemplateSpecification::new().launch_template_id("lt-1").launch_template_name("a");
    let report = compute(resources().launch_template(both)).to_json().unwrap_err().0;
    let [found] = report.findings.as_slice() else { panic!("{report}") };
    assert!(found.path.to_string().starts_with(&format!("{RESOURCES}.LaunchTemplate")));
    assert!(found.message.contains("LaunchTemplateId"), "{report}");
}

#[test]
fn an_unknown_condition() {
    let mut t = Template::new();
    is_prod(&mut t);
    t.add("It", Queue::new().with_condition(ConditionHandle::named("IsPord")));
    let found = refused(&t, "unknown-condition", "Resources.It.Condition");
    assert_eq!(found.message, "`IsPord` is not a condition; did you mean `IsProd`?");
}

#[test]
fn an_unknown_sub_variable() {
    let t = with(Queue::new().queue_name(sub("${AWS::Stackname}-jobs")));
    let found = refused(&t, "unknown-variable", "Resources.It.Properties.QueueName.Fn::Sub");
    assert!(found.message.ends_with("did you mean `AWS::StackName`?"), "{found:?}");
}

#[test]
fn one_resource_too_many() {
    let mut t = Template::new();
    for number in 1..=500 {
        t.add(format!("Queue{number}"), Queue::new());
    }
    assert_eq!(t.check().findings, []);
    t.add("Queue501", Queue::new());
    refused(&t, "quota", "Resources.Queue501");
}

#[test]
fn a_parameter_and_a_resource_with_one_id() {
    let mut t = with(Queue::new());
    t.parameter("It", Parameter::string());
    refused(&t, "duplicate-id", "Resources.It");
}

#[test]
fn a_role_where_its_arn_belongs() {
    let mut t = Template::new();
    let role = t.add("Role", role());
    t.add(
        "It",
        tropopause::lambda::Function::new()
            .code(json!({ "ImageUri": "image" }))
            .package_type("Image")
            .role(&role),
    );
    let found = refused(&t, "reference-kind", "Resources.It.Properties.Role");
    assert!(found.message.ends_with("did you mean `Fn::GetAtt Role.Arn`?"), "{found:?}");
}

#[test]
fn the_effect_alow() {
    let statement = json!({ "Effect": "Alow", "Principal": { "AWS": "*" }, "Action": "sts:*" });
    let t = with(role().assume_role_policy_document(json!({ "Statement": [statement] })));
    let path = "Resources.It.Properties.AssumeRolePolicyDocument.Statement.0.Effect";
    assert!(refused(&t, "iam-policy", path).message.ends_with("did you mean `Allow`?"));
}

#[test]
fn an_unguarded_reference_to_a_conditional_resource() {
    let mut t = Template::new();
    let prod = is_prod(&mut t);
    let queue = t.add("Queue", Queue::new().with_condition(&prod));
    t.output("Guarded", queue.arn()).condition(&prod);
    t.output("Chosen", prod.if_else(queue.arn(), "none"));
    t.output("Unguarded", queue.arn());
    let report = t.check();
    let [found] = report.findings.as_slice() else { panic!("{report}") };
    assert_eq!((found.severity, found.code), (Severity::Warning, "conditional-resource"));
    assert_eq!(found.path.0[1], "Unguarded");
    assert!(t.to_json().is_ok());
}

#[test]
fn more_vcpus_at_least_than_at_most() {
    let report = compute(resources().min_vcpus(32)).to_json().unwrap_err().0;
    let [found] = report.findings.as_slice() else { panic!("{report}") };
    assert_eq!(found.path.to_string(), format!("{RESOURCES}.MinvCpus"));
}

#[test]
fn a_handle_from_another_template() {
    let queue = Template::new().add("It", Queue::new());
    let mut t = with(Queue::new());
    t.output("Url", &queue);
    refused(&t, "foreign-handle", "Outputs.Url.Value.Ref");
}

#[test]
fn a_number_that_is_none() {
    refused(
        &with(Queue::new().set("DelaySeconds", f64::NAN)),
        "invalid-call",
        "Resources.It.Properties.DelaySeconds",
    );
}

#[test]
fn the_unchecked_calls_skip_the_tables_but_not_the_references() {
    let mut t = Template::new();
    t.use_catalog(tropopause::CATALOG);
    let queue = t.add("Queue", job_queue().set_unchecked("Priority", 5000).set_unchecked("A.B", 1));
    t.add(
        "Pipe",
        Resource::unchecked("AWS::SQS::Pipe").property("Of", queue.attribute_unchecked("New")),
    );
    assert_eq!(t.check().findings, []);
    t.add("It", Queue::new().set_unchecked("New", ref_("Nothing")));
    refused(&t, "unknown-reference", "Resources.It.Properties.New.Ref");
}
