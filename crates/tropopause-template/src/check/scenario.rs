//! Runs a rule or a hook once for each way that the conditions it meets can turn out.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use tropopause_core::{Inspection, Value, View};

use super::Checker;
use super::fault::{Fault, quoted};
use super::logic::Guard;

/// How many conditions one rule may fork on. Any further `Fn::If` stays unresolved for it.
const MOST_FORKS: usize = 6;
/// The same for all its conditions, with those that follow from the others.
const MOST_DECISIONS: usize = 24;

/// One run of a rule.
pub(super) struct Scenario<'c, 'a> {
    pub checker: &'c Checker<'a>,
    /// The choices to make at the first forks. At any later fork the condition holds.
    plan: &'c [bool],
    /// The conditions that were met, with the guards of the place before them, once one is met.
    decided: RefCell<Vec<Guard>>,
    forks: RefCell<Vec<bool>>,
    pub faults: RefCell<Vec<Fault>>,
    /// The code of the hook that is running.
    pub hook: Cell<&'static str>,
}

impl<'c, 'a> Scenario<'c, 'a> {
    pub fn new(checker: &'c Checker<'a>, plan: &'c [bool]) -> Self {
        Self {
            checker,
            plan,
            decided: RefCell::default(),
            forks: RefCell::default(),
            faults: RefCell::default(),
            hook: Cell::new(""),
        }
    }

    /// Whether the run has found no fault, and there is no other scenario to try.
    pub fn is_clean(&self) -> bool {
        self.forks.borrow().is_empty() && self.faults.borrow().is_empty()
    }
}

impl Inspection for Scenario<'_, '_> {
    fn decide(&self, condition: &str) -> Option<bool> {
        let index = self.checker.names.conditions.position(condition)?;
        let mut decided = self.decided.borrow_mut();
        if decided.is_empty() {
            decided.extend(&self.checker.guards);
        }
        if let Some((_, holds)) = decided.iter().find(|(decided, _)| *decided == index) {
            return Some(*holds);
        }
        if decided.len() >= self.checker.guards.len() + MOST_DECISIONS {
            return None;
        }
        let mut forks = self.forks.borrow_mut();
        let is_possible = |holds| self.checker.logic.is_possible(&decided, (index, holds));
        let holds = match (is_possible(true)?, is_possible(false)?) {
            (true, true) if forks.len() < MOST_FORKS => {
                let holds = self.plan.get(forks.len()).copied().unwrap_or(true);
                forks.push(holds);
                holds
            }
            (true, false) => true,
            (false, true) => false,
            _ => return None,
        };
        decided.push((index, holds));
        Some(holds)
    }

    fn report(&self, value: &Value, missing: bool, message: String) {
        let fault = Fault::new(value, self.hook.get(), message);
        let fault = match value.as_text() {
            _ if missing => fault.unless_macro(),
            Some(_) => fault.found(value),
            None => fault,
        };
        self.faults.borrow_mut().push(fault);
    }
}

/// What one run found, and the conditions that it chose.
struct Outcome {
    choices: Vec<Guard>,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    /// Runs `rule` on `value` in every scenario that it can tell apart, and reports what it finds.
    pub(super) fn explore(&mut self, value: &Value, rule: &dyn Fn(&Scenario<'_, 'a>, View<'_>)) {
        let mut plan = Vec::new();
        let mut outcomes = Vec::new();
        loop {
            let scenario = Scenario::new(self, &plan);
            rule(&scenario, View::new(value, &scenario));
            if scenario.is_clean() {
                return;
            }
            let (mut forks, faults) = (scenario.forks.take(), scenario.faults.take());
            let choices = scenario.decided.take().into_iter().skip(self.guards.len()).collect();
            outcomes.push(Outcome { choices, faults });
            let Some(last_untried) = forks.iter().rposition(|&holds| holds) else { break };
            forks.truncate(last_untried);
            forks.push(false);
            plan = forks;
        }
        for fault in self.weigh(&outcomes) {
            self.report_misfit(fault);
        }
    }

    /// Each fault once. It is an error if it is there whatever happens, or whenever one condition
    /// turns out one way. One that needs an unlucky combination of conditions is a warning.
    fn weigh(&self, outcomes: &[Outcome]) -> Vec<Fault> {
        // A bit for each outcome that has the fault. There are at most 2 ^ MOST_FORKS.
        let mut occurrences: HashMap<&Fault, u64> = HashMap::new();
        for (index, outcome) in outcomes.iter().enumerate() {
            for fault in &outcome.faults {
                *occurrences.entry(fault).or_default() |= 1 << index;
            }
        }
        let mut faults = Vec::new();
        for fault in outcomes.iter().flat_map(|outcome| &outcome.faults) {
            let Some(bits) = occurrences.remove(fault) else { continue };
            let having = |has: bool| {
                let numbered = outcomes.iter().enumerate();
                numbered.filter(move |(index, _)| (bits >> index & 1 == 1) == has).map(|(_, o)| o)
            };
            let mut fault = fault.clone();
            if having(false).next().is_some() {
                let suffices = |&&(index, holds): &&Guard| {
                    having(false).all(|clean| clean.choices.contains(&(index, !holds)))
                };
                let cause = having(true).flat_map(|outcome| &outcome.choices).find(suffices);
                let example = having(true).next().map_or(&[][..], |outcome| &outcome.choices);
                fault.reasons.push(self.when(cause.map_or(example, std::slice::from_ref)));
                fault = fault.warning_if(cause.is_none());
            }
            faults.push(fault);
        }
        faults
    }

    /// "the condition `A` is true and the condition `B` is false".
    fn when(&self, guards: &[Guard]) -> String {
        let clause = |&(index, holds): &Guard| {
            format!(
                "the condition {} is {holds}",
                quoted(&self.names.conditions.members[index].key)
            )
        };
        guards.iter().map(clause).collect::<Vec<_>>().join(" and ")
    }
}
