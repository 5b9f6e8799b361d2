//! The templates of `tests/cases`.

use tropopause::{CATALOG, Compare, Template};

use super::outline;
use crate::support::case;

fn read(name: &str) -> Template {
    Template::read(case(name), CATALOG).unwrap()
}

/// The findings of each case that has any.
fn expected(name: &str) -> Vec<String> {
    let findings: &[&str] = match name {
        "02-tag-wrong-shape.yaml" => &["error wrong-type at Resources.Cache.Properties.Tags"],
        "21-unknown-property-kept.yaml" => &[
            "error unknown-property at Resources.Bucket.Properties.NextYear",
            "error unknown-property at Resources.Bucket.Properties.VersioningConfiguration.AlsoNew",
        ],
        "27-ref-where-name-needed.yaml" => &["error template-structure at Resources.B.DependsOn"],
        "scalar-for-list.yaml" => &["error wrong-type at Resources.Role.Properties.Roles"],
        // The last three, `y`, `N` and a date, are text to CloudFormation.
        "plain-scalars.yaml" => {
            let tag = |n| {
                format!("warning ambiguous-scalar at Resources.Topic.Properties.Tags.{n}.Value")
            };
            return (0..=10).map(tag).collect();
        }
        _ => &[],
    };
    findings.iter().map(ToString::to_string).collect()
}

#[test]
fn each_case_has_its_findings_and_no_others() {
    let mut checked = 0;
    for file in std::fs::read_dir(case("")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if (name.ends_with(".yaml") || name.ends_with(".json")) && name != "duplicate-key.yaml" {
            let mut report = read(&name).check();
            report.findings.retain(|finding| finding.code != "yaml-alias");
            let (mut found, mut expected) = (outline(&report), expected(&name));
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{name}\n{report}");
            checked += 1;
        }
    }
    assert!(checked >= 30);
}

#[test]
fn a_regional_type_is_checked_for_the_region_that_is_given() {
    let in_region = |region| outline(&read("16-regional-type.yaml").region(region).check());
    assert_eq!(in_region("us-west-2"), [""; 0]);
    assert_eq!(in_region("us-east-1"), ["error region at Resources.Phones.Type"]);
    assert_eq!(in_region("us-west-9"), ["warning region at Resources.Phones.Type"]);
}

#[test]
fn a_condition_on_the_region_excuses_a_regional_type() {
    let mut t = read("16-regional-type.yaml");
    t.condition("Oregon", tropopause::aws::region().equals("us-west-2"));
    t.set("Resources.Phones.Condition", "Oregon");
    assert_eq!(t.region("us-east-1").check().findings, []);
}

#[test]
fn what_reading_found_is_in_the_report() {
    let found = outline(&read("26-alias-and-merge.yaml").check());
    assert!(found.contains(&"warning yaml-alias at Resources.B.Properties".into()), "{found:?}");
}
