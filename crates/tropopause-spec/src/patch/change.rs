//! The closed set of things that a patch can do.

use std::collections::BTreeMap;
use std::mem::discriminant;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::add_rule;
use crate::model::{Presence, Property, Resource, Rule, Shape, Type, Update};
use crate::names::TypeNames;
use crate::shapes::{leak_str, leak_strs};

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Change {
    // Of a property. What is about scalars reaches the items of a list or a map.
    /// Gives it this shape, or adds it with this shape.
    shape: Option<String>,
    /// Lets it take this shape too.
    also: Option<String>,
    required: Option<bool>,
    /// Adds allowed strings. One that differs from AWS's only in case replaces it, if case is ignored.
    values: Vec<String>,
    /// Other spellings that the service takes. They get no variant in the Rust enum.
    aliases: Vec<String>,
    any_case: Option<bool>,
    /// The allowed values of a number.
    numbers: Vec<i64>,
    min: Option<f64>,
    max: Option<f64>,
    min_length: Option<u32>,
    max_length: Option<u32>,
    pattern: Option<String>,
    format: Option<String>,
    /// Limits `pattern` and `format` to where the properties beside this one have these values.
    when: BTreeMap<String, String>,
    /// No two items of a list agree in all of these properties.
    unique_by: Vec<String>,
    /// Takes AWS's constraints of these kinds away, from a property or from its type.
    drop: Vec<Constraint>,

    // Of the resource, or of the type that a property has.
    open: Option<bool>,
    exactly_one: Vec<String>,
    at_least_one: Vec<String>,
    excludes: BTreeMap<String, Vec<String>>,
    needs: BTreeMap<String, Vec<String>>,

    // Of the resource.
    /// Adds attributes, or gives them another shape.
    attributes: BTreeMap<String, String>,
    ref_format: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Constraint {
    Values,
    Length,
    Pattern,
    Format,
    Range,
    Count,
    Unique,
    Combinations,
}

impl Constraint {
    fn of(rule: &Rule) -> Option<Self> {
        Some(match rule {
            Rule::Values(_) | Rule::ValuesAnyCase(_) => Self::Values,
            Rule::MinLength(_) | Rule::MaxLength(_) => Self::Length,
            Rule::Pattern(..) | Rule::Keys(_) => Self::Pattern,
            Rule::Format(_) | Rule::AnyOf([[Rule::Format(_)], ..]) => Self::Format,
            Rule::Min(_) | Rule::Max(_) | Rule::Above(_) | Rule::Below(_) | Rule::MultipleOf(_) => {
                Self::Range
            }
            Rule::MinItems(_)
            | Rule::MaxItems(_)
            | Rule::MaxUniqueItems(_)
            | Rule::MinEntries(_)
            | Rule::MaxEntries(_) => Self::Count,
            Rule::Unique | Rule::UniqueKeys(_) => Self::Unique,
            Rule::Hook(_) => return None,
            _ => Self::Combinations,
        })
    }
}

impl Change {
    pub(super) fn apply(&self, resource: &mut Resource, path: &[&str]) -> Result<()> {
        let of_property = self.is_of_scalars()
            || !self.unique_by.is_empty()
            || !self.when.is_empty()
            || self.shape.is_some()
            || self.also.is_some()
            || self.required.is_some();
        let of_type =
            self.open.is_some() || !self.combinations().is_empty() || !self.unique_by.is_empty();
        let of_resource = !self.attributes.is_empty() || self.ref_format.is_some();

        match path.split_last() {
            Some(_) if of_resource => bail!("`attributes` and `ref_format` are for a resource"),
            Some((name, parents)) if !self.when.is_empty() => {
                return self.conditional(resource, parents, name);
            }
            Some((name, parents)) => self.property(resource, parents, name)?,
            None if of_property => bail!("this change is for a property"),
            None => self.resource(resource)?,
        }
        match resource.owner_at(path) {
            Some(owner) => self.structure(resource, owner.as_deref()),
            None if of_type => bail!("this change is for a type with properties"),
            None => Ok(()),
        }
    }

    fn resource(&self, resource: &mut Resource) -> Result<()> {
        for (name, shape) in &self.attributes {
            resource.attributes.insert(name.clone(), parse_shape(shape)?);
        }
        resource.ref_format = self.ref_format.as_deref().map(leak_str).or(resource.ref_format);
        Ok(())
    }

    fn structure(&self, resource: &mut Resource, name: Option<&str>) -> Result<()> {
        let structure = resource.structure_mut(name);
        let pairs = self.excludes.iter().chain(&self.needs);
        let paired = pairs.flat_map(|(name, others)| others.iter().chain([name]));
        let mut names =
            self.exactly_one.iter().chain(&self.at_least_one).chain(paired).chain(&self.unique_by);
        if let Some(gone) = names.find(|name| !structure.properties.contains_key(*name)) {
            bail!("the property `{gone}` is gone");
        }
        self.drop_from(&mut structure.rules);
        structure.open = self.open.unwrap_or(structure.open);
        for rule in self.combinations() {
            add_rule(&mut structure.rules, rule);
        }
        Ok(())
    }

    fn property(&self, resource: &mut Resource, parents: &[&str], name: &str) -> Result<()> {
        let owner = resource.owner_at(parents).context("the path is gone")?;
        let present = resource.structure_mut(owner.as_deref()).properties.get(name).cloned();
        let new = || Property {
            ty: Shape::Any.into(),
            presence: Presence::Optional,
            update: Update::InPlace,
            primitive: None,
            description: None,
        };
        let mut property = present
            .or_else(|| self.shape.is_some().then(new))
            .context("a new property needs a `shape`")?;

        if let Some(shape) = &self.shape {
            property.ty = parse_shape(shape)?;
        }
        if let Some(shape) = &self.also {
            property.ty = Type::either([property.ty, parse_shape(shape)?]);
        }
        property.presence = match (self.required, property.presence) {
            (Some(true), Presence::Optional) => Presence::Checked,
            (Some(false), _) => Presence::Optional,
            (_, presence) => presence,
        };
        self.drop_from(&mut property.ty.rules);
        self.check_fit(&property.ty)?;
        if let Some(keys) = names(&self.unique_by) {
            add_rule(&mut property.ty.rules, Rule::UniqueKeys(keys));
        }
        let enum_name = format!("{} {name}", owner.as_deref().unwrap_or_default());
        property.ty.for_each_leaf_mut(&mut |leaf| self.scalar(resource, leaf, &enum_name));
        resource.structure_mut(owner.as_deref()).properties.insert(name.into(), property);
        Ok(())
    }

    fn conditional(&self, resource: &mut Resource, parents: &[&str], name: &str) -> Result<()> {
        let rules = self.scalar_rules();
        let constraints_alone = Self {
            when: self.when.clone(),
            pattern: self.pattern.clone(),
            format: self.format.clone(),
            ..Self::default()
        };
        if rules.is_empty() || *self != constraints_alone {
            bail!("`when` goes with `format` or `pattern`, and nothing else");
        }
        let owner = resource.owner_at(parents).context("the path is gone")?;
        let structure = resource.structure_mut(owner.as_deref());
        let mut test = vec![Rule::Requires(leak_strs(self.when.keys()))];
        for (other, value) in &self.when {
            if !structure.properties.contains_key(other) {
                bail!("the property `{other}` is gone");
            }
            test.push(Rule::Property(
                leak_str(other),
                vec![Rule::Values(leak_strs([value]))].leak(),
            ));
        }
        let then = vec![Rule::Property(leak_str(name), rules.leak())];
        let sets: [&[Rule]; 3] = [test.leak(), then.leak(), &[]];
        add_rule(&mut structure.rules, Rule::If(Box::leak(Box::new(sets))));
        Ok(())
    }

    /// Refuses a change that the property's shape would leave without effect.
    fn check_fit(&self, ty: &Type) -> Result<()> {
        let (mut has_strings, mut has_enums) = (false, false);
        ty.for_each_leaf(&mut |leaf| {
            has_strings |= leaf.shape == Shape::String;
            has_enums |= matches!(leaf.shape, Shape::Enum(_));
        });
        let gets_enum = has_enums || has_strings && !self.values.is_empty();
        if self.is_of_enums() && !gets_enum {
            bail!("`values` are for a string, and `aliases` and `any_case` for one with values");
        }
        if !self.unique_by.is_empty() && !matches!(ty.shape, Shape::List(_)) {
            bail!("`unique_by` is for a list");
        }
        Ok(())
    }

    fn is_of_enums(&self) -> bool {
        !self.values.is_empty() || !self.aliases.is_empty() || self.any_case.is_some()
    }

    fn is_of_scalars(&self) -> bool {
        self.is_of_enums() || !self.scalar_rules().is_empty()
    }

    fn scalar(&self, resource: &mut Resource, ty: &mut Type, enum_name: &str) {
        self.drop_from(&mut ty.rules);
        if matches!(ty.shape, Shape::Enum(_)) && self.drop.contains(&Constraint::Values) {
            ty.shape = Shape::String;
        }
        if ty.shape == Shape::String && !self.values.is_empty() {
            ty.shape = Shape::Enum(
                TypeNames::of(resource).claim(&[enum_name, &format!("{enum_name} Value")]),
            );
        }
        if let Shape::Enum(name) = &ty.shape {
            let list = resource.enums.entry(name.clone()).or_default();
            list.any_case = self.any_case.unwrap_or(list.any_case);
            list.values.retain(|old| {
                !(list.any_case && self.values.iter().any(|new| new.eq_ignore_ascii_case(old)))
            });
            list.values.extend_from_slice(&self.values);
            list.values.sort();
            list.values.dedup();
        }
        for rule in self.scalar_rules() {
            set_rule(&mut ty.rules, rule);
        }
        if matches!(ty.shape, Shape::Enum(_)) && !self.aliases.is_empty() {
            let rules = vec![Rule::Values(leak_strs(&self.aliases))];
            *ty = Type::either([ty.clone(), Type { shape: Shape::String, rules }]);
        }
    }

    fn combinations(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        rules.extend(names(&self.exactly_one).map(Rule::ExactlyOne));
        rules.extend(names(&self.at_least_one).map(Rule::AtLeastOne));
        for (name, others) in &self.excludes {
            rules.push(Rule::Excludes(leak_str(name), leak_strs(others)));
        }
        for (name, others) in &self.needs {
            rules.push(Rule::Needs(leak_str(name), leak_strs(others)));
        }
        rules
    }

    fn scalar_rules(&self) -> Vec<Rule> {
        let numbers = || Rule::Values(leak_strs(self.numbers.iter().map(i64::to_string)));
        let rules = [
            (!self.numbers.is_empty()).then(numbers),
            self.min.map(Rule::Min),
            self.max.map(Rule::Max),
            self.min_length.map(Rule::MinLength),
            self.max_length.map(Rule::MaxLength),
            self.pattern.as_deref().map(crate::pattern::rule),
            self.format.as_deref().map(|format| Rule::Format(leak_str(format))),
        ];
        rules.into_iter().flatten().collect()
    }

    fn drop_from(&self, rules: &mut Vec<Rule>) {
        rules.retain(|rule| Constraint::of(rule).is_none_or(|kind| !self.drop.contains(&kind)));
    }
}

fn names(list: &[String]) -> Option<&'static [&'static str]> {
    (!list.is_empty()).then(|| leak_strs(list))
}

/// Puts `rule` in the place of the first one of its kind, or adds it.
fn set_rule(rules: &mut Vec<Rule>, rule: Rule) {
    match rules.iter_mut().find(|old| discriminant(*old) == discriminant(&rule)) {
        Some(old) => *old = rule,
        None => rules.push(rule),
    }
}

/// Reads a shape as `Display` writes it, but for those that name a type.
fn parse_shape(words: &str) -> Result<Type> {
    let shape = match words.split_once(" of ") {
        Some(("list", item)) => Shape::List(Box::new(parse_shape(item)?)),
        Some(("map", item)) => Shape::Map(Box::new(parse_shape(item)?)),
        _ => [
            Shape::String,
            Shape::Integer,
            Shape::Number,
            Shape::Boolean,
            Shape::Object,
            Shape::Any,
        ]
        .into_iter()
        .find(|shape| shape.to_string() == words)
        .with_context(|| format!("`{words}` is no shape that a patch can give"))?,
    };
    Ok(shape.into())
}
