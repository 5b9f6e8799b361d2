//! Amazon EFS.

use tropopause_core::View;

use crate::checks::Checks;

/// A file system in the mode `provisioned` has a throughput.
///
/// Source: the API's `CreateFileSystemRequest.ThroughputMode`.
pub fn provisioned_throughput(system: View<'_>) {
    if system.get("ThroughputMode").is("provisioned") {
        system.require(&["ProvisionedThroughputInMibps"], "for provisioned throughput");
    }
}

/// A file system with a KMS key is encrypted.
///
/// Source: the schema of `AWS::EFS::FileSystem`, at `KmsKeyId`.
pub fn encryption(system: View<'_>) {
    if system.get("KmsKeyId").is_given() {
        system.require_on("Encrypted", "with a `KmsKeyId`");
    }
}

/// Max I/O goes with neither One Zone storage nor elastic throughput.
///
/// Source: the API's `CreateFileSystem`.
pub fn max_io(system: View<'_>) {
    let mode = system.get("PerformanceMode");
    if mode.is("maxIO")
        && (system.get("AvailabilityZoneName").is_given()
            || system.get("ThroughputMode").is("elastic"))
    {
        mode.fail("expected `generalPurpose` for One Zone storage and for elastic throughput");
    }
}
