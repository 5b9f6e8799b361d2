//! Amazon EFS.

use tropopause_core::View;

use crate::checks::Checks;

/// A file system has a throughput exactly if its mode is `provisioned`.
///
/// Source: the API shape `CreateFileSystemRequest`.
pub fn provisioned_throughput(system: View<'_>) {
    const THROUGHPUT: &[&str] = &["ProvisionedThroughputInMibps"];
    if system.get("ThroughputMode").is("provisioned") {
        system.require(THROUGHPUT, "for provisioned throughput");
    } else if system.get("ThroughputMode").is_default_or(&["bursting", "elastic"]) {
        system.forbid(THROUGHPUT, "unless the `ThroughputMode` is `provisioned`");
    }
}

/// A file system with a KMS key is encrypted.
///
/// Source: the API shape `CreateFileSystemRequest`.
pub fn encryption(system: View<'_>) {
    if system.get("KmsKeyId").is_given() {
        system.require_on("Encrypted", "with a `KmsKeyId`");
    }
}

/// Max I/O goes with neither One Zone storage nor elastic throughput.
///
/// Source: the API shape `CreateFileSystemRequest`, and the EFS User Guide, "Performance modes".
pub fn max_io(system: View<'_>) {
    let mode = system.get("PerformanceMode");
    if mode.is("maxIO")
        && (system.get("AvailabilityZoneName").is_given()
            || system.get("ThroughputMode").is("elastic"))
    {
        mode.fail("expected `generalPurpose` for One Zone storage and for elastic throughput");
    }
}
