//! Which combinations of conditions can happen.
//!
//! A condition is a formula over atoms of the form "this expression equals that text". The atoms of
//! one expression exclude each other, and a parameter's `AllowedValues` are all that it can be.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use tropopause_core::{Function, Map, Value};

use super::names::Names;

/// A condition, by its index in the section, and whether it holds.
pub(super) type Guard = (usize, bool);

/// How many steps one question may take before its answer is "cannot tell".
const FUEL: u32 = 20_000;
/// The same for all the questions about one template.
const TOTAL_FUEL: u32 = 20_000_000;
const DEEPEST: u32 = 200;

enum Formula<'a> {
    Constant(bool),
    Atom(Atom<'a>),
    Condition(usize),
    Not(Box<Formula<'a>>),
    /// `Fn::Or` if the flag is true, else `Fn::And`: one part of that value decides the whole.
    Junction(bool, Vec<Formula<'a>>),
}

/// A variable, by its index, equals a text.
type Atom<'a> = (usize, &'a str);

#[derive(Default)]
pub(super) struct Logic<'a> {
    conditions: Vec<Formula<'a>>,
    /// What the `Rules` section asserts.
    assertions: Vec<Formula<'a>>,
    /// The index of each expression that conditions compare, by its text.
    variables: HashMap<String, usize>,
    /// The values that each variable can have, where they are limited.
    domains: Vec<Option<Vec<&'a str>>>,
    answers: RefCell<HashMap<Vec<Guard>, Option<bool>>>,
    fuel_used: Cell<u32>,
}

impl<'a> Logic<'a> {
    pub fn new(names: &Names<'a>, root: &'a Value) -> Self {
        let mut logic = Self::default();
        for condition in &names.conditions.members {
            let formula = logic.formula(names, &condition.value);
            logic.conditions.push(formula);
        }
        for (_, rule) in root.get("Rules").and_then(Value::as_map).into_iter().flat_map(Map::iter) {
            for assertion in rule.get("Assertions").and_then(Value::as_list).unwrap_or_default() {
                let Some(asserted) = assertion.get("Assert") else { continue };
                let mut ways = vec![logic.formula(names, asserted)];
                if let Some(applies) = rule.get("RuleCondition") {
                    ways.push(Formula::Not(Box::new(logic.formula(names, applies))));
                }
                logic.assertions.push(Formula::Junction(true, ways));
            }
        }
        logic
    }

    fn formula(&mut self, names: &Names<'a>, value: &'a Value) -> Formula<'a> {
        let named = value.get("Condition").and_then(Value::as_str);
        if let Some(index) = named.and_then(|name| names.conditions.position(name)) {
            return Formula::Condition(index);
        }
        let call = value.function().and_then(|(function, all)| Some((function, all.as_list()?)));
        match (value.as_bool(), call) {
            (Some(flag), _) => Formula::Constant(flag),
            (_, Some((Function::Not, [inner]))) => {
                Formula::Not(Box::new(self.formula(names, inner)))
            }
            (_, Some((function @ (Function::And | Function::Or), parts))) => {
                let parts = parts.iter().map(|part| self.formula(names, part)).collect();
                Formula::Junction(function == Function::Or, parts)
            }
            (_, Some((Function::Equals, [left, right]))) => match (left.as_text(), right.as_text())
            {
                (Some(left), Some(right)) => Formula::Constant(left == right),
                (None, Some(text)) => Formula::Atom((self.variable(names, left), text)),
                (Some(text), None) => Formula::Atom((self.variable(names, right), text)),
                (None, None) => Formula::Atom((self.variable(names, value), "true")),
            },
            _ => Formula::Atom((self.variable(names, value), "true")),
        }
    }

    fn variable(&mut self, names: &Names<'a>, expression: &'a Value) -> usize {
        let next = self.domains.len();
        let index = *self.variables.entry(format!("{expression:?}")).or_insert(next);
        if index == next {
            self.domains.push(domain(names, expression));
        }
        index
    }

    /// Whether `guards` and `more` can all hold at once, or `None` if that is too hard to tell.
    pub fn is_possible(&self, guards: &[Guard], more: Guard) -> Option<bool> {
        if guards.contains(&(more.0, !more.1)) {
            return Some(false);
        }
        let wanted = [guards, &[more]].concat();
        if let Some(answer) = self.answers.borrow().get(&wanted) {
            return *answer;
        }
        let answer = self.search(Vec::new(), &wanted);
        self.answers.borrow_mut().insert(wanted, answer);
        answer
    }

    /// Whether `guards` are known to fail in `region`.
    pub fn rules_out(&self, guards: &[Guard], region: &'a str) -> bool {
        let name = format!("{:?}", Function::Ref.call(Value::string("AWS::Region")));
        let chosen = self.variables.get(&name).map(|&variable| ((variable, region), true));
        self.search(chosen.into_iter().collect(), guards) == Some(false)
    }

    fn search(&self, chosen: Vec<(Atom<'a>, bool)>, guards: &[Guard]) -> Option<bool> {
        let fuel = FUEL.min(TOTAL_FUEL - self.fuel_used.get());
        let mut search = Search { logic: self, chosen, fuel };
        let answer = search.run(guards);
        self.fuel_used.update(|used| used + fuel - search.fuel);
        answer
    }
}

