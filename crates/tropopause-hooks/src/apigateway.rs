//! Amazon API Gateway's REST APIs.

use tropopause_core::View;

use crate::checks::Checks;

/// An API has a name, unless an OpenAPI definition gives it one.
///
/// Source: the schema of `AWS::ApiGateway::RestApi`, at `Name`.
pub fn api_name(api: View<'_>) {
    if api.get("Body").is_absent() && api.get("BodyS3Location").is_absent() {
        api.require(&["Name"], "without an OpenAPI definition");
    }
}

/// A method with custom or Cognito authorization names its authorizer.
///
/// Source: the API's `PutMethodRequest.authorizerId`; the service's error "Invalid authorizer ID
/// specified".
pub fn method_authorizer(method: View<'_>) {
    if method.get("AuthorizationType").is_any(&["CUSTOM", "COGNITO_USER_POOLS"]) {
        method.require(&["AuthorizerId"], "for this `AuthorizationType`");
    }
}

/// An integration other than a mock has a URI and an HTTP method.
///
/// Source: the CloudFormation User Guide, "Amazon API Gateway Method Integration"; the API's
/// `PutIntegrationRequest.uri`.
pub fn integration_target(integration: View<'_>) {
    if integration.get("Type").is_any(&["AWS", "AWS_PROXY", "HTTP", "HTTP_PROXY"]) {
        integration.require(&["Uri", "IntegrationHttpMethod"], "unless the `Type` is `MOCK`");
    }
}

/// A Lambda authorizer has a URI and a cache of at most an hour, and a Cognito one has user pools.
///
/// Source: the API's `CreateAuthorizerRequest.authorizerUri` and `authorizerResultTtlInSeconds`;
/// the service's error "ProviderARNs cannot be empty".
pub fn authorizer_type(authorizer: View<'_>) {
    if authorizer.get("Type").is_any(&["TOKEN", "REQUEST"]) {
        authorizer.require(&["AuthorizerUri"], "for a Lambda authorizer");
        authorizer.get("AuthorizerResultTtlInSeconds").expect_within(0, 3600, "seconds");
    } else if authorizer.get("Type").is_any(&["COGNITO_USER_POOLS"]) {
        authorizer.require(&["ProviderARNs"], "for a Cognito authorizer");
    }
}

/// A method setting that sets anything has a path that starts with `/`.
///
/// Source: the schema of `AWS::ApiGateway::Stage`, at `MethodSetting.ResourcePath`.
pub fn setting_path(setting: View<'_>) {
    let entries = setting.entries().unwrap_or_default();
    if entries.iter().any(|(name, _)| !matches!(*name, "HttpMethod" | "ResourcePath")) {
        let expected = "a path that starts with `/`, such as `/*` for every resource";
        setting.get("ResourcePath").expect_text(|path| path.starts_with('/'), expected);
    }
}
