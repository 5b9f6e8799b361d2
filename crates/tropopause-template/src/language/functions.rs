//! The intrinsic functions that yield values.

use tropopause_core::{Data, Expr, Function, IntoValue, Json, Origin, Scalar, Value};

use super::parts::{expression, map_of, text};

#[track_caller]
pub(super) fn call<T>(function: Function, argument: Value) -> Expr<T> {
    Expr::new(function.call(argument).at(Origin::caller()))
}

#[track_caller]
pub(super) fn call_with<T>(function: Function, arguments: Vec<Value>) -> Expr<T> {
    Expr::new(function.call_with(arguments).at(Origin::caller()))
}

/// The argument of the call that `expr` is, to change it.
pub(super) fn amend<T>(expr: Expr<T>, change: impl FnOnce(&mut Value)) -> Expr<T> {
    let mut call = expr.into_untyped();
    if let Some(entry) = call.as_map_mut().and_then(|call| call.entries.first_mut()) {
        change(&mut entry.value);
    }
    Expr::new(call)
}

/// `Ref` by name, of something that has no handle here. It fits any property.
#[track_caller]
pub fn ref_(name: impl IntoValue<String>) -> Expr<Json> {
    call(Function::Ref, name.into_value())
}

/// `Fn::GetAtt` by name, of a resource that has no handle here. It fits any property.
#[track_caller]
pub fn get_att(
    logical_id: impl IntoValue<String>,
    attribute: impl IntoValue<String>,
) -> Expr<Json> {
    call_with(Function::GetAtt, vec![logical_id.into_value(), attribute.into_value()])
}

/// `Fn::Join`: `join("-", list![&stage, "jobs"])`.
#[track_caller]
pub fn join(separator: &str, items: impl IntoValue<Vec<Scalar>>) -> Expr<String> {
    call_with(Function::Join, vec![text(separator), items.into_value()])
}

/// `Fn::Split`.
#[track_caller]
pub fn split(separator: &str, joined: impl IntoValue<String>) -> Expr<Vec<Scalar>> {
    call_with(Function::Split, vec![text(separator), joined.into_value()])
}

/// `Fn::Select`, counting from 0. It fits wherever the list's items do.
#[track_caller]
pub fn select<L>(index: impl IntoValue<i64>, list: L) -> Select<L> {
    Select { index: index.into_value().kept().at(Origin::caller()), list }
}

/// `Fn::Select`, which [`select`] makes.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct Select<L> {
    index: Value,
    list: L,
}

impl<T, L: IntoValue<Vec<T>>> IntoValue<T> for Select<L> {
    fn into_value(self) -> Value {
        let origin = self.index.origin;
        Function::Select.call_with(vec![self.index, self.list.into_value()]).at(origin)
    }
}

impl<T, L: IntoValue<Vec<T>> + Clone> IntoValue<T> for &Select<L> {
    fn into_value(self) -> Value {
        self.clone().into_value()
    }
}

/// `Fn::Base64`.
#[track_caller]
pub fn base64(text: impl IntoValue<String>) -> Expr<String> {
    call(Function::Base64, text.into_value())
}

/// `Fn::Cidr`: `count` blocks out of `block`, each with `host_bits` bits for its addresses.
#[track_caller]
pub fn cidr(
    block: impl IntoValue<String>,
    count: impl IntoValue<i64>,
    host_bits: impl IntoValue<i64>,
) -> Expr<Vec<String>> {
    call_with(Function::Cidr, vec![block.into_value(), count.into_value(), host_bits.into_value()])
}

/// `Fn::GetAZs`. An empty string is the stack's region.
#[track_caller]
pub fn get_azs(region: impl IntoValue<String>) -> Expr<Vec<String>> {
    call(Function::GetAZs, region.into_value())
}

/// `Fn::ImportValue`.
#[track_caller]
pub fn import_value(export: impl IntoValue<String>) -> Expr<Scalar> {
    call(Function::ImportValue, export.into_value())
}

