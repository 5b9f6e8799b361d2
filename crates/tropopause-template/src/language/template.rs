//! The template: one document, and what is needed to check it.

use tropopause_core::{Catalog, Declaration, ResourceTable, Text, Value};

use crate::{Finding, Settings};

/// A CloudFormation template, built in Rust or read from a file.
#[derive(Clone, Debug)]
pub struct Template {
    /// The document.
    pub(crate) root: Value,
    /// The tables of the typed resources that were added. They come before the catalog's.
    pub(crate) tables: Vec<&'static ResourceTable>,
    /// The tables for every other resource.
    pub(crate) catalog: Catalog,
    /// What this template has declared, in order, each with its present name.
    pub(crate) declared: Vec<(Declaration, Text)>,
    /// The file that it was read from.
    pub(crate) file: Option<String>,
    /// What was found while reading or building it. The checker reports these too.
    pub(crate) noted: Vec<Finding>,
    /// What the user has asked of the checker.
    pub(crate) settings: Settings,
}

impl Template {
    /// The template that `root` is, to be checked against `catalog`.
    pub fn from_value(root: Value, catalog: Catalog) -> Self {
        Self {
            root,
            tables: Vec::new(),
            catalog,
            declared: Vec::new(),
            file: None,
            noted: Vec::new(),
            settings: Settings::default(),
        }
    }

    /// The whole document.
    pub fn as_value(&self) -> &Value {
        &self.root
    }

    /// The table of the resource type `name`.
    pub fn table(&self, name: &str) -> Option<&'static ResourceTable> {
        let added = self.tables.iter().find(|table| table.name() == name);
        added.copied().or_else(|| self.catalog.resource(name))
    }
}
