//! The report for a pull request.

use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use super::{diff, side, thing_diff};

fn strings(names: impl Iterator<Item = String>) -> Value {
    json!({"properties": Value::from_iter(names.map(|name| (name, json!({"type": "string"})))), "additionalProperties": false})
}

#[test]
fn counts_come_first_then_what_breaks_then_the_folds() {
    let only = |name: &str| strings([name.to_owned()].into_iter());
    let expected = "\
## From `test` to `test`

2 changes: 1 breaking Rust code, 1 breaking templates, 0 newly replacing resources.

| Change | Count | Breaking |
|---|--:|--:|
| Properties added | 1 | 0 |
| Properties removed | 1 | 1 |

### Breaks Rust code and templates (1)

- `AWS::Test::Thing.Old` was removed

### Breaks nothing

<details><summary><code>AWS::Test</code> (1)</summary>

- `AWS::Test::Thing.New` is a new property: `string`

</details>
";
    assert_eq!(thing_diff(only("Old"), only("New")).to_markdown(), expected);
}

#[test]
fn a_long_report_fits_a_comment_and_accounts_for_every_change() {
    for (removed, added) in [(0, 3000), (3000, 3000), (30, 3000)] {
        let version = |prefix: &'static str, count: usize| {
            side((0..30).map(move |service| {
                let names = (0..count / 30).map(|number| format!("{prefix}Größe{number}"));
                (format!("AWS::Service{service}::Thing"), strings(names))
            }))
        };
        let report = diff(&version("Old", removed), &version("New", added)).to_markdown();
        assert!(report.len() < 65_000);
        assert_eq!(report.matches("<details>").count(), report.matches("</details>").count());
        let (shown, note) = report.split_once("**Lines cut for length:** ").unwrap();
        let cut =
            note.split("; ").map(|part| part.split(' ').next().unwrap().parse::<usize>().unwrap());
        assert_eq!(shown.matches("\n- ").count() + cut.sum::<usize>(), removed + added);
        assert_eq!(note.contains("Breaks Rust code"), removed == 3000, "{note}");
    }
}

#[test]
fn the_specifications_text_stays_text() {
    for text in [
        "@team",
        "`@team`",
        "`` @team",
        "a\n\n# @team",
        "</details><b>@team",
        "[@team](x) | *",
        "@team\\",
    ] {
        let mut new = strings([text.to_owned()].into_iter());
        new["properties"]["Size"] = json!({"type": "string", "enum": [text, "\u{1b}[31m\u{202e}"]});
        let changed = thing_diff(strings(["Size".to_owned()].into_iter()), new);
        let mut spans = 0;
        for event in Parser::new_ext(&changed.to_markdown(), Options::all()) {
            match event {
                Event::Code(code) => {
                    spans += usize::from(code.contains(&text.replace('\n', "\\n")))
                }
                other => assert!(!format!("{other:?}").contains("team"), "{text:?} gave {other:?}"),
            }
        }
        assert_eq!(spans, 2, "{text:?}");
        assert!(!changed.to_text().contains(['\u{1b}', '\u{202e}']));
    }
}
