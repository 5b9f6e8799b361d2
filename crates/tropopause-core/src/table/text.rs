//! The text that generated code holds its tables in, one line per property.
//!
//! As Rust expressions, the tables of all services took rustc ten seconds and a gigabyte, and a
//! program would relocate their pointers at every start. As text they cost neither, and only the
//! types that a template uses are ever read. Both directions come from the one definition here.
//!
//! The text is a sequence of words. A list stands between `[` and `]`. A string is one word, in
//! which `%` and two hex digits stand for a byte that would not survive, and `%` alone for `""`.

use std::fmt::Write;

use crate::{
    Attribute, Enum, Hook, Kind, Matcher, Presence, Prop, Regions, ResourceTable, Rule, Shape,
    Table, Type, Update,
};

pub(super) struct Reader {
    pub(super) words: std::iter::Peekable<std::str::SplitAsciiWhitespace<'static>>,
    pub(super) regions: &'static [&'static str],
    pub(super) hooks: &'static [Hook],
}

/// A part of a table.
pub(super) trait Part: Sized + 'static {
    /// What goes before it: a space, or a new line for the rows of a table.
    const START: &str = "";

    fn read(reader: &mut Reader) -> Option<Self>;

    fn write(&self, out: &mut String);
}

fn word(out: &mut String, word: impl std::fmt::Display) {
    let gap = if out.ends_with([' ', '\n']) { "" } else { " " };
    let _ = write!(out, "{gap}{word}");
}

macro_rules! scalars {
    ($($scalar:ty),*) => {$(
        impl Part for $scalar {
            fn read(reader: &mut Reader) -> Option<Self> {
                reader.words.next()?.parse().ok()
            }

            fn write(&self, out: &mut String) {
                word(out, self);
            }
        }
    )*};
}

scalars!(bool, u32, f64);

impl Part for u128 {
    fn read(reader: &mut Reader) -> Option<Self> {
        Self::from_str_radix(reader.words.next()?, 16).ok()
    }

    fn write(&self, out: &mut String) {
        word(out, format_args!("{self:x}"));
    }
}

impl Part for &'static str {
    fn read(reader: &mut Reader) -> Option<Self> {
        let word = reader.words.next()?;
        let Some((plain, escapes)) = word.split_once('%') else { return Some(word) };
        let mut bytes = Vec::from(plain);
        for piece in escapes.split('%').filter(|piece| !piece.is_empty()) {
            let (digits, plain) = piece.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            bytes.extend(plain.bytes());
        }
        Some(String::from_utf8(bytes).ok()?.leak())
    }

    fn write(&self, out: &mut String) {
        word(out, if self.is_empty() { "%" } else { "" });
        for byte in self.bytes() {
            // Without `"`, the whole text fits a raw string.
            if byte.is_ascii_graphic() && !b"%\"".contains(&byte) && *self != "]" {
                out.push(byte.into());
            } else {
                let _ = write!(out, "%{byte:02X}");
            }
        }
    }
}

fn write_list<T: Part>(items: &[T], out: &mut String) {
    word(out, if items.is_empty() { "[]" } else { "[" });
    for item in items {
        out.push_str(T::START);
        item.write(out);
    }
    if !items.is_empty() {
        // On a line of its own, so that a new last row changes no other line.
        out.push_str(T::START.strip_suffix("  ").unwrap_or_default());
        word(out, "]");
    }
}

impl<T: Part> Part for &'static [T] {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut items = Vec::new();
        if reader.words.next()? == "[" {
            while reader.words.next_if_eq(&"]").is_none() {
                items.push(T::read(reader)?);
            }
        }
        Some(items.leak())
    }

    fn write(&self, out: &mut String) {
        write_list(self, out);
    }
}

impl<T: Part, const N: usize> Part for &'static [T; N] {
    fn read(reader: &mut Reader) -> Option<Self> {
        <&[T]>::read(reader)?.try_into().ok()
    }

    fn write(&self, out: &mut String) {
        write_list(*self, out);
    }
}

