//! Spelling strings and numbers so that every reader takes them for what they are.

use std::fmt::Write as _;

/// Where a YAML scalar stands. Between brackets, more characters have a meaning.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Block,
    Flow,
}

/// Words that some YAML reader takes for a boolean, a null or a number.
const RESERVED: [&str; 12] =
    ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf", "infinity"];

/// Writes a string on one line of YAML, with the lightest quotes that are safe.
pub(super) fn push_yaml_string(out: &mut String, text: &str, context: Context) {
    if is_plain(text, context) {
        out.push_str(text);
    } else if text.contains(needs_escape) {
        push_double_quoted(out, text);
    } else {
        out.push('\'');
        for piece in text.split_inclusive('\'') {
            out.push_str(piece);
            if piece.ends_with('\'') {
                out.push('\'');
            }
        }
        out.push('\'');
    }
}

/// Every number, date and indicator of YAML 1.1 and 1.2 starts with something other than a letter,
/// so asking for a letter rules them all out, whatever a reader's own patterns are.
fn is_plain(text: &str, context: Context) -> bool {
    let is_safe = |(index, c): (usize, char)| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => true,
        ':' => context == Context::Block && !text[index + 1..].starts_with(' '),
        '#' => context == Context::Block && !text[..index].ends_with(' '),
        ',' | '[' | ']' | '{' | '}' | '?' => context == Context::Block,
        _ => !needs_escape(c),
    };
    text.starts_with(|c: char| c.is_alphabetic() || c == '/' || c == '$')
        && !text.ends_with(|c: char| c == ':' || c.is_whitespace())
        && text.char_indices().all(is_safe)
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether YAML forbids the character, or some version of it takes it for a line break.
pub(super) fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes a string in double quotes, with only those escapes that JSON and YAML share.
pub(super) fn push_double_quoted(out: &mut String, text: &str) {
    out.push('"');
    // With no early exit, this compiles to vector instructions.
    let is_simple = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
    if text.bytes().fold(true, |all, byte| all & is_simple(byte)) {
        out.push_str(text);
    } else {
        text.chars().for_each(|c| push_escaped(out, c));
    }
    out.push('"');
}

fn push_escaped(out: &mut String, c: char) {
    match c {
        '"' => out.push_str("\\\""),
        '\\' => out.push_str("\\\\"),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        _ if needs_escape(c) => {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        }
        _ => out.push(c),
    }
}

/// The furthest that a decimal point is moved, so that `1e999999` cannot fill the memory.
const MAX_SHIFT: u32 = 64;

/// Writes a JSON number as YAML. Readers disagree on whether `1e3` is a number, so it becomes `1000`.
pub(super) fn push_yaml_number(out: &mut String, number: &str) {
    let Some((mantissa, exponent)) = number.split_once(['e', 'E']) else {
        return out.push_str(number);
    };
    match exponent.parse::<i32>() {
        Ok(shift) if shift.unsigned_abs() <= MAX_SHIFT => push_shifted(out, mantissa, shift),
        _ => out.extend(["!!float ", number]),
    }
}

fn push_shifted(out: &mut String, mantissa: &str, shift: i32) {
    let magnitude = mantissa.trim_start_matches('-');
    let sign = &mantissa[..mantissa.len() - magnitude.len()];
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
    let places = shift.unsigned_abs() as usize;
    let (digits, point) = if shift < 0 {
        (format!("{}{whole}{fraction}", "0".repeat(places)), whole.len())
    } else {
        (format!("{whole}{fraction:0<places$}"), whole.len() + places)
    };
    let (whole, fraction) = digits.split_at(point);
    let whole = whole.trim_start_matches('0');
    out.extend([sign, if whole.is_empty() { "0" } else { whole }]);
    if !fraction.is_empty() {
        out.extend([".", fraction]);
    }
}
