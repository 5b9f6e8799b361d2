//! One resource: its type, its properties, and the resources that it waits for.

use tropopause_core::{Data, Map, Mark, Origin, ResourceTable, Shape, Type, Value};

use super::fault::{Fault, address, quoted};
use super::grammar::{self, ANY, named};
use super::graph::DependencyKind;
use super::names::{ResourceType, Target, is_expansion, is_opaque};
use super::{Checker, Scope, code, sam, special};
use crate::language::transforms::SERVERLESS;

const ATTRIBUTES: [&str; 9] = [
    "Type",
    "Properties",
    "Condition",
    "DependsOn",
    "Metadata",
    "CreationPolicy",
    "DeletionPolicy",
    "UpdatePolicy",
    "UpdateReplacePolicy",
];

/// Stands in for the properties of a resource that has none.
static NO_PROPERTIES: Value =
    Value { data: Data::Map(Map::new()), origin: Origin::Unknown, mark: Mark::None };

impl<'a> Checker<'a> {
    pub(super) fn resource(&mut self, index: usize) {
        let resource = &self.names.resources.members[index].value;
        let Some(map) = self.section_map(resource) else { return };
        let ty = self.names.types[index];
        self.scope = Scope { resource: Some(index), ..Scope::TEMPLATE };
        self.guard_by(map.get("Condition"));
        for entry in &map.entries {
            let value = &entry.value;
            match &*entry.key {
                "Type" => self.resource_type(value, ty),
                "DependsOn" => value.one_or_many().iter().for_each(|name| self.depends_on(name)),
                "Metadata" => self.resource_metadata(value),
                "CreationPolicy" => self.signal_policy("CreationPolicy", value, ty),
                "UpdatePolicy" => self.signal_policy("UpdatePolicy", value, ty),
                key @ ("DeletionPolicy" | "UpdateReplacePolicy") => {
                    self.removal_policy(key, value, ty)
                }
                "Properties" | "Condition" | "Description" => {}
                "Version" if ty.is_custom() => {}
                "Connectors" | "IgnoreGlobals" if self.names.has_sam => {
                    self.within(Scope { indirect: true, ..self.scope }, value, ANY);
                }
                key if is_expansion(key) => self.expansion(entry),
                _ => self.unknown_key(entry, "a resource", &ATTRIBUTES, code::RESOURCE_ATTRIBUTE),
            }
        }
        if map.get("Type").is_none() && !map.may_grow() {
            let fault = Fault::new(resource, code::TEMPLATE_STRUCTURE, "a resource needs a `Type`");
            self.report(fault.unless_macro());
        }
        // A condition that never holds is a common way to switch a resource off.
        let is_off =
            self.guards.first().is_some_and(|&own| self.logic.is_possible(&[], own) == Some(false));
        match map.get("Properties") {
            Some(properties) if is_off => self.value(properties, ANY),
            Some(properties) => self.properties(properties, ty),
            None if is_off || map.may_grow() => {}
            None => {
                let before = self.faults.len();
                self.properties(&NO_PROPERTIES, ty);
                self.faults[before..].iter_mut().for_each(|fault| fault.at = address(resource));
            }
        }
        self.guards.clear();
        self.scope = Scope::TEMPLATE;
    }

    fn properties(&mut self, properties: &'a Value, ty: ResourceType<'a>) {
        let table = match ty.name {
            "AWS::CloudFormation::CustomResource" => Some(&grammar::CUSTOM_RESOURCE),
            _ if ty.is_custom() => ty.table.or(Some(&grammar::CUSTOM_RESOURCE)),
            // The CDK puts there what it likes.
            "AWS::CDK::Metadata" => None,
            _ => ty.table,
        };
        let globals = sam::kind(ty.name).and_then(|kind| self.names.globals?.get(kind));
        self.scope = Scope { code: None, specials: special::of(ty.name), globals, ..self.scope };
        let before = self.faults.len();
        match table {
            Some(owner) => {
                self.within(Scope { owner, ..self.scope }, properties, named(owner.name()))
            }
            None => {
                let scope = Scope { indirect: sam::kind(ty.name).is_some(), ..self.scope };
                self.within(scope, properties, Type(Shape::Map(&ANY), &[]));
            }
        }
        // A misspelt property is one fault, not also a missing property.
        let is_misspelt = self.faults[before..].iter().any(|it| it.code == code::UNKNOWN_PROPERTY);
        if sam::kind(ty.name) == Some("Function") && !is_misspelt {
            self.sam_function(properties);
        }
        let template = self.template;
        for hook in template.settings.hooks.iter().filter(|hook| hook.applies_to(ty.name)) {
            self.explore(properties, &|scenario, view| {
                scenario.hook.set(hook.code);
                (hook.run)(view);
            });
        }
    }

