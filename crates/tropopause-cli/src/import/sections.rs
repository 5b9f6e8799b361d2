//! Writes the sections of a template as statements.

use tropopause::{CATALOG, Entry, FOR_EACH, Map, Parameter, Value};

use super::builders::path;
use super::code::{Code, Statement, TEMPLATE};
use super::functions::{entries, exactly};
use super::order::{conditions_in, dependencies_first, resources_in};
use super::program::Importer;
use super::scope::{Holds, Namespace};
use super::want::Want;

/// The sections in an order in which each can use the variables of those before it.
const ORDER: [&str; 11] = [
    "Description",
    "Transform",
    "Parameters",
    "Mappings",
    "Conditions",
    "Metadata",
    "Rules",
    "Globals",
    "Resources",
    "Hooks",
    "Outputs",
];

impl Importer {
    /// The statements of each section.
    pub(super) fn sections(&mut self, root: &Map) -> Vec<Vec<Statement>> {
        let mut sections: Vec<(&str, &Value)> = root.iter().collect();
        let rank = |name: &str| ORDER.iter().position(|known| *known == name);
        sections.sort_by_key(|(name, _)| rank(name).unwrap_or(ORDER.len()));
        sections.into_iter().map(|(name, section)| self.section(name, section)).collect()
    }

    fn section(&mut self, name: &str, section: &Value) -> Vec<Statement> {
        match name {
            "AWSTemplateFormatVersion" if section.as_str() == Some("2010-09-09") => Vec::new(),
            "Description" if let Some(text) = section.as_str() => {
                vec![Code::on_template("description", [Code::string(text)]).into()]
            }
            "Transform" if !section.one_or_many().is_empty() => {
                let call = |it| Code::on_template("transform", [self.code(it, &Want::Json)]).into();
                section.one_or_many().iter().map(call).collect()
            }
            _ if ORDER[2..].contains(&name)
                && let Some(entries) = entries(section) =>
            {
                self.entries(name, entries)
            }
            _ => vec![self.set_at(&[name], section)],
        }
    }

    fn entries(&mut self, section: &str, entries: &Map) -> Vec<Statement> {
        let ordered = match section {
            "Resources" => dependencies_first(entries, resources_in),
            "Conditions" => dependencies_first(entries, conditions_in),
            _ => entries.entries.iter().collect(),
        };
        let mut statements = Vec::new();
        for Entry { key, value, .. } in ordered {
            if section == "Metadata"
                && let Some(calls) = self.interface(key, value)
            {
                statements.extend(calls);
                continue;
            }
            let statement = self.entry(section, key, value);
            statements.push(statement.unwrap_or_else(|| self.set_at(&[section, key], value)));
        }
        statements
    }

    fn entry(&mut self, section: &str, name: &str, value: &Value) -> Option<Statement> {
        let mut call = |method, want: Want| {
            Code::on_template(method, [Code::string(name), self.code(value, &want)])
        };
        match section {
            "Resources" | "Conditions" | "Outputs" if name.starts_with(FOR_EACH) => {
                self.for_each(section, &name[FOR_EACH.len()..], value)
            }
            "Metadata" => Some(call("metadata", Want::Json).into()),
            _ if name.starts_with("Fn::") => None,
            "Mappings" => {
                let code = call("mapping", Want::Json.map().map());
                Some(self.declaration(name, Holds::Mapping, code))
            }
            "Conditions" => {
                let code = call("condition", Want::Condition);
                Some(self.declaration(name, Holds::Condition, code))
            }
            "Parameters" => self.parameter(name, value.as_map()?),
            "Rules" => self.rule(name, value.as_map()?),
            "Resources" => self.resource(name, value),
            "Outputs" => self.output(name, value.as_map()?),
            "Hooks" => {
                let [kind, properties] = exactly(value, ["Type", "Properties"])?;
                let names = [name, kind.as_str()?].map(Code::string);
                let arguments = [&names[..], &[self.code(properties, &Want::Json)]].concat();
                Some(Code::on_template("deployment_hook", arguments).into())
            }
            _ => {
                let table = CATALOG.resource(&["AWS::Serverless::", name].concat())?;
                let defaults = self.builder(table.name(), Some(table), entries(value)?);
                Some(Code::on_template("globals", [Code::string(name), defaults]).into())
            }
        }
    }

    /// The escape hatch for what has no call of its own.
    pub(super) fn set_at(&mut self, keys: &[&str], value: &Value) -> Statement {
        self.count.entries += 1;
        Code::on_template("set", [path(keys), self.code(value, &Want::Json)]).into()
    }

    /// A statement whose value later ones can use. In a loop, names are only known at deployment.
    pub(super) fn declaration(&mut self, name: &str, holds: Holds, code: Code) -> Statement {
        Statement { variable: (self.loops == 0).then(|| self.scope.declare(name, holds)), code }
    }

