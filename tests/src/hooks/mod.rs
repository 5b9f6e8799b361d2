//! The validator hooks and the patches, through the checker.

mod patches;
mod table;

use std::collections::BTreeSet;
use std::fs;

use tropopause::{CATALOG, Rule};

use crate::support::root;
use table::{Case, assert_each, either};

fn cases() -> Vec<Case> {
    table::cases(include_str!("hooks.txt"))
}

fn bound_codes() -> BTreeSet<String> {
    let mut codes = BTreeSet::new();
    for table in CATALOG.resources() {
        table.for_each_rule(&mut |rule| {
            if let Rule::Hook(hook) = rule {
                codes.insert(hook.0.to_owned());
            }
        });
    }
    codes
}

#[test]
fn a_right_value_passes() {
    assert_each(&cases(), |case| case.passes(case.passing));
}

#[test]
fn a_wrong_value_fails_once_under_its_code_and_path() {
    assert_each(&cases(), |case| case.fails(case.failing));
}

#[test]
fn an_unresolved_value_is_never_rejected() {
    for value in ["!Ref Later", "!Sub '${Later}-a'", "'{{resolve:ssm:later}}'"] {
        // Other rules may know that a string is not the list or map that belongs there.
        assert_each(&cases(), |case| {
            case.judge(value, |errors| errors.iter().all(|error| error.code != case.code))
        });
    }
}

#[test]
fn both_arms_of_a_condition_are_checked() {
    assert_each(&cases(), |case| {
        case.passes(&either(case.passing, case.passing))?;
        case.fails(&either(case.failing, case.passing))?;
        case.fails(&either(case.passing, case.failing))
    });
}

#[test]
fn values_under_one_condition_are_compared_arm_by_arm() {
    let action = |least: &str| {
        let most = either("8", "2");
        table::errors(&format!(
            "It: {{Type: 'AWS::AutoScaling::ScheduledAction', Properties: {{AutoScalingGroupName: a, MinSize: {least}, MaxSize: {most}}}}}"
        ))
    };
    assert_eq!(action(&either("4", "1")).len(), 0);
    assert_eq!(action(&either("1", "4"))[0].code, "autoscaling-size-order");
}

#[test]
fn every_bound_hook_has_a_case() {
    assert_eq!(bound_codes(), cases().iter().map(|case| case.code.to_owned()).collect());
}

#[test]
fn every_hook_function_names_its_source_and_is_bound() {
    let mut codes = BTreeSet::new();
    for entry in fs::read_dir(root().join("crates/tropopause-hooks/src")).unwrap() {
        let path = entry.unwrap().path();
        let (module, text) =
            (path.file_stem().unwrap().display(), fs::read_to_string(&path).unwrap());
        for (start, keyword) in text.match_indices("\npub fn ") {
            let name = text[start + keyword.len()..].split('(').next().unwrap();
            let mut comment =
                text[..=start].lines().rev().take_while(|line| line.starts_with("///"));
            assert!(comment.any(|line| line.starts_with("/// Source: ")), "{module}::{name}");
            codes.insert(format!("{module}-{}", name.replace('_', "-")));
        }
    }
    assert_eq!(codes, bound_codes());
}

#[test]
fn the_manual_lists_every_hook() {
    let manual = fs::read_to_string(root().join("docs/hooks.md")).unwrap();
    let (_, table) = manual.split_once("## The hooks").unwrap();
    let codes = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    assert_eq!(codes.map(String::from).collect::<BTreeSet<_>>(), bound_codes());
}