/// `Fn::GetStackOutput`, which needs no export.
#[track_caller]
pub fn get_stack_output(
    stack: impl IntoValue<String>,
    output: impl IntoValue<String>,
) -> StackOutput {
    let names = map_of([("StackName", stack.into_value()), ("OutputName", output.into_value())]);
    StackOutput { expr: call(Function::GetStackOutput, names) }
}

/// `Fn::GetStackOutput`, which [`get_stack_output`] makes.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct StackOutput {
    expr: Expr<Scalar>,
}

expression!(StackOutput yields Scalar);

impl StackOutput {
    /// The region of the other stack.
    pub fn region(self, region: impl IntoValue<String>) -> Self {
        self.with("Region", region.into_value())
    }

    /// The role to assume in the other stack's account.
    pub fn role_arn(self, role: impl IntoValue<String>) -> Self {
        self.with("RoleArn", role.into_value())
    }

    fn with(self, key: &'static str, value: Value) -> Self {
        let expr = amend(self.expr, |argument| {
            if let Some(names) = argument.as_map_mut() {
                names.insert(key.into(), value);
            }
        });
        Self { expr }
    }
}

/// `Fn::FindInMap` by the mapping's name. [`MappingHandle::find`](crate::MappingHandle::find) is
/// the same for a handle.
#[track_caller]
pub fn find_in_map(
    mapping: impl IntoValue<String>,
    top_key: impl IntoValue<Scalar>,
    second_key: impl IntoValue<Scalar>,
) -> FindInMap {
    let keys = vec![mapping.into_value(), top_key.into_value(), second_key.into_value()];
    FindInMap { expr: call_with(Function::FindInMap, keys) }
}

/// `Fn::FindInMap`, which [`find_in_map`] makes. It fits any property.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct FindInMap {
    expr: Expr<Json>,
}

expression!(FindInMap yields Json);

impl FindInMap {
    /// What it yields where the mapping lacks a key.
    pub fn or(self, default: impl IntoValue<Json>) -> Expr<Json> {
        amend(self.expr, |argument| {
            if let Data::List(keys) = &mut argument.data {
                keys.push(map_of([("DefaultValue", default.into_value().kept())]));
            }
        })
    }
}

/// `Fn::Length`.
#[track_caller]
pub fn length(list: impl IntoValue<Vec<Json>>) -> Expr<i64> {
    call(Function::Length, list.into_value())
}

/// `Fn::ToJsonString`.
#[track_caller]
pub fn to_json_string(value: impl IntoValue<Json>) -> Expr<String> {
    call(Function::ToJsonString, value.into_value())
}

/// `Fn::Transform`: what the macro `name` makes of `parameters`. It fits any property.
#[track_caller]
pub fn transform(name: &str, parameters: impl IntoValue<Json>) -> Expr<Json> {
    let argument = map_of([("Name", text(name)), ("Parameters", parameters.into_value())]);
    call(Function::Transform, argument)
}

/// A number with exactly these digits, for one that no Rust number would keep: `number("1.10")`.
#[track_caller]
pub fn number(digits: &str) -> Expr<f64> {
    let value = if is_json_number(digits) {
        Data::Number(digits.to_owned().into()).into()
    } else {
        Value::invalid(format!("{digits:?} is not a number as JSON writes one"))
    };
    Expr::new(value.at(Origin::caller()))
}

/// Rust also reads `+1`, `.5`, `5.`, `007` and `inf`.
fn is_json_number(digits: &str) -> bool {
    let unsigned = digits.strip_prefix('-').unwrap_or(digits);
    let mantissa = unsigned.split(['e', 'E']).next().unwrap_or_default();
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits.parse::<f64>().is_ok()
        && (whole == "0" || whole.starts_with(|first| matches!(first, '1'..='9')))
        && !fraction.is_empty()
}
