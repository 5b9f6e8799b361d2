//! Reading and changing a value by its path.

use crate::{Data, Map, Mark, Value};

/// The keys and list indexes that lead to a value.
///
/// Write it with dots, `"Rules.0.Name"`, or as an array when a key holds a dot:
/// `["Properties", "spark.executor.memory"]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<String>);

impl From<&str> for Path {
    fn from(dotted: &str) -> Self {
        Self(dotted.split_terminator('.').map(String::from).collect())
    }
}

impl From<String> for Path {
    fn from(dotted: String) -> Self {
        dotted.as_str().into()
    }
}

impl<const N: usize> From<[&str; N]> for Path {
    fn from(steps: [&str; N]) -> Self {
        Self(steps.map(String::from).into())
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join("."))
    }
}

impl Value {
    /// The value at the end of `steps`.
    pub fn get_path(&self, steps: &[String]) -> Option<&Value> {
        steps.iter().try_fold(self, |value, step| match &value.data {
            Data::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => value.get(step),
        })
    }

    /// The value at the end of `steps`, to change it.
    pub fn get_path_mut(&mut self, steps: &[String]) -> Option<&mut Value> {
        steps.iter().try_fold(self, |value, step| match &mut value.data {
            Data::List(items) => items.get_mut(step.parse::<usize>().ok()?),
            Data::Map(map) => map.get_mut(step),
            _ => None,
        })
    }

    /// Takes out the value at the end of `steps`.
    pub fn unset_path(&mut self, steps: &[String]) -> Option<Value> {
        let (last, parents) = steps.split_last()?;
        match &mut self.get_path_mut(parents)?.data {
            Data::List(items) => {
                let index = last.parse().ok().filter(|&index| index < items.len())?;
                Some(items.remove(index))
            }
            Data::Map(map) => map.remove(last),
            _ => None,
        }
    }

    /// Puts `value` at the end of `steps`, and makes what is missing on the way: a list before the
    /// step `0`, else a map. The index just past the end of a list appends to it.
    ///
    /// # Errors
    /// Says why the path leads nowhere. Nothing is changed then.
    pub fn set_path(&mut self, steps: &[String], value: Value) -> Result<(), String> {
        if value.mark == Mark::Omitted {
            self.unset_path(steps);
            return Ok(());
        }
        let Some((step, rest)) = steps.split_first() else {
            return Err("the path is empty".into());
        };
        let is_function = self.function().is_some();
        match self.get_path_mut(&steps[..1]) {
            Some(child) if rest.is_empty() => *child = value,
            Some(child) if child.data == Data::Null => *child = nest(rest, value),
            Some(child) => return child.set_path(rest, value),
            None => match &mut self.data {
                _ if is_function => return Err(format!("`{step}` would be inside a function")),
                Data::Map(map) => map.push(step.clone().into(), nest(rest, value)),
                Data::List(items) if step.parse() == Ok(items.len()) => {
                    items.push(nest(rest, value));
                }
                Data::List(items) => {
                    return Err(format!("`{step}` is no index of a list of {}", items.len()));
                }
                _ => return Err(format!("`{step}` would be inside a value that has no parts")),
            },
        }
        Ok(())
    }
}

/// Wraps `value` in what `steps` lead through. The new containers are as unchecked as it is.
fn nest(steps: &[String], value: Value) -> Value {
    let origin = value.origin;
    let mark = if value.mark == Mark::Unchecked { Mark::Unchecked } else { Mark::None };
    steps.iter().rev().fold(value, |inner, step| {
        let outer = if step == "0" {
            Value::list(vec![inner])
        } else {
            let mut map = Map::new();
            map.push(step.clone().into(), inner);
            map.into()
        };
        outer.at(origin).marked(mark)
    })
}
