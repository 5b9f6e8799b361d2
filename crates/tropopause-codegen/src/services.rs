//! Groups a model's resources into services, and gives each its module and feature.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use rayon::prelude::*;
use tropopause_core::ResourceTable;
use tropopause_spec::{Model, model};

use crate::names::{self, ResourceNames};

/// How many features the public crate registry allows a crate.
pub const MAX_FEATURES: usize = 300;
/// The feature that enables all of the modules in [`Model::shared_modules`].
pub const SHARED_FEATURE: &str = "rare";
/// The features that name no service: `all`, `read`, `tables` and the shared one.
const OTHER_FEATURES: usize = 4;

pub(crate) struct Service<'a> {
    /// How its types' names start, such as `AWS::EMR`.
    pub(crate) prefix: &'a str,
    pub(crate) module: String,
    pub(crate) feature: String,
    pub(crate) resources: Vec<Resource<'a>>,
}

pub(crate) struct Resource<'a> {
    pub(crate) table: &'static ResourceTable,
    /// For what only the doc comments need.
    pub(crate) model: &'a model::Resource,
    pub(crate) names: ResourceNames,
}

fn prefix(type_name: &str) -> &str {
    type_name.rsplit_once("::").map_or(type_name, |(prefix, _)| prefix)
}

/// The services of `model`, sorted by module.
pub(crate) fn group<'a>(
    model: &'a Model,
    regions: &'static [&'static str],
) -> Result<Vec<Service<'a>>> {
    let mut by_prefix: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (name, resource) in &model.resources {
        by_prefix.entry(prefix(name)).or_default().push((name, resource));
    }
    let services = by_prefix.into_par_iter().map(|(prefix, members)| {
        let tables: Vec<_> =
            members.iter().map(|(name, resource)| resource.table(name, regions)).collect();
        let resources = (names::resources(&tables).into_iter().zip(tables).zip(members))
            .map(|((names, table), (_, model))| Resource { table, model, names });
        let module = names::service_module(prefix);
        let feature = if model.shared_modules.contains(&module) { SHARED_FEATURE } else { &module };
        Service { prefix, feature: feature.into(), module, resources: resources.collect() }
    });
    let mut services: Vec<Service> = services.collect();
    services.sort_by(|one, other| one.module.cmp(&other.module));
    if let Some([one, other]) =
        services.array_windows().find(|[one, other]| one.module == other.module)
    {
        bail!("{} and {} would both be the module `{}`", one.prefix, other.prefix, one.module);
    }
    Ok(services)
}

/// How many more services can have a feature of their own. It is negative past the limit.
pub fn features_left(model: &Model) -> isize {
    let modules: BTreeSet<String> =
        model.resources.keys().map(|name| names::service_module(prefix(name))).collect();
    left_after(modules.difference(&model.shared_modules).count())
}

pub(crate) fn left_after(own_features: usize) -> isize {
    (MAX_FEATURES - OTHER_FEATURES).cast_signed() - own_features.cast_signed()
}