    fn resource_type(&mut self, written: &'a Value, ty: ResourceType<'a>) {
        if self.name_in(written, "the name of a type").is_none() || written.mark == Mark::Unchecked
        {
            return;
        }
        if sam::kind(ty.name).is_some() {
            self.needs_transform(written, &quoted(ty.name), SERVERLESS, self.names.has_sam);
        } else if let Some(table) = ty.table {
            self.region(written, table);
        }
        if ty.table.is_some() {
            return;
        }
        let catalog = &self.template.catalog;
        let service = catalog.service(ty.name);
        let parts: Vec<&str> = ty.name.split("::").collect();
        let is_word =
            |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_alphanumeric());
        let exists = match parts.as_slice() {
            ["Custom", name] => {
                (1..=60).contains(&name.len())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || "_@-".contains(c))
            }
            ["AWS" | "Alexa" | "AMZN", _, _] => !catalog.complete && service.is_none(),
            [vendor, ..] if vendor.eq_ignore_ascii_case("AWS") && !ty.is_module() => false,
            [_, _, _] | [_, _, _, "MODULE"] => parts.iter().all(|part| is_word(part)),
            _ => false,
        };
        if !exists {
            let services = service.map_or(catalog.services, std::slice::from_ref);
            let mut types = services.iter().flat_map(|it| it.resources).map(|table| table.name());
            let nearest = self.nearest(ty.name, &mut types);
            let fault = Fault::about(written, code::UNKNOWN_TYPE, "is not a resource type");
            self.report(fault.suggest(nearest).unless_macro());
        }
    }

    fn region(&mut self, written: &Value, table: &ResourceTable) {
        let Some(region) = self.template.settings.region.as_deref() else { return };
        let known = table.regions.0;
        if table.regions.has(region) == Some(false) && !self.logic.rules_out(&self.guards, region) {
            let predicate = format!("does not exist in {region}");
            // A condition may hide the region behind a mapping or a parameter.
            let fault = Fault::about(written, code::REGION, predicate);
            self.report(fault.warning_if(!self.guards.is_empty()));
        } else if !known.is_empty() && !known.contains(&region) && !self.has_doubted_region {
            self.has_doubted_region = true;
            let message = format!("it is not known which types the region {} has", quoted(region));
            let nearest = self.nearest(region, &mut known.iter().copied());
            self.report(Fault::new(written, code::REGION, message).suggest(nearest).warning());
        }
    }

    fn depends_on(&mut self, written: &'a Value) {
        let Some(name) = self.name_in(written, "the logical id of a resource") else { return };
        match self.names.target(name) {
            Some(Target::Parameter(_) | Target::Pseudo) => {
                let predicate = "is a parameter, and only a resource can be waited for";
                self.report(Fault::about(written, code::UNKNOWN_DEPENDENCY, predicate));
            }
            Some(target) => self.depend(written, target, DependencyKind::DependsOn),
            None => {
                let nearest = self.nearest(name, &mut self.names.resources.names());
                let fault = Fault::about(written, code::UNKNOWN_DEPENDENCY, "is not a resource");
                self.report(fault.suggest(nearest).unless_macro());
            }
        }
    }

    /// The name that `value` must be, for the rest of the check. No function can stand for it,
    /// except one that the language extensions resolve first.
    pub(super) fn name_in(&mut self, value: &'a Value, expected: &str) -> Option<&'a str> {
        if self.names.has_language_extensions && value.function().is_some() {
            self.value(value, ANY);
        } else if value.as_text().is_none() && !is_opaque(value) {
            let code = self.scope.code.unwrap_or(code::TEMPLATE_STRUCTURE);
            self.report(Fault::expected(value, code, expected).unless_macro());
        }
        value.as_text().filter(|_| !self.is_foreign(value))
    }
}
