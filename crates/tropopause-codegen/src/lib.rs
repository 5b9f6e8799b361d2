//! Generates Rust types from CloudFormation's specification, registry schemas and JSON Schemas.
//!
//! To generate your own types from a `build.rs`, see [`OwnTypes`].
//!
//! [`generate`] is a pure function from a model to [`Files`], which then writes or checks itself.

mod emit;
mod files;
pub mod names;
mod own_types;
mod services;
mod summary;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tropopause_spec::Model;

pub use files::{Changes, Files};
pub use own_types::{OwnTypes, catalog};
pub use services::{MAX_FEATURES, SHARED_FEATURE, features_left};
pub use summary::Summary;
pub use tropopause_spec::Target;

/// What the generated files make up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The crate `tropopause`, as a member of this project's workspace.
    Member,
    /// The crate `tropopause`, outside any workspace. It finds the runtime's crates in this folder.
    Standalone(PathBuf),
    /// A `mod.rs` and its modules, for a crate that depends on `tropopause`.
    Module,
}

/// The Rust code for `model`. The same model always gives the same bytes.
///
/// # Errors
/// Two services would have the same module, or the crate would have too many features.
pub fn generate(model: &Model, layout: &Layout) -> Result<Files> {
    let regions = model.regions();
    let services = services::group(model, regions)?;
    let mut jobs = emit::jobs(&services, regions, layout);
    // The longest first, so that no core is left waiting at the end.
    jobs.sort_by_key(|job| std::cmp::Reverse(job.weight));
    let printed: Result<Vec<_>> = jobs.into_iter().par_bridge().map(emit::Job::print).collect();
    let mut files = Files(printed?.into_iter().collect());
    if *layout != Layout::Module {
        files.0.insert("Cargo.toml".into(), emit::manifest(&services, layout)?);
        files.0.insert("rustfmt.toml".into(), emit::rustfmt_settings());
    }
    Ok(files)
}
