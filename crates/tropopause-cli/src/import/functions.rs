//! Writes intrinsic functions. One that is malformed is left to `json!`.

use tropopause::{Function, Map, Value, aws};

use super::api;
use super::code::Code;
use super::program::Importer;
use super::scope::{Holds, Namespace};
use super::values::Typed;
use super::want::Want;

/// An expression that yields `yields`, cast if `place` does not take that.
fn fitted(code: Code, kind: &str, yields: &Want, place: &Want) -> Typed {
    if yields.fits(place) {
        Typed::new(code, format!("{kind} of {yields:?}"))
    } else {
        Typed::new(code.method("cast", []), "Value")
    }
}

impl Importer {
    pub(super) fn function(&mut self, call: &Value, want: &Want) -> Option<Typed> {
        let (function, argument) = call.function()?;
        if let Some(name) = argument.as_str().filter(|_| function == Function::Ref) {
            return Some(self.reference(name, want));
        }
        if let Some((id, attribute)) = call.as_get_att() {
            return Some(self.attribute(id, attribute, want));
        }
        let arguments = argument.as_list().unwrap_or_default();
        let code = match (function, arguments) {
            (Function::If, [name, then, otherwise]) => {
                let condition = self.condition_handle(name.as_str()?);
                condition.method("if_else", [self.code(then, want), self.code(otherwise, want)])
            }
            (Function::Select, [index, list]) => {
                let list = self.code(list, &want.clone().list());
                Code::call(&["select"], [self.code(index, &Want::Integer), list])
            }
            (Function::Sub, _) => {
                return Some(fitted(self.sub(argument)?, "Sub", &Want::Text, want));
            }
            (Function::FindInMap, _) => self.find_in_map(arguments)?,
            (Function::GetStackOutput, _) => {
                let code = self.stack_output(argument.as_map()?)?;
                return Some(fitted(code, "StackOutput", &Want::Scalar, want));
            }
            _ => {
                let (code, yields) = self.plain_function(function, argument)?;
                return Some(fitted(code, "Expr", &yields, want));
            }
        };
        Some(Typed::unique(code))
    }

    /// A function whose Rust is one call, and what it yields.
    fn plain_function(&mut self, function: Function, argument: &Value) -> Option<(Code, Want)> {
        use Want::{Integer, Json, Scalar, Text};
        let name = |value: &Value| value.as_str().map(Code::string);
        let (path, arguments, yields): (&[&str], Vec<Code>, Want) =
            match (function, argument.as_list().unwrap_or_default()) {
                (Function::Ref, _) => (&["ref_"], vec![self.code(argument, &Text)], Json),
                (Function::GetAtt, [id, attribute]) => {
                    (&["get_att"], vec![self.code(id, &Text), self.code(attribute, &Text)], Json)
                }
                (Function::Join, [separator, items]) => {
                    (&["join"], vec![name(separator)?, self.code(items, &Scalar.list())], Text)
                }
                (Function::Split, [separator, text]) => {
                    (&["split"], vec![name(separator)?, self.code(text, &Text)], Scalar.list())
                }
                (Function::Cidr, [block, count, bits]) => {
                    let parts = [(block, Text), (count, Integer), (bits, Integer)];
                    (&["cidr"], parts.map(|(it, want)| self.code(it, &want)).into(), Text.list())
                }
                (Function::Base64, _) => (&["base64"], vec![self.code(argument, &Text)], Text),
                (Function::GetAZs, _) => {
                    (&["get_azs"], vec![self.code(argument, &Text)], Text.list())
                }
                (Function::ImportValue, _) => {
                    (&["import_value"], vec![self.code(argument, &Text)], Scalar)
                }
                (Function::Length, _) => {
                    (&["length"], vec![self.code(argument, &Json.list())], Integer)
                }
                (Function::ToJsonString, _) => {
                    (&["to_json_string"], vec![self.code(argument, &Json)], Text)
                }
                (Function::Transform, _) => {
                    let [macro_name, parameters] = exactly(argument, ["Name", "Parameters"])?;
                    (&["transform"], vec![name(macro_name)?, self.code(parameters, &Json)], Json)
                }
                (Function::RefAll, _) => {
                    (&["rules", "ref_all"], vec![name(argument)?], Text.list())
                }
                (Function::ValueOf, [parameter, attribute]) => {
                    let parameter = self.parameter_name(parameter.as_str()?);
                    (&["rules", "value_of"], vec![parameter, name(attribute)?], Json)
                }
                (Function::ValueOfAll, [kind, attribute]) => {
                    (&["rules", "value_of_all"], vec![name(kind)?, name(attribute)?], Text.list())
                }
                _ => return None,
            };
        Some((Code::call(path, arguments), yields))
    }

