//! The exact text of the writers.

use tropopause::{Catalog, Data, Template, Value, json};

use super::{all_forms, holding, value_of};

fn yaml(value: Value) -> String {
    let text = holding(value).to_yaml_unchecked().unwrap();
    text.strip_prefix("Resources:").unwrap().trim_start_matches(' ').to_owned()
}

#[test]
fn zero_false_and_empty_values_are_written() {
    let template = holding(json!([0, false, "", [], {}, null]));
    assert_eq!(
        all_forms(&template),
        [
            "{\n  \"Resources\": [\n    0,\n    false,\n    \"\",\n    [],\n    {},\n    null\n  ]\n}\n",
            r#"{"Resources":[0,false,"",[],{},null]}"#,
            "Resources:\n  - 0\n  - false\n  - ''\n  - []\n  - {}\n  - null\n",
        ]
    );
}

#[test]
fn functions_get_short_tags_and_never_two() {
    let cases = [
        (json!({ "Ref": "AWS::Region" }), "!Ref AWS::Region\n"),
        (json!({ "Fn::GetAtt": ["Db", "Endpoint.Port"] }), "!GetAtt Db.Endpoint.Port\n"),
        (json!({ "Fn::GetAZs": "" }), "!GetAZs ''\n"),
        (json!({ "Fn::Join": [",", ["a", { "Ref": "B" }]] }), "!Join [',', [a, !Ref B]]\n"),
        (json!({ "Fn::Not": [{ "Condition": "C" }] }), "!Not [!Condition C]\n"),
        (json!({ "Condition": "C" }), "\n  Condition: C\n"),
        (json!({ "Fn::If": ["C", { "A": 1 }, 2] }), "!If\n  - C\n  - A: 1\n  - 2\n"),
        (
            json!({ "Fn::Base64": { "Fn::Sub": "a\nb\n" } }),
            "\n  Fn::Base64: !Sub |\n    a\n    b\n",
        ),
        (json!({ "Fn::Length": { "Ref": "L" } }), "\n  Fn::Length: !Ref L\n"),
        (json!({ "Fn::Base64": 1 }), "\n  Fn::Base64: 1\n"),
    ];
    for (value, expected) in cases {
        assert_eq!(yaml(value), expected);
    }
}

#[test]
fn scripts_are_block_scalars_that_keep_their_edges() {
    assert_eq!(yaml(json!("a\n\tb")), "|-\n  a\n  \tb\n");
    assert_eq!(yaml(json!(" a\nb\n\n")), "|2+\n   a\n  b\n\n");
    assert_eq!(yaml(json!("a\r\nb")), "\"a\\r\\nb\"\n");
}

#[test]
fn an_exponent_is_spelt_out_in_yaml_and_kept_in_json() {
    let number = |digits: &'static str| Value::from(Data::Number(digits.into()));
    for (digits, plain) in
        [("1e3", "1000"), ("-1.250E+2", "-125.0"), ("12.5e-3", "0.0125"), ("0e2", "0")]
    {
        assert_eq!(yaml(number(digits)).trim_end(), plain);
        assert!(holding(number(digits)).to_json_unchecked().unwrap().contains(digits));
    }
    assert_eq!(value_of(&yaml(number("1e999999"))), number("1e999999"));
}

#[test]
fn a_bare_word_is_a_boolean_in_json_unless_a_string_belongs_there() {
    let text = "Resources:
  Q:
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: yes
      QueueName: !If
        - C
        - no
        - 007
";
    let template = tropopause::parse(text).unwrap();
    assert_eq!(template.to_yaml_unchecked().unwrap(), text);
    let json = template.to_json_compact_unchecked().unwrap();
    assert!(json.contains(r#""FifoQueue":true,"QueueName":{"Fn::If":["C","no","007"]}"#), "{json}");
}

#[test]
fn only_the_unchecked_writers_skip_the_check() {
    let template = holding(json!({ "A": { "Type": "Custom::A", "DependsOn": "Nothing" } }));
    for write in [Template::to_json, Template::to_json_compact, Template::to_yaml] {
        assert!(write(&template).unwrap_err().to_string().contains("Nothing"));
    }
    assert!(all_forms(&template).iter().all(|text| text.contains("Nothing")));
}

#[test]
fn no_writer_takes_a_nan() {
    let root = json!({ "A": { "Fn::Join": ["", [f64::NAN]] } });
    let template = Template::from_value(root, Catalog::EMPTY);
    for write in [
        Template::to_json_unchecked,
        Template::to_json_compact_unchecked,
        Template::to_yaml_unchecked,
    ] {
        let report = write(&template).unwrap_err().0;
        assert_eq!(report.findings[0].path.to_string(), "A.Fn::Join.1.0");
    }
}
