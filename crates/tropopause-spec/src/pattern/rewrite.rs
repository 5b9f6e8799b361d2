//! Prints a parsed pattern for regex-lite, widening what that cannot run or would build slowly.

use std::fmt::Write;

use fancy_regex::{Assertion, Expr};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};
use tropopause_core::Matcher;

/// A counted repeat is unrolled by the engine. Past this many states it becomes an open one.
const MAX_UNROLLED: usize = 300;
/// A class with more ranges than this beyond ASCII takes everything beyond ASCII.
const MAX_WIDE_RANGES: usize = 6;

pub(super) struct Rewritten {
    pub(super) text: String,
    /// Whether it matches the same ASCII text as the original.
    pub(super) exact: bool,
    /// The same as one class of characters, where it is one.
    pub(super) class: Option<Matcher>,
}

pub(super) fn rewrite(expr: &Expr) -> Option<Rewritten> {
    let mut out = Rewritten { text: String::new(), exact: true, class: whole_class(expr) };
    out.print(expr)?;
    Some(out)
}

impl Rewritten {
    /// Appends `expr` and says roughly how many states it takes.
    fn print(&mut self, expr: &Expr) -> Option<usize> {
        match expr {
            Expr::Empty => {}
            Expr::Literal { val, casei: false } => val.chars().for_each(|c| self.character(c)),
            Expr::Literal { val, casei: true } => {
                for c in val.chars() {
                    let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
                    class.try_case_fold_simple().ok()?;
                    self.class(&class);
                }
            }
            Expr::Any { newline: false, .. } => self.text.push('.'),
            Expr::Any { .. } | Expr::Delegate { .. } => self.class(&class_of(expr)?),
            Expr::Concat(parts) => return parts.iter().map(|part| self.print(part)).sum(),
            Expr::Alt(branches) => return self.group(branches),
            Expr::Group(inner) => return self.print(inner),
            Expr::AtomicGroup(inner) => {
                self.exact = false;
                return self.print(inner);
            }
            Expr::Repeat { child, lo, hi, .. } => return self.repeat(child, *lo, *hi),
            Expr::Assertion(Assertion::StartText) => self.text.push('^'),
            // In Java, `$` also matches before a last line break.
            Expr::Assertion(Assertion::EndText) => self.text.push_str(r"\n?$"),
            Expr::Assertion(_) | Expr::LookAround(..) => self.exact = false,
            Expr::Backref { .. } | Expr::SubroutineCall(_) => {
                self.exact = false;
                self.text.push_str("(?s:.*)");
            }
            _ => return None,
        }
        Some(1)
    }

    fn group(&mut self, branches: &[Expr]) -> Option<usize> {
        let mut states = 0;
        for (index, branch) in branches.iter().enumerate() {
            self.text.push_str(if index == 0 { "(?:" } else { "|" });
            states += self.print(branch)?;
        }
        self.text.push(')');
        Some(states)
    }

    fn repeat(&mut self, child: &Expr, mut least: usize, most: usize) -> Option<usize> {
        let is_atom =
            matches!(bare(child), Expr::Any { .. } | Expr::Delegate { .. } | Expr::Alt(_));
        let states =
            if is_atom { self.print(child)? } else { self.group(std::slice::from_ref(child))? };
        let mut most = (most != usize::MAX).then_some(most);
        let too_many = |count: usize| count > 1 && count.saturating_mul(states) > MAX_UNROLLED;
        if most.is_some_and(too_many) {
            (most, self.exact) = (None, false);
        }
        if too_many(least) {
            (least, self.exact) = (1, false);
        }
        let _ = match (least, most) {
            (0, None) => write!(self.text, "*"),
            (1, None) => write!(self.text, "+"),
            (0, Some(1)) => write!(self.text, "?"),
            (_, None) => write!(self.text, "{{{least},}}"),
            (_, Some(most)) if most < least => return None,
            (_, Some(most)) => write!(self.text, "{{{least},{most}}}"),
        };
        Some(states * most.unwrap_or(least).max(1))
    }

    fn class(&mut self, class: &ClassUnicode) {
        let mut class = class.clone();
        if class.iter().filter(|range| !range.end().is_ascii()).count() > MAX_WIDE_RANGES {
            class.push(ClassUnicodeRange::new('\u{80}', char::MAX));
        }
        self.text.push('[');
        for range in class.iter() {
            self.character(range.start());
            if range.end() != range.start() {
                self.text.push('-');
                self.character(range.end());
            }
        }
        self.text.push(']');
    }

    fn character(&mut self, c: char) {
        let _ = match c {
            _ if regex_syntax::is_meta_character(c) => write!(self.text, r"\{c}"),
            ' '..='~' => write!(self.text, "{c}"),
            _ => write!(self.text, r"\x{{{:X}}}", u32::from(c)),
        };
    }
}

fn bare(expr: &Expr) -> &Expr {
    if let Expr::Group(inner) = expr { bare(inner) } else { expr }
}

/// The characters of an expression that matches exactly one.
fn class_of(expr: &Expr) -> Option<ClassUnicode> {
    let (text, any_case) = match bare(expr) {
        Expr::Any { newline: true, .. } => ("(?s:.)", false),
        Expr::Any { .. } => (".", false),
        Expr::Delegate { inner, casei } => (inner.as_str(), *casei),
        _ => return None,
    };
    let parsed =
        regex_syntax::ParserBuilder::new().case_insensitive(any_case).build().parse(text).ok()?;
    match parsed.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        HirKind::Literal(literal) => {
            let c = str::from_utf8(&literal.0).ok()?.parse().ok()?;
            Some(ClassUnicode::new([ClassUnicodeRange::new(c, c)]))
        }
        _ => None,
    }
}

/// The matcher for `^[class]{least,most}$`, and for a pattern that any text matches.
fn whole_class(expr: &Expr) -> Option<Matcher> {
    if matches_nothing_anywhere(expr) {
        return Some(super::ANYTHING);
    }
    let Expr::Concat(parts) = bare(expr) else { return None };
    let [Expr::Assertion(Assertion::StartText), middle, Expr::Assertion(Assertion::EndText)] =
        &parts[..]
    else {
        return None;
    };
    let Expr::Repeat { child, lo, hi, .. } = bare(middle) else { return None };
    let class = class_of(child)?;
    let ascii =
        class.iter().flat_map(|range| u32::from(range.start())..=u32::from(range.end()).min(127));
    let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
    Some(Matcher::Class(
        ascii.fold(0, |bits, code| bits | 1 << code),
        !class.is_ascii(),
        count(*lo),
        count(*hi),
    ))
}

/// Whether `expr` can match the empty text at any position, so that a search always finds it.
fn matches_nothing_anywhere(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Empty | Expr::Repeat { lo: 0, .. } => true,
        Expr::Concat(parts) => parts.iter().all(matches_nothing_anywhere),
        Expr::Alt(branches) => branches.iter().any(matches_nothing_anywhere),
        _ => false,
    }
}
