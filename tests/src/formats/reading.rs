//! What the reader keeps, what it refuses, and its limits.

use tropopause::{Finding, Mark, Origin, json};

use super::{all_forms, at, value_of};

fn refusal(text: &str) -> Finding {
    let mut findings = tropopause::parse(text).unwrap_err().0.findings;
    assert_eq!(findings.len(), 1);
    findings.remove(0)
}

fn place(line: u32, column: u32) -> Origin {
    Origin::File { line, column }
}

#[test]
fn keys_and_values_know_their_line_and_their_column_in_characters() {
    let json = "{\"Resources\": {\n\t\"é東\": [1, {\"Ref\": \"A\"}]}}";
    let yaml = "Resources:\n é東:   [1, !Ref    A]";
    for text in [json, yaml] {
        let template = tropopause::parse(text).unwrap();
        assert_eq!(at(&template, "Resources").as_map().unwrap().entries[0].origin, place(2, 2));
        assert_eq!(at(&template, "Resources.é東.0").origin, place(2, 9));
        assert_eq!(at(&template, "Resources.é東.1").origin, place(2, 12));
        assert_eq!(at(&template, "Resources.é東.1.Ref").origin, place(2, 20));
    }
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let expected = json!({ "Resources": { "A": "x\ny\n" } });
    for text in [
        "Resources:\n  A: |\n    x\n    y\n",
        "# note\n---\nResources: # note\n  A: |\n    x\n    y\n---\n",
        "{Resources: {A: \"x\\ny\\n\"}}",
        "{\n\t\"Resources\": {\"A\": \"x\ny\\n\"}\n}",
        "# note\n---\n{ // note\n\"Resources\": /* note */ {\"A\": \"x\\u000ay\\n\"}}",
    ] {
        for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(tropopause::parse(&saved).unwrap().as_value(), &expected, "{saved}");
        }
    }
}

#[test]
fn only_scalars_that_readers_disagree_on_are_marked() {
    for text in ["yes", "OFF", "007", "+1", ".5", "1.", "1e3", "1_000", "0x1F", "12:30", "-.inf"] {
        let value = value_of(text);
        assert_eq!((value.as_str(), value.mark), (Some(text), Mark::Bare));
    }
    for text in ["N", "2012-10-17", "10.0.0.0/16", "1.2.3", "80:80", "e3", ".", "0x", "5m"] {
        let value = value_of(text);
        assert_eq!((value.as_str(), value.mark), (Some(text), Mark::None));
    }
    assert_eq!(value_of("[True, ~, -1.5, '1']"), json!([true, null, -1.5, "1"]));
}

#[test]
fn tags_make_functions_and_strings() {
    assert_eq!(value_of("!Ref 123"), json!({ "Ref": "123" }));
    assert_eq!(value_of("!Condition C"), json!({ "Condition": "C" }));
    assert_eq!(value_of("!Transform {Name: M}"), json!({ "Fn::Transform": { "Name": "M" } }));
    assert_eq!(value_of("[!!str 1, ! 2, !!int '3', ! k: v]"), json!(["1", "2", 3, { "k": "v" }]));
    let warnings = tropopause::parse("Resources: !Nope x").unwrap().reading_warnings();
    assert_eq!(warnings.findings[0].code, "unknown-tag");
}

#[test]
fn in_a_merge_the_maps_own_key_wins_and_then_the_first_source() {
    let value = value_of("[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {x: 3, <<: [*a, *b]}, {'<<': *a}]");
    let items = value.as_list().unwrap();
    assert_eq!(items[2], json!({ "x": 3, "y": 1, "z": 2 }));
    assert_eq!(items[3], json!({ "<<": { "x": 1, "y": 1 } }));
}

