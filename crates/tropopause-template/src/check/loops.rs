//! Expands `Fn::ForEach`, so that the rest of the checker sees what CloudFormation will.
//!
//! A loop over a parameter is expanded once, with an unknown item: its keys keep their `${Name}`,
//! and whatever depends on the item becomes opaque. A loop that is malformed, or past the budget,
//! stays as it is.

use tropopause_core::{Data, Entry, FOR_EACH, Function, Map, Value};

use super::names::{is_opaque, transforms};
use crate::language::transforms::LANGUAGE_EXTENSIONS;

/// How many bytes, roughly, loops may add to a template.
const BUDGET: usize = 32 << 20;

/// A copy of `root` with its loops expanded, if it has any.
pub(super) fn expand(root: &Value) -> Option<Value> {
    let has_loops = transforms(root).any(|name| name == LANGUAGE_EXTENSIONS) && has_loop(root);
    has_loops.then(|| Expander { root, bound: Vec::new(), spent: 0 }.value(root, 0))
}

fn has_loop(value: &Value) -> bool {
    match &value.data {
        Data::List(items) => items.iter().any(has_loop),
        Data::Map(map) => map.iter().any(|(key, part)| key.starts_with(FOR_EACH) || has_loop(part)),
        _ => false,
    }
}

/// The name of the item, the collection and the body of a well-formed loop.
pub(super) fn parts(arguments: &Value) -> Option<(&str, &Value, &Map)> {
    let [name, collection, body] = arguments.as_list()? else { return None };
    let is_collection = collection.as_list().is_some() || collection.function().is_some();
    is_collection.then_some((name.as_str()?, collection, body.as_map()?))
}

/// The text before and after the variables of a key that a loop over a parameter has left.
pub(super) fn fixed_ends(key: &str) -> Option<(&str, &str)> {
    let (before, _) = key.split_once('{')?;
    Some((before.strip_suffix(['$', '&'])?, key.rsplit_once('}')?.1))
}

struct Expander<'a> {
    root: &'a Value,
    /// The variables of the enclosing loops, with their items where those are known.
    bound: Vec<(&'a str, Option<String>)>,
    spent: usize,
}

impl<'a> Expander<'a> {
    fn value(&mut self, value: &'a Value, depth: u32) -> Value {
        if !self.bound.is_empty() {
            self.spent += size_of::<Entry>();
        }
        let data = match &value.data {
            Data::String(text) if !self.bound.is_empty() => match self.text(text) {
                (text, true) => Data::String(text.into()),
                (_, false) => opaque(),
            },
            Data::List(items) => {
                Data::List(items.iter().map(|item| self.value(item, depth + 1)).collect())
            }
            Data::Map(map) => {
                let mut expanded = Map::new();
                self.entries(map, depth, &mut expanded);
                self.folded(expanded.into())
            }
            data => data.clone(),
        };
        Value { data, origin: value.origin, mark: value.mark }
    }

    /// Evaluates a `Ref` of a loop's variable, and a `Fn::Sub` that has no variables left.
    fn folded(&self, map: Value) -> Data {
        match map.function() {
            _ if self.bound.is_empty() => map.data,
            Some((Function::Ref, name)) => match name.as_str().and_then(|name| self.item(name)) {
                Some(Some(item)) => Data::String(item.to_owned().into()),
                Some(None) => opaque(),
                None => map.data,
            },
            Some((Function::Sub, text)) if is_opaque(text) => opaque(),
            Some((Function::Sub, text)) if text.as_str().is_some_and(|t| !t.contains("${")) => {
                text.data.clone()
            }
            _ => map.data,
        }
    }

