//! The one document model. A template built in Rust and one read from a file are both a [`Value`].

use std::borrow::Cow;
use std::panic::Location;

use crate::Map;

/// Text in a document. Names that come from the tables are borrowed, so they cost no allocation.
pub type Text = Cow<'static, str>;

/// Any part of a template. It is what `json!` makes, and it fits every property.
///
/// Two values are equal when their data is, wherever they came from.
#[derive(Clone, Default)]
pub struct Value {
    /// What the value holds.
    pub data: Data,
    /// Where it was written.
    pub origin: Origin,
    /// What is known about it besides its data.
    pub mark: Mark,
}

/// JSON's kinds of data. A function is a map of one entry, as in CloudFormation's JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A JSON number, as text so that it keeps its digits.
    Number(Text),
    /// A string.
    String(Text),
    /// A list.
    List(Vec<Value>),
    /// A map, in the author's order.
    Map(Map),
    /// What a mistaken call, such as one with a NaN, leaves behind instead of panicking.
    /// The text says what went wrong. No template that holds one is written.
    Invalid(Text),
}

/// Where a value was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Not recorded: the origin of the enclosing value stands for it.
    #[default]
    Unknown,
    /// A call in the user's program.
    Call(&'static Location<'static>),
    /// A place in the file that the template was read from.
    File {
        /// The line, from 1.
        line: u32,
        /// The column in characters, from 1.
        column: u32,
    },
}

impl Origin {
    /// The nearest caller that is not `#[track_caller]`.
    #[track_caller]
    pub fn caller() -> Self {
        Self::Call(Location::caller())
    }

    /// This origin, or `other` where it is unknown.
    pub fn or(self, other: Self) -> Self {
        if self == Self::Unknown { other } else { self }
    }
}

/// A fact about a value that is not written out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing to say.
    #[default]
    None,
    /// A name that came from the handle of this declaration.
    Handle(crate::Declaration),
    /// Set through a call named `unchecked`: the tables are not consulted for it.
    Unchecked,
    /// An unquoted YAML scalar that readers disagree on, such as `yes` or `000644`.
    Bare,
    /// A Rust `None`. Lists and maps leave it out; anywhere else it is `AWS::NoValue`.
    Omitted,
}

impl Value {
    /// A string.
    pub fn string(text: impl Into<Text>) -> Self {
        Data::String(text.into()).into()
    }

    /// A stand-in that fails the check with `cause`.
    pub fn invalid(cause: impl Into<Text>) -> Self {
        Data::Invalid(cause.into()).into()
    }

    /// A list of `items`, less the omitted ones.
    pub fn list(mut items: Vec<Value>) -> Self {
        items.retain(|item| item.mark != Mark::Omitted);
        Data::List(items).into()
    }

    /// This value with `mark`.
    #[must_use]
    pub fn marked(mut self, mark: Mark) -> Self {
        self.mark = mark;
        self
    }

    /// This value, for which the tables are not consulted. An omitted one stays omitted.
    #[must_use]
    pub fn unchecked(self) -> Self {
        if self.mark == Mark::Omitted { self } else { self.marked(Mark::Unchecked) }
    }

    /// This value as written at `origin`.
    #[must_use]
    pub fn at(mut self, origin: Origin) -> Self {
        self.origin = origin;
        self
    }

    /// The text of a string.
    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a string, number or boolean, which CloudFormation converts into each other.
    pub fn as_text(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) | Data::Number(text) => Some(text),
            Data::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    /// A number, or a string that spells one.
    pub fn as_number(&self) -> Option<f64> {
        let number: f64 = self.as_text()?.parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// A whole number, or a string that spells one.
    pub fn as_integer(&self) -> Option<i64> {
        let whole = || self.as_number().filter(|number| number.fract() == 0.0);
        self.as_text()?.parse().ok().or_else(|| whole().map(|number| number as i64))
    }

    /// A boolean, a string that spells one, or a bare word that YAML 1.1 takes for one.
    pub fn as_bool(&self) -> Option<bool> {
        let text = self.as_text()?;
        let is = |words: [&str; 3]| {
            let count = if self.mark == Mark::Bare { 3 } else { 1 };
            words[..count].iter().any(|word| word.eq_ignore_ascii_case(text))
        };
        if is(["true", "yes", "on"]) {
            Some(true)
        } else {
            is(["false", "no", "off"]).then_some(false)
        }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        match &self.data {
            Data::List(items) => Some(items),
            _ => None,
        }
    }

    /// The items of a list, or else this value alone, as `DependsOn` and `Transform` take them.
    pub fn one_or_many(&self) -> &[Value] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// The entries of a map, which may be a function.
    pub fn as_map(&self) -> Option<&Map> {
        match &self.data {
            Data::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The entries of a map, to change them.
    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        match &mut self.data {
            Data::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The value under `key`, if this is a map.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_map()?.get(key)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.data {
            Data::Null => f.write_str("null"),
            Data::Bool(flag) => flag.fmt(f),
            Data::Number(digits) => f.write_str(digits),
            Data::String(text) => text.fmt(f),
            Data::List(items) => items.fmt(f),
            Data::Map(map) => map.fmt(f),
            Data::Invalid(cause) => write!(f, "<{cause}>"),
        }
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { data, origin: Origin::Unknown, mark: Mark::None }
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Data::Map(map).into()
    }
}
