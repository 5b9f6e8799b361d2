//! Amazon CloudWatch.

use tropopause_core::View;

use crate::checks::Checks;

/// An alarm's period is 10, 20 or 30 seconds or whole minutes, and it looks back at most a week.
///
/// Source: the API's `PutMetricAlarmInput.Period`.
pub fn alarm_period(alarm: View<'_>) {
    let (period, periods) = (alarm.get("Period"), alarm.get("EvaluationPeriods"));
    let Some(seconds @ 1..) = period.integer() else { return };
    if !matches!(seconds, 10 | 20 | 30) && seconds % 60 != 0 {
        return period.fail("expected 10, 20, 30 or a multiple of 60");
    }
    let most = if seconds < 3600 { 86_400 } else { 604_800 };
    if periods.integer().is_some_and(|count| count > most / seconds) {
        periods.fail(format!(
            "`EvaluationPeriods` times this `Period` must be at most {most} seconds"
        ));
    }
}

/// An alarm needs no more data points than it evaluates.
///
/// Source: the service's error "DatapointsToAlarm must be less than or equal to EvaluationPeriods".
pub fn alarm_datapoints(alarm: View<'_>) {
    alarm.expect_order(&["DatapointsToAlarm", "EvaluationPeriods"]);
}

/// An alarm on a single metric has a period and a statistic.
///
/// Source: the API's `PutMetricAlarmInput.Period` and `Statistic`.
pub fn alarm_metric(alarm: View<'_>) {
    if alarm.get("MetricName").is_set() && alarm.get("Metrics").is_absent() {
        alarm.require(&["Period"], "with a `MetricName`");
        alarm.require_any(&["Statistic", "ExtendedStatistic"], "with a `MetricName`");
    }
}

/// An alarm that compares with a band names the band, which is one of its metrics.
///
/// Source: the API's `PutMetricAlarmInput.ComparisonOperator` and `ThresholdMetricId`.
pub fn anomaly_band(alarm: View<'_>) {
    const OF_BANDS: &[&str] = &[
        "LessThanLowerOrGreaterThanUpperThreshold",
        "LessThanLowerThreshold",
        "GreaterThanUpperThreshold",
    ];
    if alarm.get("ComparisonOperator").is_any(OF_BANDS) {
        alarm.require(&["ThresholdMetricId"], "for this `ComparisonOperator`");
    }
    let band = alarm.get("ThresholdMetricId");
    if let Some(id) = band.text()
        && alarm.get("Metrics").texts_of("Id").is_some_and(|ids| !ids.contains(id))
    {
        band.fail("expected the `Id` of one of the `Metrics`");
    }
}
