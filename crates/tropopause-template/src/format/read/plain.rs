//! What an unquoted scalar means. CloudFormation reads YAML 1.1 without timestamps.

use tropopause_core::{Data, Mark, Value};

/// The value of an unquoted YAML scalar. One that readers disagree on stays text, marked as bare.
pub(super) fn resolve(text: &str) -> Value {
    let string = || Value::string(text.to_owned());
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Data::Null.into(),
        "true" | "True" | "TRUE" => Data::Bool(true).into(),
        "false" | "False" | "FALSE" => Data::Bool(false).into(),
        "yes" | "Yes" | "YES" | "no" | "No" | "NO" | "on" | "On" | "ON" | "off" | "Off" | "OFF" => {
            string().marked(Mark::Bare)
        }
        _ if is_decimal(text) => Data::Number(text.to_owned().into()).into(),
        _ if may_be_number(text) => string().marked(Mark::Bare),
        _ => string(),
    }
}

/// Whether `text` is a number by JSON's grammar.
pub(super) fn is_json_number(text: &str) -> bool {
    without_exponent(text).is_some_and(is_decimal)
}

/// A JSON number with no exponent, which every reader agrees on.
fn is_decimal(text: &str) -> bool {
    let magnitude = text.strip_prefix('-').unwrap_or(text);
    if !magnitude.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, "0"));
    is_digits(whole, 10) && is_digits(fraction, 10) && (whole == "0" || !whole.starts_with('0'))
}

/// The other numbers of YAML 1.1 and 1.2: `+1`, `007`, `.5`, `1e3`, `1_000`, `0x1F`, `12:30`, `.inf`.
fn may_be_number(text: &str) -> bool {
    let magnitude = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !magnitude.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return false;
    }
    let compact = magnitude.replace('_', "");
    match compact.split_at_checked(2) {
        Some(("0x", digits)) => is_digits(digits, 16),
        Some(("0o", digits)) => is_digits(digits, 8),
        Some(("0b", digits)) => is_digits(digits, 2),
        _ if matches!(magnitude, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN") => true,
        _ => without_exponent(&compact).is_some_and(is_loose_decimal),
    }
}

/// Digits on either side of an optional point. The whole part may be in base 60.
fn is_loose_decimal(text: &str) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_sixtieth =
        |part: &str| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    let mut parts = whole.split(':');
    let is_whole = parts.next().is_some_and(|first| is_digits(first, 10)) && parts.all(is_sixtieth);
    if fraction.is_empty() {
        is_whole
    } else {
        (is_whole || whole.is_empty()) && is_digits(fraction, 10)
    }
}

/// What stands before the exponent, unless the exponent is malformed.
fn without_exponent(text: &str) -> Option<&str> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10).then_some(mantissa)
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}
