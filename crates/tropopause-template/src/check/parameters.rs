//! The section `Parameters`: types, constraints, and defaults against them.

use std::collections::HashSet;

use tropopause_core::{Entry, Value};

use super::fault::{Fault, counted, listed, quoted};
use super::grammar::named;
use super::yields::{Form, Yield};
use super::{Checker, Scope, code, formats, pattern};

/// The types of single values, each with the format of its value.
const TYPES: [(&str, Option<&str>); 13] = [
    ("String", None),
    ("Number", None),
    ("AWS::EC2::AvailabilityZone::Name", None),
    ("AWS::EC2::Image::Id", Some("AWS::EC2::Image.Id")),
    ("AWS::EC2::Instance::Id", None),
    ("AWS::EC2::KeyPair::KeyName", None),
    ("AWS::EC2::SecurityGroup::GroupName", Some(formats::GROUP_NAME)),
    ("AWS::EC2::SecurityGroup::Id", Some(formats::GROUP_ID)),
    ("AWS::EC2::Subnet::Id", Some("AWS::EC2::Subnet.Id")),
    ("AWS::EC2::VPC::Id", Some("AWS::EC2::VPC.Id")),
    ("AWS::EC2::Volume::Id", None),
    ("AWS::Route53::HostedZone::Id", Some("AWS::Route53::HostedZone.Id")),
    ("AWS::SSM::Parameter::Name", None),
];

/// A parameter's `Type`, taken apart.
struct ParameterType<'a> {
    /// Whether the value that is given is the name of an SSM parameter, which holds the real one.
    is_from_ssm: bool,
    is_list: bool,
    item: &'a str,
}

impl<'a> ParameterType<'a> {
    fn of(parameter: &'a Value) -> Option<Self> {
        let inside = |name: &'a str, start| name.strip_prefix(start)?.strip_suffix('>');
        let name = parameter.get("Type")?.as_text()?;
        let from_ssm = inside(name, "AWS::SSM::Parameter::Value<");
        let name = from_ssm.unwrap_or(name);
        let item =
            if name == "CommaDelimitedList" { Some("String") } else { inside(name, "List<") };
        Some(Self {
            is_from_ssm: from_ssm.is_some(),
            is_list: item.is_some(),
            item: item.unwrap_or(name),
        })
    }

    fn row(&self) -> Option<(&'static str, Option<&'static str>)> {
        TYPES.into_iter().find(|(name, _)| *name == self.item)
    }
}

/// What `Ref` of `parameter` yields.
pub(super) fn yields(parameter: &Value) -> Yield<'static> {
    // One with more keys than exist is malformed, and not worth a search at each reference.
    const MOST_KEYS: usize = 16;
    if parameter.as_map().is_some_and(|keys| keys.len() > MOST_KEYS) {
        return Yield::default();
    }
    let known = ParameterType::of(parameter).and_then(|ty| Some((ty.is_list, ty.row()?.1)));
    let Some((is_list, format)) = known else { return Yield::default() };
    Yield { form: if is_list { Form::List } else { Form::Scalar }, format, source: None }
}

impl<'a> Checker<'a> {
    pub(super) fn parameter(&mut self, entry: &'a Entry) {
        let parameter = &entry.value;
        self.scope = Scope { code: Some(code::PARAMETER), ..Scope::TEMPLATE };
        self.constant(parameter, named("a parameter"));
        self.scope = Scope::TEMPLATE;
        let (Some(written), Some(ty)) = (parameter.get("Type"), ParameterType::of(parameter))
        else {
            return;
        };
        if ty.row().is_none() {
            let mut types = TYPES.iter().map(|(name, _)| *name).chain(["CommaDelimitedList"]);
            let fault = Fault::about(written, code::PARAMETER, "is not a type of parameter");
            // CloudFormation takes more between the brackets than it documents.
            let fault = fault.warning_if(ty.is_from_ssm || ty.is_list).unless_macro();
            return self.report(fault.suggest(self.nearest(ty.item, &mut types)));
        }
        self.constraints(parameter, &ty);
        let default = parameter.get("Default").filter(|_| !ty.is_from_ssm);
        if let Some(default) = default
            && let Some(expected) = default.as_text().and_then(|text| unmet(entry, &ty, text))
        {
            let fault = Fault::expected(default, code::PARAMETER_DEFAULT, &expected);
            let allowed =
                parameter.get("AllowedValues").and_then(Value::as_list).unwrap_or_default();
            let mut allowed = allowed.iter().filter_map(Value::as_text);
            self.report(
                fault.suggest(self.nearest(default.as_text().unwrap_or_default(), &mut allowed)),
            );
        }
    }