impl Part for Option<&'static str> {
    fn read(reader: &mut Reader) -> Option<Self> {
        Some(<&[&str]>::read(reader)?.first().copied())
    }

    fn write(&self, out: &mut String) {
        write_list(self.as_slice(), out);
    }
}

macro_rules! references {
    ($($part:ty),*) => {$(
        impl Part for &'static $part {
            fn read(reader: &mut Reader) -> Option<Self> {
                Some(Box::leak(Box::new(<$part>::read(reader)?)))
            }

            fn write(&self, out: &mut String) {
                (**self).write(out);
            }
        }
    )*};
}

references!(Type, Matcher);

impl Part for Hook {
    fn read(reader: &mut Reader) -> Option<Self> {
        let code = <&str>::read(reader)?;
        reader.hooks.iter().find(|hook| hook.0 == code).copied()
    }

    fn write(&self, out: &mut String) {
        self.0.write(out);
    }
}

impl Part for Regions {
    fn read(reader: &mut Reader) -> Option<Self> {
        Some(Self(reader.regions, u128::read(reader)?))
    }

    fn write(&self, out: &mut String) {
        self.1.write(out);
    }
}

/// An enum is the name of its variant, and then the variant's fields.
macro_rules! variants {
    ($($part:ident { $($variant:ident $(($($field:ident),*))?),* $(,)? })*) => {$(
        impl Part for $part {
            fn read(reader: &mut Reader) -> Option<Self> {
                Some(match reader.words.next()? {
                    $(stringify!($variant) => Self::$variant $(($({ let $field = Part::read(reader)?; $field }),*))?,)*
                    _ => return None,
                })
            }

            fn write(&self, out: &mut String) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        word(out, stringify!($variant));
                        $($($field.write(out);)*)?
                    })*
                }
            }
        }
    )*};
}

variants! {
    Presence { Optional, Required, Checked }
    Update { InPlace, MayReplace, Replaces }
    Kind { String, Integer, Number, Boolean, List, Map, Null }
    Shape { String, Integer, Number, Boolean, Object, Any, Enum(name), Struct(name), List(item), Map(item), Either(all) }
    Matcher { Class(ascii, others, least, most), Regex(text), Wider(text), Unsupported }
    Rule {
        Is(kinds), Values(values), ValuesAnyCase(values),
        MinLength(count), MaxLength(count), Pattern(source, matcher), Format(name),
        Min(bound), Max(bound), Above(bound), Below(bound), MultipleOf(step),
        MinItems(count), MaxItems(count), MaxUniqueItems(count), Unique, UniqueKeys(names),
        Each(rules), Item(index, rules), Contains(rules),
        MinEntries(count), MaxEntries(count), Keys(rules), Property(name, rules),
        Requires(names), ExactlyOne(names), AtLeastOne(names), Only(names),
        Needs(name, others), Excludes(name, others),
        AnyOf(sets), OneOf(sets), Not(rules), If(sets), Undecidable, Hook(hook),
    }
}

/// A struct is its fields in order, some of them after a label for the reader's eye.
macro_rules! records {
    ($($part:ident $start:literal { $($field:tt $(after $label:literal)?),* })*) => {$(
        impl Part for $part {
            const START: &str = $start;

            fn read(reader: &mut Reader) -> Option<Self> {
                Some(Self { $($field: {
                    $(reader.words.next_if_eq(&$label.trim())?;)?
                    Part::read(reader)?
                }),* })
            }

            fn write(&self, out: &mut String) {
                $($(out.push_str($label);)? self.$field.write(out);)*
            }
        }
    )*};
}

records! {
    Type "" { 0, 1 }
    Prop "\n    " { 0, 1, 2, 3, 4 }
    Attribute "\n  " { 0, 1, 2 }
    Enum "\n  " { name, any_case after " any-case", values }
    Table "\n  " { name, open after " open", rules after " rules", props after " props" }
    ResourceTable "" {
        table after "\nresource", types after "\ntypes", enums after "\nenums", attributes after "\nattributes",
        ref_format after "\nref-format", identifier after "\nidentifier", tags after "\ntags", regions after "\nregions"
    }
}
