//! AWS Secrets Manager.

use tropopause_core::View;

use crate::checks::Checks;

/// A generated password has characters to be made of.
///
/// Source: the service's error "All characters have been excluded from selection".
pub fn password_characters(settings: View<'_>) {
    const KINDS: &[&str] =
        &["ExcludeLowercase", "ExcludeUppercase", "ExcludeNumbers", "ExcludePunctuation"];
    if KINDS.iter().all(|name| settings.get(name).is_on()) && settings.get("IncludeSpace").is_off()
    {
        settings.fail("every kind of character is excluded");
    }
}

/// A secret is rotated at most every four hours.
///
/// Source: the API's `RotationRulesType.ScheduleExpression`.
pub fn rotation_rate(schedule: View<'_>) {
    let is_valid = |text: &str| {
        let rate = text.strip_prefix("rate(").and_then(|rest| rest.split_once(' '));
        rate.is_none_or(|(count, unit)| {
            unit.starts_with("day")
                || unit.starts_with("hour") && matches!(count.parse::<u32>(), Ok(4..))
        })
    };
    schedule.expect_text(is_valid, "a rate in days, or of at least 4 hours");
}
