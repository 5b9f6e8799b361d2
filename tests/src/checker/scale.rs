//! Templates that would take for ever, or overflow the stack, if the work were not bounded.

use std::fmt::Write;

use super::{outline, parse};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, number| {
        writeln!(text, "{}", line(number)).unwrap();
        text
    })
}

#[test]
fn a_long_cycle_is_one_finding() {
    let count = 15_000;
    let queue = |n| format!("  Q{n}: {{Type: AWS::SQS::Queue, DependsOn: Q{}}}", (n + 1) % count);
    let report = parse(&format!("Resources:\n{}", lines(count, queue))).check();
    let expected =
        ["error dependency-cycle at Resources.Q0.DependsOn", "error quota at Resources.Q500"];
    assert_eq!(outline(&report), expected);
    assert!(report.findings[0].message.ends_with("Q49 -> ... -> Q0"));
}

#[test]
fn conditions_that_double_at_each_step_are_given_up_on() {
    let step = |n| format!("  C{}: !And [!Condition C{n}, !Condition C{n}]", n + 1);
    let text = format!(
        "Conditions:\n  C0: !Equals [!Ref AWS::Region, a]\n{}Resources:
  A: {{Type: AWS::SQS::Queue, Condition: C5000}}
  B: {{Type: AWS::SQS::Queue, Condition: C100, DependsOn: A}}",
        lines(5000, step)
    );
    assert_eq!(parse(&text).check().findings, []);
}

#[test]
fn a_rule_forks_on_a_few_conditions_only() {
    let conditions = lines(60, |n| format!("  C{n}: !Equals [!Sub '${{AWS::Region}}{n}', a]"));
    let items = lines(60, |n| {
        format!("        - !If [C{n}, 'arn:aws:iam::aws:policy/{n}', !Ref AWS::NoValue]")
    });
    let text = format!(
        "Conditions:\n{conditions}Resources:
  Group:
    Type: AWS::IAM::Group
    Properties:
      ManagedPolicyArns:\n{items}"
    );
    assert!(!parse(&text).check().has_errors());
}

#[test]
fn nested_loops_are_expanded_within_a_budget() {
    let mut body = "{'K${V0}${V1}${V2}${V3}${V4}${V5}${V6}${V7}${V8}': a}".to_owned();
    for level in 0..9 {
        body = format!(
            "{{'Fn::ForEach::L{level}': [V{level}, [a, b, c, d, e, f, g, h, i, j], {body}]}}"
        );
    }
    let text = format!(
        "Transform: AWS::LanguageExtensions\nResources:\n  Q: {{Type: AWS::SQS::Queue, Metadata: {body}}}"
    );
    assert_eq!(outline(&parse(&text).check()), ["error quota at "]);
}
