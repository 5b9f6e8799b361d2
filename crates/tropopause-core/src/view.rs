//! What a validator hook sees of a template.

use crate::{Data, Mark, Value};

/// A validator: the code that its faults are reported under, and the function.
#[derive(Clone, Copy, Debug)]
pub struct Hook(pub &'static str, pub fn(View<'_>));

impl PartialEq for Hook {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// What the checker does for the views that it hands out.
pub trait Inspection {
    /// Which arm `Fn::If` takes on `condition` in this run, or `None` to leave it unresolved.
    /// The checker repeats the run until it has been through both.
    fn decide(&self, condition: &str) -> Option<bool>;

    /// Records a fault of `value`, or of something that is `missing` from it.
    fn report(&self, value: &Value, missing: bool, message: String);
}

/// A property as it will be at deployment: absent, known, or unresolved.
///
/// A view looks through `Fn::If` and treats `AWS::NoValue` as absent. Any other function, and a
/// dynamic reference, is unresolved: every accessor answers `None` or `false` for it, so a hook
/// that fails only on what it has read never rejects one.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: State,
    /// The value itself or, where there is none, the nearest one around it.
    value: &'a Value,
    inspection: &'a dyn Inspection,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Absent,
    Known,
    /// Set, to something that only the deployment knows.
    Unresolved,
    /// Not even known to be set.
    Hidden,
}

impl<'a> View<'a> {
    /// A view of `value`.
    pub fn new(mut value: &'a Value, inspection: &'a dyn Inspection) -> Self {
        while let Some((condition, then, otherwise)) = value.as_if() {
            match inspection.decide(condition) {
                Some(holds) => value = if holds { then } else { otherwise },
                None => return Self { state: State::Hidden, value, inspection },
            }
        }
        let state = match &value.data {
            Data::Null => State::Absent,
            Data::Map(_) if value.is_no_value() => State::Absent,
            _ if value.mark == Mark::Unchecked => State::Unresolved,
            Data::Map(_) if value.function().is_some() => State::Unresolved,
            Data::String(text) if text.contains("{{resolve:") => State::Unresolved,
            Data::Invalid(_) => State::Unresolved,
            _ => State::Known,
        };
        Self { state, value, inspection }
    }

    /// The property `name` of this value.
    pub fn get(self, name: &str) -> Self {
        let state = match (self.state, self.value.as_map()) {
            (State::Absent, _) => State::Absent,
            (State::Known, Some(map)) => match map.get(name) {
                Some(value) => return Self::new(value, self.inspection),
                None if map.may_grow() => State::Hidden,
                None => State::Absent,
            },
            _ => State::Hidden,
        };
        Self { state, ..self }
    }

    /// Whether it is certainly not set.
    pub fn is_absent(self) -> bool {
        self.state == State::Absent
    }

    /// Whether it is certainly set, be it to an unresolved function.
    pub fn is_set(self) -> bool {
        matches!(self.state, State::Known | State::Unresolved)
    }

    /// The value, if it is known. Its parts may still be functions.
    pub fn known(self) -> Option<&'a Value> {
        (self.state == State::Known).then_some(self.value)
    }

    /// The function or dynamic reference that it is set to.
    pub fn unresolved(self) -> Option<&'a Value> {
        (self.state == State::Unresolved).then_some(self.value)
    }

    /// The text of a known scalar.
    pub fn text(self) -> Option<&'a str> {
        self.known()?.as_text()
    }

    /// Whether it is known to be `text`.
    pub fn is(self, text: &str) -> bool {
        self.text() == Some(text)
    }

    /// A known whole number, quoted or not.
    pub fn integer(self) -> Option<i64> {
        self.known()?.as_integer()
    }

    /// A known number, quoted or not.
    pub fn number(self) -> Option<f64> {
        self.known()?.as_number()
    }

    /// A known boolean, quoted or not.
    pub fn boolean(self) -> Option<bool> {
        self.known()?.as_bool()
    }

    /// The items of a known list, less the absent ones.
    pub fn items(self) -> Option<Vec<Self>> {
        let items = self.known()?.as_list()?.iter();
        Some(
            items
                .map(|item| Self::new(item, self.inspection))
                .filter(|item| !item.is_absent())
                .collect(),
        )
    }

    /// The entries of a known map, less the absent ones.
    pub fn entries(self) -> Option<Vec<(&'a str, Self)>> {
        let map = self.known()?.as_map().filter(|map| !map.may_grow())?;
        let entries = map.iter().map(|(key, value)| (key, Self::new(value, self.inspection)));
        Some(entries.filter(|(_, value)| !value.is_absent()).collect())
    }

    /// Reports a fault here. Say what was expected and leave the value out: the checker adds it,
    /// unless it is a secret.
    pub fn fail(self, message: impl Into<String>) {
        self.inspection.report(self.value, !self.is_set(), message.into());
    }
}
