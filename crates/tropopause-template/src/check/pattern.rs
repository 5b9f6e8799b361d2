//! Runs patterns, in time linear in the text.

use std::cell::RefCell;
use std::collections::HashMap;

use regex_lite::{Regex, RegexBuilder};
use tropopause_core::Matcher;

thread_local! {
    /// The tables' patterns that have been needed so far.
    static COMPILED: RefCell<HashMap<&'static str, Option<Regex>>> = RefCell::default();
}

/// Whether AWS's pattern matches `text`, or `None` where `matcher` cannot tell.
pub(super) fn matches(matcher: &Matcher, text: &str) -> Option<bool> {
    let (is_match, is_exact) = match *matcher {
        Matcher::Class(ascii, others, least, most) => {
            let allows = |c: char| if c.is_ascii() { ascii >> c as u32 & 1 == 1 } else { others };
            let fits = |text: &str| {
                let lengths = least as usize..=most as usize;
                lengths.contains(&text.chars().count()) && text.chars().all(allows)
            };
            (fits(text) || text.strip_suffix('\n').is_some_and(fits), true)
        }
        Matcher::Regex(source) => (search(source, text)?, true),
        Matcher::Wider(source) => (search(source, text)?, false),
        Matcher::Unsupported => return None,
    };
    if is_match { (is_exact && text.is_ascii()).then_some(true) } else { Some(false) }
}

fn search(source: &'static str, text: &str) -> Option<bool> {
    COMPILED.with_borrow_mut(|compiled| {
        let regex = compiled.entry(source).or_insert_with(|| Regex::new(source).ok());
        Some(regex.as_ref()?.is_match(text))
    })
}

/// A parameter's `AllowedPattern`, which is Java's and must match the whole value. It is `None` if
/// regex-lite lacks a feature of it, or would read it differently.
pub(super) fn allowed_pattern(java: &str) -> Option<Regex> {
    const LARGEST_PROGRAM: usize = 1 << 18;
    if [r"\<", r"\>", r"\v", "[:"].iter().any(|differs| java.contains(differs)) {
        return None;
    }
    RegexBuilder::new(&format!("^(?:{})$", without_lookarounds(java)))
        .size_limit(LARGEST_PROGRAM)
        .build()
        .ok()
}

/// `pattern` less its lookaheads and lookbehinds. It accepts all that `pattern` does.
fn without_lookarounds(pattern: &str) -> String {
    let (mut result, mut kept_from, mut skipped_depth) = (String::new(), 0, None);
    for (index, operator, depth) in operators(pattern) {
        let opens = |start: &&str| pattern[index..].starts_with(start);
        if skipped_depth.is_none() && ["(?=", "(?!", "(?<=", "(?<!"].iter().any(opens) {
            result += &pattern[kept_from..index];
            result += "(?:)";
            (kept_from, skipped_depth) = (index, Some(depth));
        } else if operator == ')' && skipped_depth == Some(depth) {
            (kept_from, skipped_depth) = (index + 1, None);
        }
    }
    result + &pattern[kept_from..]
}

/// Whether only an ARN can match `pattern`: it starts with `arn:`, and has no other alternative.
pub(super) fn demands_arn(pattern: &str) -> bool {
    pattern.trim_start_matches('^').starts_with("arn:")
        && !operators(pattern).iter().any(|&(_, operator, depth)| (operator, depth) == ('|', 0))
}

/// Each `(`, `)` and `|` of `pattern` that is no literal, with its offset and the number of groups
/// around it.
fn operators(pattern: &str) -> Vec<(usize, char, i32)> {
    let (mut found, mut depth, mut in_class) = (Vec::new(), 0, false);
    let mut letters = pattern.char_indices();
    while let Some((index, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '[' | ']' => in_class = letter == '[',
            '(' | ')' | '|' if !in_class => {
                depth -= i32::from(letter == ')');
                found.push((index, letter, depth));
                depth += i32::from(letter == '(');
            }
            _ => {}
        }
    }
    found
}
