//! Amazon EMR.

use tropopause_core::View;

use crate::checks::Checks;

/// An adjustment to an exact capacity is not negative.
///
/// Source: the API's `SimpleScalingPolicyConfiguration.ScalingAdjustment`.
pub fn scaling_adjustment(policy: View<'_>) {
    let adjustment = policy.get("ScalingAdjustment");
    if policy.get("AdjustmentType").is("EXACT_CAPACITY")
        && adjustment.integer().is_some_and(|count| count < 0)
    {
        adjustment.fail("expected 0 or more for `EXACT_CAPACITY`");
    }
}

/// A scaling policy's minimum is at most its maximum.
///
/// Source: the API's `ScalingConstraints`.
pub fn capacity_order(constraints: View<'_>) {
    constraints.expect_order(&["MinCapacity", "MaxCapacity"]);
}

/// Managed scaling's minimum, and its limit for core nodes, are at most its maximum.
///
/// Source: the service's errors that start "Invalid configuration for managed scaling".
pub fn compute_limits(limits: View<'_>) {
    for name in ["MinimumCapacityUnits", "MaximumCoreCapacityUnits"] {
        limits.expect_order(&[name, "MaximumCapacityUnits"]);
    }
}

/// Only a gp3 volume has a throughput.
///
/// Source: the API's `VolumeSpecification.Throughput`.
pub fn volume_throughput(volume: View<'_>) {
    if volume.get("VolumeType").is_any(&["gp2", "io1", "io2", "sc1", "st1", "standard"]) {
        volume.forbid(&["Throughput"], "unless the volume is `gp3`");
    }
}
