//! The reading and round-trip cases of `tests/cases`.

use tropopause::{Severity, Template, json};

use super::{all_forms, at, libyaml};
use crate::support;

fn case(name: &str) -> Template {
    tropopause::read(support::case(name)).unwrap()
}

fn assert_every_form_holds(name: &str, pieces: &[&str]) {
    for text in all_forms(&case(name)) {
        let mut rest = text.as_str();
        for piece in pieces {
            rest = rest.split_once(piece).unwrap_or_else(|| panic!("no {piece} in\n{text}")).1;
        }
    }
}

#[test]
fn every_case_round_trips_unchanged() {
    let files =
        std::fs::read_dir(support::case("")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.map(|name| name.into_string().unwrap());
    let templates: Vec<_> = names
        .filter(|name| name.ends_with(".json") || name.ends_with(".yaml"))
        .filter(|name| name != "duplicate-key.yaml")
        .map(|name| case(&name))
        .collect();
    assert!(templates.len() >= 30);
    for template in templates {
        for text in all_forms(&template) {
            assert_eq!(tropopause::parse(&text).unwrap().as_value(), template.as_value(), "{text}");
        }
    }
}

#[test]
fn tricky_strings_and_nested_tags_reach_another_yaml_reader() {
    for name in ["05-number-like-strings.json", "13-non-ascii.json", "24-nested-short-tags.yaml"] {
        let template = case(name);
        assert_eq!(&libyaml::read(&template.to_yaml_unchecked().unwrap()), template.as_value());
    }
}

#[test]
fn numbers_keep_their_digits() {
    let digits = ["9007199254740993", "18446744073709551616", "2.0", "0.0000001", "700000000"];
    assert_every_form_holds("07-exact-numbers.yaml", &digits);
}

#[test]
fn unknown_properties_and_loops_are_written_back() {
    assert_every_form_holds("21-unknown-property-kept.yaml", &["NextYear"]);
    assert_every_form_holds("21-unknown-property-kept.yaml", &["AlsoNew"]);
    assert_every_form_holds("23-foreach.yaml", &["Fn::ForEach::"]);
}

#[test]
fn text_beyond_ascii_stays_itself() {
    assert_every_form_holds(
        "13-non-ascii.json",
        &["Grüße 東京 🦀", "<String>", "a\\u0085b\\u2028c"],
    );
}

#[test]
fn get_att_splits_at_the_first_dot() {
    let template = case("15-getatt-dots.yaml");
    for output in ["Short", "ShortList", "LongString"] {
        let value = at(&template, &format!("Outputs.{output}.Value"));
        assert_eq!(value.as_get_att(), Some(("Child", "Outputs.Url")));
    }
}

#[test]
fn a_merge_is_expanded_with_one_warning() {
    let template = case("26-alias-and-merge.yaml");
    let path = "Resources.B.Properties";
    assert_eq!(at(&template, path), &json!({ "DisplayName": "second", "FifoTopic": false }));
    let [warning] = &template.check().findings[..] else { panic!("{}", template.check()) };
    assert_eq!((warning.severity, warning.code), (Severity::Warning, "yaml-alias"));
    assert_eq!(warning.path, path.into());
}

#[test]
fn a_byte_order_mark_is_passed_over() {
    for name in ["bom.json", "bom.yaml"] {
        let text = std::fs::read_to_string(support::case(name)).unwrap();
        let clean = tropopause::parse(text.strip_prefix('\u{feff}').unwrap()).unwrap();
        assert_eq!(case(name).as_value(), clean.as_value());
    }
}

#[test]
fn a_bare_get_azs_takes_the_empty_string() {
    let template = case("bare-getazs.yaml");
    assert_eq!(at(&template, "Outputs.Zone.Value.Fn::Select.1"), &json!({ "Fn::GetAZs": "" }));
}

#[test]
fn plain_scalars_keep_their_text() {
    let texts = ["1.10", "000644", "001122334455", "001122339988", "1e3", "1_000", "12:30", "0x1F"];
    assert_every_form_holds("plain-scalars.yaml", &texts);
    assert_every_form_holds("plain-scalars.yaml", &["0o17", "yes", "Off", "N", "2012-10-17"]);
}

#[test]
fn a_duplicate_key_is_named_with_its_file_and_both_lines() {
    let message = tropopause::read(support::case("duplicate-key.yaml")).unwrap_err().to_string();
    for part in ["duplicate-key.yaml", "`DisplayName`", "line 5 and line 6"] {
        assert!(message.contains(part), "{message}");
    }
}
