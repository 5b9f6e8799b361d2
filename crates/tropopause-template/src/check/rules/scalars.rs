//! Rules about strings, numbers and what references yield.

use tropopause_core::{Data, Kind, Rule, Value};

use super::{Judge, Verdict};
use crate::check::fault::{Fault, counted, describe, quoted};
use crate::check::yields::{Form, Yield};
use crate::check::{code, formats, pattern};

/// Whether the scalar `value` is one of `values`, as text, as a number or as a boolean.
pub(in crate::check) fn is_among(value: &Value, values: &[&str]) -> bool {
    let Some(text) = value.as_text() else { return false };
    let is_number = |number| values.iter().any(|allowed| allowed.parse() == Ok(number));
    let is_flag = |flag| values.iter().any(|allowed| allowed.to_lowercase().parse() == Ok(flag));
    values.contains(&text)
        || value.as_number().is_some_and(is_number)
        || value.as_bool().is_some_and(is_flag)
}

impl Judge<'_, '_> {
    /// A scalar that CloudFormation would convert is neither of a kind nor not of it.
    pub(super) fn kind(self, kinds: &[Kind], value: &Value) -> Verdict {
        let is = |kind: &Kind| match (kind, &value.data) {
            (Kind::String, Data::String(_))
            | (Kind::Number, Data::Number(_))
            | (Kind::Boolean, Data::Bool(_))
            | (Kind::List, Data::List(_))
            | (Kind::Map, Data::Map(_)) => true,
            (Kind::Integer, Data::Number(_)) => value.as_integer().is_some(),
            _ => false,
        };
        let converts = |kind: &Kind| match kind {
            Kind::String => value.as_text().is_some(),
            Kind::Integer => value.as_integer().is_some(),
            Kind::Number => value.as_number().is_some(),
            Kind::Boolean => value.as_bool().is_some(),
            Kind::Map => value.as_str().is_some_and(|text| text.trim_start().starts_with('{')),
            Kind::List | Kind::Null => false,
        };
        let holds = kinds.iter().any(is);
        if !holds && kinds.iter().any(converts) {
            return None;
        }
        self.ensure(holds, &|| {
            let nouns: Vec<&str> = kinds.iter().map(|kind| noun(*kind)).collect();
            Fault::expected(value, code::WRONG_TYPE, &nouns.join(" or "))
        })
    }

    pub(super) fn scalar(self, rule: &Rule, value: &Value) -> Verdict {
        let text = value.as_text()?;
        let not_among = |values| self.scenario.checker.not_among(value, values);
        let bound = |holds: fn(f64, f64) -> bool, words: &str, limit: f64| {
            let fault = || Fault::expected(value, code::RANGE, &format!("{words} {limit}"));
            self.ensure(value.as_number().is_none_or(|number| holds(number, limit)), &fault)
        };
        match *rule {
            Rule::Values(values) => self.ensure(is_among(value, values), &|| not_among(values)),
            Rule::ValuesAnyCase(values) => {
                let holds = values.iter().any(|allowed| allowed.eq_ignore_ascii_case(text));
                self.ensure(holds || is_among(value, values), &|| not_among(values))
            }
            Rule::Min(limit) => bound(|number, limit| number >= limit, "at least", limit),
            Rule::Max(limit) => bound(|number, limit| number <= limit, "at most", limit),
            Rule::Above(limit) => bound(|number, limit| number > limit, "more than", limit),
            Rule::Below(limit) => bound(|number, limit| number < limit, "less than", limit),
            Rule::MultipleOf(step) => bound(is_multiple, "a multiple of", step),
            _ if self.is_string || value.as_str().is_some() => self.string(rule, value, text),
            _ => None,
        }
    }

