//! Classic Load Balancers.

use tropopause_core::View;

use crate::checks::Checks;

/// An HTTPS or SSL listener has a certificate.
///
/// Source: the service's error "Secure Listeners need to specify a SSLCertificateId"; cfn-lint's
/// E3679.
pub fn listener_certificate(listener: View<'_>) {
    if listener.get("Protocol").is_any(&["HTTPS", "SSL"]) {
        listener.require(&["SSLCertificateId"], "for HTTPS and SSL");
    }
}

/// Both sides of a listener speak HTTP, or neither does.
///
/// Source: the API's `Listener.InstanceProtocol`.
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
/// Source: the API's `HealthCheck.Timeout`.
pub fn health_check_timeout(check: View<'_>) {
    check.expect_below("Timeout", "Interval");
}
