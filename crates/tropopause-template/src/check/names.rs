//! What a template declares, by name, and what its transforms may add to that.

use std::collections::HashMap;

use tropopause_core::{Entry, FOR_EACH, Function, Map, Mark, ResourceTable, Value};

use super::{loops, sam};
use crate::Template;
use crate::language::transforms::{LANGUAGE_EXTENSIONS, SERVERLESS};

pub(super) const PSEUDO_PARAMETERS: [&str; 8] = [
    "AWS::AccountId",
    "AWS::NoValue",
    "AWS::NotificationARNs",
    "AWS::Partition",
    "AWS::Region",
    "AWS::StackId",
    "AWS::StackName",
    "AWS::URLSuffix",
];

pub(super) struct Names<'a> {
    pub template: &'a Template,
    pub parameters: Section<'a>,
    pub mappings: Section<'a>,
    pub conditions: Section<'a>,
    pub resources: Section<'a>,
    /// The type of each resource, in the order of `resources`.
    pub types: Vec<ResourceType<'a>>,
    /// The index of each resource's condition.
    pub guards: Vec<Option<usize>>,
    pub globals: Option<&'a Value>,
    pub has_sam: bool,
    pub has_language_extensions: bool,
    /// Whether a macro of the user's own is given the whole template.
    pub has_macro: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ResourceType<'a> {
    pub name: &'a str,
    pub table: Option<&'static ResourceTable>,
}

impl ResourceType<'_> {
    pub fn is_module(&self) -> bool {
        self.name.ends_with("::MODULE")
    }

    pub fn is_custom(&self) -> bool {
        self.name.starts_with("Custom::") || self.name == "AWS::CloudFormation::CustomResource"
    }
}

/// What a `Ref` or a `Fn::GetAtt` names.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Pseudo,
    Parameter(&'a Value),
    Resource(usize),
    /// Something that a transform may add, for the resource `by` and of the type `table`.
    Added {
        by: Option<usize>,
        table: Option<&'static ResourceTable>,
    },
}

/// The members of one section.
#[derive(Default)]
pub(super) struct Section<'a> {
    pub members: Vec<&'a Entry>,
    index: HashMap<&'a str, usize>,
    /// Whether an include or a macro may add members of any name.
    is_open: bool,
    /// How the names start and end that a loop over a parameter makes.
    patterns: Vec<(&'a str, &'a str)>,
}

impl<'a> Section<'a> {
    pub fn new(root: &'a Value, name: &str) -> Self {
        const MOST_PATTERNS: usize = 100;
        let mut section =
            Self { is_open: root.as_map().is_some_and(Map::may_grow), ..Self::default() };
        let Some(map) = root.get(name).and_then(Value::as_map) else { return section };
        section.index.reserve(map.len());
        section.members.reserve(map.len());
        for entry in &map.entries {
            if is_expansion(&entry.key) {
                // A loop that has been expanded leaves an empty body behind.
                section.is_open |=
                    loops::parts(&entry.value).is_none_or(|(_, _, body)| !body.is_empty());
                continue;
            }
            section.patterns.extend(loops::fixed_ends(&entry.key));
            section.index.entry(&entry.key).or_insert(section.members.len());
            section.members.push(entry);
        }
        section.is_open |= section.patterns.len() > MOST_PATTERNS;
        section
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.position(name).map(|index| &self.members[index].value)
    }

    /// Whether `name` may be a member once the transforms have run.
    pub fn may_gain(&self, name: &str) -> bool {
        let fits = |(start, end): &(&str, &str)| name.starts_with(start) && name.ends_with(end);
        self.is_open || self.patterns.iter().any(fits)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.members.iter().map(|entry| &*entry.key)
    }
}

/// Whether `key` stands for entries that a macro or a loop makes.
pub(super) fn is_expansion(key: &str) -> bool {
    key.starts_with("Fn::") && (key == Function::Transform.key() || key.starts_with(FOR_EACH))
}