    fn string(self, rule: &Rule, value: &Value, text: &str) -> Verdict {
        let length = |holds: bool, words: &str, limit: u32| {
            let expected = || format!("{words} {}", counted(limit as usize, "character"));
            self.ensure(holds, &|| Fault::expected(value, code::LENGTH, &expected()))
        };
        match *rule {
            Rule::MinLength(least) => {
                length(text.chars().count() >= least as usize, "at least", least)
            }
            Rule::MaxLength(most) => {
                let holds = text.len() <= most as usize || text.chars().count() <= most as usize;
                length(holds, "at most", most)
            }
            Rule::Pattern(source, matcher) => self
                .ensure(pattern::matches(matcher, text)?, &|| {
                    Fault::expected(value, code::PATTERN, &format!("a match of `{source}`"))
                }),
            Rule::Format(name) => {
                let format = formats::find(name)?;
                self.ensure((format.fits)(text), &|| {
                    Fault::expected(value, code::FORMAT, format.noun)
                })
            }
            _ => None,
        }
    }

    /// What can be said of a value that only the deployment knows.
    pub(super) fn reference(self, rule: &Rule, value: &Value) -> Verdict {
        let format = formats::find(match *rule {
            Rule::Format(name) => name,
            Rule::Pattern(source, _) if pattern::demands_arn(source) => formats::ANY_ARN,
            _ => return None,
        })?;
        let yielded = self.scenario.checker.names.yields(value);
        let takes = format.takes(&yielded, self.is_alternative)?;
        self.ensure(takes, &|| self.wrong_reference(value, format.noun, &yielded))
    }

    fn wrong_reference(self, value: &Value, expected: &str, yielded: &Yield<'_>) -> Fault {
        let mut found = describe(value);
        match (yielded.format.and_then(formats::find), yielded.source) {
            (Some(format), _) if yielded.form == Form::List => {
                found += &format!(", where each item is {}", format.noun);
            }
            (Some(format), _) => found += &format!(", which is {}", format.noun),
            (None, Some((type_name, _))) => found += &format!(", of an {type_name}"),
            (None, None) => {}
        }
        let mut fault = Fault::expected(value, code::REFERENCE_KIND, expected);
        fault.quote = crate::check::fault::Quote::Found(found);
        fault.suggest(self.better_reference(value, expected).as_deref())
    }

    /// The attribute of the same resource that is what was `expected`.
    fn better_reference(self, value: &Value, expected: &str) -> Option<String> {
        let names = &self.scenario.checker.names;
        let id = value.as_get_att().map(|(id, _)| id).or_else(|| value.get("Ref")?.as_str())?;
        let target = names.target(id)?;
        let is_expected = |yielded: Yield<'_>| {
            let format = yielded.format.and_then(formats::find);
            format.is_some_and(|it| it.noun == expected || expected == "an ARN" && it.is_arn())
        };
        if is_expected(names.ref_yields(id)) {
            return Some(format!("Ref {id}"));
        }
        let mut attributes = names.table_behind(target)?.attributes.iter().map(|it| it.name());
        let name = attributes.find(|name| is_expected(names.attribute_yields(target, name)))?;
        Some(format!("Fn::GetAtt {id}.{name}"))
    }

    /// Runs `rules` on the key of `value`.
    pub(super) fn key(self, rules: &[Rule], key: &str, value: &Value) -> Verdict {
        let before = self.fault_count();
        let name = Value::string(key.to_owned());
        let verdict = self.all(rules, tropopause_core::View::new(&name, self.scenario));
        for fault in self.retract(before) {
            let message = format!("in the key {}, {}", quoted(key), fault.message);
            let fault = Fault::new(value, fault.code, message).suggest(fault.nearest.as_deref());
            self.scenario.faults.borrow_mut().push(fault.on_key());
        }
        verdict
    }
}

fn is_multiple(number: f64, step: f64) -> bool {
    let times = number / step;
    (times - times.round()).abs() <= 1e-9 * times.abs().max(1.0)
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::String => "a string",
        Kind::Integer => "a whole number",
        Kind::Number => "a number",
        Kind::Boolean => "true or false",
        Kind::List => "a list",
        Kind::Map => "a map",
        Kind::Null => "nothing",
    }
}
