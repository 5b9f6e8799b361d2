//! IAM policy documents.

use tropopause_core::{IntoValue, Json, Mark, Object, OneOrMany, Origin, Value};

use super::builders::{add, builders};
use super::parts::{map_of, stands_for};

builders! {
    /// A policy document. It fits any property that takes JSON.
    PolicyDocument {
        /// The version of the policy language.
        set version "Version": String;
        /// A name for the policy, which some services want.
        set id "Id": String;
        /// Its statements.
        add statement "Statement": Statement;
    }

    /// One statement of a policy.
    Statement {
        /// A name for it.
        set sid "Sid": String;
        /// `Allow` or `Deny`, where an expression decides.
        set effect "Effect": String;
        /// The actions that it covers.
        add action "Action": String;
        /// The actions that it does not cover.
        add not_action "NotAction": String;
        /// The resources that it covers.
        add resource "Resource": String;
        /// The resources that it does not cover.
        add not_resource "NotResource": String;
    }
}

impl PolicyDocument {
    /// A document of the version `2012-10-17`, with no statement yet.
    #[track_caller]
    pub fn new() -> Self {
        Self::unversioned().version("2012-10-17")
    }

    /// A document with no `Version`. IAM reads it as `2008-10-17`, which has no policy variables.
    #[track_caller]
    pub fn unversioned() -> Self {
        Self(Object::new())
    }

    /// The trust policy of a role that `service`, such as `lambda.amazonaws.com`, assumes.
    #[track_caller]
    pub fn trusting(service: impl IntoValue<OneOrMany<String>>) -> Self {
        let principal = Principal::service(service);
        Self::new().statement([Statement::allow().principal(principal).action("sts:AssumeRole")])
    }
}

impl Default for PolicyDocument {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

impl Statement {
    /// A statement that allows.
    #[track_caller]
    pub fn allow() -> Self {
        Self(Object::new()).effect("Allow")
    }

    /// A statement that denies.
    #[track_caller]
    pub fn deny() -> Self {
        Self(Object::new()).effect("Deny")
    }

    /// Whom it covers. A further call adds to them.
    #[track_caller]
    pub fn principal(self, principal: impl IntoValue<Principal>) -> Self {
        self.with_principal("Principal", principal.into_value())
    }

    /// Whom it does not cover. A further call adds to them.
    #[track_caller]
    pub fn not_principal(self, principal: impl IntoValue<Principal>) -> Self {
        self.with_principal("NotPrincipal", principal.into_value())
    }

    #[track_caller]
    fn with_principal(mut self, key: &'static str, principal: Value) -> Self {
        let has_kinds = |value: &Value| value.as_map().is_some() && value.function().is_none();
        match self.0.properties.get(key) {
            _ if principal.mark == Mark::Omitted => {}
            None => self.0.set(key, principal),
            Some(earlier) if has_kinds(earlier) && has_kinds(&principal) => {
                for (kind, names) in principal.as_map().into_iter().flat_map(|kinds| kinds.iter()) {
                    add(&mut self.0, [key, kind], names.clone());
                }
            }
            Some(_) => {
                let cause = "`Principal::any()` or an expression must be the only principal";
                self.0.set(key, Value::invalid(cause));
            }
        }
        self
    }

    /// Applies it only if the request's `key` passes the test `operator` against one of `values`:
    /// `.condition("StringEquals", "aws:SourceAccount", aws::account_id())`. A further call for the
    /// same operator and key adds to the values.
    #[track_caller]
    pub fn condition(mut self, operator: &str, key: &str, values: impl IntoValue<Json>) -> Self {
        add(&mut self.0, ["Condition", operator, key], values.into_value());
        self
    }
}

/// Whom a statement is about.
#[derive(Clone, Debug)]
pub struct Principal(Value);

stands_for!(Principal: Principal, Json);

macro_rules! principals {
    ($($(#[$doc:meta])* $constructor:ident $key:literal;)*) => {
        /// Each kind of principal: its key, and its constructor's name.
        #[doc(hidden)]
        pub const KINDS: &[(&str, &str)] = &[$(($key, stringify!($constructor))),*];

        $(
            $(#[$doc])*
            #[track_caller]
            pub fn $constructor(names: impl IntoValue<OneOrMany<String>>) -> Self {
                Self(map_of([($key, names.into_value().kept())]).at(Origin::caller()))
            }
        )*
    };
}

impl Principal {
    /// Everyone, signed in or not.
    pub fn any() -> Self {
        Self(Value::string("*"))
    }

    principals! {
        /// Accounts, roles or users, by id or ARN.
        aws "AWS";
        /// Services, such as `lambda.amazonaws.com`.
        service "Service";
        /// Identity providers.
        federated "Federated";
        /// S3's canonical users.
        canonical_user "CanonicalUser";
    }
}
