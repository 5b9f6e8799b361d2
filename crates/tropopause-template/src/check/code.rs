//! The stable codes of the checker's findings. `docs/checks.md` explains each.

macro_rules! codes {
    ($($name:ident = $code:literal,)*) => {
        $(pub(super) const $name: &str = $code;)*

        /// Every code that the checker itself reports. Hooks and the reader have their own.
        pub const CHECK_CODES: &[&str] = &[$($name),*];
    };
}

codes! {
    AMBIGUOUS_SCALAR = "ambiguous-scalar",
    CONDITIONAL_RESOURCE = "conditional-resource",
    DEPENDENCY_CYCLE = "dependency-cycle",
    DUPLICATE_EXPORT = "duplicate-export",
    DUPLICATE_ID = "duplicate-id",
    DUPLICATE_ITEM = "duplicate-item",
    DUPLICATE_KEY = "duplicate-key",
    DYNAMIC_REFERENCE = "dynamic-reference",
    FOREIGN_HANDLE = "foreign-handle",
    FORMAT = "format",
    FUNCTION_ARGUMENTS = "function-arguments",
    IAM_POLICY = "iam-policy",
    INIT_STRUCTURE = "init-structure",
    INVALID_CALL = "invalid-call",
    INVALID_ID = "invalid-id",
    INVALID_VALUE = "invalid-value",
    ITEM_COUNT = "item-count",
    LENGTH = "length",
    MISPLACED_FUNCTION = "misplaced-function",
    MISSING_PROPERTY = "missing-property",
    MISSING_SUB = "missing-sub",
    MISSING_TRANSFORM = "missing-transform",
    NULL_VALUE = "null-value",
    PARAMETER = "parameter",
    PARAMETER_DEFAULT = "parameter-default",
    PATTERN = "pattern",
    PROPERTY_COMBINATION = "property-combination",
    QUOTA = "quota",
    RANGE = "range",
    REFERENCE_KIND = "reference-kind",
    REGION = "region",
    RESERVED_TAG = "reserved-tag",
    RESOURCE_ATTRIBUTE = "resource-attribute",
    TEMPLATE_STRUCTURE = "template-structure",
    UNKNOWN_ATTRIBUTE = "unknown-attribute",
    UNKNOWN_CONDITION = "unknown-condition",
    UNKNOWN_DEPENDENCY = "unknown-dependency",
    UNKNOWN_FUNCTION = "unknown-function",
    UNKNOWN_MAPPING = "unknown-mapping",
    UNKNOWN_PROPERTY = "unknown-property",
    UNKNOWN_REFERENCE = "unknown-reference",
    UNKNOWN_TYPE = "unknown-type",
    UNKNOWN_VARIABLE = "unknown-variable",
    WRONG_TYPE = "wrong-type",
}

/// Whether a finding may be allowed. With any other, there is no document to write.
pub(super) fn can_be_allowed(code: &str) -> bool {
    ![INVALID_CALL, DUPLICATE_KEY, DUPLICATE_ID].contains(&code)
}

/// Whether a finding rests on data about AWS, which may have gone stale.
pub(super) fn may_be_stale(code: &str) -> bool {
    let from_tables = [
        DUPLICATE_ITEM,
        FORMAT,
        IAM_POLICY,
        INVALID_VALUE,
        ITEM_COUNT,
        LENGTH,
        PATTERN,
        PROPERTY_COMBINATION,
        QUOTA,
        RANGE,
        REFERENCE_KIND,
        REGION,
        UNKNOWN_ATTRIBUTE,
        UNKNOWN_PROPERTY,
        UNKNOWN_TYPE,
    ];
    from_tables.contains(&code) || !CHECK_CODES.contains(&code)
}

/// The call that lets a Rust program past a name that the tables lack.
pub(super) fn escape_hatch(code: &str) -> Option<&'static str> {
    match code {
        UNKNOWN_PROPERTY => Some("set_unchecked"),
        UNKNOWN_ATTRIBUTE => Some("attribute_unchecked"),
        UNKNOWN_TYPE => Some("Resource::unchecked"),
        _ => None,
    }
}
