//! Amazon CloudWatch Logs.

use tropopause_core::View;

use crate::checks::Checks;

/// A metric with dimensions has no default value.
///
/// Source: the CloudWatch Logs User Guide on the default value of a metric filter.
pub fn metric_dimensions(transformation: View<'_>) {
    if transformation.get("Dimensions").is_given() {
        transformation.forbid(&["DefaultValue"], "for a metric with `Dimensions`");
    }
}

/// No log group's name starts with `aws/`.
///
/// Source: the API's `CreateLogGroup`.
pub fn reserved_name(name: View<'_>) {
    name.expect_text(|name| !name.starts_with("aws/"), "a name that does not start with `aws/`");
}