    fn for_each(&mut self, section: &str, name: &str, arguments: &Value) -> Option<Statement> {
        let [variable, items, body] = arguments.as_list()? else { return None };
        let (variable, body) = (variable.as_str()?, entries(body)?);
        let items = self.code(items, &Want::Text.list());

        let hidden = self.scope.get(Namespace::Values, variable).cloned();
        let parameters = vec![TEMPLATE.into(), self.scope.declare(variable, Holds::Item)];
        self.loops += 1;
        let closure = Code::Closure(parameters, self.entries(section, body));
        self.loops -= 1;
        self.scope.restore(variable, hidden);
        let arguments = [Code::string(name), Code::string(variable), items, closure];
        Some(Code::on_template("for_each", arguments).into())
    }

    fn parameter(&mut self, name: &str, parameter: &Map) -> Option<Statement> {
        let type_name = parameter.get("Type")?.as_str()?;
        let setter = |key| <Parameter>::SETTERS.iter().find(|setter| setter.key == key);
        let constraints = parameter.iter().filter(|(key, _)| *key != "Type");
        let constraints: Vec<_> =
            constraints.map(|(key, it)| Some((setter(key)?, it))).collect::<Option<_>>()?;

        let in_ssm = type_name
            .strip_prefix("AWS::SSM::Parameter::Value<")
            .and_then(|it| it.strip_suffix('>'));
        let known =
            Parameter::TYPES.iter().find(|(known, ..)| *known == in_ssm.unwrap_or(type_name));
        let mut builder = match known {
            Some((_, constructor, _)) => Code::call(&["Parameter", constructor], []),
            None => Code::call(&["Parameter", "of_type"], [Code::string(type_name)]),
        };
        if known.and(in_ssm).is_some() {
            builder = builder.method("in_ssm", []);
        }
        for (setter, value) in constraints {
            builder = builder.method(setter.name, [self.code(value, &Want::named(setter.takes))]);
        }
        let yields = known.map_or(Want::Json, |(.., yields)| Want::named(yields));
        let code = Code::on_template("parameter", [Code::string(name), builder]);
        Some(self.declaration(name, Holds::Parameter(yields), code))
    }

    /// The console's groups and labels, if they are all that the metadata `key` has.
    fn interface(&self, key: &str, interface: &Value) -> Option<Vec<Statement>> {
        let label = |label: &Value| exactly(label, ["default"])?[0].as_str().map(Code::string);
        let mut calls = Vec::new();
        for (part, value) in
            entries(interface).filter(|_| key == "AWS::CloudFormation::Interface")?.iter()
        {
            if part == "ParameterLabels" {
                for (name, text) in entries(value)?.iter() {
                    calls.push(Code::on_template(
                        "parameter_label",
                        [self.parameter_name(name), label(text)?],
                    ));
                }
                continue;
            }
            for group in value.as_list().filter(|it| part == "ParameterGroups" && !it.is_empty())? {
                let [text, names] = exactly(group, ["Label", "Parameters"])?;
                let name =
                    |it: &Value| Some(self.parameter_name(it.as_str()?).unborrowed().borrowed());
                let names = Code::array(names.as_list()?.iter().map(name).collect::<Option<_>>()?);
                calls.push(Code::on_template("parameter_group", [label(text)?, names.borrowed()]));
            }
        }
        Some(calls.into_iter().map(Statement::from).collect())
    }

    fn rule(&mut self, name: &str, rule: &Map) -> Option<Statement> {
        let condition = rule.get("RuleCondition");
        let assertions = rule.get("Assertions")?.as_list().filter(|list| !list.is_empty())?;
        let parts = |assertion| match exactly(assertion, ["Assert", "AssertDescription"]) {
            Some([test, description]) => Some((test, Some(description))),
            None => exactly(assertion, ["Assert"]).map(|[test]| (test, None)),
        };
        let assertions: Vec<_> = assertions.iter().map(parts).collect::<Option<_>>()?;
        (rule.len() == 1 + usize::from(condition.is_some())).then_some(())?;

        let mut code = Code::on_template("rule", [Code::string(name)]);
        if let Some(condition) = condition {
            code = code.method("when", [self.code(condition, &Want::Condition)]);
        }
        for (test, description) in assertions {
            let description = description.map(|text| self.code(text, &Want::Text));
            let description = description.unwrap_or_else(|| Code::atom("None::<&str>"));
            code = code.method("assert", [self.code(test, &Want::Condition), description]);
        }
        Some(code.into())
    }

    fn output(&mut self, name: &str, output: &Map) -> Option<Statement> {
        let value = self.code(output.get("Value")?, &Want::Scalar);
        let mut code = Code::on_template("output", [Code::string(name), value]);
        for (key, value) in output.iter() {
            code = match key {
                "Value" => code,
                "Description" => code.method("description", [self.code(value, &Want::Text)]),
                "Condition" => code.method("condition", [self.condition_name(value.as_str()?)]),
                "Export" => {
                    code.method("export", [self.code(exactly(value, ["Name"])?[0], &Want::Text)])
                }
                _ => return None,
            };
        }
        Some(code.into())
    }
}
