//! What can be wrong anywhere in a document, whatever it means there.

use std::collections::HashMap;

use tropopause_core::{Data, Entry, Map, Mark, Origin, Value};

use super::fault::{Fault, quoted};
use super::{Checker, code};

/// The size of the largest template that CloudFormation takes, which has to come from S3.
const MAX_BYTES: usize = 1024 * 1024;

impl Checker<'_> {
    pub(super) fn document(&mut self, root: &Value) {
        let bytes = self.part(root, 0);
        if bytes > MAX_BYTES {
            let message =
                format!("the template has at least {bytes} bytes; the most is {MAX_BYTES}");
            self.report(Fault::new(root, code::QUOTA, message));
        }
    }

    /// Checks `value`, and returns a size in bytes that no way of writing it is under.
    fn part(&mut self, value: &Value, depth: u32) -> usize {
        match &value.data {
            Data::List(items) => return items.iter().map(|item| self.part(item, depth + 1)).sum(),
            Data::Map(map) => {
                self.repeated_keys(map, depth == 1);
                let key_size = |key: &str| key.strip_prefix("Fn::").unwrap_or(key).len() + 1;
                return map
                    .iter()
                    .map(|(key, value)| key_size(key) + self.part(value, depth + 1))
                    .sum();
            }
            Data::Invalid(cause) => self.report(Fault::new(value, code::INVALID_CALL, &**cause)),
            Data::String(name) if self.is_foreign(value) => {
                let message = format!("the handle of {} is from another template", quoted(name));
                self.report(Fault::new(value, code::FOREIGN_HANDLE, message));
            }
            _ => {}
        }
        value.as_text().map_or(0, str::len) + 1
    }

    /// Whether `name` came from a handle that this template did not hand out.
    pub(super) fn is_foreign(&self, name: &Value) -> bool {
        let Mark::Handle(declaration) = name.mark else { return false };
        self.template.declared.binary_search_by_key(&declaration, |(own, _)| *own).is_err()
    }

    fn repeated_keys(&mut self, map: &Map, is_section: bool) {
        const WORTH_AN_INDEX: usize = 16;
        let entries = map.entries.as_slice();
        if entries.len() < WORTH_AN_INDEX {
            for (index, entry) in entries.iter().enumerate().skip(1) {
                if let Some(first) = entries[..index].iter().find(|first| first.key == entry.key) {
                    self.report(repeated(first, entry, is_section));
                }
            }
            return;
        }
        let mut seen = HashMap::with_capacity(entries.len());
        for entry in entries {
            if let Some(first) = seen.insert(&*entry.key, entry) {
                self.report(repeated(first, entry, is_section));
            }
        }
    }
}

fn repeated(first: &Entry, again: &Entry, is_section: bool) -> Fault {
    let place = match first.origin {
        Origin::Call(call) => format!(", first at {}:{}", call.file(), call.line()),
        Origin::File { line, .. } => format!(", first on line {line}"),
        Origin::Unknown => String::new(),
    };
    let (code, verb) =
        if is_section { (code::DUPLICATE_ID, "declared") } else { (code::DUPLICATE_KEY, "set") };
    Fault::new(&again.value, code, format!("{} is {verb} twice{place}", quoted(&again.key)))
        .on_key()
}
