//! The pseudo parameters.

use tropopause_core::{Expr, Function, Json, Origin, Value};

macro_rules! pseudo_parameters {
    ($($(#[$doc:meta])* $function:ident $name:literal $yields:ty;)*) => {
        /// Each pseudo parameter: AWS's name, its function's, and what it yields.
        #[doc(hidden)]
        pub const ALL: &[(&str, &str, &str)] =
            &[$(($name, stringify!($function), stringify!($yields))),*];

        $(
            $(#[$doc])*
            #[doc(alias = $name)]
            #[track_caller]
            pub fn $function() -> Expr<$yields> {
                Expr::new(Function::Ref.call(Value::string($name)).at(Origin::caller()))
            }
        )*
    };
}

pseudo_parameters! {
    /// The id of the account that the stack is in.
    account_id "AWS::AccountId" String;
    /// The topics that are told of the stack's events.
    notification_arns "AWS::NotificationARNs" Vec<String>;
    /// Leaves out the property or the item that it stands for.
    no_value "AWS::NoValue" Json;
    /// The partition, such as `aws` or `aws-cn`.
    partition "AWS::Partition" String;
    /// The region that the stack is in.
    region "AWS::Region" String;
    /// The stack's ARN.
    stack_id "AWS::StackId" String;
    /// The stack's name.
    stack_name "AWS::StackName" String;
    /// The partition's domain, such as `amazonaws.com`.
    url_suffix "AWS::URLSuffix" String;
}
