//! One schema document: following its references, and naming places in it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde_json::Value;

/// How many nodes may be visited. References can make a small file expand without bound.
const MAX_STEPS: usize = 1_000_000;
/// How deep `$ref` and `allOf` may nest before they reach a type.
const MAX_DEPTH: usize = 64;

/// What a `$ref` that leads nowhere, or only back to itself, does to the run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BrokenReferences {
    Warn,
    Fail,
}

pub(super) struct Document<'a> {
    pub(super) root: &'a Value,
    pub(super) warnings: BTreeSet<String>,
    broken: BrokenReferences,
    steps: usize,
}

/// A schema as the plain nodes that must all hold: itself, and what `$ref` and `allOf` bring in.
#[derive(Clone, Default)]
pub(super) struct Parts<'a> {
    /// Each node, with the name of the definition that it is or stands in.
    pub(super) nodes: Vec<(&'a Value, Option<&'a str>)>,
    /// Whether a reference could not be followed.
    pub(super) incomplete: bool,
}

impl<'a> Parts<'a> {
    /// Every value of `keyword`.
    pub(super) fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'a Value> {
        self.nodes.iter().filter_map(move |(node, _)| node.get(keyword))
    }

    pub(super) fn first(&self, keyword: &'static str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    pub(super) fn has(&self, keywords: &[&'static str]) -> bool {
        keywords.iter().any(|keyword| self.first(keyword).is_some())
    }

    pub(super) fn description(&self) -> Option<String> {
        self.all("description").find_map(Value::as_str).map(String::from)
    }
}

impl<'a> Document<'a> {
    pub(super) fn new(root: &'a Value, broken: BrokenReferences) -> Self {
        Self { root, warnings: BTreeSet::new(), broken, steps: 0 }
    }

    pub(super) fn parts(&mut self, node: &'a Value) -> Result<Parts<'a>> {
        let mut parts = Parts::default();
        self.collect(node, None, &mut Vec::new(), &mut parts)?;
        Ok(parts)
    }

    fn collect(
        &mut self,
        node: &'a Value,
        name: Option<&'a str>,
        around: &mut Vec<&'a Value>,
        parts: &mut Parts<'a>,
    ) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || around.len() > MAX_DEPTH {
            bail!(
                "{}: its references nest more than {MAX_DEPTH} deep or expand to more than {MAX_STEPS} nodes",
                self.place(node)
            );
        }
        parts.nodes.push((node, name));
        around.push(node);
        if let Some(reference) = node.get("$ref").and_then(Value::as_str) {
            match self.follow(node, reference, around)? {
                Some(target) => {
                    self.collect(target, Some(definition_name(reference)), around, parts)?
                }
                None => parts.incomplete = true,
            }
        }
        for branch in items(node.get("allOf")) {
            self.collect(branch, name, around, parts)?;
        }
        around.pop();
        Ok(())
    }

    fn follow(
        &mut self,
        node: &Value,
        reference: &str,
        around: &[&Value],
    ) -> Result<Option<&'a Value>> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let id = self.root.get("$id").or_else(|| self.root.get("id")).and_then(Value::as_str);
        if !address.is_empty() && id.map(|id| id.trim_end_matches('#')) != Some(address) {
            self.warn(
                node,
                &format!("`$ref` {reference:?} is in another document, which is never fetched"),
            );
            return Ok(None);
        }
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        // Strictly `#/` is a key without a name, but schemas write it for the root.
        let pointer = if fragment == "/" { "" } else { &fragment };
        let target = self.root.pointer(pointer).or_else(|| anchored(self.root, &fragment));
        let cause = match target {
            None => "leads nowhere",
            Some(target) if around.iter().any(|outer| std::ptr::eq(*outer, target)) => {
                "is part of a loop of references that never reaches a type"
            }
            Some(target) => return Ok(Some(target)),
        };
        let cause = format!("`$ref` {reference:?} {cause}");
        if self.broken == BrokenReferences::Fail {
            bail!("{}: {cause}", self.place(node));
        }
        self.warn(node, &cause);
        Ok(None)
    }

    /// Reports that `node` becomes free JSON.
    pub(super) fn warn(&mut self, node: &Value, cause: &str) {
        self.note(node, &format!("{cause}; treated as free JSON"));
    }

    pub(super) fn note(&mut self, node: &Value, message: &str) {
        // Finding a place walks the document, so the count is bounded.
        const MAX_WARNINGS: usize = 200;
        let warning = match self.warnings.len() {
            ..MAX_WARNINGS => format!("{}: {message}", self.place(node)),
            _ => format!("only the first {MAX_WARNINGS} warnings are shown"),
        };
        self.warnings.insert(warning);
    }

    /// The JSON pointer of `node`. It is searched for, so that the usual path tracks nothing.
    pub(super) fn place(&self, node: &Value) -> String {
        format!("#{}", pointer_to(self.root, node).unwrap_or_default())
    }
}

fn pointer_to(from: &Value, node: &Value) -> Option<String> {
    match from {
        _ if std::ptr::eq(from, node) => Some(String::new()),
        Value::Object(map) => map.iter().find_map(|(key, child)| {
            pointer_to(child, node).map(|rest| format!("/{}{rest}", key.escape_debug()))
        }),
        Value::Array(list) => list.iter().enumerate().find_map(|(index, child)| {
            pointer_to(child, node).map(|rest| format!("/{index}{rest}"))
        }),
        _ => None,
    }
}

/// The node that calls itself `#anchor`, in the spelling of any draft.
fn anchored<'a>(node: &'a Value, anchor: &str) -> Option<&'a Value> {
    let by_id = |key: &str| node[key].as_str().and_then(|id| id.strip_prefix('#'));
    if [node["$anchor"].as_str(), by_id("$id"), by_id("id")].contains(&Some(anchor)) {
        return Some(node);
    }
    let children = node.as_object().into_iter().flat_map(|map| map.values());
    children.chain(items(Some(node))).find_map(|child| anchored(child, anchor))
}

/// The last word of a reference. SAM names definitions like `AWS::Lambda::Function.Environment`.
fn definition_name(reference: &str) -> &str {
    reference.rsplit(['/', '.', '#']).next().unwrap_or(reference)
}

/// The items of a list, or nothing.
pub(super) fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// The strings of a list, or nothing.
pub(super) fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

/// The entries of an object, sorted whichever way the JSON library keeps them, or nothing.
pub(super) fn entries(object: Option<&Value>) -> Vec<(&str, &Value)> {
    let map = object.and_then(Value::as_object).into_iter().flatten();
    let mut entries: Vec<_> = map.map(|(key, value)| (key.as_str(), value)).collect();
    entries.sort_by_key(|(key, _)| *key);
    entries
}
