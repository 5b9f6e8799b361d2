//! `Ref`, `Fn::GetAtt`, the variables of `Fn::Sub`, and dynamic references.

use std::collections::HashSet;

use tropopause_core::{Function, Map, Mark, Shape, SubPart, Type, Value, sub_parts};

use super::fault::{Fault, quoted};
use super::grammar::TEXT;
use super::graph::DependencyKind;
use super::names::{PSEUDO_PARAMETERS, Target, is_opaque};
use super::yields::{Form, member_of_map};
use super::{Checker, code, readable, sam};

impl<'a> Checker<'a> {
    pub(super) fn reference(&mut self, written: &'a Value) {
        let Some(name) = self.name_in(written, "the name of a parameter or a resource") else {
            return;
        };
        match self.names.target(name) {
            Some(target) => self.depend(written, target, DependencyKind::Reference),
            None => {
                let message = format!("{} is not a parameter or a resource", quoted(name));
                let fault = Fault::new(written, code::UNKNOWN_REFERENCE, message);
                self.report(fault.suggest(self.nearest_target(name).as_deref()).unless_macro());
            }
        }
    }

    fn nearest_target(&self, name: &str) -> Option<String> {
        if name.split_once('.').is_some_and(|(id, _)| self.names.resources.get(id).is_some()) {
            return Some(format!("Fn::GetAtt {name}"));
        }
        let own = self.names.parameters.names().chain(self.names.resources.names());
        self.nearest(name, &mut PSEUDO_PARAMETERS.into_iter().chain(own)).map(String::from)
    }

    pub(super) fn get_att(&mut self, call: &'a Value, argument: &'a Value) {
        let (id_at, attribute_at) = match (argument.as_list(), call.as_get_att()) {
            (Some([id, attribute]), _) => (id, attribute),
            (None, Some(_)) => (argument, argument),
            _ if is_opaque(argument) => return,
            (None, None) if self.names.has_language_extensions && argument.function().is_some() => {
                return self.argument(argument, TEXT);
            }
            _ => {
                let expected = "a resource and its attribute, such as `Queue.Arn`";
                return self.report(Fault::expected(argument, code::FUNCTION_ARGUMENTS, expected));
            }
        };
        let (id, attribute) = match call.as_get_att() {
            Some((id, attribute)) => {
                (Some(id).filter(|_| !self.is_foreign(id_at)), Some(attribute))
            }
            None => {
                self.argument(attribute_at, TEXT);
                (self.name_in(id_at, "the logical id of a resource"), attribute_at.as_text())
            }
        };
        let Some(id) = id else { return };
        let Some(target) = self.resource_target(id) else {
            let message = format!("{} is not a resource", quoted(id));
            let nearest = self.nearest(id, &mut self.names.resources.names());
            let fault = Fault::new(id_at, code::UNKNOWN_REFERENCE, message);
            return self.report(fault.suggest(nearest).unless_macro());
        };
        self.depend(id_at, target, DependencyKind::Reference);
        if let Some(attribute) = attribute.filter(|_| attribute_at.mark != Mark::Unchecked) {
            self.attribute(attribute_at, target, attribute);
        }
    }

