//! Amazon EC2 Auto Scaling.

use tropopause_core::View;

use crate::checks::Checks;

/// Minimum, desired and maximum sizes are in order.
///
/// Source: the API's `CreateAutoScalingGroupType.DesiredCapacity`; for a scheduled action, the
/// service's error "Desired capacity must be greater than or equal to min size".
pub fn size_order(group: View<'_>) {
    group.expect_order(&["MinSize", "DesiredCapacity", "MaxSize"]);
}

/// The health check type `EC2` stands alone.
///
/// Source: the API's `CreateAutoScalingGroupType.HealthCheckType`; cfn-lint's E3056.
pub fn health_check_type(types: View<'_>) {
    let is_valid = |text: &str| !text.contains("EC2") || text.trim_end_matches(',') == "EC2";
    types.expect_text(is_valid, "`EC2` alone or not at all, as its checks are always on");
}

/// A scaling policy has the properties of its type.
///
/// Source: the API's `PutScalingPolicyType`.
pub fn policy_type(policy: View<'_>) {
    let kind = policy.get("PolicyType");
    let required: &[&str] = match kind.text() {
        Some("StepScaling") => &["AdjustmentType", "StepAdjustments"],
        Some("TargetTrackingScaling") => &["TargetTrackingConfiguration"],
        Some("PredictiveScaling") => &["PredictiveScalingConfiguration"],
        _ if kind.is_default_or(&["SimpleScaling"]) => &["AdjustmentType", "ScalingAdjustment"],
        _ => return,
    };
    policy.require(required, &format!("for `{}`", kind.text().unwrap_or("SimpleScaling")));
}

/// A step has a bound, and its lower bound is below its upper one.
///
/// Source: the API's `StepAdjustment`.
pub fn step_bounds(step: View<'_>) {
    let [lower, upper] = ["MetricIntervalLowerBound", "MetricIntervalUpperBound"];
    step.require_any(&[lower, upper], "for a step");
    step.expect_below(lower, upper);
}

/// A recurrence is a cron expression of five fields.
///
/// Source: the API's `PutScheduledUpdateGroupActionType.Recurrence`.
pub fn recurrence(schedule: View<'_>) {
    let is_valid = |text: &str| matches!(text.split_whitespace().count(), 0 | 5);
    schedule
        .expect_text(is_valid, "five fields: minute, hour, day of month, month and day of week");
}
