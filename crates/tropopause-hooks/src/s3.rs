//! Amazon S3.

use tropopause_core::View;

use crate::checks::Checks;

/// A bucket whose ACL grants access to others has ACLs turned on.
///
/// Source: the schema of `AWS::S3::Bucket`, at `AccessControl`.
pub fn acl_ownership(bucket: View<'_>) {
    const GRANTING: &[&str] =
        &["AuthenticatedRead", "AwsExecRead", "LogDeliveryWrite", "PublicRead", "PublicReadWrite"];
    let (acl, controls) = (bucket.get("AccessControl"), bucket.get("OwnershipControls"));
    let is_enforced = |rule: &View<'_>| rule.get("ObjectOwnership").is("BucketOwnerEnforced");
    if acl.is_any(GRANTING)
        && (controls.is_absent() || controls.get("Rules").each().iter().any(is_enforced))
    {
        acl.fail("this ACL needs `OwnershipControls` of `ObjectWriter` or `BucketOwnerPreferred`");
    }
}

/// Objects expire after their last transition.
///
/// Source: the schema of `AWS::S3::Bucket`, at `Rule.ExpirationInDays`.
pub fn expiration_order(rule: View<'_>) {
    let Some(expiry) = rule.get("ExpirationInDays").integer() else { return };
    let mut transitions = rule.get("Transitions").each();
    transitions.push(rule.get("Transition"));
    for transition in transitions {
        let days = transition.get("TransitionInDays");
        if days.integer().is_some_and(|days| days >= expiry) {
            days.fail(format!("expected less than `ExpirationInDays` ({expiry})"));
        }
    }
}

/// The archive tiers start after 90 and 180 days, and within two years.
///
/// Source: the API's `Tiering.Days`.
pub fn tiering_days(tiering: View<'_>) {
    let least = match tiering.get("AccessTier").text() {
        Some("ARCHIVE_ACCESS") => 90,
        Some("DEEP_ARCHIVE_ACCESS") => 180,
        _ => return,
    };
    tiering.get("Days").expect_within(least, 730, "days for this tier");
}