    fn resource_target(&self, id: &str) -> Option<Target<'a>> {
        self.names.target(id).filter(|it| matches!(it, Target::Resource(_) | Target::Added { .. }))
    }

    fn attribute(&mut self, at: &Value, target: Target<'_>, name: &str) {
        let Some(table) = self.names.table_behind(target) else { return };
        let is_sam = matches!(target, Target::Resource(index) if sam::kind(self.names.types[index].name).is_some());
        if table.attribute(name).is_some()
            || table.table.open
            || member_of_map(table, name).is_some()
            || is_sam && sam::is_part(name)
        {
            return;
        }
        if readable::is_property(table, name) {
            let message = format!(
                "{} is a property, which AWS does not promise `Fn::GetAtt` can read",
                quoted(name)
            );
            return self.report(Fault::new(at, code::UNKNOWN_ATTRIBUTE, message).warning());
        }
        let names: Vec<&str> = table.attributes.iter().map(|attribute| attribute.name()).collect();
        let nearest = self.nearest(name, &mut names.iter().copied());
        let mut message = format!("{} has no attribute {}", table.name(), quoted(name));
        if nearest.is_none() {
            message += &format!("; it has {}", super::fault::listed(&names, "and"));
        }
        self.report(Fault::new(at, code::UNKNOWN_ATTRIBUTE, message).suggest(nearest));
    }

    pub(super) fn sub(&mut self, argument: &'a Value) {
        let (text, variables) = match argument.as_list() {
            None => (argument, None),
            Some(_) => {
                let expected = "a string and a map of variables";
                let Some([text, variables]) =
                    self.arguments(Function::Sub, argument, 2..=2, expected)
                else {
                    return;
                };
                (text, Some(variables))
            }
        };
        let mut locals = HashSet::new();
        if let Some(variables) = variables {
            // A variable may be called `Ref`.
            match variables.as_map().filter(|map| !map.may_grow()) {
                Some(map) => map.iter().for_each(|(_, value)| self.argument(value, TEXT)),
                None => return self.argument(variables, Type(Shape::Map(&TEXT), &[])),
            }
            locals.extend(variables.as_map().into_iter().flat_map(Map::iter).map(|(name, _)| name));
        }
        let Some(written) = self.name_in(text, "a string") else { return };
        for part in sub_parts(written) {
            if let SubPart::Variable(name) = part
                && !locals.contains(name.trim())
            {
                self.variable(text, name.trim(), variables);
            }
        }
    }

    /// Checks the variable `name` of the `Fn::Sub` text `at`.
    fn variable(&mut self, at: &Value, name: &str, locals: Option<&Value>) {
        let fault = |code, predicate: &str| {
            Fault::new(at, code, predicate).subject(quoted(&format!("${{{name}}}")))
        };
        let dotted = name.split_once('.');
        let attribute = dotted.and_then(|(id, member)| Some((self.resource_target(id)?, member)));
        let (target, form) = match (attribute, self.names.target(name)) {
            (Some((target, attribute)), _) => {
                self.attribute(at, target, attribute);
                (target, self.names.attribute_yields(target, attribute).form)
            }
            (None, Some(target)) => (target, self.names.ref_yields(name).form),
            (None, None) => {
                let id = dotted.map_or(name, |(id, _)| id);
                let mut locals =
                    locals.and_then(Value::as_map).into_iter().flat_map(Map::iter).map(|it| it.0);
                let nearest = self.nearest(id, &mut locals).map(String::from);
                let nearest = nearest.or_else(|| self.nearest_target(id));
                let predicate = match nearest {
                    Some(_) => "names no parameter, resource or variable",
                    None => "names no parameter, resource or variable; `${!Name}` stays as text",
                };
                let fault = fault(code::UNKNOWN_VARIABLE, predicate).suggest(nearest.as_deref());
                return self.report(fault.unless_macro());
            }
        };
        self.depend(at, target, DependencyKind::Reference);
        if form == Form::List {
            self.report(fault(code::FUNCTION_ARGUMENTS, "is a list, and `Fn::Sub` takes strings"));
        }
    }

    /// Warns of a `${Name}` that nothing will replace, where the template has such a name.
    pub(super) fn missing_sub(&mut self, at: &Value, text: &str) {
        if self.scope.substituted || !text.contains("${") {
            return;
        }
        let is_ours = |part: SubPart<'_>| {
            let SubPart::Variable(name) = part else { return None };
            let id = name.trim().split('.').next()?;
            self.names.declared(id).map(|_| quoted(&format!("${{{name}}}")))
        };
        if let Some(variable) = sub_parts(text).into_iter().find_map(is_ours) {
            let predicate = "is outside of a `Fn::Sub`, so it stays as it is written";
            self.report(Fault::new(at, code::MISSING_SUB, predicate).subject(variable).warning());
        }
    }

    /// After "Resources that support dynamic parameter patterns for secure strings" in the user
    /// guide, by whole services.
    fn takes_secure_strings(&self) -> bool {
        const SERVICES: [&str; 7] = [
            "DirectoryService",
            "ElastiCache",
            "IAM",
            "KinesisFirehose",
            "OpsWorks",
            "RDS",
            "Redshift",
        ];
        self.scope.resource.map(|index| self.names.types[index]).is_none_or(|ty| {
            ty.is_module() || ty.name.split("::").nth(1).is_some_and(|it| SERVICES.contains(&it))
        })
    }

    /// Checks the dynamic references in `text`, and says whether it has any.
    pub(super) fn dynamic_references(&mut self, at: &Value, text: &str) -> bool {
        const SERVICES: [&str; 3] = ["ssm", "ssm-secure", "secretsmanager"];
        let mut has_any = false;
        for rest in text.split("{{resolve:").skip(1) {
            has_any = true;
            // One that is not closed here is a piece of a `Fn::Join`.
            let Some((reference, _)) = rest.split_once("}}") else { continue };
            let (service, key) = reference.split_once(':').unwrap_or((reference, ""));
            if !SERVICES.contains(&service) || key.is_empty() {
                let message = "a dynamic reference names `ssm`, `ssm-secure` or `secretsmanager`, \
                               and then a key";
                self.report(Fault::new(at, code::DYNAMIC_REFERENCE, message));
            } else if service == "ssm-secure" && !self.takes_secure_strings() {
                let message = "this type takes no `ssm-secure` reference; use `secretsmanager`";
                self.report(Fault::new(at, code::DYNAMIC_REFERENCE, message).unless_macro());
            }
        }
        has_any
    }
}
