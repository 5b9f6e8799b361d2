//! The JSON writer.

use tropopause_core::{Data, Value};

use super::bare::BareWords;
use super::scalar::push_double_quoted;
use super::{Unwritable, new_line};
use crate::Template;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Indented,
    Compact,
}

pub(super) fn write(template: &Template, layout: Layout) -> Result<String, Unwritable> {
    let mut writer = Writer { out: String::new(), layout, bare_words: BareWords::of(template) };
    writer.value(&template.root, 0)?;
    writer.line(0);
    Ok(writer.out)
}

struct Writer<'a> {
    bare_words: BareWords<'a>,
    out: String,
    layout: Layout,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, depth: usize) -> Result<(), Unwritable> {
        match &value.data {
            Data::Null => self.out.push_str("null"),
            Data::Bool(flag) => self.boolean(*flag),
            Data::Number(digits) => self.out.push_str(digits),
            Data::String(text) => match self.bare_words.as_boolean(value) {
                Some(flag) => self.boolean(flag),
                None => push_double_quoted(&mut self.out, text),
            },
            Data::List(items) => {
                self.out.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.start_item(index, depth + 1);
                    self.value(item, depth + 1)?;
                }
                self.close(']', items.len(), depth);
            }
            Data::Map(map) => {
                self.out.push('{');
                for (index, entry) in map.entries.iter().enumerate() {
                    self.start_item(index, depth + 1);
                    push_double_quoted(&mut self.out, &entry.key);
                    self.out.push(':');
                    if self.layout == Layout::Indented {
                        self.out.push(' ');
                    }
                    self.value(&entry.value, depth + 1)?;
                }
                self.close('}', map.len(), depth);
            }
            Data::Invalid(_) => return Err(Unwritable),
        }
        Ok(())
    }

    fn boolean(&mut self, flag: bool) {
        self.out.push_str(if flag { "true" } else { "false" });
    }

    fn start_item(&mut self, index: usize, depth: usize) {
        if index > 0 {
            self.out.push(',');
        }
        self.line(depth);
    }

    fn close(&mut self, bracket: char, items: usize, depth: usize) {
        if items > 0 {
            self.line(depth);
        }
        self.out.push(bracket);
    }

    fn line(&mut self, depth: usize) {
        if self.layout == Layout::Indented {
            new_line(&mut self.out, depth);
        }
    }
}
