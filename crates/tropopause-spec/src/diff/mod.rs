//! What changed between two models, and who it breaks.

mod change;
#[cfg(feature = "command")]
mod command;
mod constraints;
mod pairing;
mod property;
mod quote;
mod render;
mod resource;
mod rule_text;
mod rust;
mod shapes;
mod side;
mod templates;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use change::{Breaks, Change, Kind};
#[cfg(feature = "command")]
pub use command::{Command, Format};
pub use quote::code;
pub use rust::Spelling;
pub use side::Side;

use change::{Site, service_of};
use quote::count;
use resource::Comparison;
use rust::Api;

/// The changes from one side to another.
#[derive(Clone, Debug)]
pub struct Diff {
    /// What the old side is called.
    pub old: String,
    /// What the new side is called.
    pub new: String,
    /// The changes, sorted by name.
    pub changes: Vec<Change>,
    uses: Option<templates::Uses>,
}

impl Diff {
    /// Compares two sides.
    pub fn new(old: &Side, new: &Side, spelling: Spelling) -> Self {
        // The property types that come or go with a resource are no changes of their own.
        let contents = |name, resource| serde_json::json!({"types": Vec::from_iter(Api::new(name, resource, spelling).builders())});
        let mut changes = services(old, new);
        for (name, pair) in outer_join(&old.model.resources, &new.model.resources) {
            match pair {
                // An equal resource may have renames, where `names.toml` keeps the old names.
                (Some(before), Some(after))
                    if before == after && old.kept(name) == new.kept(name) => {}
                (Some(before), Some(after)) => {
                    let sides = ((old, before), (new, after));
                    changes.extend(Comparison::new(name, sides, spelling).changes());
                }
                (Some(before), None) => changes.push(
                    Change::new(Kind::ResourceRemoved, "was removed")
                        .breaking_rust(true)
                        .breaking_templates(true)
                        .between(contents(name, before), ())
                        .at(name, Site::Resource),
                ),
                (None, after) => changes.push(
                    Change::new(Kind::ResourceAdded, "is a new resource")
                        .between((), after.map(|after| contents(name, after)))
                        .at(name, Site::Nowhere),
                ),
            }
        }
        changes.sort_by(|a, b| (&a.name, a.kind).cmp(&(&b.name, b.kind)));
        Self { old: old.label.clone(), new: new.label.clone(), changes, uses: None }
    }

    /// Whether any change breaks Rust code or templates.
    pub fn breaks(&self) -> bool {
        self.changes.iter().any(|change| change.breaks.any())
    }
}

fn services(old: &Side, new: &Side) -> Vec<Change> {
    fn sizes(side: &Side) -> BTreeMap<&str, usize> {
        let mut sizes = BTreeMap::new();
        for name in side.model.resources.keys() {
            *sizes.entry(service_of(name)).or_default() += 1;
        }
        sizes
    }
    let (old, new) = (sizes(old), sizes(new));
    let change = |(name, pair): (&&str, (Option<&usize>, Option<&usize>))| {
        let change = match pair {
            (None, Some(&size)) => {
                let detail = format!("is a new service with {}", count(size, "resource"));
                Change::new(Kind::ServiceAdded, detail)
            }
            (Some(&size), None) => {
                let detail = format!("was removed with its {}", count(size, "resource"));
                let change = Change::new(Kind::ServiceRemoved, detail);
                change.breaking_rust(true).breaking_templates(true)
            }
            _ => return None,
        };
        Some(change.at(name, Site::Nowhere))
    };
    outer_join(&old, &new).filter_map(change).collect()
}

/// Every key of either map, with its value in each.
fn outer_join<'a, K: Ord, V>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (&'a K, (Option<&'a V>, Option<&'a V>))> {
    let keys: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    keys.into_iter().map(|key| (key, (old.get(key), new.get(key))))
}
