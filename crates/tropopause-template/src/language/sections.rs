//! The smaller sections: the description, metadata, mappings, hooks and SAM's globals.

use tropopause_core::{IntoValue, Json, MapOf, Origin, ResourceBuilder, Scalar, Value};

use super::parts::{map_of, text};
use super::resource::into_object;
use super::transforms::SERVERLESS;
use crate::{FindInMap, Names, Parameter, Template, find_in_map};

pub(super) const INTERFACE: &str = "AWS::CloudFormation::Interface";

/// A mapping of a template.
#[derive(Clone, Debug)]
pub struct MappingHandle(Value);

impl MappingHandle {
    /// `Fn::FindInMap`.
    #[track_caller]
    pub fn find(
        &self,
        top_key: impl IntoValue<Scalar>,
        second_key: impl IntoValue<Scalar>,
    ) -> FindInMap {
        find_in_map(self.0.clone().at(Origin::caller()), top_key, second_key)
    }
}

impl Template {
    /// Sets the description.
    #[track_caller]
    pub fn description(&mut self, description: impl AsRef<str>) {
        self.set(["Description"], description.as_ref());
    }

    /// Sets one key of the template's metadata.
    #[track_caller]
    pub fn metadata(&mut self, key: &str, value: impl IntoValue<Json>) {
        self.set(["Metadata", key], value);
    }

    /// Has the console show `parameters` together, in this order, under `label`.
    #[track_caller]
    pub fn parameter_group(&mut self, label: &str, parameters: &[&dyn Names<Parameter>]) {
        let origin = Origin::caller();
        let names = parameters.iter().map(|parameter| parameter.to_name().at(origin)).collect();
        let group = map_of([("Label", console_label(label)), ("Parameters", Value::list(names))]);
        let groups = self.get(["Metadata", INTERFACE, "ParameterGroups"]).and_then(Value::as_list);
        let next = groups.unwrap_or_default().len().to_string();
        self.set(["Metadata", INTERFACE, "ParameterGroups", &next], group);
    }

    /// Has the console show `label` in place of the parameter's name.
    #[track_caller]
    pub fn parameter_label(&mut self, parameter: impl Names<Parameter>, label: &str) {
        let name = self.present_name(parameter.to_name());
        self.set(["Metadata", INTERFACE, "ParameterLabels", &name], console_label(label));
    }

    /// Adds a mapping: `t.mapping("Sizes", [("dev", [("Cpu", 256)]), ("prod", [("Cpu", 1024)])])`.
    #[track_caller]
    pub fn mapping(
        &mut self,
        name: impl AsRef<str>,
        entries: impl IntoValue<MapOf<MapOf<Json>>>,
    ) -> MappingHandle {
        self.push("Mappings", name.as_ref(), entries.into_value());
        MappingHandle(self.declare_apart(name.as_ref()).name())
    }

    /// Adds an entry to `Hooks`, such as one of the type `AWS::CodeDeploy::BlueGreen`.
    #[track_caller]
    pub fn deployment_hook(
        &mut self,
        name: impl AsRef<str>,
        kind: &str,
        properties: impl IntoValue<Json>,
    ) {
        let hook = map_of([("Type", text(kind)), ("Properties", properties.into_value())]);
        self.push("Hooks", name.as_ref(), hook);
    }

    /// Gives SAM's resources of one kind their defaults. The builder need not be complete:
    /// `t.globals("Function", serverless::Function::new().timeout(10))`.
    #[track_caller]
    pub fn globals(&mut self, kind: &str, defaults: impl ResourceBuilder) {
        let defaults = into_object(defaults);
        if let Some((attribute, _)) = defaults.attributes.iter().find(|(key, _)| *key != "Type") {
            let message = format!("globals are properties, and `{attribute}` is an attribute");
            self.refuse(["Globals", kind], message);
        }
        self.require_transform(SERVERLESS);
        self.set(["Globals", kind], defaults.properties);
    }
}

#[track_caller]
fn console_label(label: &str) -> Value {
    map_of([("default", text(label))])
}
