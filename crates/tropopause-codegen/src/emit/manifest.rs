//! The generated crate's `Cargo.toml` and `rustfmt.toml`.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

use crate::files::HEADER;
use crate::services::{self, Service};
use crate::{Layout, MAX_FEATURES, SHARED_FEATURE};

pub(crate) fn manifest(services: &[Service], layout: &Layout) -> Result<String> {
    let features: BTreeSet<&str> =
        services.iter().map(|service| service.feature.as_str()).collect();
    let left =
        services::left_after(features.iter().filter(|feature| **feature != SHARED_FEATURE).count());
    if left < 0 && *layout == Layout::Member {
        bail!(
            "the crate would have {} more features than the {MAX_FEATURES} allowed; add the new services to `shared` in spec/names.toml",
            -left
        );
    }

    let mut manifest: DocumentMut = include_str!("manifest.toml").parse()?;
    if let Layout::Standalone(crates) = layout {
        manifest.remove("lints");
        let mut package = Table::from_iter([
            ("name", "tropopause"),
            ("version", env!("CARGO_PKG_VERSION")),
            ("edition", "2024"),
        ]);
        package["publish"] = value(false);
        manifest["package"] = Item::Table(package);
        manifest["workspace"] = Item::Table(Table::new());
        for name in ["tropopause-core", "tropopause-hooks", "tropopause-template"] {
            let path = crates.join(name).display().to_string();
            manifest["dependencies"][name] = value(InlineTable::from_iter([("path", path)]));
        }
    }
    let mut all = Array::from_iter(features.iter().copied());
    all.iter_mut().for_each(|feature| feature.decor_mut().set_prefix("\n    "));
    all.set_trailing_comma(true);
    all.set_trailing("\n");
    manifest["features"]["all"] = value(all);
    for feature in features {
        manifest["features"][feature] = value(Array::new());
    }
    Ok(format!("# {HEADER}\n\n{manifest}"))
}

pub(crate) fn rustfmt_settings() -> String {
    format!("# {HEADER}\n\ndisable_all_formatting = true\n")
}
