//! Classic Load Balancers.

use tropopause_core::View;

use crate::checks::Checks;

/// An HTTPS or SSL listener has a certificate.
///
/// Source: the User Guide for Classic Load Balancers, "HTTPS listeners".
pub fn listener_certificate(listener: View<'_>) {
    if listener.get("Protocol").is_any(&["HTTPS", "SSL"]) {
        listener.require(&["SSLCertificateId"], "for HTTPS and SSL");
    }
}

/// Both sides of a listener speak HTTP, or neither does.
///
/// Source: the API shape `Listener`.
pub fn listener_layer(listener: View<'_>) {
    for [front, back] in [[["HTTP", "HTTPS"], ["TCP", "SSL"]], [["TCP", "SSL"], ["HTTP", "HTTPS"]]]
    {
        let instance = listener.get("InstanceProtocol");
        if listener.get("Protocol").is_any(&front) && instance.is_any(&back) {
            instance.expect_any(&front, "with this `Protocol`");
        }
    }
}

/// A health check times out before the next one starts.
///
/// Source: the API shape `HealthCheck`.
pub fn health_check_timeout(check: View<'_>) {
    check.expect_below("Timeout", "Interval");
}
