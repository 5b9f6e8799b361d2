//! Renaming a logical id, with every reference to it.

use std::collections::BTreeSet;

use tropopause_core::{Data, FOR_EACH, Function, Map, Origin, Path, Value};

use super::sections::INTERFACE;
use super::sub::rename_variables;
use super::template::visit;
use crate::Template;

impl Template {
    /// Renames a resource or a parameter. Every reference follows, and so do its handles.
    ///
    /// Deploying the result replaces the resource, unless the stack is refactored to match.
    #[track_caller]
    pub fn rename(&mut self, old: &str, new: &str) {
        let section_of = |name| {
            ["Resources", "Parameters"].into_iter().find(|&it| self.get([it, name]).is_some())
        };
        let section = match (section_of(old), section_of(new)) {
            (None, _) => {
                let message =
                    format!("cannot rename `{old}`: no resource or parameter has that name");
                return self.refuse(Path::default(), message);
            }
            _ if old == new => return,
            (Some(_), Some(section)) => {
                let message = format!("cannot rename `{old}`: the name `{new}` is taken");
                return self.refuse([section, new], message);
            }
            (Some(section), None) if has_loop_over(&self.root, new) => {
                let message = format!("cannot rename `{old}`: `{new}` is a loop's variable");
                return self.refuse([section, old], message);
            }
            (Some(section), None) => section,
        };

        let rename =
            Rename { old, new, origin: Origin::caller(), others: self.ids_beside_sam(old) };
        rename.references(&mut self.root);
        rename.bare_names(&mut self.root);
        rename.key(self.root.get_path_mut(&[section.into()]).and_then(Value::as_map_mut));
        rename.key(Some(&mut self.existing));
        self.common_tags.entries.iter_mut().for_each(|tag| rename.references(&mut tag.value));
        self.existing.entries.iter_mut().for_each(|it| rename.references(&mut it.value));
        let apart: BTreeSet<_> = self.named_apart.iter().collect();
        for (declaration, name) in &mut self.declared {
            if name == old && !apart.contains(declaration) {
                *name = new.to_owned().into();
            }
        }
    }

    /// If `id` is a resource of SAM, the other ids that start with it.
    fn ids_beside_sam(&self, id: &str) -> Option<Vec<String>> {
        let type_name = self.get(["Resources", id, "Type"])?.as_str()?;
        let sections = ["Resources", "Parameters"].map(|name| self.root.get(name)?.as_map());
        let ids = sections.into_iter().flatten().flat_map(Map::iter).map(|(other, _)| other);
        let others = ids.chain(SAM_PREFIXES).filter(|other| other.starts_with(id) && *other != id);
        type_name.starts_with("AWS::Serverless::").then(|| others.map(String::from).collect())
    }
}

/// How the ids start that SAM gives to what it adds once for a whole template.
const SAM_PREFIXES: [&str; 3] =
    ["ServerlessRestApi", "ServerlessHttpApi", "ServerlessDeploymentApplication"];

struct Rename<'a> {
    old: &'a str,
    new: &'a str,
    origin: Origin,
    /// For a resource of SAM, what else starts with its id. Any other name that does, such as
    /// `FunctionRole`, is of a resource that SAM adds for it.
    others: Option<Vec<String>>,
}

