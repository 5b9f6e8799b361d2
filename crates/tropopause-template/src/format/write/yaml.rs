//! The YAML writer: block style, short tags, and block scalars for text of several lines.

use tropopause_core::{Data, Function, Map, Mark, Value};

use super::scalar::{Context, needs_escape, push_yaml_number, push_yaml_string};
use super::{Unwritable, new_line};

/// The most bytes that a function's arguments take between brackets on one line.
const FLOW_WIDTH: usize = 72;
/// YAML allows 1,024 characters for a key that has no `?` before it.
const SIMPLE_KEY: usize = 1000;

pub(super) fn write(root: &Value) -> Result<String, Unwritable> {
    let mut writer = Writer { out: String::new() };
    match &root.data {
        Data::Map(map) if !map.is_empty() => writer.entries(map, 0)?,
        Data::List(items) if !items.is_empty() => writer.items(items, 0, false)?,
        _ => writer.leaf(root, Context::Block)?,
    }
    writer.out.push('\n');
    Ok(writer.out)
}

/// A call in its short form. Its argument is a string or a list, which never has a tag of its own.
enum Short<'a> {
    Text(Function, &'a str),
    GetAtt(&'a str, &'a str),
    List(Function, &'a [Value]),
}

impl<'a> Short<'a> {
    /// `Condition` is a function only among the `operands` of `And`, `Or` and `Not`.
    fn of(value: &'a Value, operands: bool) -> Option<Self> {
        let [entry] = value.as_map()?.entries.as_slice() else { return None };
        let function = Function::from_key(&entry.key)?;
        if !(has_short_form(function) || operands && function == Function::Condition) {
            return None;
        }
        match (function, &entry.value.data) {
            (Function::GetAtt, Data::List(parts)) => {
                Some(Self::dotted(parts).unwrap_or(Self::List(function, parts)))
            }
            // `!GetAtt A.B` reads back as a list, so the string form keeps its long name.
            (Function::GetAtt, _) => None,
            (_, Data::List(arguments)) => Some(Self::List(function, arguments)),
            _ => Some(Self::Text(function, certain_text(&entry.value)?)),
        }
    }

    fn dotted(parts: &'a [Value]) -> Option<Self> {
        let [id, attribute] = parts else { return None };
        let id = certain_text(id).filter(|id| !id.contains('.'))?;
        Some(Self::GetAtt(id, certain_text(attribute)?))
    }
}

/// CloudFormation documents no tag for the other functions, and refuses those of the transform.
fn has_short_form(function: Function) -> bool {
    use Function::*;
    matches!(function, Ref | GetAtt | Sub | Join | Split | Select | If | FindInMap | Base64)
        || matches!(function, Cidr | GetAZs | ImportValue | And | Or | Not | Equals)
}

fn takes_conditions(function: Function) -> bool {
    matches!(function, Function::And | Function::Or | Function::Not)
}

/// A tag makes a string of the scalar after it, so only a scalar that is one for sure may follow.
fn certain_text(value: &Value) -> Option<&str> {
    value.as_str().filter(|_| value.mark != Mark::Bare)
}

fn suits_block_scalar(text: &str) -> bool {
    text.contains('\n')
        && !text.trim().is_empty()
        && !text.contains(|c| needs_escape(c) && c != '\n' && c != '\t')
}

/// What stands before a value on its line.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Key,
    Dash,
}

struct Writer {
    out: String,
}

impl Writer {
    /// Writes a map whose first key goes where the text now ends.
    fn entries(&mut self, map: &Map, depth: usize) -> Result<(), Unwritable> {
        for (index, entry) in map.entries.iter().enumerate() {
            if index > 0 {
                new_line(&mut self.out, depth);
            }
            let start = self.out.len();
            push_yaml_string(&mut self.out, &entry.key, Context::Block);
            if self.out.len() - start > SIMPLE_KEY {
                self.out.insert_str(start, "? ");
                new_line(&mut self.out, depth);
            }
            self.out.push(':');
            self.node(&entry.value, depth + 1, After::Key, false)?;
        }
        Ok(())
    }

