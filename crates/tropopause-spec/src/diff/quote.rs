//! Keeps others' text from becoming markup, a mention or a terminal's control sequence.

/// A longer text is cut, so that one pattern cannot fill a report.
const LONGEST: usize = 200;
/// A longer list is cut. The JSON report has all of it in `old` and `new`.
const MOST_ITEMS: usize = 12;

/// The text on one line, with every invisible character spelt out.
pub(super) fn visible(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' | '"' | '\'' => line.push(c),
            _ => line.extend(c.escape_debug()),
        }
    }
    line
}

/// The text as a Markdown code span, in which GitHub neither formats nor notifies.
pub fn code(text: &str) -> String {
    let mut text = visible(if text.trim().is_empty() { "\"\"" } else { text });
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "…");
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let space = if longest_run > 0 { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// Code spans with commas between them.
pub(super) fn codes(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let shown: Vec<_> = items.iter().take(MOST_ITEMS).map(|item| code(item.as_ref())).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The same as [`code`] inside an HTML block, where Markdown does not apply.
pub(super) fn html_code(text: &str) -> String {
    let escape = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | ':' => c.to_string(),
        _ => format!("&#{};", u32::from(c)),
    };
    format!("<code>{}</code>", visible(text).chars().take(LONGEST).map(escape).collect::<String>())
}

/// A count with its noun, as in "1 change" and "2 changes".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
