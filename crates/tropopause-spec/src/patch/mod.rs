//! Our corrections to AWS's data, and the bindings of hooks. `docs/hooks.md` has the format.
//!
//! A target is a resource type and a path of property names, which passes through lists and maps:
//! `AWS::EMR::Cluster/Instances/CoreInstanceGroup/Market`. Paths outlive the names of types.

mod change;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use toml::Spanned;
use tropopause_core::Hook;

use crate::Source;
use crate::model::{Model, Resource, Rule};
use crate::shapes::leak_str;
use change::Change;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    patch: Vec<Patch>,
    #[serde(default)]
    hook: Vec<Binding>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patch {
    at: Vec<Spanned<String>>,
    reason: String,
    /// The shape that the target has without the patch: `string`, `list of enum`, `resource`,
    /// or `nothing` for a property that is not there.
    expect: String,
    change: Change,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Binding {
    /// A function in the hooks crate's module that is named like this file.
    function: String,
    /// Targets whose type it checks, wherever that type is used.
    #[serde(default)]
    types: Vec<Spanned<String>>,
    /// Targets whose value it checks.
    #[serde(default)]
    properties: Vec<Spanned<String>>,
}

/// Applies every file, and reports every patch and binding that no longer fits.
pub(crate) fn apply(model: &mut Model, sources: &[Source]) -> Result<()> {
    let mut faults = Vec::new();
    for source in sources {
        let (file, text) = (source.toml::<File>()?, source.text()?);
        let mut attempt =
            |target: &Spanned<String>, action: &dyn Fn(&mut Resource, &[&str]) -> Result<()>| {
                let steps: Vec<&str> = target.get_ref().split('/').collect();
                let resource =
                    model.resources.get_mut(steps[0]).context("the resource type is gone");
                if let Err(cause) = resource.and_then(|resource| action(resource, &steps[1..])) {
                    let line = text[..target.span().start].matches('\n').count() + 1;
                    faults.push(format!("{}:{line}: {}: {cause}", source.name, target.get_ref()));
                }
            };
        for patch in &file.patch {
            if patch.at.is_empty() || patch.reason.trim().is_empty() {
                bail!("{}: every patch needs a target and a reason", source.name);
            }
            patch
                .at
                .iter()
                .for_each(|target| attempt(target, &|resource, path| patch.apply(resource, path)));
        }
        for binding in &file.hook {
            let hook = binding.rule(source).with_context(|| source.name.clone())?;
            for target in &binding.types {
                attempt(target, &|resource, path| bind_type(resource, path, hook));
            }
            for target in &binding.properties {
                attempt(target, &|resource, path| bind_property(resource, path, hook));
            }
        }
    }
    if !faults.is_empty() {
        bail!("obsolete patches or hook bindings; mend or delete them:\n  {}", faults.join("\n  "));
    }
    Ok(())
}

impl Patch {
    fn apply(&self, resource: &mut Resource, path: &[&str]) -> Result<()> {
        let found = match path.split_last() {
            None => "resource".into(),
            Some((name, parents)) => {
                let owner = resource.owner_at(parents).context("the path is gone")?;
                let property = resource.structure_mut(owner.as_deref()).properties.get(*name);
                property.map_or("nothing".into(), |property| property.ty.shape.to_string())
            }
        };
        if found != self.expect {
            bail!("the patch expects `{}` and finds `{found}`", self.expect);
        }
        let before = resource.clone();
        self.change.apply(resource, path)?;
        resource.drop_unused_enums();
        if *resource == before {
            bail!("the patch changes nothing, as the data says the same");
        }
        Ok(())
    }
}

impl Binding {
    /// The hook under its code, `module-function-name`. The generator derives the function's path
    /// from the code, so the function here is never called.
    fn rule(&self, source: &Source) -> Result<Rule> {
        let module =
            std::path::Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        for name in [&*module, &self.function] {
            let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
            if !is_name {
                bail!("{name:?} is no name of a hook's module or function");
            }
        }
        if self.types.is_empty() && self.properties.is_empty() {
            bail!("the hook `{}` has no `types` and no `properties`", self.function);
        }
        let code = format!("{module}-{}", self.function.replace('_', "-"));
        Ok(Rule::Hook(Hook(leak_str(&code), |_| {})))
    }
}

fn bind_type(resource: &mut Resource, path: &[&str], hook: Rule) -> Result<()> {
    let owner = resource.owner_at(path).context("the hook's type is gone")?;
    add_rule(&mut resource.structure_mut(owner.as_deref()).rules, hook);
    Ok(())
}

fn bind_property(resource: &mut Resource, path: &[&str], hook: Rule) -> Result<()> {
    let property = resource.property_at(path).context("the hook's property is gone")?;
    add_rule(&mut property.ty.rules, hook);
    Ok(())
}

/// Adds `rule` unless it is there, be it with its names in another order.
fn add_rule(rules: &mut Vec<Rule>, rule: Rule) {
    let covers = |old: &[&str], new: &[&str]| new.iter().all(|name| old.contains(name));
    let states_it = |old: &Rule| match (*old, rule) {
        (Rule::ExactlyOne(old), Rule::ExactlyOne(new))
        | (Rule::AtLeastOne(old), Rule::AtLeastOne(new)) => covers(old, new) && covers(new, old),
        (Rule::Excludes(first, old), Rule::Excludes(name, new))
        | (Rule::Needs(first, old), Rule::Needs(name, new)) => first == name && covers(old, new),
        _ => *old == rule,
    };
    if !rules.iter().any(states_it) {
        rules.push(rule);
    }
}
