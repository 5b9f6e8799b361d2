//! The second half of reading YAML: nodes become values, with tags as functions and with aliases
//! and merge keys expanded.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use granit_parser::Tag;
use tropopause_core::{Data, Entry, Function, Map, Origin, Text, Value};

use super::fault::{Fault, deeper, expect_unique};
use super::plain::{is_json_number, resolve};
use super::tape::{self, Kind, Node};
use crate::Finding;

/// More would tell the author nothing new, and each holds a path of any length.
const MAX_WARNINGS: usize = 100;

/// The document, and warnings about what CloudFormation would not read as we do.
pub(super) fn parse(text: &str) -> Result<(Value, Vec<Finding>), Fault> {
    let nodes = tape::record(text)?;
    let mut reader = Reader { nodes: &nodes, next: 0, warnings: Vec::new(), quiet: false };
    let root = reader.value(0)?;
    Ok((root, reader.warnings))
}

struct Reader<'a> {
    nodes: &'a [Node<'a>],
    next: usize,
    warnings: Vec<Finding>,
    /// Set inside an alias or a merge, which has had its warning.
    quiet: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self) -> &'a Node<'a> {
        self.next += 1;
        &self.nodes[self.next - 1]
    }

    fn has_item(&mut self) -> bool {
        let ends = matches!(self.nodes[self.next].kind, Kind::End);
        self.next += usize::from(ends);
        !ends
    }

    fn value(&mut self, depth: usize) -> Result<Value, Fault> {
        let node = self.take();
        match node.tag.as_deref() {
            None => self.content(node, depth),
            Some((tag, origin)) if tag.handle() == "!" && !tag.suffix().is_empty() => {
                self.call(tag.suffix(), *origin, node, depth)
            }
            Some((tag, origin)) => self.standard(tag, *origin, node, depth),
        }
    }

    /// The value of a node, whatever its tag.
    fn content(&mut self, node: &Node, depth: usize) -> Result<Value, Fault> {
        let value = match &node.kind {
            Kind::Plain(text) => resolve(text),
            Kind::Quoted(text) => Value::string(String::from(&**text)),
            Kind::List => self.list(deeper(depth, node.origin)?)?,
            Kind::Map => self.map(deeper(depth, node.origin)?)?,
            Kind::Alias(target) => {
                self.warn_of_sharing("an alias", node.origin);
                return Reader { next: *target, warnings: Vec::new(), quiet: true, ..*self }
                    .value(depth);
            }
            Kind::End => Value::default(),
        };
        Ok(value.at(node.origin))
    }

    /// The value of a node whose tag makes a string of a scalar.
    fn verbatim(&mut self, node: &Node, depth: usize) -> Result<Value, Fault> {
        match scalar_text(node) {
            Some(text) => Ok(Value::string(text.to_owned()).at(node.origin)),
            None => self.content(node, depth),
        }
    }

    /// A short form, such as `!Ref Name`.
    fn call(
        &mut self,
        name: &str,
        origin: Origin,
        node: &Node,
        depth: usize,
    ) -> Result<Value, Fault> {
        let is_named = |key: &str| key.strip_prefix("Fn::").unwrap_or(key) == name;
        let function = Function::ALL.iter().copied().find(|function| is_named(function.key()));
        let key: Text = match function {
            Some(function) => function.key().into(),
            // With nothing after it, this is text such as a password, which no report may name.
            None if scalar_text(node) == Some("") => return Err(unsupported_tag(origin)),
            None => {
                let message = "CloudFormation has no such tag; it is read as a function `Fn::...`";
                self.warn(Fault::new("unknown-tag", origin, message));
                format!("Fn::{name}").into()
            }
        };
        let depth = deeper(depth, origin)?;
        let value = match scalar_text(node).filter(|_| function == Some(Function::GetAtt)) {
            Some(target) if target.contains('.') => {
                deeper(depth, origin)?;
                let part = |part: &str| Value::string(part.to_owned()).at(node.origin);
                Value::list(target.splitn(2, '.').map(part).collect()).at(node.origin)
            }
            _ => self.under(&key, |reader| reader.verbatim(node, depth))?,
        };
        Ok(Value::from(Map { entries: vec![Entry { key, origin, value }] }).at(origin))
    }

    /// One of YAML's own tags, such as `!!str`.
    fn standard(
        &mut self,
        tag: &Tag,
        origin: Origin,
        node: &Node,
        depth: usize,
    ) -> Result<Value, Fault> {
        match (tag.core_suffix(), scalar_text(node)) {
            _ if is_nonspecific(tag) => self.verbatim(node, depth),
            (Some("str"), Some(_)) | (Some("map" | "seq"), None) => self.verbatim(node, depth),
            (Some("int" | "float"), Some(text)) if is_json_number(text) => {
                Ok(Value::from(Data::Number(text.to_owned().into())).at(node.origin))
            }
            (Some("int" | "float" | "bool" | "null"), Some(text)) => {
                Ok(resolve(text).at(node.origin))
            }
            _ => Err(unsupported_tag(origin)),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Value, Fault> {
        let mut items = Vec::new();
        while self.has_item() {
            items.push(self.under(&items.len(), |reader| reader.value(depth))?);
        }
        Ok(Data::List(items).into())
    }

    fn map(&mut self, depth: usize) -> Result<Value, Fault> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while self.has_item() {
            let node = self.take();
            if matches!(&node.kind, Kind::Plain(text) if text == "<<") {
                merged.extend(self.merge_sources(node.origin, depth)?);
            } else {
                let key = self.key(node)?;
                let value = self.under(&key, |reader| reader.value(depth))?;
                entries.push(Entry { key: key.to_owned().into(), origin: node.origin, value });
            }
        }
        expect_unique(&entries)?;
        let own = Map { entries };
        Ok(if merged.is_empty() { own } else { merge(merged, own) }.into())
    }

    fn key(&mut self, mut node: &'a Node<'a>) -> Result<&'a str, Fault> {
        let origin = node.origin;
        if let Kind::Alias(target) = node.kind {
            self.warn_of_sharing("an alias", origin);
            node = &self.nodes[target];
        }
        let is_text = node
            .tag
            .as_deref()
            .is_none_or(|(tag, _)| tag.is_yaml_core_schema() || is_nonspecific(tag));
        scalar_text(node).filter(|_| is_text).ok_or_else(|| {
            Fault::syntax(origin, "a key must be text, not a list, a map or a function")
                .help("put text that starts with `{`, such as `{{resolve:...}}`, in quotes")
        })
    }

    /// The maps that the value of a `<<` names.
    fn merge_sources(&mut self, origin: Origin, depth: usize) -> Result<Vec<Map>, Fault> {
        self.warn_of_sharing("a merge key", origin);
        let was_quiet = std::mem::replace(&mut self.quiet, true);
        let value = self.value(depth)?;
        self.quiet = was_quiet;
        let as_map = |value: Value| match value.data {
            Data::Map(map) => Ok(map),
            _ => Err(Fault::syntax(origin, "the merge key `<<` takes a map or a list of maps")),
        };
        match value.data {
            Data::List(items) => items.into_iter().map(as_map).collect(),
            _ => Ok(vec![as_map(value)?]),
        }
    }

    /// Reads a child, and puts `step` before the paths of what is found there.
    fn under(
        &mut self,
        step: &dyn ToString,
        read: impl FnOnce(&mut Self) -> Result<Value, Fault>,
    ) -> Result<Value, Fault> {
        let before = self.warnings.len();
        let value = read(self).map_err(|fault| fault.under(step))?;
        for warning in &mut self.warnings[before..] {
            warning.path.0.insert(0, step.to_string());
        }
        Ok(value)
    }

    fn warn_of_sharing(&mut self, what: &str, origin: Origin) {
        if self.is_listening() {
            let message = format!("CloudFormation refuses {what}; it was expanded here");
            let help = "`tropopause convert` and `aws cloudformation package` write it out in full";
            self.warn(Fault::new("yaml-alias", origin, message).help(help));
        }
    }

    fn warn(&mut self, fault: Fault) {
        if self.is_listening() {
            self.warnings.push(fault.into_warning());
        }
    }

    fn is_listening(&self) -> bool {
        !self.quiet && self.warnings.len() < MAX_WARNINGS
    }
}

