//! Bringing resources that exist already into a stack.

use tropopause_core::{Map, Origin, Value};

use super::parts::{map_of, text};
use crate::{Error, Names, Resource, Template};

impl Template {
    /// Marks a resource as one that exists already, for
    /// [`resources_to_import`](Self::resources_to_import). `identifier` has a value for each
    /// property that identifies its type, in the schema's order: a bucket's is `["my-bucket"]`.
    ///
    /// An import needs a deletion policy, so a resource that has none gets `Retain`.
    #[track_caller]
    pub fn mark_existing(&mut self, resource: impl Names<Resource>, identifier: &[&str]) {
        let id = self.present_name(resource.to_name());
        let resource = match self.find(&id, None) {
            Ok(resource) => resource,
            Err(fault) => return self.noted.push(*fault),
        };
        let type_name = resource.get("Type").and_then(Value::as_str).unwrap_or_default();
        let names = self.table(type_name).map_or(&[][..], |table| table.identifier);
        if names.is_empty() || names.len() != identifier.len() {
            let message = match names {
                [] => format!("no schema says what identifies a resource of the type {type_name}"),
                _ => format!(
                    "{type_name} is identified by one value for each of: {}",
                    names.join(", ")
                ),
            };
            return self.refuse(["Resources", &id], message);
        }

        if resource.get("DeletionPolicy").is_none() {
            self.set(["Resources", &id, "DeletionPolicy"], "Retain");
        }
        let mut values = Map::new();
        for (&name, value) in names.iter().zip(identifier) {
            values.push(name.into(), text(value));
        }
        self.existing.insert(id.into(), Value::from(values).at(Origin::caller()));
    }

    /// The JSON for `aws cloudformation create-change-set --change-set-type IMPORT
    /// --resources-to-import`, with each resource that is marked as existing.
    ///
    /// # Errors
    /// The template has faults, or a marked resource has left it.
    #[track_caller]
    pub fn resources_to_import(&self) -> Result<String, Error> {
        let report = self.check();
        if report.has_errors() {
            return Err(Error(report));
        }
        let mut imports = Vec::new();
        for (id, identifier) in self.existing.iter() {
            let resource = self.find(id, None).map_err(|fault| self.error(*fault))?;
            imports.push(map_of([
                ("ResourceType", resource.get("Type").cloned().unwrap_or_default()),
                ("LogicalResourceId", text(id)),
                ("ResourceIdentifier", identifier.clone()),
            ]));
        }
        Self::from_value(Value::list(imports), self.catalog).to_json_unchecked()
    }
}
