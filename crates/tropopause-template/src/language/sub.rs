//! `Fn::Sub`.

use tropopause_core::{
    Data, Expr, Function, IntoValue, Map, Scalar, SubPart, Text, Value, sub_parts,
};

use super::functions::{amend, call};
use super::parts::{expression, text};

/// `Fn::Sub`. A `${Name}` in the text is a variable that [`Sub::var`] gives, or else a parameter, a
/// resource or an attribute of the template.
#[track_caller]
pub fn sub(template: impl AsRef<str>) -> Sub {
    Sub { expr: call(Function::Sub, text(template.as_ref())) }
}

/// `Fn::Sub`, which [`sub`] makes.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct Sub {
    expr: Expr<String>,
}

expression!(Sub yields String);

impl Sub {
    /// Gives `${name}` a value: a handle, an expression or a literal.
    pub fn var(self, name: &str, value: impl IntoValue<Scalar>) -> Self {
        let value = value.into_value().kept();
        Self { expr: amend(self.expr, |argument| bind(argument, name, value)) }
    }

    /// Keeps the shell's variables of these names as they are: `${HOME}`, and `${HOME:-/root}` too.
    pub fn keep(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { expr: amend(self.expr, |argument| escape(argument, &names)) }
    }
}

/// The text in the argument of a `Fn::Sub`, in either of its forms.
fn text_of(argument: &mut Value) -> Option<&mut Text> {
    match &mut argument.data {
        Data::String(text) => Some(text),
        Data::List(parts) => text_of(parts.first_mut()?),
        _ => None,
    }
}

/// Gives the argument of a `Fn::Sub` a variable.
fn bind(argument: &mut Value, name: &str, value: Value) {
    if argument.as_list().is_none() {
        *argument = Value::list(vec![std::mem::take(argument), Map::new().into()]);
    }
    if let Data::List(parts) = &mut argument.data
        && let Some(variables) = parts.get_mut(1).and_then(Value::as_map_mut)
    {
        variables.insert(name.to_owned().into(), value);
    }
}

fn escape(argument: &mut Value, names: &[String]) {
    let Some(text) = text_of(argument) else { return };
    let mut pieces = text.split("${");
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // `${#NAME}` is the length of NAME. `${NAME::X}` and `${NAME.X}` are CloudFormation's.
        let variable = piece.trim_start_matches('#');
        let end = variable.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (name, rest) = variable.split_at(end.unwrap_or(variable.len()));
        let is_ours = rest.starts_with('.') || name == "AWS" && rest.starts_with("::");
        escaped += if !is_ours && names.iter().any(|kept| kept == name) { "${!" } else { "${" };
        escaped += piece;
    }
    *text = escaped.into();
}

/// Changes the variables of a `Fn::Sub` for which `renamed` has a new name.
pub(super) fn rename_variables(argument: &mut Value, renamed: &dyn Fn(&str) -> Option<String>) {
    let variables = argument.as_list().and_then(|parts| parts.get(1)).cloned().unwrap_or_default();
    let Some(template) = text_of(argument) else { return };
    let mut captured = Vec::new();
    let mut text = String::new();
    for part in sub_parts(template) {
        match part {
            SubPart::Literal(literal) => text += literal,
            SubPart::Variable(written) => {
                let old = written.trim();
                let mut new = renamed(old).filter(|_| variables.get(old).is_none());
                // Where a variable of this `Fn::Sub` has the new name, the old one becomes one too.
                let taken = new.take_if(|new| variables.get(new).is_some());
                captured.extend(taken.map(|new| (old.to_owned(), new)));
                text.extend(["${", &written.replacen(old, new.as_deref().unwrap_or(old), 1), "}"]);
            }
        }
    }
    *template = text.into();
    for (old, new) in captured {
        bind(argument, &old, sub(["${", &new, "}"].concat()).cast());
    }
}
