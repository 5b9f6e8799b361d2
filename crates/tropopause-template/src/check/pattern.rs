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
    RegexBuilder::new(&format!("^(?:{java})$")).size_limit(LARGEST_PROGRAM).build().ok()
}

/// Whether only an ARN can match `pattern`: it starts with `arn:`, and has no other alternative.
pub(super) fn demands_arn(pattern: &str) -> bool {
    if !pattern.trim_start_matches('^').starts_with("arn:") {
        return false;
    }
    let (mut depth, mut in_class) = (0, false);
    let mut letters = pattern.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '[' | ']' => in_class = letter == '[',
            _ if in_class => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            '|' if depth == 0 => return false,
            _ => {}
        }
    }
    true
}
