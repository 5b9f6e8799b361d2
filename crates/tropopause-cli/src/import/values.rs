//! Writes a value as the Rust that fits its place.

use tropopause::{Data, Map, Value};

use super::api;
use super::code::Code;
use super::program::Importer;
use super::want::Want;
use crate::input::visit;

/// An expression, and a name for its Rust type. Those of one type can share an array.
pub(super) struct Typed {
    pub code: Code,
    pub rust_type: Option<String>,
    /// Whether it is `json!` for want of anything better.
    pub is_escape: bool,
}

impl Typed {
    pub fn new(code: Code, rust_type: impl Into<String>) -> Self {
        Self { code, rust_type: Some(rust_type.into()), is_escape: false }
    }

    /// An expression whose type is not worth telling apart, so that it shares no array.
    pub fn unique(code: Code) -> Self {
        Self { code, rust_type: None, is_escape: false }
    }

    pub fn string(text: &str) -> Self {
        Self::new(Code::string(text), "&str")
    }

    pub fn pair(key: Self, value: Self) -> Self {
        let rust_type =
            key.rust_type.zip(value.rust_type).map(|(key, value)| format!("({key}, {value})"));
        Self { code: Code::tuple(key.code, value.code), rust_type, is_escape: false }
    }
}

/// Past this many steps of `json!`, values get parentheses, with which it takes one step for a
/// whole list or map. The compiler allows 128.
const JSON_STEPS: usize = 48;

impl Importer {
    pub(super) fn code(&mut self, value: &Value, want: &Want) -> Code {
        self.typed(value, want).code
    }

    pub(super) fn typed(&mut self, value: &Value, want: &Want) -> Typed {
        let typed = match (&value.data, want) {
            (Data::Map(_), Want::Condition) => self.condition(value),
            _ if value.function().is_some() => self.function(value, want),
            (_, Want::Shaped(resource, shape)) => return self.shaped(value, resource, *shape),
            (Data::List(items), Want::Json) if items.iter().all(is_plain) && !items.is_empty() => {
                Some(self.list(items, want))
            }
            (Data::List(items), Want::List(item) | Want::OneOrMany(item)) => {
                Some(self.list(items, item))
            }
            (_, Want::Choice(resource, list))
                if let Some(variant) = self.members.variant(list, value) =>
            {
                let path = self.services.property_type(resource, list.name);
                Some(Typed::new(Code::path(&[&path, &variant]), path))
            }
            (Data::Map(map), _) => self.structure(map, want),
            _ => scalar(value, want),
        };
        typed.unwrap_or_else(|| self.json(value, !matches!(want, Want::Json)))
    }

    fn structure(&mut self, map: &Map, want: &Want) -> Option<Typed> {
        match want {
            Want::Map(item) => Some(self.map(map.iter().collect(), item)),
            Want::Tag => self.tag(map, ("Key", "Value")),
            Want::Struct(resource, table) => {
                let pair = api::pair_fields(table).and_then(|fields| self.tag(map, fields));
                pair.or_else(|| self.property_type(map, resource, table))
            }
            Want::StructOrText(resource, table) => self.property_type(map, resource, table),
            Want::OneOrMany(inner) if matches!(**inner, Want::Written(_)) => {
                self.structure(map, inner)
            }
            Want::Written(builder) => self.written(map, builder),
            Want::Principal => self.principal(map),
            Want::Json => self.policy(map),
            _ => None,
        }
    }

    pub(super) fn list(&mut self, items: &[Value], want: &Want) -> Typed {
        let fields = match want {
            Want::Tag => Some(("Key", "Value")),
            Want::Struct(_, table) => api::pair_fields(table),
            _ => None,
        };
        let as_tag = |item| {
            let (key, value) = tag_parts(Value::as_map(item)?, fields?)?;
            Some((key.as_str()?, value))
        };
        if let Some(tags) = items.iter().map(as_tag).collect::<Option<Vec<_>>>()
            && !tags.is_empty()
        {
            self.count.typed += 2 * tags.len();
            return self.map(tags, &Want::Text);
        }
        let items: Vec<Typed> = items.iter().map(|item| self.typed(item, want)).collect();
        if is_uniform(&items) {
            return uniform_array(items);
        }
        let items = items.into_iter().map(|item| item.code).collect();
        Typed::unique(Code::Group("list![".into(), items, "]"))
    }

    pub(super) fn map(&mut self, entries: Vec<(&str, &Value)>, want: &Want) -> Typed {
        let values: Vec<Typed> = entries.iter().map(|(_, value)| self.typed(value, want)).collect();
        let keys = entries.iter().map(|(key, _)| key);
        let is_long = |it: &Typed| matches!(&it.code, Code::Chain(_, calls) if calls.len() > 1);
        if is_uniform(&values) && !values.iter().any(is_long) {
            let pairs = keys.zip(values).map(|(key, value)| Typed::pair(Typed::string(key), value));
            return uniform_array(pairs.collect());
        }
        let entries = keys.zip(values).map(|(key, value)| Code::entry(key, " => ", value.code));
        Typed::unique(Code::Group("map! {".into(), entries.collect(), "}"))
    }

    fn tag(&mut self, map: &Map, fields: (&str, &str)) -> Option<Typed> {
        let (key, value) = tag_parts(map, fields)?;
        self.count.typed += 2;
        Some(Typed::pair(self.typed(key, &Want::Text), self.typed(value, &Want::Text)))
    }

