//! AWS Key Management Service.

use tropopause_core::View;

use crate::checks::Checks;

/// A key's usage is one that its kind of key has.
///
/// Source: the API's `CreateKeyRequest.KeyUsage`.
pub fn key_usage(key: View<'_>) {
    const USAGES: &[(&str, &[&str])] = &[
        ("HMAC_", &["GENERATE_VERIFY_MAC"]),
        ("RSA_", &["ENCRYPT_DECRYPT", "SIGN_VERIFY"]),
        ("ECC_NIST_", &["SIGN_VERIFY", "KEY_AGREEMENT"]),
        ("ECC_SECG_", &["SIGN_VERIFY"]),
        ("ML_DSA_", &["SIGN_VERIFY"]),
        ("ML_KEM_", &["ENCAPSULATE_DECAPSULATE"]),
    ];
    let (spec, usage) = (key.get("KeySpec"), key.get("KeyUsage"));
    if spec.is_default_or(&["SYMMETRIC_DEFAULT"]) {
        usage.expect_any(
            &["ENCRYPT_DECRYPT"],
            "for a symmetric key, which is the default `KeySpec`",
        );
    } else if let Some(spec) = spec.text()
        && let Some((_, usages)) = USAGES.iter().find(|(start, _)| spec.starts_with(start))
    {
        // CloudFormation fills in `ENCRYPT_DECRYPT`.
        if !usages.contains(&"ENCRYPT_DECRYPT") {
            key.require(&["KeyUsage"], "for this `KeySpec`");
        }
        usage.expect_any(usages, "for this `KeySpec`");
    }
}

/// Only a symmetric encryption key is rotated automatically.
///
/// Source: the schema of `AWS::KMS::Key`, at `EnableKeyRotation`.
pub fn key_rotation(key: View<'_>) {
    if key.get("KeySpec").text().is_some_and(|spec| spec != "SYMMETRIC_DEFAULT") {
        key.forbid(&["EnableKeyRotation"], "unless the `KeySpec` is `SYMMETRIC_DEFAULT`");
    }
}

/// No alias starts with `alias/aws/`.
///
/// Source: the API's `CreateAliasRequest.AliasName`.
pub fn reserved_alias(name: View<'_>) {
    name.expect_text(
        |name| !name.starts_with("alias/aws/"),
        "an alias outside `alias/aws/`, which AWS reserves",
    );
}