    fn reference(&self, name: &str, want: &Want) -> Typed {
        if let Some((_, function, yields)) = aws::ALL.iter().find(|(known, ..)| *known == name) {
            return fitted(Code::call(&["aws", function], []), "Expr", &Want::named(yields), want);
        }
        let Some(variable) = self.scope.get(Namespace::Values, name) else {
            return fitted(Code::call(&["ref_"], [Code::string(name)]), "Expr", &Want::Json, want);
        };
        let code = variable.code();
        match &variable.holds {
            Holds::Parameter(yields) => fitted(code.borrowed(), "&Parameter", yields, want),
            Holds::Resource(table) if Want::Text.fits(want) => {
                Typed::new(code.borrowed(), table.map_or("Resource", |table| table.name()))
            }
            Holds::Resource(_) => fitted(code.method("ref_", []), "Expr", &Want::Text, want),
            _ => fitted(code, "&Expr", &Want::Scalar, want),
        }
    }

    fn attribute(&self, id: &str, name: &str, want: &Want) -> Typed {
        let variable = self.scope.get(Namespace::Values, id);
        let Some((variable, Holds::Resource(table))) = variable.map(|it| (it.code(), &it.holds))
        else {
            let code = Code::call(&["get_att"], [id, name].map(Code::string));
            return fitted(code, "Expr", &Want::Json, want);
        };
        match table.and_then(|table| api::accessor(table, name)) {
            Some((accessor, yields)) => {
                fitted(variable.method(&accessor, []), "Expr", &yields, want)
            }
            None => Typed::new(variable.method("attribute", [Code::string(name)]), "Value"),
        }
    }

    fn sub(&mut self, argument: &Value) -> Option<Code> {
        let (text, variables) = match argument.as_list() {
            Some([text, variables]) => (text, Some(entries(variables)?)),
            _ => (argument, None),
        };
        let call = Code::call(&["sub"], [Code::string(text.as_str()?)]);
        Some(variables.into_iter().flat_map(Map::iter).fold(call, |call, (name, value)| {
            call.method("var", [Code::string(name), self.code(value, &Want::Scalar)])
        }))
    }

    fn find_in_map(&mut self, arguments: &[Value]) -> Option<Code> {
        let ([name, top, second], rest) = arguments.split_first_chunk()?;
        let default = match rest {
            [] => None,
            [options] => Some(exactly(options, ["DefaultValue"])?),
            _ => return None,
        };
        let [top, second] = [top, second].map(|key| self.code(key, &Want::Scalar));
        let found = match name.as_str().and_then(|name| self.scope.get(Namespace::Mappings, name)) {
            Some(mapping) => mapping.code().method("find", [top, second]),
            None => Code::call(&["find_in_map"], [self.code(name, &Want::Text), top, second]),
        };
        Some(match default {
            Some([default]) => found.method("or", [self.code(default, &Want::Json)]),
            None => found,
        })
    }

    fn stack_output(&mut self, names: &Map) -> Option<Code> {
        let options = [("Region", "region"), ("RoleArn", "role_arn")];
        let options: Vec<_> =
            options.iter().filter_map(|(key, it)| Some((it, names.get(key)?))).collect();
        let required = [names.get("StackName")?, names.get("OutputName")?];
        (names.len() == 2 + options.len()).then(|| {
            let call =
                Code::call(&["get_stack_output"], required.map(|it| self.code(it, &Want::Text)));
            options
                .iter()
                .fold(call, |call, (name, it)| call.method(name, [self.code(it, &Want::Text)]))
        })
    }

