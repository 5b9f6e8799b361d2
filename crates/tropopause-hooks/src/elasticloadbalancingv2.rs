//! Application, Network and Gateway Load Balancers.

use tropopause_core::View;

use crate::checks::Checks;

/// An HTTPS or TLS listener has a certificate.
///
/// Source: the API's `CreateListenerInput.Certificates`.
pub fn listener_certificate(listener: View<'_>) {
    if listener.get("Protocol").is_any(&["HTTPS", "TLS"]) {
        listener.require(&["Certificates"], "for HTTPS and TLS");
    }
}

/// A forward action names its target groups.
///
/// Source: the API's `Action.TargetGroupArn`; the service's error "A target group ARN must be
/// specified".
pub fn forward_target(action: View<'_>) {
    if action.get("Type").is("forward") {
        action.require_any(&["TargetGroupArn", "ForwardConfig"], "to forward");
    }
}

/// A target group has a port, a protocol and a VPC, unless its target is a function.
///
/// Source: the API's `CreateTargetGroupInput.Port`, `Protocol` and `VpcId`; cfn-lint's E3681.
pub fn target_type(group: View<'_>) {
    const NETWORK: &[&str] = &["Port", "Protocol", "VpcId"];
    if group.get("TargetType").is("lambda") {
        group.forbid(NETWORK, "for a Lambda target");
        group.forbid(&["HealthCheckPort", "HealthCheckProtocol"], "for a Lambda target");
    } else if group.get("TargetType").is_default_or(&["instance", "ip", "alb"]) {
        group.require(NETWORK, "unless the `TargetType` is `lambda`");
    }
}

/// A target group's port, protocol version and health check suit its protocol.
///
/// Source: the API's `CreateTargetGroupInput.Port`, `ProtocolVersion`, `HealthCheckProtocol` and
/// `Matcher`.
pub fn target_protocol(group: View<'_>) {
    let protocol = group.get("Protocol");
    if protocol.is("GENEVE") {
        group.get("Port").expect_any(&["6081"], "for GENEVE");
    }
    if protocol.is_any(&["TCP", "TLS", "UDP", "TCP_UDP", "GENEVE"]) {
        group.forbid(&["ProtocolVersion"], "unless the `Protocol` is HTTP or HTTPS");
    }
    if group.get("HealthCheckProtocol").is("TCP") && group.get("Matcher").get("HttpCode").is_given()
    {
        group.forbid(&["Matcher"], "for a TCP health check");
    }
}

/// An HTTP target group's health check times out before the next one starts.
///
/// Source: the service's error "Health check interval must be greater than the timeout".
pub fn health_check_timeout(group: View<'_>) {
    if group.get("Protocol").is_any(&["HTTP", "HTTPS"]) {
        group.expect_below("HealthCheckTimeoutSeconds", "HealthCheckIntervalSeconds");
    }
}