impl Rename<'_> {
    /// Follows the rename in every function.
    fn references(&self, value: &mut Value) {
        let function = value.function().map(|(function, _)| function);
        match &mut value.data {
            Data::List(items) => items.iter_mut().for_each(|item| self.references(item)),
            Data::Map(map) => {
                for entry in &mut map.entries {
                    match (&mut entry.value.data, entry.key.starts_with(FOR_EACH)) {
                        // In the body of a loop whose variable has the old name, it means that.
                        (Data::List(parts), true) if parts.len() == 3 && self.is_old(&parts[0]) => {
                            self.references(&mut parts[1]);
                        }
                        _ => self.references(&mut entry.value),
                    }
                    self.argument(function, &mut entry.value);
                }
            }
            _ => {}
        }
    }

    fn argument(&self, function: Option<Function>, argument: &mut Value) {
        match (function, &mut argument.data) {
            (Some(Function::GetAtt | Function::ValueOf), Data::List(parts)) => {
                parts.iter_mut().take(1).for_each(|name| self.name(name));
            }
            // SAM has `Ref: Function.Alias`.
            (Some(Function::Ref | Function::GetAtt), _) => self.name(argument),
            (Some(Function::Sub), _) => rename_variables(argument, &|name| self.renamed(name)),
            _ => {}
        }
    }

    /// Follows the rename where a name stands without a function.
    fn bare_names(&self, root: &mut Value) {
        let Some(root) = root.as_map_mut() else { return };
        if let Some(resources) = root.get_mut("Resources") {
            self.dependencies(resources);
        }
        if let Some(interface) = root.get_mut("Metadata").and_then(|it| child(it, INTERFACE)) {
            self.key(child(interface, "ParameterLabels").and_then(Value::as_map_mut));
            if let Some(Data::List(groups)) =
                child(interface, "ParameterGroups").map(|it| &mut it.data)
            {
                let lists = groups.iter_mut().filter_map(|group| child(group, "Parameters"));
                lists.for_each(|names| self.names(names));
            }
        }
        // A blue/green hook names its services, task sets, listeners and target groups.
        if let Some(hooks) = root.get_mut("Hooks") {
            self.names(hooks);
        }
    }

    fn dependencies(&self, resources: &mut Value) {
        for entry in resources.as_map_mut().into_iter().flat_map(|map| &mut map.entries) {
            if let Data::List(parts) = &mut entry.value.data {
                parts.iter_mut().skip(2).for_each(|body| self.dependencies(body));
            } else if let Some(names) = child(&mut entry.value, "DependsOn") {
                self.names(names);
            }
        }
    }

    fn is_old(&self, name: &Value) -> bool {
        name.as_str() == Some(self.old)
    }

    /// Changes every string in `names` that is an id and is renamed.
    fn names(&self, names: &mut Value) {
        visit(names, &mut |name| {
            if name.as_str().is_some_and(|text| !text.contains('.')) {
                self.name(name);
            }
        });
    }

    fn name(&self, name: &mut Value) {
        if let Some(renamed) = name.as_str().and_then(|name| self.renamed(name)) {
            name.data = Data::String(renamed.into());
        }
    }

    /// What becomes of an id, or of an id with a dot and an attribute, if it changes.
    fn renamed(&self, name: &str) -> Option<String> {
        let rest = name.strip_prefix(self.old)?;
        let is_derived = |others: &Vec<String>| {
            rest.starts_with(char::is_alphanumeric) && !others.iter().any(|it| name.starts_with(it))
        };
        let follows = rest.is_empty()
            || rest.starts_with('.')
            || self.others.as_ref().is_some_and(is_derived);
        follows.then(|| [self.new, rest].concat())
    }

    fn key(&self, map: Option<&mut Map>) {
        for entry in map.into_iter().flat_map(|map| &mut map.entries) {
            if entry.key == self.old {
                (entry.key, entry.origin) = (self.new.to_owned().into(), self.origin);
            }
        }
    }
}

fn child<'a>(value: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    value.as_map_mut()?.get_mut(key)
}

fn has_loop_over(value: &Value, variable: &str) -> bool {
    let binds = |(key, value): (&str, &Value)| {
        let first = value.as_list().and_then(|parts| parts.first()?.as_str());
        key.starts_with(FOR_EACH) && first == Some(variable) || has_loop_over(value, variable)
    };
    match &value.data {
        Data::List(items) => items.iter().any(|item| has_loop_over(item, variable)),
        Data::Map(map) => map.iter().any(binds),
        _ => false,
    }
}
