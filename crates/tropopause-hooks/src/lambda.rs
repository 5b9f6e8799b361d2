//! AWS Lambda.

use tropopause_core::View;

use crate::checks::Checks;

/// A function from a .zip archive has a runtime and a handler, and one from an image has neither.
///
/// Source: the API's `CreateFunction`, `CreateFunctionRequest.Runtime` and `Handler`; for an
/// image's handler and layers, cfn-lint's E3685.
pub fn package_type(function: View<'_>) {
    let kind = function.get("PackageType");
    if kind.is("Image") {
        function.forbid(&["Handler", "Runtime", "Layers"], "for a container image");
    } else if kind.is_default_or(&["Zip"]) {
        if function.get("Code").get("ImageUri").is_given() {
            kind.fail("`PackageType` must be `Image` with an `ImageUri`");
        } else {
            function.require(&["Handler", "Runtime"], "for a .zip archive");
        }
    }
}

/// Inline code is for Node.js and Python.
///
/// Source: the schema of `AWS::Lambda::Function`, at `Code.ZipFile`.
pub fn inline_runtime(function: View<'_>) {
    if function.get("Code").get("ZipFile").is_given() {
        let is_valid = |name: &str| name.starts_with("nodejs") || name.starts_with("python");
        function.get("Runtime").expect_text(is_valid, "a Node.js or Python runtime with `ZipFile`");
    }
}

/// No environment variable has a name that Lambda reserves.
///
/// Source: the Lambda Developer Guide, "Using AWS Lambda environment variables".
pub fn reserved_variables(variables: View<'_>) {
    const RESERVED: &[&str] = &[
        "AWS_ACCESS_KEY",
        "AWS_ACCESS_KEY_ID",
        "AWS_DEFAULT_REGION",
        "AWS_EXECUTION_ENV",
        "AWS_LAMBDA_FUNCTION_MEMORY_SIZE",
        "AWS_LAMBDA_FUNCTION_NAME",
        "AWS_LAMBDA_FUNCTION_VERSION",
        "AWS_LAMBDA_INITIALIZATION_TYPE",
        "AWS_LAMBDA_LOG_GROUP_NAME",
        "AWS_LAMBDA_LOG_STREAM_NAME",
        "AWS_LAMBDA_RUNTIME_API",
        "AWS_REGION",
        "AWS_SECRET_ACCESS_KEY",
        "AWS_SESSION_TOKEN",
        "LAMBDA_RUNTIME_DIR",
        "LAMBDA_TASK_ROOT",
    ];
    for name in RESERVED {
        // The fault is the name's. Reporting it on the map also keeps credentials out of the report.
        if variables.get(name).is_set() {
            variables.fail(format!("Lambda reserves the variable `{name}`"));
        }
    }
}

/// The environment variables have at most 4 KB together.
///
/// Source: the Lambda Developer Guide, "Using AWS Lambda environment variables".
pub fn environment_size(variables: View<'_>) {
    let mut size = 0;
    for (name, value) in variables.entries().unwrap_or_default() {
        size += value.text().map_or(0, |text| name.len() + text.len());
    }
    if size > 4096 {
        variables
            .fail(format!("expected at most 4096 bytes of variables; there are at least {size}"));
    }
}

/// Log levels need the JSON log format.
///
/// Source: the Lambda Developer Guide, "Log-level filtering".
pub fn log_levels(logging: View<'_>) {
    if logging.get("LogFormat").is("Text") {
        logging.forbid(&["ApplicationLogLevel", "SystemLogLevel"], "unless `LogFormat` is `JSON`");
    }
}

/// Only a function on managed instances runs for more than 1,800 seconds.
///
/// Source: the API's `CreateFunctionRequest.Timeout`.
pub fn timeout(function: View<'_>) {
    let timeout = function.get("Timeout");
    // Past 5,400 seconds the schema's own bound speaks.
    if matches!(timeout.integer(), Some(1801..=5400))
        && function.get("CapacityProviderConfig").is_absent()
    {
        timeout.fail("expected at most 1800 without a `CapacityProviderConfig`");
    }
}

/// The service in the ARN of a mapping's source.
fn source_service(mapping: View<'_>) -> Option<&str> {
    mapping.get("EventSourceArn").text()?.split(':').nth(2)
}

/// A stream is read from a starting position, and a queue is not.
///
/// Source: the API's `CreateEventSourceMappingRequest.StartingPosition` and
/// `ParallelizationFactor`.
pub fn starting_position(mapping: View<'_>) {
    match source_service(mapping) {
        Some("kinesis" | "dynamodb") => mapping.require(&["StartingPosition"], "for a stream"),
        Some("sqs") => {
            mapping.forbid(&["StartingPosition", "ParallelizationFactor"], "for a queue")
        }
        _ => {}
    }
}

/// A batch of more than 10 messages needs a batching window, and from a FIFO queue provisioned mode.
///
/// Source: the API's `CreateEventSourceMappingRequest.BatchSize` and
/// `MaximumBatchingWindowInSeconds`.
pub fn queue_batch(mapping: View<'_>) {
    if source_service(mapping) != Some("sqs") {
        return;
    }
    let (size, window) = (mapping.get("BatchSize"), mapping.get("MaximumBatchingWindowInSeconds"));
    let is_fifo = mapping.get("EventSourceArn").text().is_some_and(|arn| arn.ends_with(".fifo"));
    if is_fifo && mapping.get("ProvisionedPollerConfig").is_absent() {
        size.expect_within(1, 10, "for a FIFO queue without a `ProvisionedPollerConfig`");
    } else if window.is_default_or(&["0"]) {
        size.expect_within(1, 10, "without a `MaximumBatchingWindowInSeconds`");
    }
}
