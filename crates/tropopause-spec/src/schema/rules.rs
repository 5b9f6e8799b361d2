//! JSON Schema's keywords as rules.

use anyhow::Result;
use serde_json::Value;
use tropopause_core::Kind;

use super::document::{Document, Parts, entries, items, strings};
use crate::model::Rule;
use crate::pattern;
use crate::shapes::{leak, leak_str, leak_strs};

/// How deep conditions may nest. It is what ends a recursive one.
const MAX_DEPTH: usize = 8;

/// Keywords that constrain a value in ways that no rule states.
const UNSUPPORTED: &[&str] = &["$dynamicRef", "$recursiveRef", "minContains", "maxContains"];

/// The rules about the value as a whole. What its shape already says is left out.
pub(super) fn of_value<'a>(
    document: &mut Document<'a>,
    parts: &Parts<'a>,
    depth: usize,
) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (node, _) in &parts.nodes {
        if **node == Value::Bool(false) {
            rules.push(Rule::Not(&[]));
        }
        for (keyword, argument) in entries(Some(node)) {
            rules.extend(bound(node, keyword, argument).or_else(|| simple(keyword, argument)));
            nested(document, node, keyword, depth, &mut rules)?;
            let is_bound =
                ["min", "max", "multipleOf"].iter().any(|start| keyword.starts_with(start));
            if is_bound && !argument.is_number() {
                document.note(node, &format!("{keyword:?} is not a number, so it is not checked"));
            }
            if UNSUPPORTED.contains(&keyword) {
                document.note(node, &format!("`{keyword}` is not checked"));
                rules.push(Rule::Undecidable);
            }
        }
    }
    Ok(rules)
}

/// The rules of every `anyOf` and `oneOf`.
pub(super) fn of_branches<'a>(
    document: &mut Document<'a>,
    parts: &Parts<'a>,
    depth: usize,
) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (keyword, exactly_one) in [("anyOf", false), ("oneOf", true)] {
        for branches in parts.all(keyword) {
            let sets =
                items(Some(branches)).iter().map(|branch| of_condition(document, branch, depth));
            rules.extend(choice(sets.collect::<Result<_>>()?, exactly_one));
        }
    }
    Ok(rules)
}

/// Everything that `node` says, shape included, for where no table states the shape.
pub(super) fn of_condition<'a>(
    document: &mut Document<'a>,
    node: &'a Value,
    depth: usize,
) -> Result<&'static [Rule]> {
    if depth > MAX_DEPTH {
        return Ok(&[Rule::Undecidable]);
    }
    let (parts, depth) = (document.parts(node)?, depth + 1);
    let mut rules = of_value(document, &parts, depth)?;
    rules.extend(of_branches(document, &parts, depth)?);
    for (node, _) in &parts.nodes {
        rules.extend(kinds(node).map(|kinds| Rule::Is(leak(kinds))));
        rules.extend(names(node.get("required")).map(Rule::Requires));
        let properties = entries(node.get("properties"));
        if node.get("patternProperties").is_some() || node["additionalProperties"].is_object() {
            rules.push(Rule::Undecidable);
        } else if node["additionalProperties"] == false {
            rules.push(Rule::Only(leak_strs(properties.iter().map(|(name, _)| name))));
        }
        for (name, property) in properties {
            rules.extend(of_property(document, name, property, depth)?);
        }
        if node["items"].is_object() && node.get("prefixItems").is_none() {
            rules.push(Rule::Each(of_condition(document, &node["items"], depth)?));
        }
    }
    if parts.incomplete {
        rules.push(Rule::Undecidable);
    }
    Ok(leak(rules))
}

pub(super) fn of_property<'a>(
    document: &mut Document<'a>,
    name: &str,
    node: &'a Value,
    depth: usize,
) -> Result<Option<Rule>> {
    let rules = of_condition(document, node, depth)?;
    Ok((!rules.is_empty()).then(|| Rule::Property(leak_str(name), rules)))
}

/// The kinds that `type` names.
pub(super) fn kinds(node: &Value) -> Option<Vec<Kind>> {
    let declared = node.get("type")?;
    let kinds =
        declared.as_str().into_iter().chain(strings(Some(declared))).map(|name| match name {
            "string" => Some(Kind::String),
            "integer" => Some(Kind::Integer),
            "number" => Some(Kind::Number),
            "boolean" => Some(Kind::Boolean),
            "array" => Some(Kind::List),
            "object" => Some(Kind::Map),
            "null" => Some(Kind::Null),
            _ => None,
        });
    kinds.collect::<Option<Vec<_>>>().filter(|kinds| !kinds.is_empty())
}

/// A choice between sets of rules, in its shortest form.
pub(super) fn choice(sets: Vec<&'static [Rule]>, exactly_one: bool) -> Option<Rule> {
    let names = sets.iter().map(|set| match set {
        [Rule::Requires([name])] => Some(*name),
        _ => None,
    });
    Some(match (names.collect::<Option<Vec<_>>>(), exactly_one) {
        _ if sets.is_empty() => return None,
        (Some(names), true) => Rule::ExactlyOne(leak(names)),
        (Some(names), false) => Rule::AtLeastOne(leak(names)),
        // Branches that differ only in what the tables leave out cannot be told apart.
        (None, _) if sets.iter().all(|set| set.is_empty()) => return None,
        (None, false) if sets.iter().any(|set| set.is_empty()) => return None,
        (None, true) => Rule::OneOf(leak(sets)),
        (None, false) => Rule::AnyOf(leak(sets)),
    })
}

