//! The `Transform` section, and the transforms that a template gets because of what it uses.

use tropopause_core::{Data, FOR_EACH, Function, IntoValue, Json, Map, Origin, Value};

use super::parts::append;
use crate::Template;

pub(crate) const LANGUAGE_EXTENSIONS: &str = "AWS::LanguageExtensions";
pub(crate) const SERVERLESS: &str = "AWS::Serverless-2016-10-31";

impl Template {
    /// Adds a transform after those that are there, unless it is among them. Those of SAM and of
    /// the language extensions need no call: they are added with the first use.
    #[track_caller]
    pub fn transform(&mut self, transform: impl IntoValue<Json>) {
        let transform = transform.into_value().at(Origin::caller());
        if !self.transforms().contains(&transform)
            && let Some(section) = self.section("Transform")
        {
            append(section, transform);
        }
        if self.root.get("Transform").is_some_and(|section| section.data == Data::Null) {
            self.root.unset_path(&["Transform".into()]);
        }
    }

    /// Adds one of AWS's transforms. SAM's must come after the language extensions.
    pub(super) fn require_transform(&mut self, name: &'static str) {
        let position = |name| self.transforms().iter().position(|it| it.as_str() == Some(name));
        if position(name).is_some() {
            return;
        }
        let serverless = position(SERVERLESS);
        let Some(section) = self.section("Transform") else { return };
        append(section, Value::string(name));
        if let (Some(index), Data::List(transforms)) = (serverless, &mut section.data) {
            transforms[index..].rotate_right(1);
        }
    }

    /// Whether building this template in Rust would add a transform that it does not have.
    #[doc(hidden)]
    pub fn lacks_a_transform(&self) -> bool {
        let mut rebuilt = Self::new();
        rebuilt.adopt(&mut self.root.clone());
        let resources = self.root.get("Resources").and_then(Value::as_map);
        let resources = resources.into_iter().flat_map(Map::iter).filter_map(|(_, it)| it.as_map());
        let globals = self.root.get("Globals").map(|_| SERVERLESS);
        resources.flat_map(of_resource).chain(globals).for_each(|it| rebuilt.require_transform(it));
        rebuilt.transforms().iter().any(|needed| !self.transforms().contains(needed))
    }

    fn transforms(&self) -> &[Value] {
        let section = self.root.get("Transform");
        section.map_or(&[], Value::one_or_many)
    }
}

/// The transforms that a resource needs because of its type or its policies.
pub(super) fn of_resource(resource: &Map) -> impl Iterator<Item = &'static str> + use<> {
    let type_name = resource.get("Type").and_then(Value::as_str).unwrap_or_default();
    let policies = ["DeletionPolicy", "UpdateReplacePolicy"].map(|key| resource.get(key));
    let is_computed = policies.into_iter().flatten().any(|policy| policy.function().is_some());
    let serverless = type_name.starts_with("AWS::Serverless::").then_some(SERVERLESS);
    is_computed.then_some(LANGUAGE_EXTENSIONS).into_iter().chain(serverless)
}

/// Whether `value` itself, leaving its parts aside, needs the language extensions.
pub(super) fn is_extension(value: &Value) -> bool {
    let Some(map) = value.as_map() else { return false };
    let Some((function, argument)) = value.function() else {
        return map.iter().any(|(key, _)| key.starts_with(FOR_EACH));
    };
    let arguments = argument.as_list().unwrap_or_default();
    let calls_other_than = |value: &Value, plain: &[Function]| {
        value.function().is_some_and(|(inner, _)| !plain.contains(&inner))
    };
    match function {
        Function::Length | Function::ToJsonString => true,
        Function::Ref => calls_other_than(argument, &[]),
        Function::GetAtt => match arguments {
            [id, name] => calls_other_than(id, &[]) || calls_other_than(name, &[Function::Ref]),
            _ => false,
        },
        Function::FindInMap => {
            let plain = [Function::Ref, Function::FindInMap, Function::Transform];
            arguments.len() > 3 || arguments.iter().any(|key| calls_other_than(key, &plain))
        }
        _ => false,
    }
}
