//! Amazon API Gateway's HTTP and WebSocket APIs.

use tropopause_core::View;

use crate::checks::Checks;

/// A WebSocket API has no CORS or quick create.
///
/// Source: the API's `CreateApiRequest.CorsConfiguration` and `Target`.
pub fn websocket_api(api: View<'_>) {
    if api.get("ProtocolType").is_any(&["WEBSOCKET"]) {
        api.forbid(&["CorsConfiguration", "Target"], "for a WebSocket API");
    }
}

/// A JWT authorizer has its configuration, and a Lambda authorizer a URI.
///
/// Source: the API's `CreateAuthorizerRequest.JwtConfiguration` and `AuthorizerUri`.
pub fn authorizer_type(authorizer: View<'_>) {
    if authorizer.get("AuthorizerType").is("JWT") {
        authorizer.require(&["JwtConfiguration"], "for a JWT authorizer");
    } else if authorizer.get("AuthorizerType").is("REQUEST") {
        authorizer.require(&["AuthorizerUri"], "for a Lambda authorizer");
    }
}
