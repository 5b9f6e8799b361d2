//! JSON Schema's nodes as shapes and named types.

use std::collections::{BTreeMap, HashMap, VecDeque};

use anyhow::{Result, bail};
use serde_json::Value;
use tropopause_core::Kind;

use super::document::{Document, Parts, entries, items};
use super::inline::{InlineTypes, singular};
use super::nodes::{
    declares_properties, implied_kinds, is_closed, kinds, required, shapes_a_struct,
};
use super::rules;
use crate::model::{Enum, Presence, Property, Resource, Rule, Shape, Struct, Type, Update};
use crate::names::{TypeNames, pascal_case};
use crate::shapes::{leak, leak_strs};

/// How deep lists, maps and alternatives may nest inside one property.
const MAX_NESTING: usize = 32;

pub(super) fn lower(document: &mut Document) -> Result<Resource> {
    let root = document.parts(document.root)?;
    if !document.root.is_object() || kinds(&root).is_some_and(|kinds| !kinds.contains(&Kind::Map)) {
        bail!("a resource's properties are an object, and this schema describes none");
    }
    let (resource, names, named, inline, waiting, around) = Default::default();
    let mut lowering = Lowering { document, resource, names, named, inline, waiting, around };
    lowering.resource.body = lowering.structure("", &root)?;
    while let Some((name, parts)) = lowering.waiting.pop_front() {
        let structure = lowering.structure(&name, &parts)?;
        lowering.resource.types.insert(name, structure);
    }
    lowering.inline.rename_shared(&mut lowering.resource);
    Ok(lowering.resource)
}

struct Lowering<'a, 'd> {
    document: &'d mut Document<'a>,
    resource: Resource,
    names: TypeNames,
    /// The name that was given to the struct or enum that these nodes define.
    named: HashMap<Vec<*const Value>, String>,
    inline: InlineTypes,
    /// Structs that are named but not yet read. A queue keeps deep chains off the stack.
    waiting: VecDeque<(String, Parts<'a>)>,
    /// The nodes between the present one and its struct.
    around: Vec<&'a Value>,
}

/// The property that a node is the type of. It names what has no name of its own.
#[derive(Clone, Copy)]
struct Site<'s> {
    owner: &'s str,
    property: &'s str,
}

