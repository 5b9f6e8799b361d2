//! What a model holds, for the end of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rayon::prelude::*;
use tropopause_core::{Matcher, Rule};
use tropopause_spec::Model;

/// Counts of what is generated from a model, and the patterns that are not checked.
#[derive(Debug, Default)]
pub struct Summary {
    /// The number of services.
    pub services: usize,
    /// The number of resource types.
    pub resources: usize,
    /// The number of property types.
    pub property_types: usize,
    /// The number of enums.
    pub enums: usize,
    /// The number of distinct hooks.
    pub hooks: usize,
    /// Each distinct pattern, with its matcher and the first resource type that has it.
    pub patterns: BTreeMap<&'static str, (Matcher, &'static str)>,
}

impl Summary {
    /// Counts what `model` holds.
    pub fn of(model: &Model) -> Self {
        let mut summary = Self { resources: model.resources.len(), ..Self::default() };
        let (mut services, mut hooks) = (BTreeSet::new(), BTreeSet::new());
        let tables: Vec<_> =
            model.resources.par_iter().map(|(name, resource)| resource.table(name, &[])).collect();
        for table in tables {
            let name = table.name();
            services.insert(name.rsplit_once("::").map(|(prefix, _)| prefix));
            summary.property_types += table.types.len();
            summary.enums += table.enums.len();
            table.for_each_rule(&mut |rule| match *rule {
                Rule::Hook(hook) => drop(hooks.insert(hook.0)),
                Rule::Pattern(source, matcher) => {
                    summary.patterns.entry(source).or_insert((*matcher, name));
                }
                _ => {}
            });
        }
        Self { services: services.len(), hooks: hooks.len(), ..summary }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { services, resources, property_types, enums, hooks, patterns } = self;
        let mut unchecked = 0;
        for (source, (_, resource)) in
            patterns.iter().filter(|(_, (matcher, _))| *matcher == Matcher::Unsupported)
        {
            writeln!(f, "pattern not checked, in {resource}: {source:?}")?;
            unchecked += 1;
        }
        if !patterns.is_empty() {
            let wider = patterns
                .values()
                .filter(|(matcher, _)| matches!(matcher, Matcher::Wider(_)))
                .count();
            writeln!(
                f,
                "{} of {} distinct patterns are checked, {wider} of them in a wider form",
                patterns.len() - unchecked,
                patterns.len()
            )?;
        }
        let count = |count: &usize, what: &str| {
            format!("{count} {what}{}", if *count == 1 { "" } else { "s" })
        };
        write!(f, "{} in {}, ", count(resources, "resource type"), count(services, "service"))?;
        write!(
            f,
            "{}, {}, {}",
            count(property_types, "property type"),
            count(enums, "enum"),
            count(hooks, "hook")
        )
    }
}