fn names(list: Option<&Value>) -> Option<&'static [&'static str]> {
    Some(leak_strs(strings(list))).filter(|names| !names.is_empty())
}

/// A keyword whose argument is a number.
fn bound(node: &Value, keyword: &str, argument: &Value) -> Option<Rule> {
    let number = argument.as_f64().filter(|number| number.is_finite())?;
    // A least count of 0, or a greatest one that nothing can reach, says nothing.
    let least = Some(number as u32).filter(|&count| count > 0);
    let most = Some(number as u32).filter(|&count| count < i32::MAX as u32);
    Some(match keyword {
        // Draft 4 makes a bound exclusive with a flag beside it.
        "minimum" if node["exclusiveMinimum"] == true => Rule::Above(number),
        "maximum" if node["exclusiveMaximum"] == true => Rule::Below(number),
        "minimum" => Rule::Min(number),
        "maximum" => Rule::Max(number),
        "exclusiveMinimum" => Rule::Above(number),
        "exclusiveMaximum" => Rule::Below(number),
        "multipleOf" if number > 0.0 => Rule::MultipleOf(number),
        "minLength" => Rule::MinLength(least?),
        "maxLength" => Rule::MaxLength(most?),
        "minItems" => Rule::MinItems(least?),
        "maxItems" => Rule::MaxItems(most?),
        "maxUniqueItems" => Rule::MaxUniqueItems(most?),
        "minProperties" => Rule::MinEntries(least?),
        "maxProperties" => Rule::MaxEntries(most?),
        _ => return None,
    })
}

/// A keyword whose argument holds no schema.
fn simple(keyword: &str, argument: &Value) -> Option<Rule> {
    Some(match keyword {
        "enum" => values(items(Some(argument))).map_or(Rule::Undecidable, Rule::Values),
        "const" => values(std::slice::from_ref(argument)).map_or(Rule::Undecidable, Rule::Values),
        "enumCaseInsensitive" => Rule::ValuesAnyCase(values(items(Some(argument)))?),
        "pattern" => pattern::rule(argument.as_str()?),
        "format" => Rule::Format(leak_str(argument.as_str()?)),
        "uniqueItems" if *argument == true => Rule::Unique,
        "uniqueKeys" => Rule::UniqueKeys(names(Some(argument))?),
        "requiredXor" => Rule::ExactlyOne(names(Some(argument))?),
        "requiredOr" => Rule::AtLeastOne(names(Some(argument))?),
        _ => return None,
    })
}

/// The texts of a list of scalars. `null` is no value to CloudFormation, so it is left out.
fn values(list: &[Value]) -> Option<&'static [&'static str]> {
    let texts = list.iter().filter(|value| !value.is_null()).map(|value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(_) | Value::Object(_) => None,
        scalar => Some(scalar.to_string()),
    });
    texts.collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty()).map(leak_strs)
}

/// A keyword that holds further schemas, or stands for several rules.
fn nested<'a>(
    document: &mut Document<'a>,
    node: &'a Value,
    keyword: &str,
    depth: usize,
    rules: &mut Vec<Rule>,
) -> Result<()> {
    let argument = node.get(keyword);
    let mut condition = |node: Option<&'a Value>| {
        node.map_or(Ok(&[][..]), |node| of_condition(document, node, depth))
    };
    match keyword {
        "not" => rules.push(Rule::Not(condition(argument)?)),
        "contains" if node["minContains"] != 0 => rules.push(Rule::Contains(condition(argument)?)),
        "propertyNames" => rules.push(Rule::Keys(condition(argument)?)),
        "if" => {
            let sets =
                [condition(argument)?, condition(node.get("then"))?, condition(node.get("else"))?];
            rules.push(Rule::If(Box::leak(Box::new(sets))));
        }
        "prefixItems" | "items" => {
            for (index, item) in (0..).zip(items(argument)) {
                rules.push(Rule::Item(index, condition(Some(item))?));
            }
        }
        "dependentExcluded" => {
            for (name, others) in entries(argument) {
                rules.extend(
                    names(Some(others)).map(|others| Rule::Excludes(leak_str(name), others)),
                );
            }
        }
        "dependencies" | "dependentRequired" | "dependentSchemas" => {
            for (name, needed) in entries(argument) {
                if needed.is_array() {
                    rules.extend(
                        names(Some(needed)).map(|others| Rule::Needs(leak_str(name), others)),
                    );
                } else {
                    let sets =
                        [leak([Rule::Requires(leak_strs([name]))]), condition(Some(needed))?, &[]];
                    rules.push(Rule::If(Box::leak(Box::new(sets))));
                }
            }
        }
        _ => {}
    }
    Ok(())
}