    /// Checks that the constraints suit the type and each other.
    fn constraints(&mut self, parameter: &Value, ty: &ParameterType<'_>) {
        let is_number = ty.item == "Number";
        let unsuited: &[&str] = match is_number {
            _ if ty.is_from_ssm => &[],
            true => &["AllowedPattern", "MinLength", "MaxLength"],
            false => &["MinValue", "MaxValue"],
        };
        for (key, value) in unsuited.iter().filter_map(|key| Some((key, parameter.get(key)?))) {
            let kind = if is_number { "strings" } else { "numbers" };
            let message = format!("`{key}` is for {kind} only");
            self.report(
                Fault::new(value, code::PARAMETER, message).on_key().warning_if(ty.is_list),
            );
        }
        for (least, most) in [("MinLength", "MaxLength"), ("MinValue", "MaxValue")] {
            if let (Some(low), Some(high)) = (parameter.get(least), number(parameter, most))
                && low.as_number().is_some_and(|low| low > high)
            {
                self.report(Fault::about(low, code::PARAMETER, format!("is above the `{most}`")));
            }
        }
    }
}

fn number(parameter: &Value, key: &str) -> Option<f64> {
    parameter.get(key)?.as_number()
}

/// What a parameter expects that its default `text` is not. Each item of a list has to comply.
fn unmet(entry: &Entry, ty: &ParameterType<'_>, text: &str) -> Option<String> {
    let parameter = &entry.value;
    let items: Vec<&str> =
        if ty.is_list { text.split(',').map(str::trim).collect() } else { vec![text] };
    let length = text.chars().count() as f64;
    let characters =
        |words, limit: f64| format!("{words} {}", counted(limit as usize, "character"));
    if let Some(allowed) = parameter.get("AllowedValues").and_then(Value::as_list)
        && let Some(allowed) = allowed.iter().map(Value::as_text).collect::<Option<Vec<_>>>()
        && !are_allowed(&allowed, &[text])
        && !are_allowed(&allowed, &items)
    {
        let is_secret = super::secrets::is_secret_parameter(&entry.key, parameter);
        return Some(if is_secret {
            "one of the `AllowedValues`".into()
        } else {
            listed(&allowed, "or")
        });
    }
    if ty.item == "Number" {
        // An empty default is how a list of numbers, or one that is optional, is left out.
        let items = items.iter().filter(|item| !item.is_empty());
        let Ok(numbers) = items.map(|item| item.trim().parse()).collect::<Result<Vec<f64>, _>>()
        else {
            return Some("a number".into());
        };
        let least =
            number(parameter, "MinValue").filter(|least| numbers.iter().any(|it| it < least));
        let most = number(parameter, "MaxValue").filter(|most| numbers.iter().any(|it| it > most));
        return least.map(|it| format!("at least {it}")).or(most.map(|it| format!("at most {it}")));
    }
    if let Some(least) =
        number(parameter, "MinLength").filter(|least| !ty.is_list && length < *least)
    {
        return Some(characters("at least", least));
    }
    if let Some(most) = number(parameter, "MaxLength").filter(|most| !ty.is_list && length > *most)
    {
        return Some(characters("at most", most));
    }
    let source = parameter.get("AllowedPattern")?.as_text().filter(|_| text.len() <= 4096)?;
    let regex = pattern::allowed_pattern(source)?;
    let fits = regex.is_match(text) || items.iter().all(|item| regex.is_match(item));
    (!fits).then(|| format!("a match of {}", quoted(source)))
}

/// Whether all `items` are `allowed`. Numbers and booleans have several spellings in YAML.
fn are_allowed(allowed: &[&str], items: &[&str]) -> bool {
    let plain = |text: &&str| match (text.parse::<f64>(), text.to_ascii_lowercase()) {
        (Ok(number), _) => number.to_string(),
        (_, lower) if lower == "true" || lower == "false" => lower,
        _ => text.to_string(),
    };
    let allowed: HashSet<String> = allowed.iter().map(plain).collect();
    items.iter().all(|item| allowed.contains(&plain(item)))
}
