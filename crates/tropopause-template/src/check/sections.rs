//! The top level of a template, the names of its members, and its outputs.

use std::collections::HashMap;

use tropopause_core::{Entry, Map, Rule, Shape, Type, Value};

use super::attributes::plain_map;
use super::fault::{Fault, quoted};
use super::grammar::{TEXT, named};
use super::names::{is_expansion, is_opaque};
use super::{Checker, Scope, allow, code, loops};
use crate::language::SECTIONS;

const LONGEST_ID: usize = 255;
const LONGEST_DESCRIPTION: usize = 1024;
const MOST_RESOURCES: usize = 500;
/// Of parameters, outputs and mappings, and of the keys of a mapping.
pub(super) const MOST_MEMBERS: usize = 200;

/// The one place that cannot depend on a resource but can on another stack.
pub(super) const EXPORT_NAME: &str = "the name of an export";

impl<'a> Checker<'a> {
    pub(super) fn sections(&mut self, root: &'a Value) {
        let Some(sections) = self.section_map(root) else { return };
        for entry in &sections.entries {
            let value = &entry.value;
            match &*entry.key {
                "AWSTemplateFormatVersion" => {
                    self.constant(value, Type(Shape::String, &[Rule::Values(&["2010-09-09"])]));
                }
                "Description" => self.description(value),
                "Transform" => self.transforms(value),
                "Metadata" => self.metadata(value),
                "Parameters" => self.members(entry, MOST_MEMBERS, Self::parameter),
                "Mappings" => self.members(entry, MOST_MEMBERS, Self::mapping),
                "Conditions" => self.members(entry, usize::MAX, Self::condition),
                "Rules" => self.members(entry, usize::MAX, Self::rule),
                "Resources" => self.members(entry, MOST_RESOURCES, |_, _| {}),
                "Outputs" => self.members(entry, MOST_MEMBERS, Self::output),
                "Globals" => self.globals(value),
                // A hook names resources in its own way, and its properties are its own.
                "Hooks" => drop(self.section_map(value)),
                key if is_expansion(key) => self.expansion(entry),
                _ => self.unknown_key(entry, "a template", &SECTIONS, code::TEMPLATE_STRUCTURE),
            }
        }
        let resources = sections.get("Resources");
        if resources.map_or(!sections.may_grow(), |all| all.as_map().is_some_and(Map::is_empty)) {
            let message = "a template needs at least one resource";
            let fault = Fault::new(resources.unwrap_or(root), code::TEMPLATE_STRUCTURE, message);
            self.report(fault.unless_macro());
        }
        (0..self.names.resources.members.len()).for_each(|index| self.resource(index));
        self.exports(sections.get("Outputs"));
        self.condition_cycles();
    }

    /// The entries of `value`, which must be a map as it is written.
    pub(super) fn section_map(&mut self, value: &'a Value) -> Option<&'a Map> {
        let map = plain_map(value);
        if map.is_none() && !is_opaque(value) {
            self.report(Fault::expected(value, code::TEMPLATE_STRUCTURE, "a map").unless_macro());
        }
        map
    }

    /// Reports a key that `owner`, which takes the keys `known`, does not take.
    pub(super) fn unknown_key(
        &mut self,
        entry: &Entry,
        owner: &str,
        known: &[&str],
        code: &'static str,
    ) {
        let nearest = self.nearest(&entry.key, &mut known.iter().copied());
        let message = format!("{owner} has no {}", quoted(&entry.key));
        self.report(
            Fault::new(&entry.value, code, message).on_key().suggest(nearest).unless_macro(),
        );
    }

    fn members(&mut self, section: &'a Entry, most: usize, check: fn(&mut Self, &'a Entry)) {
        let Some(map) = self.section_map(&section.value) else { return };
        let mut count = 0;
        for member in &map.entries {
            if is_expansion(&member.key) {
                self.expansion(member);
                continue;
            }
            count += 1;
            self.logical_id(member, &section.key);
            check(self, member);
        }
        if count > most {
            let noun = section.key.to_lowercase();
            let message =
                format!("a template can have at most {most} {noun}, and this has {count}");
            // The first one too many shows where they come from.
            self.report(Fault::new(&map.entries[most].value, code::QUOTA, message).on_key());
        }
    }

