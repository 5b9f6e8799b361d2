//! What users can ask of the checker.

use std::sync::Arc;

use tropopause_core::{Path, View};

use crate::Template;

/// What the user has asked of the checker: a region, allowed codes, hooks of their own.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) region: Option<String>,
    pub(super) allowed: Vec<(String, Path)>,
    pub(super) hooks: Vec<UserHook>,
}

#[derive(Clone)]
pub(super) struct UserHook {
    types: String,
    pub code: &'static str,
    pub run: Arc<dyn Fn(View<'_>) + Send + Sync>,
}

impl UserHook {
    pub fn applies_to(&self, type_name: &str) -> bool {
        match self.types.strip_suffix('*') {
            Some(prefix) => type_name.starts_with(prefix),
            None => type_name == self.types,
        }
    }
}

impl std::fmt::Debug for UserHook {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("UserHook").field(&self.types).field(&self.code).finish()
    }
}

impl Template {
    /// Checks that every resource type exists in `region`, such as `eu-west-1`.
    pub fn region(&mut self, region: &str) -> &mut Self {
        self.settings.region = Some(region.into());
        self
    }

    /// Leaves out the findings of `code` at `path` and below it:
    /// `t.allow("invalid-value", "Resources.Function.Properties.Runtime")`.
    ///
    /// This is not written to the template. To allow a finding for whoever checks the file, use
    /// the key `tropopause` in the template's or the resource's `Metadata`.
    pub fn allow(&mut self, code: &str, path: impl Into<Path>) -> &mut Self {
        self.settings.allowed.push((code.into(), path.into()));
        self
    }

    /// Runs `hook` on the properties of every resource of the type `types`, and reports what it
    /// fails under `code`. `types` may end in `*`, as in `AWS::S3::*`.
    ///
    /// The hook runs once for each way that the conditions it meets can turn out.
    pub fn hook(
        &mut self,
        types: &str,
        code: &'static str,
        hook: impl Fn(View<'_>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.settings.hooks.push(UserHook { types: types.into(), code, run: Arc::new(hook) });
        self
    }
}
