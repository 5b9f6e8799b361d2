//! Rules in words.

use std::collections::BTreeSet;

use super::quote::{code, codes, count};
use crate::model::Rule;

/// What the rule asks for, to follow "must".
pub(super) fn describe(rule: &Rule) -> String {
    let names = |names: &[&str]| codes(BTreeSet::from_iter(names));
    let many = |number: u32, noun| count(number as usize, noun);
    match *rule {
        Rule::Is(kinds) => format!("be of the kind {}", format!("{kinds:?}").to_lowercase()),
        Rule::Values(values) => format!("be one of {}", names(values)),
        Rule::ValuesAnyCase(values) => format!("be one of {} in any letter case", names(values)),
        Rule::MinLength(n) => format!("have at least {}", many(n, "character")),
        Rule::MaxLength(n) => format!("have at most {}", many(n, "character")),
        Rule::Pattern(pattern, _) => format!("match {}", code(pattern)),
        Rule::Format(format) => format!("have the format {}", code(format)),
        Rule::Min(n) => format!("be at least {n}"),
        Rule::Max(n) => format!("be at most {n}"),
        Rule::Above(n) => format!("be above {n}"),
        Rule::Below(n) => format!("be below {n}"),
        Rule::MultipleOf(n) => format!("be a multiple of {n}"),
        Rule::MinItems(n) => format!("have at least {}", many(n, "item")),
        Rule::MaxItems(n) => format!("have at most {}", many(n, "item")),
        Rule::MaxUniqueItems(n) => format!("have at most {}", many(n, "different item")),
        Rule::Unique => "have unique items".to_owned(),
        Rule::UniqueKeys(keys) => format!("have items that differ in {}", names(keys)),
        Rule::Each(rules) => format!("have items that {}", all(rules)),
        Rule::Item(index, rules) => format!("let item {index} only {}", all(rules)),
        Rule::Contains(rules) => format!("have some item that must {}", all(rules)),
        Rule::MinEntries(n) => format!("have at least {}", many(n, "key")),
        Rule::MaxEntries(n) => format!("have at most {}", many(n, "key")),
        Rule::Keys(rules) => format!("have keys that {}", all(rules)),
        Rule::Property(name, rules) => format!("let {} only {}", code(name), all(rules)),
        Rule::Requires(set) => format!("set {}", names(set)),
        Rule::ExactlyOne(set) => format!("set exactly one of {}", names(set)),
        Rule::AtLeastOne(set) => format!("set at least one of {}", names(set)),
        Rule::Only([]) => "be empty".to_owned(),
        Rule::Only(set) => format!("set nothing but {}", names(set)),
        Rule::Needs(name, set) => format!("set {} along with {}", names(set), code(name)),
        Rule::Excludes(name, set) => format!("leave out {} when {} is set", names(set), code(name)),
        Rule::AnyOf(choices) | Rule::OneOf(choices) => choice(choices),
        Rule::Not([]) => "be left out".to_owned(),
        Rule::Not(rules) => format!("not {}", all(rules)),
        Rule::If([test, ..]) => format!("follow a rule for values that {}", all(test)),
        Rule::Undecidable => "follow a rule that cannot be checked".to_owned(),
        Rule::Hook(hook) => format!("pass the check {}", code(hook.0)),
    }
}

fn all(rules: &[Rule]) -> String {
    let parts = Vec::from_iter(rules.iter().map(describe).collect::<BTreeSet<_>>());
    if parts.is_empty() { "exist".to_owned() } else { parts.join(" and ") }
}

/// The choices themselves where they are short enough to read, else their number.
fn choice(choices: &[&[Rule]]) -> String {
    let parts = Vec::from_iter(choices.iter().map(|rules| all(rules)).collect::<BTreeSet<_>>());
    let text = format!("either {}", parts.join(", or "));
    if text.len() <= 200 { text } else { format!("take one of {}", count(choices.len(), "form")) }
}

/// Equal for two rules that differ at most in the order of their parts.
pub(super) fn identity(rule: &Rule) -> String {
    let set = |rules: &[Rule]| rules.iter().map(identity).collect::<BTreeSet<_>>();
    let sorted = |parts: BTreeSet<String>| Vec::from_iter(parts).join("\0");
    let nested = |rules: &[Rule]| format!("({})", sorted(set(rules)));
    let names = |names: &[&str]| sorted(names.iter().map(|name| format!("{name:?}")).collect());
    let parts = match *rule {
        Rule::Is(kinds) => sorted(kinds.iter().map(|kind| format!("{kind:?}")).collect()),
        Rule::Values(set)
        | Rule::ValuesAnyCase(set)
        | Rule::UniqueKeys(set)
        | Rule::Requires(set)
        | Rule::ExactlyOne(set)
        | Rule::AtLeastOne(set)
        | Rule::Only(set) => names(set),
        Rule::Needs(name, set) | Rule::Excludes(name, set) => format!("{name:?}{}", names(set)),
        Rule::Each(rules) | Rule::Contains(rules) | Rule::Keys(rules) | Rule::Not(rules) => {
            nested(rules)
        }
        Rule::Item(index, rules) => format!("{index}{}", nested(rules)),
        Rule::Property(name, rules) => format!("{name:?}{}", nested(rules)),
        Rule::AnyOf(choices) | Rule::OneOf(choices) => {
            sorted(choices.iter().map(|rules| nested(rules)).collect())
        }
        Rule::If(arms) => arms.map(nested).concat(),
        Rule::Pattern(pattern, _) => format!("{pattern:?}"),
        _ => describe(rule),
    };
    format!("{:?}[{parts}]", std::mem::discriminant(rule))
}
