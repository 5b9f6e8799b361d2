//! Amazon EventBridge.

use tropopause_core::View;

use crate::checks::Checks;

fn argument<'a>(schedule: View<'a>, opening: &str) -> Option<Vec<&'a str>> {
    Some(schedule.text()?.strip_prefix(opening)?.strip_suffix(')')?.split_whitespace().collect())
}

/// A rate is a positive number of minutes, hours or days, singular for 1 and else plural.
///
/// Source: the EventBridge User Guide, "Creating an Amazon EventBridge rule that runs on a
/// schedule".
pub fn rate_expression(schedule: View<'_>) {
    let Some(words) = argument(schedule, "rate(") else { return };
    let is_valid = match words[..] {
        [count, "minute" | "hour" | "day"] => count.parse() == Ok(1_u64),
        [count, "minutes" | "hours" | "days"] => matches!(count.parse::<u64>(), Ok(2..)),
        _ => false,
    };
    if !is_valid {
        schedule.fail("expected a rate such as `rate(1 hour)` or `rate(5 minutes)`, in minutes, hours or days");
    }
}

/// A cron expression has six fields, and `?` for one of its two days.
///
/// Source: the EventBridge User Guide, "Creating an Amazon EventBridge rule that runs on a
/// schedule".
pub fn cron_expression(schedule: View<'_>) {
    let message = match argument(schedule, "cron(").as_deref() {
        None => return,
        Some([_, _, month, _, week, _]) if (*month == "?") != (*week == "?") => return,
        Some([_, _, _, _, _, _]) => "expected `?` for either the day of the month or of the week",
        Some(_) => "expected six fields: minute, hour, day of month, month, day of week and year",
    };
    schedule.fail(message);
}

/// Only the default event bus has scheduled rules.
///
/// Source: the EventBridge User Guide, "Creating an Amazon EventBridge rule that runs on a
/// schedule".
pub fn schedule_bus(rule: View<'_>) {
    if rule.get("ScheduleExpression").is_given() {
        let is_default = |bus: &str| bus == "default" || bus.ends_with(":event-bus/default");
        rule.get("EventBusName").expect_text(is_default, "the default bus for a scheduled rule");
    }
}