    /// A condition or a rule's test.
    pub(super) fn condition(&mut self, test: &Value) -> Option<Typed> {
        if let Some([name]) = exactly(test, ["Condition"]) {
            return Some(match self.condition_handle(name.as_str()?) {
                variable @ Code::Atom(_) => Typed::new(variable.borrowed(), "&ConditionHandle"),
                named => Typed::new(named, "ConditionHandle"),
            });
        }
        let (function, argument) = test.function()?;
        let mut rule = |name, arguments: [&Value; 2], second: Want| {
            let list = self.code(arguments[0], &Want::Scalar.list());
            Code::call(&["rules", name], [list, self.code(arguments[1], &second)])
        };
        let code = match (function, argument.as_list().unwrap_or_default()) {
            (Function::Contains, [list, item]) => rule("contains", [list, item], Want::Scalar),
            (Function::EachMemberEquals, [list, item]) => {
                rule("each_member_equals", [list, item], Want::Scalar)
            }
            (Function::EachMemberIn, [list, all]) => {
                rule("each_member_in", [list, all], Want::Scalar.list())
            }
            (Function::And, _) => {
                Code::call(&["and"], [self.code(argument, &Want::Condition.list())])
            }
            (Function::Or, _) => {
                Code::call(&["or"], [self.code(argument, &Want::Condition.list())])
            }
            (Function::Not, [inner]) => Code::call(&["not"], [self.code(inner, &Want::Condition)]),
            (Function::Equals, [left, right]) => self.equals(left, right),
            _ => return self.function(test, &Want::Condition),
        };
        Some(Typed::new(code, "Condition"))
    }

    fn equals(&mut self, left: &Value, right: &Value) -> Code {
        let is_expression = left.get("Ref").and_then(Value::as_str).is_some_and(|name| {
            let holds = self.scope.get(Namespace::Values, name).map(|variable| &variable.holds);
            left.function().is_some() && !matches!(holds, Some(Holds::Resource(_)))
        });
        let [left, right] = [left, right].map(|side| self.code(side, &Want::Json));
        if is_expression {
            left.method("equals", [right])
        } else {
            Code::call(&["equals"], [left, right])
        }
    }

    fn condition_handle(&self, name: &str) -> Code {
        match self.scope.get(Namespace::Conditions, name) {
            Some(variable) => variable.code(),
            None => Code::call(&["ConditionHandle", "named"], [Code::string(name)]),
        }
    }

    pub(super) fn condition_name(&self, name: &str) -> Code {
        self.scope.handle_or_name(Namespace::Conditions, name, |_| true)
    }

    pub(super) fn parameter_name(&self, name: &str) -> Code {
        self.scope.handle_or_name(Namespace::Values, name, |it| matches!(it, Holds::Parameter(_)))
    }
}

/// The values of a map that has these keys and no other.
pub(super) fn exactly<'a, const N: usize>(
    value: &'a Value,
    keys: [&str; N],
) -> Option<[&'a Value; N]> {
    let map = value.as_map().filter(|map| map.len() == N)?;
    keys.iter().map(|key| map.get(key)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The entries of a map that has some, and is no function.
pub(super) fn entries(value: &Value) -> Option<&Map> {
    value.as_map().filter(|map| !map.is_empty() && value.function().is_none())
}

/// A string that is one dynamic reference, in one of its usual forms.
pub(super) fn dynamic_reference(text: &str) -> Option<Typed> {
    let inside = text.strip_prefix("{{resolve:")?.strip_suffix("}}")?;
    let segments: Vec<&str> = inside.split(':').collect();
    if inside.contains(['{', '}']) || segments.contains(&"") {
        return None;
    }
    let start = |function, name| Code::call(&["dynamic", function], [Code::string(name)]);
    let function = |service| if service == "ssm" { "ssm" } else { "ssm_secure" };
    Some(Typed::unique(match segments[..] {
        [service @ ("ssm" | "ssm-secure"), name] => start(function(service), name),
        [service @ ("ssm" | "ssm-secure"), name, version] => {
            let number = version.parse::<u16>().ok().filter(|it| it.to_string() == version)?;
            start(function(service), name).method("version", [Code::atom(number.to_string())])
        }
        ["secretsmanager", id] => start("secret", id),
        ["secretsmanager", id, "SecretString", key] => {
            start("secret", id).method("key", [Code::string(key)])
        }
        _ => return None,
    }))
}