/// Whether `value` is made by a macro, so that it may be anything, even a name.
pub(super) fn is_opaque(value: &Value) -> bool {
    matches!(value.function(), Some((Function::Transform, _)))
        || matches!(value.data, tropopause_core::Data::Invalid(_))
}

/// The names in the `Transform` section.
pub(super) fn transforms(root: &Value) -> impl Iterator<Item = &str> {
    let listed = root.get("Transform").map(Value::one_or_many).unwrap_or_default();
    listed.iter().filter_map(|transform| transform.get("Name").unwrap_or(transform).as_str())
}

impl<'a> Names<'a> {
    pub fn new(template: &'a Template, root: &'a Value) -> Self {
        let resources = Section::new(root, "Resources");
        let mut previous = ResourceType::default();
        let types = resources.members.iter().map(|resource| {
            let Some(written) = resource.value.get("Type") else { return ResourceType::default() };
            let name = written.as_str().unwrap_or_default();
            if written.mark == Mark::Unchecked {
                return ResourceType { name, table: None };
            }
            if name != previous.name {
                previous = ResourceType { name, table: template.table(name) };
            }
            previous
        });
        let conditions = Section::new(root, "Conditions");
        let guard =
            |resource: &&Entry| conditions.position(resource.value.get("Condition")?.as_str()?);
        Self {
            template,
            guards: resources.members.iter().map(guard).collect(),
            parameters: Section::new(root, "Parameters"),
            mappings: Section::new(root, "Mappings"),
            conditions,
            types: types.collect(),
            resources,
            globals: root.get("Globals"),
            has_sam: transforms(root).any(|name| name == SERVERLESS),
            has_language_extensions: transforms(root).any(|name| name == LANGUAGE_EXTENSIONS),
            has_macro: root.get(Function::Transform.key()).is_some()
                || transforms(root)
                    .any(|name| name == "AWS::Include" || !name.starts_with("AWS::")),
        }
    }

    /// What the template itself declares under `name`.
    pub fn declared(&self, name: &str) -> Option<Target<'a>> {
        if name.starts_with("AWS::") {
            return PSEUDO_PARAMETERS.contains(&name).then_some(Target::Pseudo);
        }
        let resource = self.resources.position(name).map(Target::Resource);
        resource.or_else(|| self.parameters.get(name).map(Target::Parameter))
    }

    /// What `name` may stand for at deployment.
    pub fn target(&self, name: &str) -> Option<Target<'a>> {
        self.declared(name).or_else(|| self.added(name))
    }

    fn added(&self, name: &str) -> Option<Target<'a>> {
        const LONGEST_ID: usize = 255;
        // What modules and SAM add is named after the resource that it is added for.
        let splits = (1..name.len().min(LONGEST_ID + 1)).rev();
        for (id, rest) in splits.filter_map(|length| name.split_at_checked(length)) {
            let Some(index) = self.resources.position(id) else { continue };
            if self.types[index].is_module() {
                return Some(Target::Added { by: Some(index), table: None });
            }
            if let Some(target) = sam::added_for(self, index, rest) {
                return Some(target);
            }
        }
        let may_gain = self.resources.may_gain(name) || self.parameters.may_gain(name);
        let anything = may_gain.then_some(Target::Added { by: None, table: None });
        anything.or_else(|| sam::added_once(self, name))
    }

    /// The table that says what `Ref` and `Fn::GetAtt` of `target` yield.
    pub fn table_behind(&self, target: Target<'_>) -> Option<&'static ResourceTable> {
        match target {
            Target::Resource(index) => {
                let ty = self.types[index];
                match sam::kind(ty.name) {
                    Some(kind) => self.template.table(sam::becomes(kind)?),
                    None => ty.table.filter(|_| !ty.is_custom()),
                }
            }
            Target::Added { table, .. } => table,
            Target::Pseudo | Target::Parameter(_) => None,
        }
    }

    /// The property `name` of a resource, as written.
    pub fn property(&self, resource: usize, name: &str) -> Option<&'a Value> {
        self.resources.members[resource].value.get("Properties")?.get(name)
    }
}
