//! The `Transform` section, and the transforms that a template gets because of what it uses.

use tropopause_core::{Data, FOR_EACH, Function, IntoValue, Json, Origin, Value};

use super::parts::append;
use crate::Template;

pub(super) const LANGUAGE_EXTENSIONS: &str = "AWS::LanguageExtensions";
pub(super) const SERVERLESS: &str = "AWS::Serverless-2016-10-31";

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

    fn transforms(&self) -> &[Value] {
        let section = self.root.get("Transform");
        section.map_or(&[], |section| section.as_list().unwrap_or(std::slice::from_ref(section)))
    }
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
