//! Which resources wait for which, and the loops among them.

use std::collections::HashSet;

use tropopause_core::{Entry, Value};

use super::fault::{Fault, address, quoted};
use super::names::Target;
use super::{Checker, code, loops};
use crate::Template;

/// The resources of a template, and what each waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dependencies {
    /// The resources in the template's order, with its loops expanded.
    pub resources: Vec<Node>,
    /// Each dependency once.
    pub edges: Vec<Dependency>,
}

/// A resource among [`Dependencies`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The logical id.
    pub id: String,
    /// The type, such as `AWS::SQS::Queue`. It is empty if the resource has none.
    pub type_name: String,
}

/// One resource waits for another. Both are indexes into [`Dependencies::resources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dependency {
    /// The resource that waits.
    pub from: usize,
    /// The resource that it waits for.
    pub to: usize,
    /// Why.
    pub kind: DependencyKind,
}

/// Why one resource waits for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DependencyKind {
    /// A `Ref`, a `Fn::GetAtt` or a variable of `Fn::Sub`.
    Reference,
    /// `DependsOn`.
    DependsOn,
}

pub(super) struct Edge {
    dependency: Dependency,
    /// The address of the name that makes it.
    at: usize,
    /// Whether it is really between resources that a transform adds, and so closes no loop.
    is_indirect: bool,
}

impl Template {
    /// The resources and their dependencies. Names that lead nowhere are left out.
    pub fn dependencies(&self) -> Dependencies {
        let expanded = loops::expand(&self.root);
        let checker = Checker::run(self, expanded.as_ref().unwrap_or(&self.root));
        let members = checker.names.resources.members.iter().zip(&checker.names.types);
        let resources = members
            .map(|(member, ty)| Node { id: member.key.to_string(), type_name: ty.name.into() })
            .collect();
        let mut seen = HashSet::new();
        let edges = checker
            .edges
            .iter()
            .filter(|it| !it.is_indirect || it.dependency.from != it.dependency.to);
        let edges = edges.map(|edge| edge.dependency).filter(|edge| seen.insert(*edge)).collect();
        Dependencies { resources, edges }
    }
}

impl Checker<'_> {
    /// Notes that the present value, by the name `at`, needs `target` to exist.
    pub(super) fn depend(&mut self, at: &Value, target: Target<'_>, kind: DependencyKind) {
        let (to, is_added) = match target {
            Target::Resource(index) => (index, false),
            Target::Added { by: Some(index), .. } => (index, true),
            _ => return,
        };
        let resource = self.names.resources.members[to];
        if let Some(place) = self.scope.early {
            let message = format!(
                "{place} cannot depend on a resource, and {} is one",
                quoted(&resource.key)
            );
            return self.report(Fault::new(at, code::MISPLACED_FUNCTION, message).unless_macro());
        }
        if let Some(from) = self.scope.resource {
            let is_indirect = is_added || self.scope.indirect;
            self.edges.push(Edge {
                dependency: Dependency { from, to, kind },
                at: address(at),
                is_indirect,
            });
        }
        let Some(condition) = self.names.guards[to] else { return };
        if self.logic.is_possible(&self.guards, (condition, false)) != Some(true) {
            return;
        }
        let never_exists = self.logic.is_possible(&self.guards, (condition, true)) == Some(false);
        let (id, name) =
            (quoted(&resource.key), quoted(&self.names.conditions.members[condition].key));
        let message = match never_exists {
            true => format!("{id} exists only when {name} is true, and here it is false"),
            false => format!("{id} exists only when {name} is true, and here it may be false"),
        };
        // A reference may be in a part that is then left unused. `DependsOn` always counts.
        let is_proved = never_exists || kind == DependencyKind::DependsOn;
        self.report(Fault::new(at, code::CONDITIONAL_RESOURCE, message).warning_if(!is_proved));
    }

    pub(super) fn cycles(&mut self) {
        let direct: Vec<&Edge> = self.edges.iter().filter(|edge| !edge.is_indirect).collect();
        let pairs: Vec<_> =
            direct.iter().map(|it| (it.dependency.from, it.dependency.to)).collect();
        let members = &self.names.resources.members;
        for cycle in cycles(members.len(), &pairs) {
            let message = describe_cycle("resources", &cycle, &pairs, members);
            let fault = Fault::new(&self.template.root, code::DEPENDENCY_CYCLE, message);
            self.faults.push(Fault { at: direct[cycle[0]].at, ..fault });
        }
    }
}

pub(super) fn describe_cycle(
    noun: &str,
    cycle: &[usize],
    edges: &[(usize, usize)],
    members: &[&Entry],
) -> String {
    const SHOWN: usize = 50;
    let mut names: Vec<&str> =
        cycle.iter().take(SHOWN).map(|&it| &*members[edges[it].0].key).collect();
    if cycle.len() > SHOWN {
        names.push("...");
    }
    format!("these {noun} depend on each other: {} -> {}", names.join(" -> "), names[0])
}

/// Loops that share no node, each as the indexes of its `edges`. There is one wherever the graph
/// has any. The search keeps its own stack, since a chain can be as long as the template.
pub(super) fn cycles(node_count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    #[derive(Clone, Copy)]
    enum State {
        Unseen,
        /// On the present path, at this depth.
        Open(usize),
        Done,
    }
    // The untried edges of each node, as lists threaded through `next`.
    let mut untried = vec![None; node_count];
    let mut next = vec![None; edges.len()];
    for (index, (from, _)) in edges.iter().enumerate().rev() {
        next[index] = untried[*from].replace(index);
    }
    let mut states = vec![State::Unseen; node_count];
    let mut found = Vec::new();
    let mut path: Vec<usize> = Vec::new();
    for start in 0..node_count {
        if let State::Unseen = states[start] {
            states[start] = State::Open(0);
        }
        loop {
            let node = path.last().map_or(start, |&edge| edges[edge].1);
            let Some(edge) = untried[node].filter(|_| matches!(states[node], State::Open(_)))
            else {
                states[node] = State::Done;
                if path.pop().is_none() {
                    break;
                }
                continue;
            };
            untried[node] = next[edge];
            match states[edges[edge].1] {
                State::Unseen => {
                    path.push(edge);
                    states[edges[edge].1] = State::Open(path.len());
                }
                State::Open(depth) => {
                    let cycle = [&path.split_off(depth)[..], &[edge]].concat();
                    cycle.iter().for_each(|&edge| states[edges[edge].0] = State::Done);
                    found.push(cycle);
                }
                State::Done => {}
            }
        }
    }
    found
}
