//! Conditions, and the values that depend on them.

use tropopause_core::{Expr, Function, IntoValue, Json, Origin, Reference, Value};

use super::parts::stands_for;
use crate::{Names, Template};

/// A test that CloudFormation makes before it creates anything. [`Template::condition`] names one.
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is added to a template"]
pub struct Condition(Value);

stands_for!(Condition: Condition, Json);

impl Condition {
    #[track_caller]
    pub(super) fn call(function: Function, arguments: Vec<Value>) -> Self {
        Self(function.call_with(arguments).at(Origin::caller()))
    }
}

/// `Fn::Equals`.
#[track_caller]
pub fn equals(left: impl IntoValue<Json>, right: impl IntoValue<Json>) -> Condition {
    Condition::call(Function::Equals, vec![left.into_value(), right.into_value()])
}

/// `Fn::And` of two to ten conditions: `and(list![&prod, size.equals("large")])`.
#[track_caller]
pub fn and(conditions: impl IntoValue<Vec<Condition>>) -> Condition {
    Condition(Function::And.call(conditions.into_value()).at(Origin::caller()))
}

/// `Fn::Or` of two to ten conditions.
#[track_caller]
pub fn or(conditions: impl IntoValue<Vec<Condition>>) -> Condition {
    Condition(Function::Or.call(conditions.into_value()).at(Origin::caller()))
}

/// `Fn::Not`.
#[track_caller]
pub fn not(condition: impl IntoValue<Condition>) -> Condition {
    Condition::call(Function::Not, vec![condition.into_value()])
}

/// Lets an expression start a condition: `stage.equals("prod")`.
pub trait Compare {
    /// `Fn::Equals` of this and `other`.
    #[track_caller]
    fn equals(&self, other: impl IntoValue<Json>) -> Condition;
}

impl<T> Compare for Expr<T> {
    fn equals(&self, other: impl IntoValue<Json>) -> Condition {
        equals(self.cast(), other)
    }
}

impl Compare for Value {
    fn equals(&self, other: impl IntoValue<Json>) -> Condition {
        equals(self, other)
    }
}

/// A condition of a template. Inside another condition it is the function `Condition`.
#[derive(Clone, Debug)]
pub struct ConditionHandle(Value);

impl ConditionHandle {
    /// A handle to a condition that is added later, or that was read from a file.
    #[track_caller]
    pub fn named(name: &str) -> Self {
        Self::to(&Reference::named(name))
    }

    #[track_caller]
    fn to(reference: &Reference) -> Self {
        Self(Function::Condition.call(reference.name()).at(Origin::caller()))
    }

    /// `Fn::If`. It fits wherever both arms do. [`aws::no_value`](crate::aws::no_value) as an arm
    /// leaves the property or the item out.
    #[track_caller]
    pub fn if_else<A, B>(&self, then: A, otherwise: B) -> If<A, B> {
        If { condition: self.to_name(), then, otherwise }
    }
}

stands_for!(ConditionHandle: Condition, Json);

impl Names<Condition> for ConditionHandle {
    fn to_name(&self) -> Value {
        self.0.get(Function::Condition.key()).cloned().unwrap_or_default().at(Origin::caller())
    }
}

/// `Fn::If`, which [`ConditionHandle::if_else`] makes.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct If<A, B> {
    condition: Value,
    then: A,
    otherwise: B,
}

impl<T, A: IntoValue<T>, B: IntoValue<T>> IntoValue<T> for If<A, B> {
    fn into_value(self) -> Value {
        let origin = self.condition.origin;
        let arguments = vec![self.condition, self.then.into_value(), self.otherwise.into_value()];
        Function::If.call_with(arguments).at(origin)
    }
}

impl<T, A: IntoValue<T> + Clone, B: IntoValue<T> + Clone> IntoValue<T> for &If<A, B> {
    fn into_value(self) -> Value {
        self.clone().into_value()
    }
}

impl Template {
    /// Adds a condition.
    #[track_caller]
    pub fn condition(
        &mut self,
        name: impl AsRef<str>,
        condition: impl IntoValue<Condition>,
    ) -> ConditionHandle {
        self.push("Conditions", name.as_ref(), condition.into_value());
        ConditionHandle::to(&self.declare_apart(name.as_ref()))
    }
}
