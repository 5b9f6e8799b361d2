//! Rewrites AWS's patterns into forms that run in linear time and accept at least as much.

mod dialect;
mod rewrite;

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use tropopause_core::{Matcher, Rule};

use crate::shapes::leak_str;

/// The matcher of a pattern that every string matches.
pub(crate) const ANYTHING: Matcher = Matcher::Class(u128::MAX, true, 0, u32::MAX);

/// The rule for the pattern `source`. Most patterns stand in several places, so they are cached.
pub(crate) fn rule(source: &str) -> Rule {
    static CACHE: LazyLock<Mutex<HashMap<&str, &Matcher>>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((source, matcher)) = cache().get_key_value(source) {
        return Rule::Pattern(source, matcher);
    }
    let (source, matcher): (_, &Matcher) = (leak_str(source), Box::leak(Box::new(matcher(source))));
    cache().insert(source, matcher);
    Rule::Pattern(source, matcher)
}

fn matcher(source: &str) -> Matcher {
    let trees = dialect::readings(source)
        .into_iter()
        .filter_map(|text| fancy_regex::Expr::parse_tree(&text).ok());
    let rewritten: Vec<_> = trees.filter_map(|tree| rewrite::rewrite(&tree.expr)).collect();
    match &rewritten[..] {
        [] => Matcher::Unsupported,
        [only] => only.class.unwrap_or_else(|| {
            if only.exact {
                Matcher::Regex(leak_str(&only.text))
            } else {
                Matcher::Wider(leak_str(&only.text))
            }
        }),
        several => {
            let texts: Vec<&str> = several.iter().map(|reading| reading.text.as_str()).collect();
            Matcher::Wider(leak_str(&texts.join("|")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn regex(source: &str) -> regex_lite::Regex {
        match matcher(source) {
            Matcher::Regex(text) | Matcher::Wider(text) => regex_lite::Regex::new(text).unwrap(),
            other => panic!("{source} became {other:?}"),
        }
    }

    #[test]
    fn one_class_needs_no_engine() {
        let digits = (b'0'..=b'9').fold(0, |bits, digit| bits | 1 << digit);
        assert_eq!(matcher(r"^\d{12}$"), Matcher::Class(digits, false, 12, 12));
        assert!(matches!(matcher(r"^([\p{L}\p{N}]*)$"), Matcher::Class(_, true, 0, u32::MAX)));
        assert_eq!(matcher("[a-z]*"), ANYTHING);
    }

    #[test]
    fn rewriting_keeps_what_matches_and_what_does_not() {
        for (source, good, bad) in [
            (r"^(?!aws:)[a-z:]+x$", "team:x", "Teamx"),
            (r"^a[\w-.]+\Z", "a-b.c", "a,b"),
            (r"^\<a\>$", "<a>", "a"),
            (r"^x\p{L}{1,2048}$", "xGrüße", "x1"),
            (r"^(?i)ab$", "AB", "ac"),
            (r"^ab$", "ab\n", "ab\n\n"),
            (r"^a[\u0020-\uD7FF\uD800\uDC00-\uDBFF\uDFFF]$", "a🦀", "a\t"),
            (r"^x[\p{Print}&&[^|:/]]+$", "xa b", "xa|b"),
            (r"^x[a[b]$", "x[", "xc"),
            (r"^x[+--]$", "x,", "x."),
        ] {
            let regex = regex(source);
            assert!(regex.is_match(good), "{source} as {regex} refuses {good:?}");
            assert!(!regex.is_match(bad), "{source} as {regex} accepts {bad:?}");
        }
    }

    #[test]
    fn what_was_left_out_is_declared() {
        assert!(matches!(matcher("^(?!aws:)a.+$"), Matcher::Wider(_)));
        assert!(matches!(matcher("^a.+$"), Matcher::Regex(_)));
        assert_eq!(matcher("(a"), Matcher::Unsupported);
    }
}
