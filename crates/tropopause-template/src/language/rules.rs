//! Rules, which test the parameters before a stack is made, and the functions that only they have.

use tropopause_core::{Data, Expr, Function, IntoValue, Map, Scalar, Value};

use super::functions::{call, call_with};
use super::parts::{map_of, text};
use crate::{Condition, Names, Parameter, Template};

/// `Fn::Contains`: whether `item` is in `list`.
#[track_caller]
pub fn contains(list: impl IntoValue<Vec<Scalar>>, item: impl IntoValue<Scalar>) -> Condition {
    Condition::call(Function::Contains, vec![list.into_value(), item.into_value()])
}

/// `Fn::EachMemberEquals`: whether every item of `list` is `item`.
#[track_caller]
pub fn each_member_equals(
    list: impl IntoValue<Vec<Scalar>>,
    item: impl IntoValue<Scalar>,
) -> Condition {
    Condition::call(Function::EachMemberEquals, vec![list.into_value(), item.into_value()])
}

/// `Fn::EachMemberIn`: whether every item of `list` is in `allowed`.
#[track_caller]
pub fn each_member_in(
    list: impl IntoValue<Vec<Scalar>>,
    allowed: impl IntoValue<Vec<Scalar>>,
) -> Condition {
    Condition::call(Function::EachMemberIn, vec![list.into_value(), allowed.into_value()])
}

/// `Fn::RefAll`: every value of a parameter type in the account and region.
#[track_caller]
pub fn ref_all(parameter_type: &str) -> Expr<Vec<String>> {
    call(Function::RefAll, text(parameter_type))
}

/// `Fn::ValueOf`: an attribute of what a parameter names, or a list of them for a list.
#[track_caller]
pub fn value_of(parameter: impl Names<Parameter>, attribute: &str) -> Expr<tropopause_core::Json> {
    call_with(Function::ValueOf, vec![parameter.to_name(), text(attribute)])
}

/// `Fn::ValueOfAll`: an attribute of every value of a parameter type.
#[track_caller]
pub fn value_of_all(parameter_type: &str, attribute: &str) -> Expr<Vec<String>> {
    call_with(Function::ValueOfAll, vec![text(parameter_type), text(attribute)])
}

/// The rule that was just added, to say what it tests.
#[derive(Debug)]
#[must_use = "a rule needs an assertion"]
pub struct Assertions<'a>(&'a mut Template);

impl Template {
    /// Adds a rule: `t.rule("Size").when(stage.equals("prod")).assert(test, "why");`.
    #[track_caller]
    pub fn rule(&mut self, name: impl AsRef<str>) -> Assertions<'_> {
        self.push("Rules", name.as_ref(), Map::new().into());
        Assertions(self)
    }
}

impl Assertions<'_> {
    /// Applies the rule only if `condition` holds.
    #[track_caller]
    pub fn when(self, condition: impl IntoValue<Condition>) -> Self {
        let set = |rule: &mut Map, value| rule.insert("RuleCondition".into(), value);
        self.0.amend_last("Rules", condition.into_value(), set);
        self
    }

    /// Refuses the parameters, with `description`, unless `test` holds.
    #[track_caller]
    pub fn assert(
        &mut self,
        test: impl IntoValue<Condition>,
        description: impl IntoValue<String>,
    ) -> &mut Self {
        let assertion = map_of([
            ("Assert", test.into_value()),
            ("AssertDescription", description.into_value()),
        ]);
        self.0.amend_last("Rules", assertion, |rule, assertion| {
            match rule.get_mut("Assertions").map(|list| &mut list.data) {
                Some(Data::List(assertions)) => assertions.push(assertion),
                _ => rule.push("Assertions".into(), Value::list(vec![assertion])),
            }
        });
        self
    }
}
