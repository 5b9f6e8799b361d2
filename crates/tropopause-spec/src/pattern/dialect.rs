//! Respells a pattern of Java or JavaScript for Rust's parsers, which read some text differently.

use std::fmt::Write;

/// The pattern in Rust's syntax. There are two readings where a `[` stands inside a class:
/// Java opens a nested class there, and JavaScript takes the character.
pub(super) fn readings(source: &str) -> Vec<String> {
    let mut readings: Vec<String> =
        [true, false].into_iter().filter_map(|nested| respell(source, nested)).collect();
    // Only Java has intersections.
    readings.truncate(if source.contains("&&[") { 1 } else { 2 });
    readings.dedup();
    readings
}

/// What an escape or a character stands for.
enum Atom {
    Character(u32),
    /// A class or an assertion, in Rust's syntax.
    Other(String),
}

fn respell(source: &str, nested: bool) -> Option<String> {
    let mut rest = source;
    let mut out = String::new();
    while let Some(first) = rest.chars().next() {
        if first == '[' {
            class(&mut rest, nested, &mut out, 0)?;
        } else if first == '\\' {
            match atom(&mut rest)? {
                Atom::Character(code) => character(char::from_u32(code)?.into(), &mut out),
                Atom::Other(text) => out.push_str(&text),
            }
        } else {
            out.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    Some(out)
}

fn class(rest: &mut &str, nested: bool, out: &mut String, depth: usize) -> Option<()> {
    let opening = if rest.starts_with("[^") { "[^" } else { "[" };
    out.push_str(opening);
    *rest = &rest[opening.len()..];
    let mut is_first = true;
    while !rest.starts_with(']') || is_first {
        is_first = false;
        if nested && depth < 4 && rest.starts_with('[') {
            class(rest, nested, out, depth + 1)?;
        } else if nested && rest.starts_with("&&[") {
            out.push_str("&&");
            *rest = &rest[2..];
        } else {
            member(rest, out)?;
        }
    }
    out.push(']');
    *rest = &rest[1..];
    Some(())
}

/// One character, range or escaped class. A `-` that makes no range is a character.
fn member(rest: &mut &str, out: &mut String) -> Option<()> {
    const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;
    let start = match atom(rest)? {
        Atom::Character(code) => code,
        Atom::Other(text) => {
            out.push_str(&text);
            return Some(());
        }
    };
    let mut end = start;
    if let Some(mut after) = rest.strip_prefix('-').filter(|after| !after.starts_with(']'))
        && let Atom::Character(code) = atom(&mut after)?
    {
        (end, *rest) = (code, after);
    }
    // Halves of UTF-16 pairs are how these patterns say "anything beyond the first plane".
    let (start, end) = match (SURROGATES.contains(&start), SURROGATES.contains(&end)) {
        (true, true) => (0x1_0000, 0x10_FFFF),
        (true, false) => (0xE000, 0x10_FFFF),
        (false, true) => (start, 0x10_FFFF),
        (false, false) => (start, end),
    };
    character(start, out);
    if end != start {
        out.push('-');
        character(end, out);
    }
    Some(())
}

fn atom(rest: &mut &str) -> Option<Atom> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    let escaped = if first == '\\' { Some(characters.next()?) } else { None };
    *rest = characters.as_str();
    let Some(letter) = escaped else { return Some(Atom::Character(first.into())) };
    Some(match letter {
        'u' | 'x' => {
            let digits = argument(rest, if letter == 'u' { 4 } else { 2 })?;
            Atom::Character(u32::from_str_radix(digits, 16).ok()?)
        }
        'p' | 'P' => {
            let name = argument(rest, 1)?;
            let negation = if letter == 'P' { "^" } else { "" };
            Atom::Other(match name {
                "Print" | "Graph" | "Alnum" | "Punct" | "Blank" | "Cntrl" | "XDigit" => {
                    // Java means ASCII by these, others all of Unicode.
                    format!(r"[{negation}[:{}:]\x{{A0}}-\x{{10FFFF}}]", name.to_lowercase())
                }
                _ => format!(r"\{letter}{{{}}}", name.trim_start_matches("Is")),
            })
        }
        'd' => Atom::Other("[0-9]".into()),
        'Z' => Atom::Other("$".into()),
        '0' => Atom::Character(0),
        'a' => Atom::Character(7),
        't' => Atom::Character(9),
        'n' => Atom::Character(10),
        'v' => Atom::Character(11),
        'f' => Atom::Character(12),
        'r' => Atom::Character(13),
        _ if letter.is_ascii_alphanumeric() => Atom::Other(format!(r"\{letter}")),
        _ => Atom::Character(letter.into()),
    })
}

/// Takes `{text}`, or else `length` characters.
fn argument<'a>(rest: &mut &'a str, length: usize) -> Option<&'a str> {
    let (argument, after) = match rest.strip_prefix('{') {
        Some(inside) => inside.split_once('}')?,
        None => rest.split_at_checked(length)?,
    };
    *rest = after;
    Some(argument)
}

fn character(code: u32, out: &mut String) {
    match char::from_u32(code).filter(char::is_ascii_alphanumeric) {
        Some(plain) => out.push(plain),
        None => drop(write!(out, r"\x{{{code:X}}}")),
    }
}
