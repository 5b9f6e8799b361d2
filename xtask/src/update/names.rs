//! Edits `spec/names.toml`, and keeps its comments.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value, value};
use tropopause_codegen::features_left;
use tropopause_codegen::names::service_module;
use tropopause_spec::Model;

use super::tree::Files;

const NAMES: &str = "names.toml";

/// Makes `kept` the names that are kept. Lines that stay are left alone.
pub fn keep(spec: &mut Files, kept: &BTreeMap<String, BTreeMap<String, String>>) -> Result<()> {
    edit(spec, |names| {
        let resources = table(names.as_table_mut(), "kept")?;
        retain(resources, kept);
        for (resource, types) in kept {
            let lines = table(resources, resource)?;
            retain(lines, types);
            for (aws, ours) in types {
                if lines.get(aws).and_then(Item::as_str) != Some(ours) {
                    lines.insert(aws, value(ours));
                }
            }
        }
        Ok(())
    })
}

/// The modules of the new services for which no feature is left. The smallest do without first.
pub fn without_room(old: &Model, new: &Model) -> Vec<String> {
    let (known, mut modules) = (module_sizes(old), Vec::from_iter(module_sizes(new)));
    modules
        .retain(|(module, _)| !known.contains_key(module) && !new.shared_modules.contains(module));
    modules.sort_by_key(|(_, size)| *size);
    let excess = usize::try_from(-features_left(new)).unwrap_or(0);
    modules.into_iter().take(excess).map(|(module, _)| module).collect()
}

fn module_sizes(model: &Model) -> BTreeMap<String, usize> {
    let mut sizes = BTreeMap::new();
    for (prefix, _) in model.resources.keys().filter_map(|name| name.rsplit_once("::")) {
        *sizes.entry(service_module(prefix)).or_default() += 1;
    }
    sizes
}

/// Adds modules to the end of the list of those that share a feature.
pub fn share(spec: &mut Files, modules: &[String]) -> Result<()> {
    edit(spec, |names| {
        for module in modules {
            let shared = names.entry("shared").or_insert(value(Array::new())).as_array_mut();
            let shared = shared.context("`shared` is not a list")?;
            shared.push_formatted(Value::from(module).decorated("\n    ", ""));
            shared.set_trailing_comma(true);
            if shared.trailing().as_str().is_none_or(|text| !text.contains('\n')) {
                shared.set_trailing("\n");
            }
        }
        Ok(())
    })
}

fn edit(spec: &mut Files, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
    let text = str::from_utf8(spec.get(NAMES).map_or(&[], Vec::as_slice))?;
    let mut names: DocumentMut = text.parse().context("spec/names.toml")?;
    let before = names.to_string();
    change(&mut names).context("spec/names.toml")?;
    if names.to_string() != before {
        spec.insert(NAMES.to_owned(), names.to_string().into_bytes());
    }
    Ok(())
}

/// The table under `key`. A new one has no header until it has lines of its own.
fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    let mut new = Table::new();
    new.set_implicit(true);
    let item = parent.entry(key).or_insert(Item::Table(new));
    item.as_table_like_mut().with_context(|| format!("`{key}` is not a table"))
}

fn retain<T>(table: &mut dyn TableLike, wanted: &BTreeMap<String, T>) {
    let keys: Vec<String> = table.iter().map(|(key, _)| key.to_owned()).collect();
    for key in keys.iter().filter(|key| !wanted.contains_key(*key)) {
        table.remove(key);
    }
}
