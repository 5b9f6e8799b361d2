//! The version that a diff calls for, and the changelog's entry.

use anyhow::{Context, Result};
use semver::Version;
use toml_edit::{DocumentMut, Item};
use tropopause_spec::diff::{Diff, code};

use super::tree::Tree;

const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";
const CHANGELOG: &str = "CHANGELOG.md";

/// Sets the next version everywhere, writes its entry, and returns the old and the new version.
pub fn prepare(tree: &mut Tree, diff: &Diff) -> Result<(Version, Version)> {
    let mut manifest = tree.toml(MANIFEST)?;
    let version =
        manifest.get("workspace").and_then(|w| w.get("package")?.get("version")?.as_str());
    let old: Version = version.context("Cargo.toml has no `workspace.package.version`")?.parse()?;
    let new = next(&old, diff.breaks(), !diff.changes.is_empty());
    set_in_manifest(&mut manifest, &new);
    tree.set(MANIFEST, manifest.to_string());
    if tree.text(LOCK)?.is_some() {
        let mut lock = tree.toml(LOCK)?;
        set_in_lock(&mut lock, &old, &new);
        tree.set(LOCK, lock.to_string());
    }
    let changelog = tree.text(CHANGELOG)?.unwrap_or_else(|| "# Changelog\n".to_owned());
    let (from, to, changes) = (code(&diff.old), code(&diff.new), diff.to_changelog_entry());
    let entry = format!("## {new}\n\nUpdates AWS's data from {from} to {to}.\n\n{changes}");
    tree.set(CHANGELOG, with_entry(&changelog, &entry));
    Ok((old, new))
}

/// By Cargo's rules, under which the leftmost number that is not 0 marks a break.
///
/// A change that breaks only templates counts too: a program that wrote one would now fail.
fn next(old: &Version, breaks: bool, changes: bool) -> Version {
    match (old.major, old.minor) {
        (1.., _) if breaks => Version::new(old.major + 1, 0, 0),
        (1.., _) if changes => Version::new(old.major, old.minor + 1, 0),
        (0, 1..) if breaks => Version::new(0, old.minor + 1, 0),
        _ => Version::new(old.major, old.minor, old.patch + 1),
    }
}

fn set_in_manifest(manifest: &mut DocumentMut, version: &Version) {
    let workspace = &mut manifest["workspace"];
    set(&mut workspace["package"]["version"], version);
    let dependencies = workspace.get_mut("dependencies").and_then(Item::as_table_like_mut);
    for (_, dependency) in dependencies.into_iter().flat_map(|table| table.iter_mut()) {
        if dependency.get("path").is_some() && dependency.get("version").is_some() {
            set(&mut dependency["version"], version);
        }
    }
}

/// The workspace's own packages are those with no source.
fn set_in_lock(lock: &mut DocumentMut, old: &Version, new: &Version) {
    let packages = lock.get_mut("package").and_then(Item::as_array_of_tables_mut);
    for package in packages.into_iter().flat_map(|packages| packages.iter_mut()) {
        let version = package.get("version").and_then(Item::as_str);
        if !package.contains_key("source") && version == Some(&old.to_string()) {
            set(&mut package["version"], new);
        }
    }
}

/// Keeps the spaces and any comment around the value.
fn set(item: &mut Item, version: &Version) {
    if let Some(value) = item.as_value_mut() {
        let decor = value.decor().clone();
        *value = version.to_string().into();
        *value.decor_mut() = decor;
    }
}

/// Puts the entry above the newest release, and so below a section of unreleased work.
fn with_entry(changelog: &str, entry: &str) -> String {
    let mut headings = changelog.match_indices("\n## ").map(|(start, _)| start);
    let is_release =
        |start: &usize| changelog[start + 4..].starts_with(|c: char| c.is_ascii_digit());
    let (head, releases) = changelog.split_at(headings.find(is_release).unwrap_or(changelog.len()));
    format!("{}\n\n{entry}{releases}", head.trim_end())
}

#[cfg(test)]
mod tests {
    #[test]
    fn versions_follow_cargo() {
        for (old, breaking, additive, invisible) in [
            ("0.0.3", "0.0.4", "0.0.4", "0.0.4"),
            ("0.4.2", "0.5.0", "0.4.3", "0.4.3"),
            ("1.4.2", "2.0.0", "1.5.0", "1.4.3"),
        ] {
            let next =
                |breaks, changes| super::next(&old.parse().unwrap(), breaks, changes).to_string();
            let found = [next(true, true), next(false, true), next(false, false)];
            assert_eq!(found, [breaking, additive, invisible]);
        }
    }
}
