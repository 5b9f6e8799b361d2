//! A fault as the walk records it, and the words that messages share.

use tropopause_core::{Data, Value};

use crate::Severity;

/// A finding whose path and origin have not been worked out yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fault {
    /// The address of the value.
    pub at: usize,
    /// Whether the fault is in the value's key.
    pub on_key: bool,
    pub code: &'static str,
    pub severity: Severity,
    /// What the message shows of the value. It is kept apart, as it may turn out to be a secret.
    pub quote: Quote,
    pub message: String,
    /// The circumstances that make it a fault, such as "`Type` is `EC2`".
    pub reasons: Vec<String>,
    /// What was probably meant.
    pub nearest: Option<String>,
    /// The property that a rule of the enclosing value was looking at.
    pub property: Option<&'static str>,
    /// Whether a macro could mend it, by adding what is missing or taking what is meant for it.
    pub macro_may_mend: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Quote {
    None,
    /// The message is a predicate of this.
    Subject(String),
    /// The message is whole, and this is added to it.
    Found(String),
}

pub(super) fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

impl Fault {
    /// An error whose message shows no value.
    pub fn new(value: &Value, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            at: address(value),
            on_key: false,
            code,
            severity: Severity::Error,
            quote: Quote::None,
            message: message.into(),
            reasons: Vec::new(),
            nearest: None,
            property: None,
            macro_may_mend: false,
        }
    }

    /// An error whose message starts with the value: `predicate` is "is too long" or the like.
    pub fn about(value: &Value, code: &'static str, predicate: impl Into<String>) -> Self {
        Self::new(value, code, predicate).subject(describe(value))
    }

    /// An error that says what should stand in the place of `value`.
    pub fn expected(value: &Value, code: &'static str, expected: &str) -> Self {
        Self::new(value, code, format!("expected {expected}")).found(value)
    }

    pub fn subject(self, subject: String) -> Self {
        Self { quote: Quote::Subject(subject), ..self }
    }

    pub fn found(self, value: &Value) -> Self {
        Self { quote: Quote::Found(describe(value)), ..self }
    }

    pub fn on_key(self) -> Self {
        Self { on_key: true, ..self }
    }

    pub fn warning(self) -> Self {
        self.warning_if(true)
    }

    pub fn warning_if(self, unproved: bool) -> Self {
        if unproved { Self { severity: Severity::Warning, ..self } } else { self }
    }

    pub fn suggest(self, nearest: Option<&str>) -> Self {
        Self { nearest: nearest.map(String::from), ..self }
    }

    pub fn unless_macro(self) -> Self {
        Self { macro_may_mend: true, ..self }
    }
}

/// A value in a few words. Only scalars and names are shown.
pub(super) fn describe(value: &Value) -> String {
    if let Some((id, attribute)) = value.as_get_att() {
        return quoted(&format!("Fn::GetAtt {id}.{attribute}"));
    }
    match (value.function(), &value.data) {
        (Some((tropopause_core::Function::Ref, name)), _) if name.as_str().is_some() => {
            quoted(&format!("Ref {}", name.as_str().unwrap_or_default()))
        }
        (Some((function, _)), _) => quoted(function.key()),
        (_, Data::List(_)) => "a list".into(),
        (_, Data::Map(_)) => "a map".into(),
        _ => match value.as_text() {
            Some("") => "an empty string".into(),
            Some(text) => quoted(text),
            None => "null".into(),
        },
    }
}

/// `text` between backticks, on one line and cut to a readable length.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 100;
    let mut result = String::from("`");
    for (index, letter) in text.chars().take(SHOWN + 1).enumerate() {
        match letter {
            _ if index == SHOWN => result.push_str("..."),
            _ if letter.is_control() => result.extend(letter.escape_default()),
            _ => result.push(letter),
        }
    }
    result + "`"
}

/// "`a`, `b` or `c`", with `conjunction` as the last joint. A long list is cut.
pub(super) fn listed(names: &[&str], conjunction: &str) -> String {
    const SHOWN: usize = 12;
    let mut words: Vec<String> = names.iter().take(SHOWN).map(|name| quoted(name)).collect();
    if names.len() > SHOWN {
        words.push(format!("{} more", names.len() - SHOWN));
    }
    match words.split_last() {
        None => "nothing".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// "1 item", "2 items".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that is closest to `name`, if it is close enough to be a slip.
pub(super) fn nearest<'c>(
    name: &str,
    candidates: &mut dyn Iterator<Item = &'c str>,
) -> Option<&'c str> {
    const LONGEST_NAME: usize = 100;
    const MOST_CANDIDATES: usize = 5000;
    // A number that is spelt like another is not near it.
    if name.len() > LONGEST_NAME || name.parse::<i64>().is_ok() {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let mut best = None;
    let mut limit = (name.len() + 1) / 3 + 1;
    for candidate in candidates.take(MOST_CANDIDATES) {
        if candidate.len().abs_diff(name.len()) >= limit {
            continue;
        }
        let distance = strsim::osa_distance(&name, &candidate.to_ascii_lowercase());
        if distance < limit {
            (best, limit) = (Some(candidate), distance);
        }
    }
    best
}
