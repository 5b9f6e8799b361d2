//! The template: one document, and what is needed to check it.

use tropopause_core::{
    Catalog, Data, Declaration, Entry, Map, Mark, Origin, Path, Reference, ResourceTable, Text,
    Value,
};

use super::transforms;
use crate::{Finding, Settings, Severity};

/// The sections in the order that AWS's guide gives them.
pub(crate) const SECTIONS: [&str; 12] = [
    "AWSTemplateFormatVersion",
    "Description",
    "Transform",
    "Metadata",
    "Parameters",
    "Rules",
    "Mappings",
    "Conditions",
    "Globals",
    "Hooks",
    "Resources",
    "Outputs",
];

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
    /// The declarations of conditions and mappings, whose names a resource may share.
    pub(super) named_apart: Vec<Declaration>,
    /// The tags for every resource, those that are added later too.
    pub(super) common_tags: Map,
    /// The resources that exist already, each with what identifies it.
    pub(super) existing: Map,
}

impl Template {
    /// An empty template.
    #[track_caller]
    pub fn new() -> Self {
        let mut root = Map::new();
        root.push(SECTIONS[0].into(), Value::string("2010-09-09"));
        Self::from_value(Value::from(root).at(Origin::caller()), Catalog::EMPTY)
    }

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
            named_apart: Vec::new(),
            common_tags: Map::new(),
            existing: Map::new(),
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

    /// The section `name`. One that is missing starts as `null`, at its usual place.
    pub(super) fn section(&mut self, name: &'static str) -> Option<&mut Value> {
        let root = self.root.as_map_mut()?;
        let index = root.position(name).unwrap_or_else(|| {
            let rank = |key: &str| SECTIONS.iter().position(|section| *section == key);
            let later = root.iter().position(|(key, _)| rank(key) > rank(name));
            let index = later.unwrap_or(root.len());
            let entry =
                Entry { key: name.into(), origin: Origin::Unknown, value: Value::default() };
            root.entries.insert(index, entry);
            index
        });
        Some(&mut root.entries[index].value)
    }

    /// Appends an entry to a section. The checker reports a name that stands twice.
    #[track_caller]
    pub(super) fn push(&mut self, section: &'static str, name: &str, mut value: Value) {
        if value.mark == Mark::Omitted {
            return;
        }
        self.adopt(&mut value);
        let entries = self.section(section).and_then(|section| {
            if section.data == Data::Null {
                *section = Map::new().into();
            }
            section.as_map_mut()
        });
        match entries {
            Some(entries) => entries.push(name.to_owned().into(), value.at(Origin::caller())),
            None => {
                self.refuse([section], format!("cannot add `{name}`: `{section}` is not a map"))
            }
        }
    }

    /// Records a name, so that handles to it are known as this template's.
    pub(super) fn declare(&mut self, name: &str) -> Reference {
        let declaration = Declaration::next();
        self.declared.push((declaration, name.to_owned().into()));
        Reference::declared(name, declaration)
    }

    /// Records the name of a condition or a mapping.
    pub(super) fn declare_apart(&mut self, name: &str) -> Reference {
        let reference = self.declare(name);
        self.named_apart.extend(self.declared.last().map(|(declaration, _)| *declaration));
        reference
    }

    /// Prepares a value that Rust code built to become part of the document: names from handles
    /// follow any rename, and the transform that its functions need is added.
    pub(super) fn adopt(&mut self, value: &mut Value) {
        let mut extended = false;
        visit(value, &mut |part| match part.mark {
            Mark::Handle(_) => self.follow_rename(part),
            _ => extended |= transforms::is_extension(part),
        });
        if extended {
            self.require_transform(transforms::LANGUAGE_EXTENSIONS);
        }
    }

    /// Gives a name that came from one of this template's handles its present spelling.
    pub(super) fn follow_rename(&self, name: &mut Value) {
        if let Mark::Handle(declaration) = name.mark
            && let Ok(index) = self.declared.binary_search_by_key(&declaration, |known| known.0)
            && let Data::String(text) = &mut name.data
            && *text != self.declared[index].1
        {
            text.clone_from(&self.declared[index].1);
        }
    }

    /// Makes a call that cannot be carried out a fault of the template.
    #[track_caller]
    pub(super) fn refuse(&mut self, path: impl Into<Path>, message: String) {
        self.noted.push(mistaken_call(path.into(), message));
    }
}

impl Default for Template {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

/// The fault of the user's call.
#[track_caller]
pub(super) fn mistaken_call(path: Path, message: String) -> Finding {
    let origin = Origin::caller();
    Finding { severity: Severity::Error, code: "invalid-call", path, origin, message, help: None }
}

/// Calls `change` on every part of `value`, the inner ones first.
pub(super) fn visit(value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    match &mut value.data {
        Data::List(items) => items.iter_mut().for_each(|item| visit(item, change)),
        Data::Map(map) => map.entries.iter_mut().for_each(|entry| visit(&mut entry.value, change)),
        _ => {}
    }
    change(value);
}