    /// Writes a list whose first dash goes where the text now ends.
    fn items(&mut self, items: &[Value], depth: usize, operands: bool) -> Result<(), Unwritable> {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                new_line(&mut self.out, depth);
            }
            self.out.push('-');
            self.node(item, depth + 1, After::Dash, operands)?;
        }
        Ok(())
    }

    /// Writes any value. Its further lines stand at `depth`.
    fn node(
        &mut self,
        value: &Value,
        depth: usize,
        after: After,
        operands: bool,
    ) -> Result<(), Unwritable> {
        if let Some(short) = Short::of(value, operands) {
            self.out.push(' ');
            return self.call(&short, depth);
        }
        match &value.data {
            Data::Map(map) if !map.is_empty() => {
                self.open(depth, after);
                self.entries(map, depth)
            }
            Data::List(items) if !items.is_empty() => {
                self.open(depth, after);
                self.items(items, depth, false)
            }
            Data::String(text) if suits_block_scalar(text) => {
                self.out.push(' ');
                self.block_scalar(text, depth);
                Ok(())
            }
            _ => {
                self.out.push(' ');
                self.leaf(value, Context::Block)
            }
        }
    }

    fn open(&mut self, depth: usize, after: After) {
        match after {
            After::Key => new_line(&mut self.out, depth),
            After::Dash => self.out.push(' '),
        }
    }

    fn call(&mut self, short: &Short, depth: usize) -> Result<(), Unwritable> {
        match *short {
            Short::Text(function, text) if suits_block_scalar(text) => {
                self.tag(function);
                self.block_scalar(text, depth);
            }
            Short::List(function, arguments) => {
                self.tag(function);
                let (start, operands) = (self.out.len(), takes_conditions(function));
                if self.flow_list(arguments, operands, start + FLOW_WIDTH).is_none() {
                    // The space after the tag goes too.
                    self.out.truncate(start - 1);
                    new_line(&mut self.out, depth);
                    self.items(arguments, depth, operands)?;
                }
            }
            Short::Text(function, text) => self.tagged(function, text, Context::Block),
            Short::GetAtt(id, attribute) => self.get_att(id, attribute, Context::Block),
        }
        Ok(())
    }

    fn tag(&mut self, function: Function) {
        let key = function.key();
        self.out.extend(["!", key.strip_prefix("Fn::").unwrap_or(key), " "]);
    }

    fn tagged(&mut self, function: Function, text: &str, context: Context) {
        self.tag(function);
        push_yaml_string(&mut self.out, text, context);
    }

    fn get_att(&mut self, id: &str, attribute: &str, context: Context) {
        self.tagged(Function::GetAtt, &[id, attribute].join("."), context);
    }

    /// Writes a list between brackets. Gives up if it is not simple, or would end past `limit`.
    fn flow_list(&mut self, items: &[Value], operands: bool, limit: usize) -> Option<()> {
        self.out.push('[');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.out.push_str(", ");
            }
            self.flow_item(item, operands, limit)?;
            (self.out.len() < limit).then_some(())?;
        }
        self.out.push(']');
        Some(())
    }

    fn flow_item(&mut self, item: &Value, operands: bool, limit: usize) -> Option<()> {
        let room = limit.checked_sub(self.out.len())?;
        let fits = |text: &str| text.len() < room && !suits_block_scalar(text);
        match (Short::of(item, operands), &item.data) {
            (Some(Short::Text(function, text)), _) if fits(text) => {
                self.tagged(function, text, Context::Flow);
            }
            (Some(Short::GetAtt(id, attribute)), _) => self.get_att(id, attribute, Context::Flow),
            (Some(Short::List(function, arguments)), _) => {
                self.tag(function);
                self.flow_list(arguments, takes_conditions(function), limit)?;
            }
            (_, Data::List(items)) => self.flow_list(items, false, limit)?,
            (_, Data::Map(map)) if !map.is_empty() => return None,
            // A bare `12:30` can be neither quoted nor safely put between brackets.
            (_, Data::String(text)) if !fits(text) || item.mark == Mark::Bare => return None,
            _ => self.leaf(item, Context::Flow).ok()?,
        }
        Some(())
    }

    /// Writes a scalar or an empty collection on the present line.
    fn leaf(&mut self, value: &Value, context: Context) -> Result<(), Unwritable> {
        match &value.data {
            Data::Null => self.out.push_str("null"),
            Data::Bool(flag) => self.out.push_str(if *flag { "true" } else { "false" }),
            Data::Number(digits) => push_yaml_number(&mut self.out, digits),
            // Written as it was read, it means to each reader what it meant before.
            Data::String(text) if value.mark == Mark::Bare => self.out.push_str(text),
            Data::String(text) => push_yaml_string(&mut self.out, text, context),
            Data::List(_) => self.out.push_str("[]"),
            Data::Map(_) => self.out.push_str("{}"),
            Data::Invalid(_) => return Err(Unwritable),
        }
        Ok(())
    }

    fn block_scalar(&mut self, text: &str, depth: usize) {
        // A reader would take leading space for indentation, unless it is told how much there is.
        self.out.push_str(if text.starts_with([' ', '\t', '\n']) { "|2" } else { "|" });
        let body = text.strip_suffix('\n');
        match body {
            None => self.out.push('-'),
            Some(body) if body.ends_with('\n') => self.out.push('+'),
            Some(_) => {}
        }
        for line in body.unwrap_or(text).split('\n') {
            new_line(&mut self.out, if line.is_empty() { 0 } else { depth });
            self.out.push_str(line);
        }
    }
}