fn unsupported_tag(origin: Origin) -> Fault {
    Fault::syntax(origin, "CloudFormation does not support this tag here")
        .help("put text that starts with `!` in quotes")
}

/// A lone `!`, which only says that a scalar is a string.
fn is_nonspecific(tag: &Tag) -> bool {
    matches!(tag.parts(), ("", "!") | ("!", ""))
}

fn scalar_text<'a>(node: &'a Node) -> Option<&'a str> {
    match &node.kind {
        Kind::Plain(text) | Kind::Quoted(text) => Some(text),
        _ => None,
    }
}

/// The merged keys come first. A map's own value wins, and then that of the earlier source.
fn merge(sources: Vec<Map>, own: Map) -> Map {
    let inherited = sources.into_iter().flat_map(|map| map.entries).map(|entry| (entry, false));
    let mut entries: Vec<Entry> = Vec::new();
    let mut places = HashMap::new();
    for (entry, overrides) in inherited.chain(own.entries.into_iter().map(|entry| (entry, true))) {
        match places.entry(entry.key.clone()) {
            Slot::Occupied(place) if overrides => entries[*place.get()] = entry,
            Slot::Occupied(_) => {}
            Slot::Vacant(place) => {
                place.insert(entries.len());
                entries.push(entry);
            }
        }
    }
    Map { entries }
}
