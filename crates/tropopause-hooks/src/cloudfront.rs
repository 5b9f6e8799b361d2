//! Amazon CloudFront.

use tropopause_core::View;

use crate::checks::Checks;

/// Every cache behavior leads to an origin or an origin group of its distribution.
///
/// Source: the API's `CacheBehavior.TargetOriginId` and `OriginGroup`.
pub fn target_origin(config: View<'_>) {
    let origins = config.get("Origins");
    let groups = config.get("OriginGroups").get("Items");
    // Without `Origins`, a distribution has one of the legacy kind, which has no id.
    let (true, Some(origins), Some(groups)) =
        (origins.is_set(), origins.texts_of("Id"), groups.texts_of("Id"))
    else {
        return;
    };
    let mut behaviors = config.get("CacheBehaviors").each();
    behaviors.push(config.get("DefaultCacheBehavior"));
    for behavior in behaviors {
        let target = behavior.get("TargetOriginId");
        if target.text().is_some_and(|id| !origins.contains(id) && !groups.contains(id)) {
            target.fail("expected the `Id` of one of the `Origins` or `OriginGroups`");
        }
    }
}

/// A cache behavior has a cache policy or forwarded values.
///
/// Source: the API's `CacheBehavior.CachePolicyId` and `CookiePreference.Forward`.
pub fn cache_settings(behavior: View<'_>) {
    behavior.require_any(&["CachePolicyId", "ForwardedValues"], "for a cache behavior");
    // A cache policy makes CloudFront ignore the forwarded values, whatever they are.
    if behavior.get("CachePolicyId").is_absent() {
        let cookies = behavior.get("ForwardedValues").get("Cookies").get("Forward");
        cookies.expect_any(&["all", "none", "whitelist"], "for the cookies to forward");
    }
}

/// The allowed and the cached methods are one of the sets that CloudFront offers.
///
/// Source: the API's `AllowedMethods` and `CachedMethods`.
pub fn methods(behavior: View<'_>) {
    const METHODS: &[&str] = &["GET", "HEAD", "OPTIONS", "PUT", "PATCH", "POST", "DELETE"];
    for (name, sizes, expected) in [
        (
            "AllowedMethods",
            &[2, 3, 7][..],
            "expected GET and HEAD, those and OPTIONS, or all seven methods",
        ),
        ("CachedMethods", &[2, 3][..], "expected GET and HEAD, or those and OPTIONS"),
    ] {
        let list = behavior.get(name);
        let items = list.each();
        let is_set_of = |size: &usize| {
            METHODS[..*size].iter().all(|method| list.holds(method))
                && items.iter().all(|item| item.is_any(&METHODS[..*size]))
        };
        if !items.is_empty()
            && items.iter().all(|item| item.text().is_some())
            && !sizes.iter().any(is_set_of)
        {
            list.fail(expected);
        }
    }
}

/// A cache policy's minimum, default and maximum TTL are in order.
///
/// Source: the service's error "InvalidTTLOrder"; for cache policies, cdk-preflight's rule
/// `pf-cloudfront-cache-policy-ttl-default-in-range`.
pub fn ttl_order(policy: View<'_>) {
    policy.expect_order(&["MinTTL", "DefaultTTL", "MaxTTL"]);
}

/// A certificate from ACM is in us-east-1.
///
/// Source: the API's `ViewerCertificate.ACMCertificateArn`.
pub fn certificate_region(arn: View<'_>) {
    let is_valid = |arn: &str| {
        arn.strip_prefix("arn:aws:acm:").is_none_or(|rest| rest.starts_with("us-east-1:"))
    };
    arn.expect_text(is_valid, "a certificate in us-east-1");
}

/// A Lambda@Edge function is named with a numbered version.
///
/// Source: the API's `LambdaFunctionAssociation.LambdaFunctionARN`.
pub fn edge_version(arn: View<'_>) {
    let is_valid =
        |arn: &str| arn.split(':').nth(7).is_some_and(|version| version.parse::<u64>().is_ok());
    arn.expect_text(is_valid, "the ARN of a numbered version of a function");
}
