//! The structure of IAM policies, after "Grammar of the IAM JSON policy language".

use tropopause_core::{Hook, Prop, ResourceTable, Rule, Shape, Table, Type, Value, View};

use super::fault::{nearest, quoted};
use super::grammar::{TEXT, TEXT_OR_TEXTS, closed, named, optional, required, ruled, tables};
use super::{Checker, code, formats};

/// A string that a hook checks, or a list of them.
macro_rules! one_or_more {
    ($hook:ident $(, $rule:expr)?) => {{
        const ONE: Type = Type(Shape::String, &[Rule::Hook(Hook(code::IAM_POLICY, $hook)) $(, $rule)?]);
        Shape::Either(&[ONE, Type(Shape::List(&ONE), &[Rule::MinItems(1)])])
    }};
}

const ACTIONS: Shape = one_or_more!(action);
const ARNS: Shape = one_or_more!(resource, Rule::Format(formats::ANY_ARN));
const PRINCIPAL: Shape =
    Shape::Either(&[Type(Shape::String, &[Rule::Values(&["*"])]), named("a principal")]);
const CONDITION: Prop = ruled(
    optional("Condition", Shape::Map(&Type(Shape::Map(&Type(TEXT_OR_TEXTS, &[])), &[]))),
    &[Rule::Hook(Hook(code::IAM_POLICY, operators))],
);
const EFFECT: Prop = ruled(required("Effect", Shape::String), &[Rule::Values(&["Allow", "Deny"])]);
const SID: Prop = ruled(optional("Sid", Shape::String), &[Rule::Hook(Hook(code::IAM_POLICY, sid))]);

const ONE_ACTION: Rule = Rule::ExactlyOne(&["Action", "NotAction"]);
const ONE_RESOURCE: Rule = Rule::ExactlyOne(&["Resource", "NotResource"]);
const ONE_PRINCIPAL: Rule = Rule::ExactlyOne(&["Principal", "NotPrincipal"]);

const POLICY: &str = "a policy";

/// A policy whose list of statements follows these rules.
macro_rules! document {
    ($rules:expr) => {
        closed(
            POLICY,
            &[
                optional("Id", Shape::String),
                required(
                    "Statement",
                    Shape::Either(&[STATEMENT, Type(Shape::List(&STATEMENT), $rules)]),
                ),
                ruled(
                    optional("Version", Shape::String),
                    &[Rule::Values(&["2012-10-17", "2008-10-17"])],
                ),
            ],
        )
    };
}

const STATEMENT: Type = named("a statement");
const IAM_DOCUMENT: Table = document!(&[Rule::MinItems(1), Rule::UniqueKeys(&["Sid"])]);
const DOCUMENT: Table = document!(&[Rule::MinItems(1)]);

const PRINCIPALS: Table = closed(
    "a principal",
    &[
        optional("AWS", one_or_more!(account)),
        optional("CanonicalUser", TEXT_OR_TEXTS),
        optional("Federated", TEXT_OR_TEXTS),
        optional("Service", TEXT_OR_TEXTS),
    ],
);

const fn statement(props: &'static [Prop], rules: &'static [Rule]) -> Table {
    Table { name: "a statement", props, rules, open: false }
}

/// Services differ in what they take for a resource and a `Sid`.
const IN_RESOURCE_POLICY: &[Prop] = &[
    optional("Action", ACTIONS),
    CONDITION,
    EFFECT,
    optional("NotAction", ACTIONS),
    optional("NotPrincipal", PRINCIPAL),
    optional("NotResource", TEXT_OR_TEXTS),
    optional("Principal", PRINCIPAL),
    optional("Resource", TEXT_OR_TEXTS),
    optional("Sid", Shape::String),
];

/// What a user, a group or a role may do.
pub(super) static IDENTITY: ResourceTable = tables(
    IAM_DOCUMENT,
    &[statement(
        &[
            optional("Action", ACTIONS),
            CONDITION,
            EFFECT,
            optional("NotAction", ACTIONS),
            optional("NotResource", ARNS),
            optional("Resource", ARNS),
            SID,
        ],
        &[ONE_ACTION, ONE_RESOURCE],
    )],
);