    fn entries(&mut self, map: &'a Map, depth: u32, expanded: &mut Map) {
        for entry in &map.entries {
            let is_loop = entry.key.starts_with(FOR_EACH) && self.spent < BUDGET;
            let Some((name, collection, body)) = parts(&entry.value).filter(|_| is_loop) else {
                let (key, is_known) = self.text(&entry.key);
                // Only in a section is there a use for an entry whose key is not known.
                let (key, value) = if is_known || depth == 1 {
                    (key, self.value(&entry.value, depth + 1))
                } else {
                    (Function::Transform.key().into(), macro_call())
                };
                if is_known || depth == 1 || !expanded.may_grow() {
                    expanded.entries.push(Entry { key: key.into(), origin: entry.origin, value });
                }
                continue;
            };
            let collection = self.value(collection, depth + 2);
            let items = self.items(&collection);
            let mut is_whole = items.is_some();
            for item in items.map_or(vec![None], |items| items.into_iter().map(Some).collect()) {
                if self.spent >= BUDGET {
                    is_whole = false;
                    break;
                }
                self.spent += size_of::<Entry>();
                self.bound.push((name, item));
                self.entries(body, depth, expanded);
                self.bound.pop();
            }
            if !is_whole {
                expanded.entries.push(self.remainder(entry, name, collection));
            }
        }
    }

    /// What stays of a loop that is not expanded in full: its collection, to be checked. It has a
    /// body only if members of unknown names may be missing.
    fn remainder(&mut self, entry: &Entry, name: &str, collection: Value) -> Entry {
        let mut body = Map::new();
        if self.spent >= BUDGET {
            body.push(Function::Transform.key().into(), macro_call());
        }
        let arguments = vec![Value::string(name.to_owned()), collection, body.into()];
        // Each pass of an outer loop leaves one, so the count of bytes tells them apart.
        let key = match self.bound.is_empty() {
            true => entry.key.clone(),
            false => format!("{}{}", entry.key, self.spent).into(),
        };
        Entry { key, origin: entry.origin, value: Value::list(arguments).at(entry.value.origin) }
    }

    /// The items of a collection that does not depend on the deployment.
    fn items(&mut self, collection: &Value) -> Option<Vec<String>> {
        let list = match collection.function() {
            Some((Function::FindInMap, keys)) => {
                let mut keys = keys.as_list()?.iter().take(3);
                keys.try_fold(self.root.get("Mappings")?, |map, key| map.get(key.as_text()?))?
            }
            _ => collection,
        };
        let items = list.as_list()?;
        self.spent += items.len();
        items.iter().map(|item| item.as_text().map(String::from)).collect()
    }

    fn item(&self, name: &str) -> Option<Option<&str>> {
        self.bound.iter().rev().find(|(bound, _)| *bound == name).map(|(_, item)| item.as_deref())
    }

    /// `text` with the known items put in, and whether it holds no unknown one.
    fn text(&mut self, mut text: &str) -> (String, bool) {
        let (mut result, mut is_known) = (String::new(), true);
        while let Some((before, after)) = text.split_once('}') {
            let variable = before.rsplit_once('{').and_then(|(start, name)| {
                let literal = start.strip_suffix(['$', '&'])?;
                Some((literal, start.ends_with('&'), self.item(name.trim())?))
            });
            match variable {
                Some((literal, alphanumeric, Some(item))) if self.spent + result.len() < BUDGET => {
                    result.push_str(literal);
                    result.extend(
                        item.chars().filter(|c| !alphanumeric || c.is_ascii_alphanumeric()),
                    );
                }
                _ => {
                    is_known &= variable.is_none();
                    result.push_str(before);
                    result.push('}');
                }
            }
            text = after;
        }
        result.push_str(text);
        if !self.bound.is_empty() {
            self.spent += result.len();
        }
        (result, is_known)
    }
}

fn macro_call() -> Value {
    let mut call = Map::new();
    call.push("Name".into(), Value::string(LANGUAGE_EXTENSIONS));
    call.into()
}

/// A value that the checker takes on trust.
fn opaque() -> Data {
    Function::Transform.call(macro_call()).data
}
