//! Each kind of rule on a table made for it: where it holds, fails, and cannot tell.

use tropopause::Rule::*;
use tropopause::{
    Catalog, Kind, Matcher, Presence, Prop, Regions, ResourceTable, Rule, Service, Shape,
    StaticTable, Table, Template, Update,
};

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// The messages for `value`, which is YAML, under `rule`.
fn faults(rule: Rule, value: &str) -> Vec<String> {
    let props = leak([Prop("It", Shape::Any, Presence::Optional, Update::InPlace, leak([rule]))]);
    let table = leak(ResourceTable {
        table: Table { name: "My::Own::Type", props, rules: &[], open: false },
        types: &[],
        enums: &[],
        attributes: &[],
        ref_format: None,
        identifier: &[],
        tags: None,
        regions: Regions(&[], 0),
    });
    let resources = leak([leak(StaticTable::from(table))]);
    let services = leak([Service { prefix: "My::Own", module: "own", feature: "", resources }]);
    let text = format!("Resources: {{A: {{Type: My::Own::Type, Properties: {{It: {value}}}}}}}");
    let template = Template::parse(&text, Catalog { services, complete: false }).unwrap();
    template.check().findings.into_iter().map(|finding| finding.message).collect()
}

const UNKNOWN: &str = "!Ref AWS::StackName";
const A: &[Rule] = &[Requires(&["a"])];
const B: &[Rule] = &[Requires(&["b"])];
const IS_X: &[Rule] = &[Property("a", &[Values(&["x"])]), Requires(&["a"])];

/// A rule, a value for which it holds, one for which it fails, and the message.
#[rustfmt::skip]
const RULES: &[(Rule, &str, &str, &str)] = &[
    (Is(&[Kind::Integer]), "1", "a", "expected a whole number, found `a`"),
    (Values(&["1", "true"]), "1.0", "2", "expected `1` or `true`, found `2`"),
    (ValuesAnyCase(&["ab"]), "AB", "xyz", "expected `ab`, found `xyz`"),
    (MinLength(2), "éé", "é", "expected at least 2 characters, found `é`"),
    (MaxLength(1), "é", "ab", "expected at most 1 character, found `ab`"),
    (Pattern("^a+$", &Matcher::Class(1 << b'a', false, 1, 9)), "aa", "b", "expected a match of `^a+$`, found `b`"),
    (Pattern("b", &Matcher::Regex("b")), "abc", "a", "expected a match of `b`, found `a`"),
    (Format("ipv4-network"), "10.0.0.0/8", "10.0.0.0/33", "expected an IPv4 range, such as 10.0.0.0/16, found `10.0.0.0/33`"),
    (Min(1.0), "'1'", "0", "expected at least 1, found `0`"),
    (Max(1.0), "1", "'2'", "expected at most 1, found `2`"),
    (Above(1.0), "1.5", "1", "expected more than 1, found `1`"),
    (Below(1.0), "0", "1", "expected less than 1, found `1`"),
    (MultipleOf(0.1), "0.3", "0.35", "expected a multiple of 0.1, found `0.35`"),
    (MinItems(1), "[a]", "[!Ref AWS::NoValue]", "expected at least 1 item, found 0"),
    (MaxItems(1), "[a, !Ref AWS::NoValue]", "[a, b]", "expected at most 1 item, found 2"),
    (Unique, "[a, b]", "[a, b, c, d, e, f, g, h, a]", "an earlier item is the same"),
    (Each(&[Min(1.0)]), "[1, 2]", "[1, 0]", "expected at least 1, found `0`"),
    (Item(1, &[Min(1.0)]), "[0, 1]", "[1, 0]", "expected at least 1, found `0`"),
    (Contains(&[Values(&["a"])]), "[b, a]", "[b]", "the list must hold `a`"),
    (MinEntries(1), "{a: 1}", "{}", "expected at least 1 key, found 0"),
    (MaxEntries(1), "{a: 1}", "{a: 1, b: 2}", "expected at most 1 key, found 2"),
    (Keys(&[MaxLength(1)]), "{a: 1}", "{ab: 1}", "in the key `ab`, expected at most 1 character"),
    (ExactlyOne(&["a", "b"]), "{a: 1}", "{a: 1, b: 1}", "`a` and `b` must not be set together"),
    (AtLeastOne(&["a", "b"]), "{a: 1, b: 1}", "{}", "one of `a` or `b` must be set"),
    (Only(&["a"]), "{a: 1}", "{b: 1}", "`b` must not be set here, where only `a` may be"),
    (Needs("a", &["b"]), "{b: 1}", "{a: 1}", "`a` needs `b` too"),
    (Excludes("b", &["a"]), "{a: 1}", "{a: 1, b: 1}", "`a` and `b` must not be set together"),
    (OneOf(&[A, B]), "{a: 1}", "{a: 1, b: 1}", "`a` and `b` must not be set together"),
    (AnyOf(&[&[Values(&["a"])], &[MinLength(3)]]), "abc", "bc", "expected `a` or at least 3 characters, found `bc`"),
    (AnyOf(&[A, B]), "{b: 1}", "{}", "this has none of the allowed forms: the required property `a` is not set; or the required property `b` is not set"),
    (Not(IS_X), "{a: y}", "{a: x}", "it is not allowed that `a` is `x`"),
    (If(&[IS_X, B, &[]]), "{a: y}", "{a: x}", "the required property `b` is not set when `a` is `x`"),
];

#[test]
fn each_rule_holds_fails_and_lets_the_unknown_pass() {
    for &(rule, good, bad, message) in RULES {
        let negated = Not(leak([rule]));
        assert_eq!(faults(rule, good), [""; 0], "{rule:?}");
        assert_eq!(faults(rule, bad), [message], "{rule:?}");
        assert_eq!(faults(negated, good).len(), 1, "{rule:?}");
        assert_eq!(faults(negated, bad), [""; 0], "{rule:?}");
        assert_eq!(faults(rule, UNKNOWN), [""; 0], "{rule:?}");
        assert_eq!(faults(negated, UNKNOWN), [""; 0], "{rule:?}");
    }
}

#[test]
fn items_are_told_apart_by_their_keys() {
    assert_eq!(faults(UniqueKeys(&["a", "b"]), "[{a: 1, b: 1}, {a: 1, b: 2}, {}, {}]"), [""; 0]);
    assert_eq!(
        faults(UniqueKeys(&["a"]), "[{a: 1, b: 1}, {a: 1}]"),
        ["an earlier item has the same `a`"]
    );
    assert_eq!(faults(MaxUniqueItems(1), "[a, a]"), [""; 0]);
    assert_eq!(faults(MaxUniqueItems(1), "[a, b]"), ["expected at most 1 different item, found 2"]);
}

#[test]
fn what_cannot_be_told_decides_nothing() {
    let unknown_a = &format!("{{a: {UNKNOWN}}}");
    for (rule, value) in [
        (If(&[IS_X, B, &[]]), unknown_a.as_str()),
        (If(&[IS_X, &[], B]), unknown_a),
        (OneOf(&[IS_X, A]), unknown_a),
        (OneOf(&[&[Is(&[Kind::String])], &[Is(&[Kind::Integer])]]), "'1'"),
        (Not(&[Undecidable]), "a"),
        (Not(&[Pattern("a(?!b)", &Matcher::Wider("a"))]), "ab"),
        (Pattern("(a)\\1", &Matcher::Unsupported), "b"),
    ] {
        assert_eq!(faults(rule, value), [""; 0], "{rule:?}");
    }
}
