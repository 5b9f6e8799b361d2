//! The JSON reader. It is our own because a template needs each value's place, the digits of its
//! numbers and its duplicate keys, and a YAML parser would accept mistakes that CloudFormation refuses.

use tropopause_core::{Data, Entry, Map, Origin, Value};

use super::fault::{Fault, deeper, expect_unique, place};
use super::plain::is_json_number;

/// Whether the text opens as JSON does. `{Resources: ...}` is YAML.
pub(super) fn is_json(text: &str) -> bool {
    let mut reader = Reader::new(text);
    reader.eat(b'[') || reader.eat(b'{') && matches!(reader.peek(), Some(b'"' | b'}') | None)
}

pub(super) fn parse(text: &str) -> Result<Value, Fault> {
    Reader::new(text).document()
}

pub(super) fn has_comments(text: &str) -> bool {
    let mut reader = Reader::new(text);
    reader.document().is_ok() && reader.saw_comment
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    /// Where the line starts, moved on by its continuation bytes so that columns count characters.
    line_start: usize,
    saw_comment: bool,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Self { text, offset: 0, line: 1, line_start: 0, saw_comment: false };
        if reader.peek().is_some() && reader.rest().starts_with("---") {
            reader.offset += 3;
        }
        reader
    }

    fn document(&mut self) -> Result<Value, Fault> {
        let root = self.value(0)?;
        match self.peek() {
            None => Ok(root),
            Some(_) => Err(self.expected("the end of the file")),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, Fault> {
        let (first, origin) = (self.peek(), self.origin());
        let data = match first {
            Some(b'{') => self.map(deeper(depth, origin)?)?,
            Some(b'[') => self.list(deeper(depth, origin)?)?,
            Some(b'"') => Data::String(self.string()?.into()),
            _ => self.word()?,
        };
        Ok(Value::from(data).at(origin))
    }

    fn map(&mut self, depth: usize) -> Result<Data, Fault> {
        let mut entries = Vec::new();
        self.offset += 1;
        while self.has_item(b'}', entries.is_empty())? {
            if self.peek() != Some(b'"') {
                return Err(self.expected("a key in double quotes"));
            }
            let origin = self.origin();
            let key = self.string()?;
            if !self.eat(b':') {
                return Err(self.expected("`:` after the key"));
            }
            let value = self.value(depth).map_err(|fault| fault.under(&key))?;
            entries.push(Entry { key: key.into(), origin, value });
        }
        expect_unique(&entries)?;
        Ok(Data::Map(Map { entries }))
    }

    fn list(&mut self, depth: usize) -> Result<Data, Fault> {
        let mut items = Vec::new();
        self.offset += 1;
        while self.has_item(b']', items.is_empty())? {
            items.push(self.value(depth).map_err(|fault| fault.under(&items.len()))?);
        }
        Ok(Data::List(items))
    }

    /// Passes the comma before a further item, or the bracket that closes the collection.
    fn has_item(&mut self, close: u8, is_first: bool) -> Result<bool, Fault> {
        if self.eat(close) {
            return Ok(false);
        }
        let comma = self.origin();
        if !is_first && !self.eat(b',') {
            return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
        }
        if self.peek() == Some(close) {
            return Err(Fault::syntax(comma, "invalid JSON: a comma follows the last item"));
        }
        Ok(true)
    }

    fn word(&mut self) -> Result<Data, Fault> {
        let rest = self.rest();
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = &rest[..rest.bytes().take_while(is_part).count()];
        let data = match word {
            "null" => Data::Null,
            "true" => Data::Bool(true),
            "false" => Data::Bool(false),
            _ if is_json_number(word) => Data::Number(word.to_owned().into()),
            _ => return Err(self.expected("a value, such as a number or text in double quotes")),
        };
        self.offset += word.len();
        Ok(data)
    }

    /// Reads a string. Raw tabs and line breaks pass, as real templates hold them.
    fn string(&mut self) -> Result<String, Fault> {
        let origin = self.origin();
        self.offset += 1;
        let mut string = String::new();
        loop {
            let rest = self.rest();
            let Some(length) = rest.bytes().position(|byte| byte == b'"' || byte == b'\\') else {
                return Err(Fault::syntax(origin, "invalid JSON: this string is never closed"));
            };
            string.push_str(&rest[..length]);
            self.pass(length);
            if rest.as_bytes()[length] == b'"' {
                self.offset += 1;
                return Ok(string);
            }
            let (c, length) = unescape(self.rest()).ok_or_else(|| {
                Fault::syntax(self.origin(), "invalid JSON: this escape stands for no character")
                    .help("write a backslash as `\\\\`")
            })?;
            string.push(c);
            self.offset += length;
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.offset += usize::from(found);
        found
    }

    /// Passes spaces and comments, and gives the byte after them.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.offset)? {
                b' ' | b'\t' | b'\r' => self.offset += 1,
                b'\n' => {
                    self.offset += 1;
                    (self.line, self.line_start) = (self.line + 1, self.offset);
                }
                b'#' | b'/' if self.pass_comment() => self.saw_comment = true,
                byte => return Some(byte),
            }
        }
    }

    fn pass_comment(&mut self) -> bool {
        let rest = self.rest();
        let length = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => rest[2..].find("*/").map(|inside| inside + 4),
            _ => None,
        };
        length.map(|length| self.pass(length)).is_some()
    }

    /// Moves on by `length` bytes of any text.
    fn pass(&mut self, length: usize) {
        for (index, &byte) in self.text.as_bytes()[self.offset..][..length].iter().enumerate() {
            match byte {
                b'\n' => (self.line, self.line_start) = (self.line + 1, self.offset + index + 1),
                0x80..=0xbf => self.line_start += 1,
                _ => {}
            }
        }
        self.offset += length;
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn origin(&self) -> Origin {
        place(self.line, self.offset - self.line_start + 1)
    }

    fn expected(&self, what: &str) -> Fault {
        let found = if self.rest().is_empty() { ", but the file ends" } else { "" };
        Fault::syntax(self.origin(), format!("invalid JSON: expected {what}{found}"))
    }
}

/// The character of the escape that `text` starts with, and the escape's length.
fn unescape(text: &str) -> Option<(char, usize)> {
    let c = match text.as_bytes().get(1)? {
        &byte @ (b'"' | b'\\' | b'/') => char::from(byte),
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => {
            let unit = |start: usize| {
                let digits = text.get(start..start + 6)?.strip_prefix("\\u")?;
                u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
            };
            let c = char::decode_utf16([0, 6].into_iter().map_while(unit)).next()?.ok()?;
            return Some((c, 6 * c.len_utf16()));
        }
    };
    Some((c, 2))
}