#[test]
fn a_refusal_names_the_cause_and_the_line_and_quotes_no_value() {
    let cases = [
        ("", "empty-file", 1, "empty"),
        ("# hunter2\n", "empty-file", 1, "empty"),
        ("hunter2", "not-a-template", 1, "Resources"),
        ("\n{\"name\": \"hunter2\"}", "not-a-template", 2, "Resources"),
        ("{\"Resources\": {\n\"A\": hunter2}}", "syntax", 2, "expected a value"),
        ("{\"Resources\": {\n\"A\": 01}}", "syntax", 2, "expected a value"),
        ("{\"Resources\": {\n\"A\": 1,\n}}", "syntax", 2, "comma"),
        ("{\"Resources\": 1\n\"A\": 1}", "syntax", 2, "expected `,` or `}`"),
        ("{\"Resources\":\n\"hunter2}\n", "syntax", 2, "never closed"),
        ("{\"Resources\":\n\"hunter2\\ud83e\"}", "syntax", 2, "escape"),
        ("{\"Resources\": {}\n", "syntax", 2, "the file ends"),
        ("{\"Resources\": {}}\n}", "syntax", 2, "the end of the file"),
        ("{\"Resources\": 1,\n\"Resources\": 1}", "duplicate-key", 2, "line 1 and line 2"),
        ("Resources:\n  A: hunter2: x", "syntax", 2, "mapping values"),
        ("Resources:\n  A: *hunter2", "syntax", 2, "unknown anchor"),
        ("Resources:\n  A: {{resolve:ssm:hunter2}}", "syntax", 2, "a key must be text"),
        ("Resources:\n  A: !!binary hunter2", "syntax", 2, "this tag"),
        ("Resources:\n  A: !hunter2", "syntax", 2, "this tag"),
        ("Resources:\n  A: &a [*a]", "syntax", 2, "inside the value"),
        ("Resources:\n  <<: hunter2", "syntax", 2, "merge key"),
        ("Resources: {}\n---\nResources: {}", "syntax", 3, "second YAML document"),
    ];
    for (text, code, line, cause) in cases {
        let finding = refusal(text);
        assert_eq!(finding.code, code, "{text}");
        assert!(
            matches!(finding.origin, Origin::File { line: found, .. } if found == line),
            "{text}"
        );
        assert!(finding.message.contains(cause), "{text}: {}", finding.message);
        assert!(!format!("{finding:?}").contains("hunter2"));
    }
}

#[test]
fn a_duplicate_is_found_among_many_keys() {
    let keys: String = (0..1000).map(|index| format!("  K{}: 1\n", index % 999)).collect();
    let finding = refusal(&format!("Resources:\n{keys}"));
    assert_eq!(finding.message, "the key `K0` stands twice, on line 2 and line 1001");
}

#[test]
fn nesting_stops_at_128_levels() {
    let brackets = |depth: usize| "[".repeat(depth - 1) + &"]".repeat(depth - 1);
    let forms: [&dyn Fn(usize) -> String; 3] = [
        &|depth| format!("{{\"Resources\": {}}}", brackets(depth)),
        &|depth| format!("Resources: {}", brackets(depth)),
        &|depth| format!("Resources:\n{}!Ref A", "- ".repeat(depth - 2)),
    ];
    for form in forms {
        for text in all_forms(&tropopause::parse(&form(128)).unwrap()) {
            tropopause::parse(&text).unwrap();
        }
        assert_eq!(refusal(&form(129)).code, "too-deep");
        assert_eq!(refusal(&form(100_000)).code, "too-deep");
    }
    let chain: String = (1..200).map(|n| format!("- &a{n} [*a{}]\n", n - 1)).collect();
    assert_eq!(refusal(&format!("Resources:\n- &a0 x\n{chain}")).code, "too-deep");
}

#[test]
fn size_stops_at_16_mb_with_aliases_expanded() {
    assert_eq!(refusal(&" ".repeat((16 << 20) + 1)).code, "too-large");
    let doubling: String = (1..99).map(|n| format!("- &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert_eq!(refusal(&format!("Resources:\n- &a0 []\n{doubling}")).code, "too-large");
}

#[test]
fn text_that_is_not_utf8_is_refused_at_its_place() {
    let error = tropopause::Source::from_reader("t", &b"A: 1\nB: \xe9"[..]).unwrap_err();
    assert_eq!((error.0.findings[0].code, error.0.findings[0].origin), ("not-utf8", place(2, 4)));
}
