//! The untyped object inside every builder. All of a builder's logic is here, compiled once.

use crate::{Map, Origin, Path, Value};

/// The properties that have been set and, for a resource, what stands beside them.
#[derive(Clone, Debug)]
pub struct Object {
    /// A map, unless a template that was read has a function for all the properties.
    pub properties: Value,
    /// A resource's `DependsOn`, `Condition`, policies and so on.
    pub attributes: Map,
}

impl Object {
    /// An object with nothing set.
    #[track_caller]
    pub fn new() -> Self {
        Self { properties: Value::from(Map::new()).at(Origin::caller()), attributes: Map::new() }
    }

    /// Sets the property `name`.
    #[track_caller]
    pub fn set(&mut self, name: &'static str, value: Value) {
        let value = value.at(Origin::caller());
        let is_function = self.properties.function().is_some();
        match self.properties.as_map_mut() {
            Some(map) if !is_function => map.insert(name.into(), value),
            _ => self.set_path(&name.into(), value),
        }
    }

    /// Sets what `path` leads to. A path that leads nowhere becomes a fault of the template.
    #[track_caller]
    pub fn set_path(&mut self, path: &Path, value: Value) {
        let origin = Origin::caller();
        if let Err(cause) = self.properties.set_path(&path.0, value.at(origin)) {
            let fault = Value::invalid(format!("cannot set `{path}`: {cause}")).at(origin);
            match self.properties.as_map_mut() {
                Some(map) => map.push(path.to_string().into(), fault),
                None => self.properties = fault,
            }
        }
    }
}

impl Default for Object {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}
