//! Picks the schemas out of the two layouts that AWS publishes.
//!
//! The plain one is a folder of schemas. The enhanced one has `resources/HASH.json`, and
//! `providers/REGION.json` that maps each of a region's types to a hash.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::entries::Entries;
use super::{SchemaFiles, parse_json, schema_date};

/// The provider that lists the types of the serverless transform. It is not a region.
const TRANSFORM: &str = "sam";
/// Where a type's schema differs by region, this region's is the newest.
const LEADING_REGION: &str = "us-east-1";

pub(super) fn select(entries: Entries) -> Result<SchemaFiles> {
    let schemas = match enhanced_root(&entries) {
        Some(root) => enhanced(&root, entries)?,
        None => plain(entries),
    };
    ensure!(!schemas.files.is_empty(), "it holds no JSON schemas");
    Ok(schemas)
}

/// The files nearest to the top, since an archive often wraps them in one folder.
fn plain(mut files: Entries) -> SchemaFiles {
    let depth = |name: &String| name.matches('/').count();
    let top = files.keys().map(depth).min();
    files.retain(|name, _| Some(depth(name)) == top);
    SchemaFiles { files, ..SchemaFiles::default() }
}

fn enhanced_root(entries: &Entries) -> Option<String> {
    let root_of = |name: &String| {
        let root = name.rsplit_once('/')?.0.strip_suffix("providers")?;
        (root.is_empty() || root.ends_with('/')).then(|| root.to_owned())
    };
    entries.keys().filter_map(root_of).min_by_key(String::len)
}

fn enhanced(root: &str, mut entries: Entries) -> Result<SchemaFiles> {
    let mut schemas = SchemaFiles::default();
    let providers = format!("{root}providers/");
    // For each type, the providers that use each of its schemas.
    let mut users = BTreeMap::<String, BTreeMap<String, Vec<String>>>::new();
    for (name, bytes) in &entries {
        let Some(provider) = name.strip_prefix(&providers).and_then(|n| n.strip_suffix(".json"))
        else {
            continue;
        };
        for (ty, hash) in provider_types(bytes).with_context(|| name.clone())? {
            if provider != TRANSFORM {
                schemas.regions.entry(ty.clone()).or_default().insert(provider.to_owned());
            }
            users.entry(ty).or_default().entry(hash).or_default().push(provider.to_owned());
        }
    }
    let rank = |users: &[String]| (users.iter().any(|user| user == LEADING_REGION), users.len());
    for (ty, variants) in &users {
        let Some((hash, _)) = variants.iter().max_by_key(|(_, users)| rank(users)) else {
            continue;
        };
        let name = format!("{root}resources/{hash}.json");
        let bytes = entries.remove(&name);
        let bytes = bytes.with_context(|| format!("{name:?}, the schema of {ty}, is missing"))?;
        schemas.files.insert(name, bytes);
    }
    if let Some(bytes) = entries.get(&format!("{root}version.json")) {
        schemas.date = schema_date(bytes)?;
    }
    Ok(schemas)
}

fn provider_types(bytes: &[u8]) -> Result<BTreeMap<String, String>> {
    serde_json::from_value(parse_json(bytes)?).context("it does not map type names to hashes")
}
