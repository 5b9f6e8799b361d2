//! Rules in words, to say why another rule applies, or what must not be.

use tropopause_core::{Rule, Value};

use crate::check::code;
use crate::check::fault::{Fault, listed, quoted};

/// What `rules` say of `subject`, if they are simple enough to say. It shows no value but the
/// table's own.
pub(super) fn clause(subject: &str, rules: &[Rule]) -> Option<String> {
    let has_more_on = |name: &&str| {
        rules.iter().any(|rule| matches!(rule, Rule::Property(other, _) if other == name))
    };
    let mut clauses = Vec::new();
    for rule in rules {
        match *rule {
            Rule::Is(_) => {}
            Rule::Requires(names) => {
                let plain = names.iter().filter(|name| !has_more_on(name));
                clauses.extend(plain.map(|name| format!("{} is set", quoted(name))));
            }
            Rule::Property(_, [] | [Rule::Is(_)]) => {}
            Rule::Property(name, rules) => clauses.push(clause(&quoted(name), rules)?),
            Rule::Values(values) | Rule::ValuesAnyCase(values) => {
                clauses.push(format!("{subject} is {}", listed(values, "or")));
            }
            Rule::Pattern(source, _) => clauses.push(format!("{subject} matches `{source}`")),
            Rule::Contains(rules) => {
                clauses.push(format!("{subject} has an item where {}", clause("it", rules)?));
            }
            Rule::AnyOf(forms) => {
                let forms: Option<Vec<_>> = forms.iter().map(|it| clause(subject, it)).collect();
                clauses.push(forms?.join(" or "));
            }
            _ => return None,
        }
    }
    (!clauses.is_empty()).then(|| clauses.join(" and "))
}

/// The fault of a value that follows `rules`, which it must not.
pub(super) fn forbidden(rules: &[Rule], value: &Value) -> Fault {
    let combination = |message: String| Fault::new(value, code::PROPERTY_COMBINATION, message);
    match (rules, clause("it", rules)) {
        ([], _) => combination("this must not be set".into()).on_key(),
        ([Rule::Pattern(source, _)], _) => {
            Fault::expected(value, code::PATTERN, &format!("no match of `{source}`"))
        }
        _ if value.as_text().is_some() => {
            Fault::expected(value, code::INVALID_VALUE, "another value")
        }
        (_, Some(clause)) => combination(format!("it is not allowed that {clause}")),
        (_, None) => combination("these values must not be set together".into()),
    }
}