    fn logical_id(&mut self, member: &Entry, section: &str) {
        let id = &*member.key;
        let is_pattern = self.names.has_language_extensions && loops::fixed_ends(id).is_some();
        let is_alphanumeric = !id.is_empty() && id.bytes().all(|c| c.is_ascii_alphanumeric());
        let fault = |code, words: &str| {
            Fault::new(&member.value, code, format!("{} {words}", quoted(id))).on_key()
        };
        // The guide asks the same of conditions, but AWS's own templates have `&` in theirs.
        if !is_alphanumeric && !is_pattern && !matches!(section, "Conditions" | "Rules") {
            let fault =
                fault(code::INVALID_ID, "is no logical id: it takes letters and digits only");
            let mended: String = id.chars().filter(char::is_ascii_alphanumeric).collect();

            self.report(fault.suggest(Some(&*mended).filter(|id| !id.is_empty())));
        } else if id.len() > LONGEST_ID {
            self.report(fault(code::QUOTA, &format!("is longer than {LONGEST_ID} characters")));
        } else if section == "Resources" && self.names.parameters.position(id).is_some() {
            self.report(fault(code::DUPLICATE_ID, "is the id of both a parameter and a resource"));
        }
    }

    /// Checks a value in which CloudFormation evaluates no function.
    pub(super) fn constant(&mut self, value: &'a Value, ty: Type) {
        self.within(Scope { is_constant: true, substituted: true, ..self.scope }, value, ty);
    }

    fn description(&mut self, description: &'a Value) {
        self.constant(description, TEXT);
        let bytes = description.as_str().map_or(0, str::len);
        if bytes > LONGEST_DESCRIPTION {
            let message =
                format!("a description can have {LONGEST_DESCRIPTION} bytes, and this has {bytes}");
            self.report(Fault::new(description, code::QUOTA, message));
        }
    }

    fn transforms(&mut self, transforms: &'a Value) {
        const TRANSFORM: Type = Type(Shape::Either(&[TEXT, named("a transform")]), &[]);
        transforms.one_or_many().iter().for_each(|transform| self.value(transform, TRANSFORM));
    }

    pub(super) fn needs_transform(&mut self, at: &Value, what: &str, transform: &str, has: bool) {
        if !has {
            let message = format!("{what} needs `{transform}` in the section `Transform`");
            self.report(Fault::new(at, code::MISSING_TRANSFORM, message).unless_macro());
        }
    }

    fn metadata(&mut self, metadata: &'a Value) {
        let Some(metadata) = self.section_map(metadata) else { return };
        if let Some(own) = metadata.get(allow::METADATA_KEY) {
            self.constant(own, named(allow::METADATA_KEY));
        }
        let groups = || metadata.get("AWS::CloudFormation::Interface")?.get("ParameterGroups");
        for group in groups().and_then(Value::as_list).unwrap_or_default() {
            for member in group.get("Parameters").and_then(Value::as_list).unwrap_or_default() {
                let parameters = &self.names.parameters;
                let is_unknown =
                    |name: &&str| parameters.get(name).is_none() && !parameters.may_gain(name);
                if let Some(name) = member.as_str().filter(is_unknown) {
                    let nearest = self.nearest(name, &mut parameters.names());
                    let fault = Fault::about(member, code::UNKNOWN_REFERENCE, "is not a parameter");
                    self.report(fault.suggest(nearest).warning());
                }
            }
        }
    }

    fn output(&mut self, output: &'a Entry) {
        const KEYS: [&str; 4] = ["Value", "Description", "Export", "Condition"];
        let Some(map) = self.section_map(&output.value) else { return };
        self.guard_by(map.get("Condition"));
        for entry in &map.entries {
            match &*entry.key {
                "Value" => self.within(Scope { code: None, ..self.scope }, &entry.value, TEXT),
                "Description" => self.description(&entry.value),
                "Export" => {
                    let scope = Scope { early: Some(EXPORT_NAME), ..self.scope };
                    self.within(scope, &entry.value, named("Export"));
                }
                "Condition" => {}
                key if is_expansion(key) => self.expansion(entry),
                _ => self.unknown_key(entry, "an output", &KEYS, code::TEMPLATE_STRUCTURE),
            }
        }
        if map.get("Value").is_none() && !map.may_grow() {
            let message = "an output needs a `Value`";
            self.report(Fault::new(&output.value, code::TEMPLATE_STRUCTURE, message));
        }
        self.guards.clear();
    }

    /// Reports exports that have one name under one condition.
    fn exports(&mut self, outputs: Option<&Value>) {
        let mut seen = HashMap::new();
        for (id, output) in outputs.and_then(Value::as_map).into_iter().flat_map(Map::iter) {
            let Some(name) = output.get("Export").and_then(|it| it.get("Name")) else { continue };
            let key = format!("{name:?} {:?}", output.get("Condition"));
            if !key.contains(tropopause_core::Function::Transform.key())
                && let Some(first) = seen.insert(key, id)
            {
                let message =
                    format!("the output {} is exported under the same name", quoted(first));
                self.report(Fault::new(name, code::DUPLICATE_EXPORT, message));
            }
        }
    }
}
