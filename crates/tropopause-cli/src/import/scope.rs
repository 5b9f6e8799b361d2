//! The program's variables.

use std::collections::HashMap;

use tropopause::ResourceTable;
use tropopause_codegen::names;

use super::code::{Code, TEMPLATE};
use super::want::Want;

/// The functions of the prelude, which a variable would hide, and the word that `json!` has.
const RESERVED: &[&str] = &[
    "null",
    "and",
    "base64",
    "cidr",
    "equals",
    "find_in_map",
    "for_each",
    "get_att",
    "get_azs",
    "get_stack_output",
    "import_value",
    "join",
    "length",
    "main",
    "not",
    "number",
    "or",
    "ref_",
    "select",
    "split",
    "sub",
    "to_json_string",
    "transform",
];

/// Which names a name of the template is one of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    /// What `Ref` takes.
    Values,
    Conditions,
    Mappings,
}

/// What a variable holds.
#[derive(Clone)]
pub(super) enum Holds {
    /// A parameter that yields this.
    Parameter(Want),
    /// A resource, with its table if it is typed.
    Resource(Option<&'static ResourceTable>),
    /// A loop's item, which is a reference already.
    Item,
    Condition,
    Mapping,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub holds: Holds,
}

impl Variable {
    pub fn code(&self) -> Code {
        Code::atom(&self.name)
    }
}

/// The variables that have been declared so far.
#[derive(Default)]
pub(super) struct Scope {
    variables: HashMap<(Namespace, String), Variable>,
    /// Every Rust name that was given out, with the last number that was appended to it.
    taken: HashMap<String, usize>,
}

impl Scope {
    pub fn get(&self, namespace: Namespace, name: &str) -> Option<&Variable> {
        self.variables.get(&(namespace, name.to_owned()))
    }

    /// The variable by reference or, where there is none, the name as a string.
    pub fn handle_or_name(
        &self,
        namespace: Namespace,
        name: &str,
        fits: fn(&Holds) -> bool,
    ) -> Code {
        match self.get(namespace, name).filter(|variable| fits(&variable.holds)) {
            Some(variable) => variable.code().borrowed(),
            None => Code::string(name),
        }
    }

    /// Gives what the template calls `name` a variable that nothing else has.
    pub fn declare(&mut self, name: &str, holds: Holds) -> String {
        let (namespace, noun) = match holds {
            Holds::Parameter(_) => (Namespace::Values, "parameter"),
            Holds::Resource(_) => (Namespace::Values, "resource"),
            Holds::Item => (Namespace::Values, "item"),
            Holds::Condition => (Namespace::Conditions, "condition"),
            Holds::Mapping => (Namespace::Mappings, "mapping"),
        };
        let is_free = |taken: &HashMap<String, usize>, it: &str| {
            it != TEMPLATE && !RESERVED.contains(&it) && !taken.contains_key(it)
        };
        let mut variable = names::snake(name);
        if !is_free(&self.taken, &variable) {
            variable = [variable.trim_end_matches('_'), noun].join("_");
        }
        let stem = variable.clone();
        while !is_free(&self.taken, &variable) {
            let last = self.taken.entry(stem.clone()).or_insert(1);
            *last += 1;
            variable = [stem.clone(), last.to_string()].join("_");
        }
        self.taken.insert(variable.clone(), 1);
        self.variables
            .insert((namespace, name.to_owned()), Variable { name: variable.clone(), holds });
        variable
    }

    /// Ends a loop's variable, and brings back what it had hidden.
    pub fn restore(&mut self, name: &str, hidden: Option<Variable>) {
        let key = (Namespace::Values, name.to_owned());
        self.variables.remove(&key);
        self.variables.extend(hidden.map(|hidden| (key, hidden)));
    }
}
