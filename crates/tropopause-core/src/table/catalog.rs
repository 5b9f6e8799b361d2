//! The set of resource types that a template can be checked against.

use crate::{ResourceTable, StaticTable};

/// Resource types by name. It lets a template that was read, or an untyped resource, be checked.
#[derive(Clone, Copy, Debug)]
pub struct Catalog {
    /// The services that were compiled in.
    pub services: &'static [Service],
    /// Whether they are all of AWS's, so that an `AWS::` type that is not here does not exist.
    pub complete: bool,
}

/// The resource types of one service.
#[derive(Clone, Copy, Debug)]
pub struct Service {
    /// How its types' names start, such as `AWS::EMR`.
    pub prefix: &'static str,
    /// Its module, such as `emr`.
    pub module: &'static str,
    /// The Cargo feature that enables the module. It is empty for a user's own types.
    pub feature: &'static str,
    /// Its types, sorted by name.
    pub resources: &'static [&'static StaticTable],
}

impl Catalog {
    /// A catalog of no types.
    pub const EMPTY: Self = Self { services: &[], complete: false };

    /// The service that a type of this name would belong to.
    pub fn service(&self, type_name: &str) -> Option<&'static Service> {
        let (prefix, _) = type_name.rsplit_once("::")?;
        self.services.iter().find(|service| service.prefix == prefix)
    }

    /// The type of this name.
    pub fn resource(&self, type_name: &str) -> Option<&'static ResourceTable> {
        let resources = self.service(type_name)?.resources;
        let index = resources.binary_search_by(|table| table.name().cmp(type_name)).ok()?;
        Some(resources[index].get())
    }

    /// Every type. This reads all of their tables.
    pub fn resources(&self) -> impl Iterator<Item = &'static ResourceTable> + use<> {
        self.services.iter().flat_map(|service| service.resources.iter().map(|table| table.get()))
    }
}
