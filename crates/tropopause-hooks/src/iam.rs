//! AWS Identity and Access Management.

use tropopause_core::View;

use crate::checks::Checks;

/// The characters of a policy document that count: not white space, and nothing unresolved.
fn least_size(part: View<'_>) -> usize {
    if let Some(text) = part.text() {
        return text.chars().filter(|letter| !letter.is_whitespace()).count();
    }
    let mut size = 0;
    for (key, value) in part.entries().unwrap_or_default() {
        // Two quotes, a colon, and a comma or a brace.
        size += if value.is_set() { key.len() + 4 + least_size(value) } else { 0 };
    }
    for item in part.each() {
        size += least_size(item) + if item.text().is_some() { 3 } else { 0 };
    }
    size
}

fn check_size(place: View<'_>, size: usize, most: usize) {
    if size > most {
        place.fail(format!("expected at most {most} characters of policy, not counting white space; there are at least {size}"));
    }
}

/// A managed policy has at most 6,144 characters.
///
/// Source: the IAM User Guide, "IAM and AWS STS quotas".
pub fn managed_policy_size(document: View<'_>) {
    check_size(document, least_size(document), 6144);
}

/// The inline policies of a role have at most 10,240 characters together.
///
/// Source: the IAM User Guide, "IAM and AWS STS quotas".
pub fn inline_policy_size(policies: View<'_>) {
    let size = policies.each().iter().map(|policy| least_size(policy.get("PolicyDocument"))).sum();
    check_size(policies, size, 10_240);
}