    /// The value as `json!`, which fits anywhere. The properties inside an escape count as untyped.
    pub(super) fn json(&mut self, value: &Value, is_escape: bool) -> Typed {
        if is_escape {
            visit(value, &mut |part| {
                self.count.untyped +=
                    part.as_map().filter(|_| part.function().is_none()).map_or(0, Map::len);
            });
        }
        let code = Code::call(&["json!"], [self.json_syntax(value)]);
        Typed { is_escape, ..Typed::new(code, "Value") }
    }

    fn json_syntax(&mut self, value: &Value) -> Code {
        let steps =
            3 + value.as_list().map(<[_]>::len).or(value.as_map().map(Map::len)).unwrap_or(0);
        let is_flat = self.json_steps + steps > JSON_STEPS;
        let steps = if is_flat { 1 } else { steps };
        self.json_steps += steps;
        self.most_json_steps = self.most_json_steps.max(self.json_steps);
        let code = match &value.data {
            Data::List(items) => {
                Code::array(items.iter().map(|it| self.json_part(it, is_flat)).collect())
            }
            Data::Map(map) => {
                let entry = |(key, part)| Code::entry(key, ": ", self.json_part(part, is_flat));
                Code::Group("{".into(), map.iter().map(entry).collect(), "}")
            }
            _ => scalar(value, &Want::Json).map_or_else(|| Code::atom("null"), |it| it.code),
        };
        self.json_steps -= steps;
        code
    }

    fn json_part(&mut self, value: &Value, is_flat: bool) -> Code {
        let expression = match &value.data {
            Data::Map(_) if value.function().is_some() => self.function(value, &Want::Json),
            Data::Map(map) => self.policy(map),
            _ => scalar(value, &Want::Json),
        };
        match expression.map(|it| it.code) {
            Some(Code::Atom(token)) if !token.starts_with('-') => Code::Atom(token),
            Some(code) if is_flat => Code::call(&[], [code]),
            Some(code) => code,
            None => self.json_syntax(value),
        }
    }
}

/// Whether the value needs no `json!` around it.
fn is_plain(value: &Value) -> bool {
    value.as_text().is_some() || value.function().is_some()
}

/// The key and the value of a map that has nothing else.
fn tag_parts<'a>(map: &'a Map, (key, value): (&str, &str)) -> Option<(&'a Value, &'a Value)> {
    map.get(key).zip(map.get(value)).filter(|_| map.len() == 2)
}

fn is_uniform(items: &[Typed]) -> bool {
    match items {
        [] => false,
        [first, rest @ ..] => {
            rest.iter().all(|it| it.rust_type.is_some() && it.rust_type == first.rust_type)
        }
    }
}

fn uniform_array(items: Vec<Typed>) -> Typed {
    let item_type = items.first().and_then(|first| first.rust_type.as_ref());
    let rust_type = item_type.map(|item| format!("[{item}; {}]", items.len()));
    let code = Code::array(items.into_iter().map(|item| item.code).collect());
    Typed { code, rust_type, is_escape: false }
}

/// A string, a number or a boolean, in the kind that its place takes: CloudFormation converts them.
fn scalar(value: &Value, want: &Want) -> Option<Typed> {
    let text = value.as_text()?;
    let flag = || matches!(text, "true" | "false").then(|| Typed::new(Code::atom(text), "bool"));
    match (&value.data, want) {
        (Data::Bool(_), Want::Scalar | Want::Json) => flag(),
        (Data::Number(_), Want::Scalar | Want::Json | Want::Number) => Some(number(text, true)),
        (Data::Number(_), Want::Integer) => Some(number(text, false)),
        (_, Want::Flag) if value.as_bool().is_some() => {
            Some(Typed::new(Code::atom(value.as_bool()?.to_string()), "bool"))
        }
        (_, Want::Integer) if is_integer(text) => Some(number(text, false)),
        (_, Want::Number) if is_integer(text) || is_float(text) => Some(number(text, true)),
        (_, Want::Removal(name, variants)) if variants.contains(&text) => {
            Some(Typed::new(Code::path(&[name, text]), *name))
        }
        (_, Want::Principal) if text == "*" => {
            Some(Typed::unique(Code::call(&["Principal", "any"], [])))
        }
        _ => {
            let reference =
                super::functions::dynamic_reference(text).filter(|_| Want::Scalar.fits(want));
            reference.or_else(|| want.takes_text().then(|| Typed::string(text)))
        }
    }
}

fn is_integer(digits: &str) -> bool {
    digits.parse::<i64>().is_ok_and(|number| number.to_string() == digits)
}

/// Whether an `f64` is written with these very digits.
fn is_float(digits: &str) -> bool {
    let shortest = digits.strip_suffix(".0").filter(|whole| !whole.contains('.')).unwrap_or(digits);
    digits.contains('.') && digits.parse::<f64>().is_ok_and(|number| number.to_string() == shortest)
}

fn number(digits: &str, takes_floats: bool) -> Typed {
    if is_integer(digits) {
        let suffix = if digits.parse::<i32>().is_ok() { "" } else { "_i64" };
        Typed::new(Code::atom([digits, suffix].concat()), "integer")
    } else if takes_floats && is_float(digits) {
        Typed::new(Code::atom(digits), "f64")
    } else {
        Typed::unique(Code::call(&["number"], [Code::string(digits)]))
    }
}
