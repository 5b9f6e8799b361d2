//! Constraints, as the tables state them.

use crate::Hook;

/// One constraint. As in JSON Schema, a rule about one kind of value holds for every other kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// The value is of one of these kinds. Shapes say that outside of conditions.
    Is(&'static [Kind]),
    /// A scalar is one of these, compared as numbers where both are numbers.
    Values(&'static [&'static str]),
    /// A scalar is one of these, in any letter case.
    ValuesAnyCase(&'static [&'static str]),

    /// A string has at least this many characters.
    MinLength(u32),
    /// A string has at most this many characters.
    MaxLength(u32),
    /// A string holds a match of AWS's pattern, given as AWS wrote it and as we run it.
    Pattern(&'static str, &'static Matcher),
    /// A string is of this kind, such as `AWS::IAM::Role.Arn` or `ipv4-network`.
    Format(&'static str),

    /// A number is at least this.
    Min(f64),
    /// A number is at most this.
    Max(f64),
    /// A number is more than this.
    Above(f64),
    /// A number is less than this.
    Below(f64),
    /// A number is a multiple of this.
    MultipleOf(f64),

    /// A list has at least this many items.
    MinItems(u32),
    /// A list has at most this many items.
    MaxItems(u32),
    /// A list has at most this many different items.
    MaxUniqueItems(u32),
    /// No two items of a list are equal.
    Unique,
    /// No two items of a list agree in all of these properties.
    UniqueKeys(&'static [&'static str]),
    /// Every item of a list follows these rules.
    Each(&'static [Rule]),
    /// The item at this index, if there is one, follows these rules.
    Item(u32, &'static [Rule]),
    /// Some item of a list follows these rules.
    Contains(&'static [Rule]),

    /// A map has at least this many entries.
    MinEntries(u32),
    /// A map has at most this many entries.
    MaxEntries(u32),
    /// Every key of a map follows these rules.
    Keys(&'static [Rule]),
    /// This property, if it is set, follows these rules.
    Property(&'static str, &'static [Rule]),
    /// All of these properties are set.
    Requires(&'static [&'static str]),
    /// Exactly one of these properties is set.
    ExactlyOne(&'static [&'static str]),
    /// At least one of these properties is set.
    AtLeastOne(&'static [&'static str]),
    /// No property but these is set.
    Only(&'static [&'static str]),
    /// If the first property is set, all the others are.
    Needs(&'static str, &'static [&'static str]),
    /// If the first property is set, none of the others is.
    Excludes(&'static str, &'static [&'static str]),

    /// At least one of these sets of rules holds.
    AnyOf(&'static [&'static [Rule]]),
    /// Exactly one of these sets of rules holds.
    OneOf(&'static [&'static [Rule]]),
    /// These rules do not all hold. With no rules, no value is allowed.
    Not(&'static [Rule]),
    /// If the first set of rules holds then the second does, else the third.
    If(&'static [&'static [Rule]; 3]),
    /// A part of a schema that the tables cannot state. It neither holds nor fails.
    Undecidable,

    /// A validator hook.
    Hook(Hook),
}

impl Rule {
    pub(super) fn walk(rules: &[Self], visit: &mut dyn FnMut(&Self)) {
        for rule in rules {
            visit(rule);
            match *rule {
                Self::Each(inner)
                | Self::Item(_, inner)
                | Self::Contains(inner)
                | Self::Keys(inner)
                | Self::Property(_, inner)
                | Self::Not(inner) => Self::walk(inner, visit),
                Self::AnyOf(sets) | Self::OneOf(sets) => {
                    sets.iter().for_each(|set| Self::walk(set, visit))
                }
                Self::If(sets) => sets.iter().for_each(|set| Self::walk(set, visit)),
                _ => {}
            }
        }
    }
}

/// A kind of JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A string.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// A list.
    List,
    /// A map.
    Map,
    /// `null`.
    Null,
}

/// A pattern in a form that runs in linear time and accepts at least what AWS's does.
///
/// Large Unicode classes are widened to everything beyond ASCII, so a match of text that is not
/// ASCII proves nothing. A mismatch always proves that AWS's pattern does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matcher {
    /// One class of characters from start to end, which needs no regex engine: a bit for each
    /// allowed ASCII character, whether others are allowed, and the least and the greatest length.
    /// One line break may follow, as Java's `$` allows.
    Class(u128, bool, u32, u32),
    /// A pattern for regex-lite.
    Regex(&'static str),
    /// A pattern for regex-lite that had to leave something out, so that no match proves anything.
    Wider(&'static str),
    /// A pattern that could not be rewritten. It neither holds nor fails.
    Unsupported,
}
