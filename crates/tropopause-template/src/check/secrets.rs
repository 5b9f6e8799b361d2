//! The values that no report may show.

use tropopause_core::{Data, Function, Map, Value};

use crate::Template;

impl Template {
    /// The scalars that must never be printed, each with its `origin`: the default and the allowed
    /// values of a `NoEcho` parameter, and whatever is written under a name like `Password`.
    pub fn secrets(&self) -> Vec<&Value> {
        find(&self.root)
    }
}

pub(super) fn find(root: &Value) -> Vec<&Value> {
    let mut found = Vec::new();
    for (section, content) in root.as_map().into_iter().flat_map(Map::iter) {
        let Some(members) = content.as_map() else { continue };
        for (name, member) in members.iter() {
            match section {
                "Parameters" => parameter(name, member, &mut found),
                // The name of a resource says nothing about all that is in it.
                "Resources" => collect(member, false, &mut found),
                "Outputs" | "Mappings" if is_secret_name(name) => {
                    let value = member.get("Value").filter(|_| section == "Outputs");
                    every_scalar(value.unwrap_or(member), &mut found);
                }
                _ => collect(member, is_secret_name(name), &mut found),
            }
        }
    }
    found
}

fn parameter<'a>(name: &str, parameter: &'a Value, found: &mut Vec<&'a Value>) {
    let Some(fields) = parameter.as_map() else {
        return collect(parameter, is_secret_name(name), found);
    };
    if is_secret_parameter(name, parameter) {
        const PUBLIC: [&str; 7] = [
            "Type",
            "NoEcho",
            "Description",
            "ConstraintDescription",
            "AllowedPattern",
            "MinLength",
            "MaxLength",
        ];
        for (_, value) in fields.iter().filter(|(key, _)| !PUBLIC.contains(key)) {
            every_scalar(value, found);
        }
    }
}

pub(super) fn is_secret_parameter(name: &str, parameter: &Value) -> bool {
    // A misspelt key or value is a reason for a report, and none to show the secret.
    let hides = |(key, value): (&str, &Value)| {
        key.eq_ignore_ascii_case("NoEcho") && value.as_bool() != Some(false)
    };
    is_secret_name(name) || parameter.as_map().is_some_and(|fields| fields.iter().any(hides))
}

fn collect<'a>(value: &'a Value, secret: bool, found: &mut Vec<&'a Value>) {
    match &value.data {
        _ if secret => every_scalar(value, found),
        Data::List(items) => items.iter().for_each(|item| collect(item, false, found)),
        Data::Map(map) => {
            let names = |key| map.get(key).and_then(Value::as_str).is_some_and(is_secret_name);
            let is_secret_pair =
                ["Name", "Key", "ParameterKey", "OptionName", "name", "key"].into_iter().any(names);
            for (key, value) in map.iter() {
                let is_pair_value = is_secret_pair && key.to_ascii_lowercase().ends_with("value");
                collect(value, is_pair_value || is_secret_name(key), found);
            }
        }
        _ => {}
    }
}

/// Every scalar in `value` but the names of other things.
fn every_scalar<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    if let Some((_, then, otherwise)) = value.as_if() {
        every_scalar(then, found);
        return every_scalar(otherwise, found);
    }
    match (value.function(), &value.data) {
        (Some((Function::Ref | Function::GetAtt | Function::ImportValue, _)), _) => {}
        (_, Data::List(items)) => items.iter().for_each(|item| every_scalar(item, found)),
        (_, Data::Map(map)) => map.iter().for_each(|(_, value)| every_scalar(value, found)),
        (_, Data::String(text)) if text.starts_with("{{resolve:") && text.ends_with("}}") => {}
        _ if value.as_bool().is_some() => {}
        (_, Data::String(text) | Data::Number(text)) if !text.is_empty() => found.push(value),
        _ => {}
    }
}

/// Whether `name` says that its value is a secret, and not merely about one.
fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 14] = [
        "passwd",
        "pwd",
        "passphrase",
        "secret",
        "secretstring",
        "secretvalue",
        "secretkey",
        "secretaccesskey",
        "privatekey",
        "presharedkey",
        "apikey",
        "apikeyvalue",
        "token",
        "credential",
    ];
    const ABOUT_PASSWORDS: [&str; 8] =
        ["arn", "id", "name", "policy", "length", "required", "type", "age"];
    const PUBLIC: [&str; 2] = ["servicetoken", "generatesecretstring"];
    let mut name = name.to_ascii_lowercase();
    name.retain(|letter| letter.is_ascii_alphabetic());
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    ends_with(&ENDINGS) && !ends_with(&PUBLIC)
        || name.contains("password") && !ends_with(&ABOUT_PASSWORDS)
        || ends_in_misspelt_password(&name)
}

/// A misspelt key gets a report, which would show its line. `letters` are ASCII, in lower case.
fn ends_in_misspelt_password(letters: &str) -> bool {
    let ending = |length: usize| &letters[letters.len().saturating_sub(length)..];
    // One slip leaves one of these whole, which spares most names the comparison.
    (ending(9).contains("pas") || letters.ends_with("ord"))
        && (7..=9).any(|length| strsim::osa_distance(ending(length), "password") <= 1)
}