impl<'a> Lowering<'a, '_> {
    fn ty(&mut self, node: &'a Value, site: Site) -> Result<Type> {
        if self.around.len() > MAX_NESTING
            || self.around.iter().any(|outer| std::ptr::eq(*outer, node))
        {
            self.document.warn(node, "it nests without end, or too deeply, outside of any object");
            return Ok(Shape::Any.into());
        }
        let parts = self.document.parts(node)?;
        self.around.push(node);
        let ty = self.of_parts(&parts, site);
        self.around.pop();
        ty
    }

    fn of_parts(&mut self, parts: &Parts<'a>, site: Site) -> Result<Type> {
        let is_struct = parts.nodes.iter().any(|(node, _)| declares_properties(node));
        let mut kinds = kinds(parts).unwrap_or_else(|| implied_kinds(parts, is_struct));
        kinds.retain(|kind| *kind != Kind::Null);

        let mut alternatives = Vec::new();
        let is_bare = kinds.is_empty()
            || kinds == [Kind::Map] && !is_struct && !parts.has(&["patternProperties"]);
        if is_bare && let Some(branches) = parts.first("oneOf").or_else(|| parts.first("anyOf")) {
            for branch in items(Some(branches)).iter().filter(|branch| branch["type"] != "null") {
                alternatives.push(self.ty(branch, site)?);
            }
            if alternatives.iter().all(|ty| ty.shape == Shape::Any) {
                alternatives.clear();
            }
        }
        // A struct has its rules in its own table.
        let only_struct = is_struct && kinds == [Kind::Map];
        let mut rules =
            if only_struct { Vec::new() } else { rules::of_value(self.document, parts, 0)? };
        if alternatives.is_empty() {
            if !is_struct {
                rules.extend(rules::of_branches(self.document, parts, 0)?);
                rules.extend(required(parts).map(|names| Rule::Requires(leak_strs(names))));
            }
            for kind in &kinds {
                alternatives.push(self.of_kind(*kind, parts, site, is_struct, &mut rules)?);
            }
        }
        if kinds.is_empty()
            && let Some((node, _)) =
                parts.nodes.iter().find(|(node, _)| node.get("type").is_some_and(|ty| ty != "null"))
        {
            self.document.warn(node, "its `type` names no kind of value that a template can hold");
        }
        let mut ty = Type::either(alternatives);
        ty.rules.extend(rules.into_iter().filter(|rule| *rule != Rule::Undecidable));
        Ok(ty)
    }

    fn of_kind(
        &mut self,
        kind: Kind,
        parts: &Parts<'a>,
        site: Site,
        is_struct: bool,
        rules: &mut Vec<Rule>,
    ) -> Result<Type> {
        let shape = match kind {
            Kind::String => self.enumeration(parts, site, rules).map_or(Shape::String, Shape::Enum),
            Kind::Integer => Shape::Integer,
            Kind::Number => Shape::Number,
            Kind::Boolean => Shape::Boolean,
            Kind::Null => Shape::Any,
            Kind::List => Shape::List(Box::new(self.item(parts, site)?)),
            Kind::Map if is_struct => Shape::Struct(self.name_struct(parts, site)),
            Kind::Map => return self.map(parts, site),
        };
        Ok(shape.into())
    }

    fn item(&mut self, parts: &Parts<'a>, site: Site) -> Result<Type> {
        let singular = singular(site.property);
        match parts.first("items") {
            Some(item) if item.is_object() && !parts.has(&["prefixItems"]) => {
                self.ty(item, Site { property: &singular, ..site })
            }
            _ => Ok(Shape::Any.into()),
        }
    }

    fn map(&mut self, parts: &Parts<'a>, site: Site) -> Result<Type> {
        let patterns = entries(parts.first("patternProperties"));
        let others = parts.first("additionalProperties").filter(|others| others.is_object());
        let site = Site { property: &format!("{}Value", site.property), ..site };
        let mut values = Vec::new();
        for node in patterns.iter().map(|(_, node)| *node).chain(others) {
            values.push(self.ty(node, site)?);
        }
        let keys: Vec<_> =
            patterns.iter().map(|(key, _)| leak([crate::pattern::rule(key)])).collect();
        let takes_any_key = keys.iter().any(|key| matches!(key, [Rule::Pattern(_, matcher)] if **matcher == crate::pattern::ANYTHING));
        let rules = match keys[..] {
            _ if takes_any_key || others.is_some() => Vec::new(),
            _ if !is_closed(parts) => {
                // A key that no pattern matches may hold anything.
                values.extend((!values.is_empty()).then(|| Shape::Any.into()));
                Vec::new()
            }
            [] => vec![Rule::Only(&[])],
            [key] => vec![Rule::Keys(key)],
            _ => vec![Rule::Keys(leak([Rule::AnyOf(leak(keys))]))],
        };
        let shape = if values.is_empty() {
            Shape::Object
        } else {
            Shape::Map(Box::new(Type::either(values)))
        };
        Ok(Type { shape, rules })
    }

    /// Turns a string's list of values from a rule into a named enum.
    fn enumeration(
        &mut self,
        parts: &Parts<'a>,
        site: Site,
        rules: &mut Vec<Rule>,
    ) -> Option<String> {
        let (node, definition) = parts
            .nodes
            .iter()
            .find(|(node, _)| node.get("enum").or(node.get("enumCaseInsensitive")).is_some())?;
        let (values, any_case) = match rules.remove(
            rules
                .iter()
                .position(|rule| matches!(rule, Rule::Values(_) | Rule::ValuesAnyCase(_)))?,
        ) {
            Rule::ValuesAnyCase(values) => (values, true),
            Rule::Values(values) => (values, false),
            _ => return None,
        };
        // A list of values says all that lengths and patterns could.
        rules.retain(|rule| {
            !matches!(rule, Rule::MinLength(_) | Rule::MaxLength(_) | Rule::Pattern(..))
        });
        let name = self.named.entry(vec![std::ptr::from_ref(*node)]).or_insert_with(|| {
            // The owner is always part of the name, so that a later enum of the same property
            // name elsewhere does not rename this one.
            let name = definition
                .map_or_else(|| format!("{} {}", site.owner, site.property), String::from);
            self.names.claim(&[&name, &format!("{name} Value")])
        });
        let mut values: Vec<String> = values.iter().map(ToString::to_string).collect();
        values.sort();
        values.dedup();
        self.resource.enums.entry(name.clone()).or_insert(Enum { values, any_case });
        Some(name.clone())
    }

    fn name_struct(&mut self, parts: &Parts<'a>, site: Site) -> String {
        let defining: Vec<_> =
            parts.nodes.iter().filter(|(node, _)| shapes_a_struct(node)).collect();
        let key: Vec<_> = defining.iter().map(|(node, _)| std::ptr::from_ref(*node)).collect();
        if let Some(name) = self.named.get(&key) {
            return name.clone();
        }
        let definition =
            defining.first().and_then(|(_, name)| *name).filter(|name| !name.is_empty());
        let qualified = format!("{} {}", site.owner, site.property);
        let wishes = match definition {
            Some(definition) => vec![definition],
            None if self.is_defined(site.property) => vec![qualified.as_str()],
            None => vec![site.property, &qualified],
        };
        let mut first = || {
            let name = self.names.claim(&wishes);
            self.waiting.push_back((name.clone(), parts.clone()));
            name
        };
        let name = match definition {
            Some(_) => first(),
            None => self.inline.name(defining.iter().map(|(node, _)| *node), site.property, first),
        };
        self.named.insert(key, name.clone());
        name
    }

    /// Whether a definition has a better claim to `name` than an inline type.
    fn is_defined(&self, name: &str) -> bool {
        let name = pascal_case(name);
        ["definitions", "$defs"]
            .iter()
            .any(|keyword| self.document.root[keyword].get(&name).is_some())
    }

    fn structure(&mut self, name: &str, parts: &Parts<'a>) -> Result<Struct> {
        let mut rules = rules::of_value(self.document, parts, 0)?;
        rules.retain(|rule| *rule != Rule::Undecidable);
        let mut nodes: BTreeMap<&str, Vec<&'a Value>> = BTreeMap::new();
        for (property, node) in
            parts.all("properties").flat_map(|properties| entries(Some(properties)))
        {
            if nodes.contains_key(property) {
                rules.extend(rules::of_property(self.document, property, node, 0)?);
            } else {
                nodes.insert(property, vec![node]);
            }
        }
        let closed_by_branches = self.add_branches(parts, &mut nodes, &mut rules)?;

        let mut required = required(parts).unwrap_or_default();
        let mut properties = BTreeMap::new();
        for (property, nodes) in nodes {
            let site = Site { owner: name, property };
            let types = nodes.iter().map(|node| self.ty(node, site)).collect::<Result<Vec<_>>>()?;
            let is_required = required.extract_if(.., |name| *name == property).count() > 0;
            let presence = if is_required { Presence::Required } else { Presence::Optional };
            let description = self.document.parts(nodes[0])?.description();
            properties.insert(
                property.into(),
                Property {
                    ty: Type::either(types),
                    presence,
                    update: Update::InPlace,
                    primitive: None,
                    description,
                },
            );
        }
        if !required.is_empty() {
            rules.push(Rule::Requires(leak_strs(required)));
        }
        let open = !(is_closed(parts) || closed_by_branches)
            || parts.has(&["patternProperties"])
            || parts.incomplete;
        let own = parts.nodes.iter().find(|(node, _)| node.get("properties").is_some());
        let description = own.and_then(|(node, _)| node["description"].as_str()).map(String::from);
        Ok(Struct { properties, rules, open, link: None, description })
    }

    /// Adds what the branches of `oneOf` and `anyOf` bring to a struct: the properties that only
    /// they declare, and the choice between them. Says whether every branch is closed.
    fn add_branches(
        &mut self,
        parts: &Parts<'a>,
        nodes: &mut BTreeMap<&'a str, Vec<&'a Value>>,
        rules: &mut Vec<Rule>,
    ) -> Result<bool> {
        let own: Vec<&str> = nodes.keys().copied().collect();
        let mut closed = false;
        for (keyword, exactly_one) in [("anyOf", false), ("oneOf", true)] {
            for branches in parts.all(keyword).map(|branches| items(Some(branches))) {
                let mut all = Vec::new();
                for branch in branches {
                    let branch = self.document.parts(branch)?;
                    for (name, node) in
                        branch.all("properties").flat_map(|properties| entries(Some(properties)))
                    {
                        if !own.contains(&name) {
                            nodes.entry(name).or_default().push(node);
                        }
                    }
                    all.push(branch);
                }
                closed |= !all.is_empty() && all.iter().all(is_closed);
                // What one branch alone says of a property is in that property's type.
                let is_settled = |name: &str| !own.contains(&name) && nodes[name].len() == 1;
                let mut sets = Vec::new();
                for (branch, parts) in branches.iter().zip(&all) {
                    sets.push(branch_rules(
                        self.document,
                        branch,
                        parts,
                        exactly_one,
                        &is_settled,
                    )?);
                }
                rules.extend(rules::choice(sets, exactly_one));
            }
        }
        Ok(closed)
    }
}

/// The rules that tell one branch of a struct from the others.
fn branch_rules<'a>(
    document: &mut Document<'a>,
    node: &'a Value,
    parts: &Parts<'a>,
    exactly_one: bool,
    is_settled: &dyn Fn(&str) -> bool,
) -> Result<&'static [Rule]> {
    // The usual union: a branch is one required property. Its type is not read again.
    if let ([(name, _)], Some(required)) =
        (&entries(parts.first("properties"))[..], required(parts))
        && exactly_one
        && required == [*name]
        && is_settled(name)
    {
        return Ok(leak([Rule::Requires(leak_strs([name]))]));
    }
    let rules = rules::of_condition(document, node, 0)?.iter().copied();
    Ok(leak(rules.filter(|rule| match rule {
        Rule::Is([Kind::Map]) => false,
        Rule::Property(name, _) => !is_settled(name),
        _ => true,
    })))
}
