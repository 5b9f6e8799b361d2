//! The findings that the user has allowed, in Rust or in `Metadata`.

use std::collections::HashSet;

use tropopause_core::{Path, Value};

use super::{Settings, code};
use crate::Finding;

/// The key in a template's or a resource's `Metadata` that is addressed to the checker.
pub(super) const METADATA_KEY: &str = "tropopause";

/// Codes, each with the dotted path at and below which it is allowed.
pub(super) struct Allowed<'a>(HashSet<(&'a str, String)>);

impl<'a> Allowed<'a> {
    pub fn new(settings: &'a Settings, root: &'a Value) -> Self {
        let in_rust = settings.allowed.iter().map(|(code, path)| (code.as_str(), path.to_string()));
        let mut allowed = Self(in_rust.collect());
        allowed.read(root, "");
        if let Some(resources) = root.get("Resources").and_then(Value::as_map) {
            for (id, resource) in resources.iter() {
                allowed.read(resource, &format!("Resources.{id}"));
            }
        }
        allowed
    }

    /// Reads the `Metadata` of `owner`, whose paths start at `base`.
    fn read(&mut self, owner: &'a Value, base: &str) {
        let entries = || owner.get("Metadata")?.get(METADATA_KEY)?.get("allow")?.as_list();
        for entry in entries().unwrap_or_default() {
            let text = |key| entry.get(key).and_then(Value::as_text);
            if let Some(code) = text("code") {
                let path = format!("{base}.{}", text("path").unwrap_or_default());
                self.0.insert((code, path.trim_matches('.').into()));
            }
        }
    }

    pub fn covers(&self, finding: &Finding) -> bool {
        let steps = &finding.path.0;
        let covers = |length| self.0.contains(&(finding.code, steps[..length].join(".")));
        !self.0.is_empty() && code::can_be_allowed(finding.code) && (0..=steps.len()).any(covers)
    }
}

/// How to allow `code` at `path`, for the author of a Rust program or of a file.
pub(super) fn how_to(code: &str, path: &Path, in_rust: bool) -> String {
    if in_rust {
        let call = format!("`template.allow({code:?}, {:?})`", path.to_string());
        return match code::escape_hatch(code) {
            Some(hatch) => format!("if AWS has added it lately, use `{hatch}`, or call {call}"),
            None => format!("if this is right after all, call {call}"),
        };
    }
    let (owner, steps) = match path.0.as_slice() {
        [section, _, steps @ ..] if section == "Resources" => ("resource", steps),
        steps => ("template", steps),
    };
    format!(
        "if this is right after all, add to the {owner}'s Metadata: \
         `{METADATA_KEY}: {{allow: [{{code: {code}, path: {:?}}}]}}`",
        steps.join(".")
    )
}