/// The `AllowedValues` of the string parameter that `expression` refers to.
fn domain<'a>(names: &Names<'a>, expression: &Value) -> Option<Vec<&'a str>> {
    const MOST_VALUES: usize = 64;
    let (Function::Ref, name) = expression.function()? else { return None };
    let parameter = names.parameters.get(name.as_str()?)?;
    let values = parameter.get("AllowedValues")?.as_list()?;
    let is_plain = matches!(parameter.get("Type")?.as_str()?, "String" | "Number");
    let is_usable = is_plain && (1..=MOST_VALUES).contains(&values.len());
    is_usable.then(|| values.iter().map(Value::as_text).collect())?
}

/// A search for truth values of atoms under which some guards hold.
struct Search<'l, 'a> {
    logic: &'l Logic<'a>,
    chosen: Vec<(Atom<'a>, bool)>,
    fuel: u32,
}

/// Why a formula has no value yet.
enum Stuck<'a> {
    On(Atom<'a>),
    OutOfFuel,
}

impl<'a> Search<'_, 'a> {
    fn run(&mut self, guards: &[Guard]) -> Option<bool> {
        let logic = self.logic;
        let wanted = guards.iter().map(|&(index, holds)| (&logic.conditions[index], holds));
        let mut open = None;
        for (formula, holds) in wanted.chain(logic.assertions.iter().map(|rule| (rule, true))) {
            match self.evaluate(formula, 0) {
                Ok(value) if value == holds => {}
                Ok(_) => return Some(false),
                Err(Stuck::On(atom)) => open = open.or(Some(atom)),
                Err(Stuck::OutOfFuel) => return None,
            }
        }
        let Some(atom) = open else { return Some(true) };
        if self.chosen.len() > DEEPEST as usize {
            return None;
        }
        for value in [true, false] {
            self.chosen.push((atom, value));
            let is_possible = self.run(guards)?;
            self.chosen.pop();
            if is_possible {
                return Some(true);
            }
        }
        Some(false)
    }

    fn evaluate(&mut self, formula: &Formula<'a>, depth: u32) -> Result<bool, Stuck<'a>> {
        if self.fuel == 0 || depth > DEEPEST {
            return Err(Stuck::OutOfFuel);
        }
        self.fuel -= 1;
        match formula {
            Formula::Constant(value) => Ok(*value),
            Formula::Atom(atom) => self.atom(*atom).ok_or(Stuck::On(*atom)),
            Formula::Condition(index) => self.evaluate(&self.logic.conditions[*index], depth + 1),
            Formula::Not(inner) => self.evaluate(inner, depth + 1).map(|value| !value),
            Formula::Junction(decisive, parts) => {
                let mut result = Ok(!decisive);
                for part in parts {
                    match self.evaluate(part, depth + 1) {
                        Ok(value) if value == *decisive => return Ok(value),
                        Err(Stuck::OutOfFuel) => return Err(Stuck::OutOfFuel),
                        stuck @ Err(_) if result.is_ok() => result = stuck,
                        _ => {}
                    }
                }
                result
            }
        }
    }

    fn atom(&self, (variable, text): Atom<'a>) -> Option<bool> {
        let own = || self.chosen.iter().filter(|((chosen, _), _)| *chosen == variable);
        if let Some(((_, value), _)) = own().find(|(_, holds)| *holds) {
            return Some(*value == text);
        }
        let is_excluded = |text: &str| own().any(|((_, excluded), _)| *excluded == text);
        if is_excluded(text) {
            return Some(false);
        }
        let domain = self.logic.domains[variable].as_ref()?;
        if !domain.contains(&text) {
            // YAML's `True` and `true`, or `1` and `1.0`, may be one value to CloudFormation.
            let is_like = |value: &&str| {
                value.eq_ignore_ascii_case(text)
                    || value.parse::<f64>().is_ok_and(|number| text.parse() == Ok(number))
            };
            return (!domain.iter().any(is_like)).then_some(false);
        }
        domain.iter().all(|value| *value == text || is_excluded(value)).then_some(true)
    }
}