/// Who may assume a role.
pub(super) static TRUST: ResourceTable = tables(
    IAM_DOCUMENT,
    &[
        PRINCIPALS,
        statement(
            &[
                optional("Action", ACTIONS),
                CONDITION,
                EFFECT,
                optional("NotAction", ACTIONS),
                required("Principal", Shape::Struct("a principal")),
                SID,
            ],
            &[ONE_ACTION],
        ),
    ],
);

pub(super) static BUCKET: ResourceTable = tables(
    DOCUMENT,
    &[PRINCIPALS, statement(IN_RESOURCE_POLICY, &[ONE_ACTION, ONE_PRINCIPAL, ONE_RESOURCE])],
);

/// Who may use any other resource, which the policy need not always name.
pub(super) static RESOURCE: ResourceTable = tables(
    DOCUMENT,
    &[
        PRINCIPALS,
        statement(
            IN_RESOURCE_POLICY,
            &[ONE_ACTION, ONE_PRINCIPAL, Rule::Excludes("Resource", &["NotResource"])],
        ),
    ],
);

/// What an IoT device may do.
pub(super) static DEVICE: ResourceTable =
    tables(DOCUMENT, &[PRINCIPALS, statement(IN_RESOURCE_POLICY, &[ONE_ACTION, ONE_RESOURCE])]);

impl<'a> Checker<'a> {
    /// Checks a policy of the kind `tables`. One that is given as JSON text is taken on trust.
    pub(super) fn policy(&mut self, document: &'a Value, tables: &'static ResourceTable) {
        const EITHER: Type = Type(Shape::Either(&[named(POLICY), TEXT]), &[]);
        self.within(self.scope.described_by(tables, code::IAM_POLICY), document, EITHER);
    }
}

/// Fails a known text that is not as `fits` demands.
fn expect(value: View<'_>, expected: &str, fits: fn(&str) -> bool) {
    if value.text().is_some_and(|text| !fits(text)) {
        value.fail(format!("expected {expected}"));
    }
}

fn action(action: View<'_>) {
    expect(action, "`*` or a service and an action, such as `s3:GetObject`", |text| {
        text == "*" || text.split_once(':').is_some_and(|(service, _)| !service.is_empty())
    });
}

fn resource(resource: View<'_>) {
    expect(resource, "`*` or an ARN", |text| {
        // IAM has variables of its own, such as `${aws:username}`.
        text == "*"
            || (text.starts_with("arn:") || text.starts_with("${")) && !text.contains("${AWS::")
    });
}

fn account(principal: View<'_>) {
    expect(principal, "`*`, an account's id, or the ARN of a role, a user or an account", |text| {
        let account = text.strip_prefix("arn:").and_then(|arn| arn.split(':').nth(3));
        text == "*" || account == Some("cloudfront") || formats::is_account(account.unwrap_or(text))
    });
}

fn sid(sid: View<'_>) {
    expect(sid, "letters and digits only", |text| text.bytes().all(|c| c.is_ascii_alphanumeric()));
}

fn operators(condition: View<'_>) {
    const OPERATORS: [&str; 27] = [
        "ArnEquals",
        "ArnLike",
        "ArnNotEquals",
        "ArnNotLike",
        "BinaryEquals",
        "Bool",
        "DateEquals",
        "DateGreaterThan",
        "DateGreaterThanEquals",
        "DateLessThan",
        "DateLessThanEquals",
        "DateNotEquals",
        "IpAddress",
        "NotIpAddress",
        "Null",
        "NumericEquals",
        "NumericGreaterThan",
        "NumericGreaterThanEquals",
        "NumericLessThan",
        "NumericLessThanEquals",
        "NumericNotEquals",
        "StringEquals",
        "StringEqualsIgnoreCase",
        "StringLike",
        "StringNotEquals",
        "StringNotEqualsIgnoreCase",
        "StringNotLike",
    ];
    for (key, tests) in condition.entries().unwrap_or_default() {
        let plain = key.trim_start_matches("ForAllValues:").trim_start_matches("ForAnyValue:");
        let plain = plain.trim_end_matches("IfExists");
        if !OPERATORS.contains(&plain) {
            let hint = nearest(plain, &mut OPERATORS.into_iter())
                .map(|operator| format!("; did you mean `{operator}`?"));
            tests.fail(format!(
                "{} is no condition operator{}",
                quoted(key),
                hint.unwrap_or_default()
            ));
        }
    }
}
