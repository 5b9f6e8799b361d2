//! The questions and checks that most hooks are made of.

use std::collections::BTreeSet;

use tropopause_core::View;

/// Every check passes what is unresolved. `when` ends a message, as in "for a FIFO queue".
pub(crate) trait Checks<'a>: Sized {
    /// Whether it is known to be one of `words`. Letter case is for the tables to judge.
    fn is_any(&self, words: &[&str]) -> bool;

    /// Whether it is absent, or one of `words`, among which is the default.
    fn is_default_or(&self, words: &[&str]) -> bool;

    /// Whether it is known to be true.
    fn is_on(&self) -> bool;

    /// Whether it is absent or false.
    fn is_off(&self) -> bool;

    /// Whether it is set to more than `false`, `""` or `[]`, which services take for unset.
    fn is_given(&self) -> bool;

    /// The items of a known list, and none of anything else.
    fn each(self) -> Vec<View<'a>>;

    /// Whether a list is known to hold `word`.
    fn holds(self, word: &str) -> bool;

    /// The property `key` of every item of a list, if all of them are known.
    fn texts_of(self, key: &str) -> Option<BTreeSet<&'a str>>;

    /// Fails for each of these properties that is absent.
    fn require(self, names: &[&str], when: &str);

    /// Fails if all of these properties are absent.
    fn require_any(self, names: &[&str], when: &str);

    /// Fails unless this flag is true.
    fn require_on(self, name: &str, when: &str);

    /// Fails for each of these properties that is known and given.
    fn forbid(self, names: &[&str], when: &str);

    /// Fails if it is none of `words`.
    fn expect_any(self, words: &[&str], when: &str);

    /// Fails if a number is outside these bounds.
    fn expect_within(self, least: i64, most: i64, when: &str);

    /// Fails if a text does not satisfy `is_valid`.
    fn expect_text(self, is_valid: fn(&str) -> bool, expected: &str);

    /// Fails once if these numbers do not ascend. Equal ones are in order.
    fn expect_order(self, names: &[&str]);

    /// Fails if the first number is not less than the second.
    fn expect_below(self, lower: &str, upper: &str);
}

impl<'a> Checks<'a> for View<'a> {
    fn is_any(&self, words: &[&str]) -> bool {
        self.text().is_some_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text)))
    }

    fn is_default_or(&self, words: &[&str]) -> bool {
        self.is_absent() || self.is_any(words)
    }

    fn is_on(&self) -> bool {
        self.boolean() == Some(true)
    }

    fn is_off(&self) -> bool {
        self.is_absent() || self.boolean() == Some(false)
    }

    fn is_given(&self) -> bool {
        let is_empty = self.is("") || self.items().is_some_and(|items| items.is_empty());
        self.is_set() && !is_empty && !self.is_off()
    }

    fn each(self) -> Vec<View<'a>> {
        self.items().unwrap_or_default()
    }

    fn holds(self, word: &str) -> bool {
        self.each().iter().any(|item| item.is_any(&[word]))
    }

    fn texts_of(self, key: &str) -> Option<BTreeSet<&'a str>> {
        let mut texts = BTreeSet::new();
        if !self.is_absent() {
            for item in self.items()? {
                texts.insert(item.get(key).text()?);
            }
        }
        Some(texts)
    }

    fn require(self, names: &[&str], when: &str) {
        for name in names {
            let property = self.get(name);
            if property.is_absent() {
                property.fail(format!("`{name}` is required {when}"));
            }
        }
    }

    fn require_any(self, names: &[&str], when: &str) {
        if names.iter().all(|name| self.get(name).is_absent()) {
            self.fail(format!("{} is required {when}", alternatives(names)));
        }
    }

    fn require_on(self, name: &str, when: &str) {
        let flag = self.get(name);
        if flag.is_off() {
            flag.fail(format!("`{name}` must be true {when}"));
        }
    }

    fn forbid(self, names: &[&str], when: &str) {
        for name in names {
            let property = self.get(name);
            if property.known().is_some() && property.is_given() {
                property.fail(format!("`{name}` cannot be set {when}"));
            }
        }
    }

    fn expect_any(self, words: &[&str], when: &str) {
        if self.text().is_some() && !self.is_any(words) {
            self.fail(format!("expected {} {when}", alternatives(words)));
        }
    }

    fn expect_within(self, least: i64, most: i64, when: &str) {
        if self.integer().is_some_and(|number| number < least || number > most) {
            self.fail(format!("expected {least} to {most} {when}"));
        }
    }

    fn expect_text(self, is_valid: fn(&str) -> bool, expected: &str) {
        if self.text().is_some_and(|text| !is_valid(text)) {
            self.fail(format!("expected {expected}"));
        }
    }

    fn expect_order(self, names: &[&str]) {
        for (index, lower) in names.iter().enumerate() {
            let Some(number) = self.get(lower).number() else { continue };
            for upper in names[index + 1..].iter().rev() {
                if let Some(bound) = self.get(upper).number().filter(|bound| number > *bound) {
                    let message = format!("`{lower}` must be at most `{upper}` ({bound})");
                    return self.get(lower).fail(message);
                }
            }
        }
    }

    fn expect_below(self, lower: &str, upper: &str) {
        if let (Some(number), Some(bound)) = (self.get(lower).number(), self.get(upper).number())
            && number >= bound
        {
            self.get(lower).fail(format!("`{lower}` must be less than `{upper}` ({bound})"));
        }
    }
}

/// "`a`, `b` or `c`".
fn alternatives(words: &[&str]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("`{}` or `{last}`", first.join("`, `")),
        _ => format!("`{}`", words.concat()),
    }
}
