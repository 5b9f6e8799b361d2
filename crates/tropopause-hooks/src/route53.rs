//! Amazon Route 53.

use tropopause_core::View;

use crate::checks::Checks;

/// An alias record has no TTL and no values.
///
/// Source: the API's `ResourceRecordSet.TTL` and `ResourceRecords`.
pub fn alias_record(record: View<'_>) {
    if record.get("AliasTarget").is_set() {
        record.forbid(&["TTL", "ResourceRecords"], "for an alias record");
    }
}

/// A record with values has a TTL.
///
/// Source: the service's error "Expected exactly one of \[AliasTarget, all of \[TTL, and
/// ResourceRecords\], or TrafficPolicyInstanceId\]".
pub fn record_ttl(record: View<'_>) {
    if record.get("AliasTarget").is_absent() && record.get("ResourceRecords").is_given() {
        record.require(&["TTL"], "unless the record is an alias");
    }
}

/// A record's values have the form of its type.
///
/// Source: the Route 53 Developer Guide, "Supported DNS Record Types".
pub fn record_values(record: View<'_>) {
    let (is_valid, expected): (fn(&str) -> bool, _) = match record.get("Type").text() {
        Some("A") => (|text| text.parse::<std::net::Ipv4Addr>().is_ok(), "an IPv4 address"),
        Some("AAAA") => (|text| text.parse::<std::net::Ipv6Addr>().is_ok(), "an IPv6 address"),
        Some("CNAME") => (|text| has_fields(text, 0, 1), "a domain name"),
        Some("MX") => (|text| has_fields(text, 1, 2), "a priority and a domain name"),
        Some("SRV") => {
            (|text| has_fields(text, 3, 4), "a priority, a weight, a port and a domain name")
        }
        Some("CAA") => (is_authorization, "flags, a tag and a value in double quotes"),
        Some("TXT" | "SPF") => {
            (is_quoted_text, "strings in double quotes, each of at most 255 characters")
        }
        _ => return,
    };
    for value in record.get("ResourceRecords").each() {
        value.expect_text(is_valid, expected);
    }
}

/// Whether `text` has `count` fields, of which the first `numbers` are 16-bit numbers.
fn has_fields(text: &str, numbers: usize, count: usize) -> bool {
    text.split_whitespace().count() == count
        && text.split_whitespace().take(numbers).all(|field| field.parse::<u16>().is_ok())
}

fn is_authorization(text: &str) -> bool {
    text.split_once('"')
        .is_some_and(|(start, rest)| has_fields(start, 1, 2) && rest.trim_end().ends_with('"'))
}

fn is_quoted_text(text: &str) -> bool {
    let text = text.trim();
    // An escape takes several characters to write, so the length of such a string is left open.
    let fits = |string: &str| string.len() <= 255 || string.contains('\\');
    text.len() >= 2 && text.starts_with('"') && text.ends_with('"') && text.split('"').all(fits)
}

/// A CNAME record has one value.
///
/// Source: the API's `ResourceRecord.Value`.
pub fn single_cname(record: View<'_>) {
    let values = record.get("ResourceRecords");
    if record.get("Type").is("CNAME")
        && values.each().iter().filter(|value| value.is_set()).count() > 1
    {
        values.fail("expected one value for a CNAME record");
    }
}

/// A record with a routing policy has a set identifier.
///
/// Source: the API's `ResourceRecordSet.SetIdentifier`; the service's error "Missing field
/// 'SetIdentifier'".
pub fn set_identifier(record: View<'_>) {
    const POLICIES: &[&str] = &[
        "CidrRoutingConfig",
        "Failover",
        "GeoLocation",
        "GeoProximityLocation",
        "MultiValueAnswer",
        "Region",
        "Weight",
    ];
    if let Some(policy) = POLICIES.iter().find(|name| record.get(name).is_given()) {
        record.require(&["SetIdentifier"], &format!("with `{policy}`"));
    }
}

/// A hosted zone's name ends in a dot, and its records' names lie within it.
///
/// Source: the schema of `AWS::Route53::RecordSet`, at `HostedZoneName`; the service's error "is
/// not permitted in zone".
pub fn zone_name(resource: View<'_>) {
    let place = resource.get("HostedZoneName");
    let Some(zone) = place.text().filter(|zone| !zone.is_empty()) else { return };
    if !zone.ends_with('.') {
        place.fail("expected a name that ends in a dot");
    }
    let dotted = |name: &str| format!(".{}", name.trim_end_matches('.').to_ascii_lowercase());
    let mut records = resource.get("RecordSets").each();
    records.push(resource);
    for record in records {
        let name = record.get("Name");
        if name.text().is_some_and(|name| !dotted(name).ends_with(&dotted(zone))) {
            name.fail("expected a name within the `HostedZoneName`");
        }
    }
}

/// A health check has what its type looks at.
///
/// Source: the API's `HealthCheckConfig.Type`.
pub fn health_check_type(check: View<'_>) {
    let required = match check.get("Type").text() {
        Some("CLOUDWATCH_METRIC") => "AlarmIdentifier",
        Some("HTTP_STR_MATCH" | "HTTPS_STR_MATCH") => "SearchString",
        Some("RECOVERY_CONTROL") => "RoutingControlArn",
        _ => return,
    };
    check.require(&[required], "for this `Type` of health check");
}
