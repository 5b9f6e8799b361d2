//! Amazon RDS and Aurora.

use tropopause_core::View;

use crate::checks::Checks;

const DAY: u32 = 24 * 60;
const WEEK: u32 = 7 * DAY;

/// The minute of the day at `hh:mm`.
fn minute_of_day(time: &str) -> Option<u32> {
    let (hour, minute) = time.split_once(':')?;
    let (hour, minute) = (hour.parse::<u32>().ok()?, minute.parse::<u32>().ok()?);
    (hour < 24 && minute < 60).then(|| hour * 60 + minute)
}

/// The minute of the week at `ddd:hh:mm`.
fn minute_of_week(time: &str) -> Option<u32> {
    let (day, time) = time.split_once(':')?;
    let mut days = (0..).zip(["mon", "tue", "wed", "thu", "fri", "sat", "sun"]);
    Some(days.find(|(_, name)| name.eq_ignore_ascii_case(day))?.0 * DAY + minute_of_day(time)?)
}

/// The start and the length of a window that recurs every `cycle` minutes, if it is a valid one.
fn window(
    view: View<'_>,
    minute: fn(&str) -> Option<u32>,
    cycle: u32,
    form: &str,
) -> Option<(u32, u32)> {
    let text = view.text().filter(|text| !text.is_empty())?;
    let ends = text.split_once('-').and_then(|(start, end)| Some((minute(start)?, minute(end)?)));
    let window = ends.map(|(start, end)| (start, (end + cycle - start) % cycle));
    let window = window.filter(|(_, length)| *length >= 30);
    if window.is_none() {
        view.fail(format!("expected a window of at least 30 minutes, as `{form}`"));
    }
    window
}

/// The backup and maintenance windows are well formed, last half an hour, and do not overlap.
///
/// Source: the API's `CreateDBInstanceMessage.PreferredBackupWindow` and
/// `PreferredMaintenanceWindow`.
pub fn windows(database: View<'_>) {
    let place = database.get("PreferredMaintenanceWindow");
    let backup = window(database.get("PreferredBackupWindow"), minute_of_day, DAY, "hh:mm-hh:mm");
    let maintenance = window(place, minute_of_week, WEEK, "ddd:hh:mm-ddd:hh:mm");
    if let (Some((backup_start, backup_length)), Some((start, length))) = (backup, maintenance) {
        let since_backup = (start + DAY - backup_start) % DAY;
        if since_backup < backup_length || since_backup + length > DAY {
            place.fail("expected a window that does not overlap the `PreferredBackupWindow`");
        }
    }
}

/// A monitoring interval comes with a role, unless it is 0.
///
/// Source: the API's `CreateDBInstanceMessage.MonitoringInterval` and `MonitoringRoleArn`.
pub fn monitoring(database: View<'_>) {
    let interval = database.get("MonitoringInterval");
    if interval.integer().is_some_and(|seconds| seconds > 0) {
        database.require(&["MonitoringRoleArn"], "with a `MonitoringInterval`");
    } else if interval.integer() == Some(0) && database.get("MonitoringRoleArn").is_given() {
        interval.fail("`MonitoringInterval` must be more than 0 with a `MonitoringRoleArn`");
    }
}

/// Whether it is no restored copy or replica, which inherit their password and encryption.
fn is_new(database: View<'_>) -> bool {
    const SOURCES: &[&str] = &[
        "DBClusterSnapshotIdentifier",
        "DBSnapshotIdentifier",
        "SnapshotIdentifier",
        "SourceDBClusterIdentifier",
        "SourceDBInstanceAutomatedBackupsArn",
        "SourceDBInstanceIdentifier",
        "SourceDbiResourceId",
    ];
    SOURCES.iter().all(|name| database.get(name).is_absent())
}

/// A new master password is not also managed by RDS, and is 8 or more of the allowed characters.
///
/// Source: the API's `CreateDBInstanceMessage.MasterUserPassword` and
/// `CreateDBClusterMessage.MasterUserPassword`.
pub fn master_password(database: View<'_>) {
    let password = database.get("MasterUserPassword");
    if !password.is_given() || !is_new(database) {
        return;
    }
    database.forbid(&["ManageMasterUserPassword"], "with a `MasterUserPassword`");
    let is_valid =
        |text: &str| text.len() >= 8 && text.is_ascii() && !text.contains(['/', '"', '@']);
    password.expect_text(is_valid, "at least 8 ASCII characters other than `/`, `\"` and `@`");
}

/// A Multi-AZ instance has no fixed zone.
///
/// Source: the API's `CreateDBInstanceMessage.AvailabilityZone`.
pub fn multi_az(instance: View<'_>) {
    if instance.get("MultiAZ").is_on() {
        instance.forbid(&["AvailabilityZone"], "for a Multi-AZ instance");
    }
}

/// A new instance with a KMS key is encrypted.
///
/// Source: the schema of `AWS::RDS::DBInstance`, at `KmsKeyId`.
pub fn storage_encryption(instance: View<'_>) {
    if instance.get("KmsKeyId").is_given()
        && instance.get("Engine").text().is_some_and(|engine| !engine.starts_with("custom-"))
        && instance.get("DBClusterIdentifier").is_absent()
        && is_new(instance)
    {
        instance.require_on("StorageEncrypted", "with a `KmsKeyId`");
    }
}

/// An instance of a cluster leaves authentication and deletion protection to the cluster.
///
/// Source: the API's `CreateDBInstanceMessage`, at each of these members; cfn-lint's E3682.
pub fn cluster_member(instance: View<'_>) {
    const OF_CLUSTERS: &[&str] =
        &["DeletionProtection", "EnableIAMDatabaseAuthentication", "MasterUserPassword"];
    if instance.get("DBClusterIdentifier").is_given() {
        instance.forbid(OF_CLUSTERS, "for an instance of a cluster; set it on the cluster");
    }
}

/// An Aurora cluster has no storage or instance class of its own.
///
/// Source: the API's `CreateDBClusterMessage`, at each of these members.
pub fn aurora_cluster(cluster: View<'_>) {
    if cluster.get("Engine").is_any(&["aurora-mysql", "aurora-postgresql"]) {
        let of_multi_az =
            ["AllocatedStorage", "DBClusterInstanceClass", "Iops", "PubliclyAccessible"];
        cluster.forbid(&of_multi_az, "for Aurora");
        cluster.get("StorageType").expect_any(&["aurora", "aurora-iopt1"], "for Aurora");
    }
}

/// A cluster has the scaling configuration of its engine mode, with its capacities in order.
///
/// Source: the API's `CreateDBClusterMessage.EngineMode` and `ScalingConfiguration.MinCapacity`;
/// the schema of `AWS::RDS::DBCluster`, at `ServerlessV2ScalingConfiguration`.
pub fn serverless_scaling(cluster: View<'_>) {
    if cluster.get("EngineMode").is("serverless") {
        cluster.forbid(
            &["ServerlessV2ScalingConfiguration"],
            "unless the `EngineMode` is `provisioned`",
        );
    } else if cluster.get("EngineMode").is_default_or(&["provisioned"]) {
        cluster.forbid(&["ScalingConfiguration"], "unless the `EngineMode` is `serverless`");
    }
    for name in ["ScalingConfiguration", "ServerlessV2ScalingConfiguration"] {
        cluster.get(name).expect_order(&["MinCapacity", "MaxCapacity"]);
    }
}
