//! The sections `Conditions` and `Rules`, and the uses of a condition.

use tropopause_core::{Entry, Function, Value};

use super::fault::{Fault, quoted};
use super::grammar::{ANY, TEXT};
use super::names::is_opaque;
use super::{Checker, Scope, code, graph};

/// How many conditions `Fn::And` and `Fn::Or` take.
const OPERANDS: std::ops::RangeInclusive<usize> = 2..=10;

impl<'a> Checker<'a> {
    pub(super) fn condition(&mut self, condition: &'a Entry) {
        self.scope = Scope { early: Some("a condition"), ..Scope::TEMPLATE };
        self.test(&condition.value);
        self.scope = Scope::TEMPLATE;
    }

    pub(super) fn rule(&mut self, rule: &'a Entry) {
        let Some(map) = self.section_map(&rule.value) else { return };
        self.scope = Scope { early: Some("a rule"), is_rule: true, ..Scope::TEMPLATE };
        let keys = ["Assertions", "RuleCondition"];
        for entry in &map.entries {
            match &*entry.key {
                "RuleCondition" => self.test(&entry.value),
                "Assertions" => {}
                _ => self.unknown_key(entry, "a rule", &keys, code::TEMPLATE_STRUCTURE),
            }
        }
        let assertions = map.get("Assertions").and_then(Value::as_list);
        let lacks = |value, message| Fault::new(value, code::TEMPLATE_STRUCTURE, message);
        if assertions.is_none() {
            self.report(lacks(&rule.value, "a rule needs a list of `Assertions`"));
        }
        for assertion in assertions.unwrap_or_default() {
            match assertion.get("Assert") {
                Some(test) => self.test(test),
                None => self.report(lacks(assertion, "an assertion needs an `Assert`")),
            }
        }
        self.scope = Scope::TEMPLATE;
    }

    /// Checks a value that must be true or false.
    fn test(&mut self, test: &'a Value) {
        if let Some(name) =
            test.get("Condition").filter(|_| test.as_map().is_some_and(|it| it.len() == 1))
        {
            self.condition_named(name);
            return;
        }
        match test.function() {
            Some((function @ (Function::And | Function::Or), operands)) => {
                let operands = self.arguments(function, operands, OPERANDS, "2 to 10 conditions");
                operands.into_iter().flatten().for_each(|operand| self.test(operand));
            }
            Some((function @ Function::Not, operand)) => {
                let operand = self.arguments(function, operand, 1..=1, "one condition");
                operand.into_iter().flatten().for_each(|operand| self.test(operand));
            }
            Some((function @ Function::Equals, sides)) => {
                let sides = self.arguments(function, sides, 2..=2, "two values");
                // A rule may compare what `Fn::ValueOf` yields, which can be a list.
                let ty = if self.scope.is_rule { ANY } else { TEXT };
                sides.into_iter().flatten().for_each(|side| self.argument(side, ty));
            }
            Some((
                function @ (Function::Contains
                | Function::EachMemberEquals
                | Function::EachMemberIn),
                sides,
            )) if self.scope.is_rule => {
                let sides = self.arguments(function, sides, 2..=2, "two values");
                sides.into_iter().flatten().for_each(|side| self.argument(side, ANY));
            }
            Some((Function::If, _)) => self.value(test, ANY),
            _ if test.as_bool().is_some() || is_opaque(test) => {}
            _ => {
                let expected = "`Fn::Equals`, `Fn::And`, `Fn::Or`, `Fn::Not` or `Condition`";
                self.report(
                    Fault::expected(test, code::FUNCTION_ARGUMENTS, expected).unless_macro(),
                );
            }
        }
    }

    /// The index of the condition that `written` names.
    pub(super) fn condition_named(&mut self, written: &'a Value) -> Option<usize> {
        let name = self.name_in(written, "the name of a condition")?;
        let conditions = &self.names.conditions;
        let index = conditions.position(name);
        if index.is_none() && !conditions.may_gain(name) {
            let message = format!("{} is not a condition", quoted(name));
            let nearest = self.nearest(name, &mut conditions.names());
            let fault = Fault::new(written, code::UNKNOWN_CONDITION, message);
            self.report(fault.suggest(nearest).unless_macro());
        }
        index
    }

    /// Goes on under the `Condition` of a resource or an output, if it has one.
    pub(super) fn guard_by(&mut self, condition: Option<&'a Value>) {
        let index = condition.and_then(|name| self.condition_named(name));
        self.guards.extend(index.map(|index| (index, true)));
    }

    pub(super) fn condition_cycles(&mut self) {
        let conditions = &self.names.conditions;
        let mut uses = Vec::new();
        for (from, condition) in conditions.members.iter().enumerate() {
            let mut parts = vec![&condition.value];
            while let Some(part) = parts.pop() {
                let named = part.get("Condition").and_then(Value::as_str);
                uses.extend(named.and_then(|name| Some((from, conditions.position(name)?))));
                parts
                    .extend(part.function().and_then(|(_, all)| all.as_list()).unwrap_or_default());
            }
        }
        for cycle in graph::cycles(conditions.members.len(), &uses) {
            let members = &self.names.conditions.members;
            let message = graph::describe_cycle("conditions", &cycle, &uses, members);
            let first = &members[uses[cycle[0]].0].value;
            self.report(Fault::new(first, code::DEPENDENCY_CYCLE, message).on_key());
        }
    }
}
