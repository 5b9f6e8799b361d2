//! Parameters, and how the console shows them.

use std::marker::PhantomData;

use tropopause_core::{Expr, Json, Object, Origin, Reference, Scalar, Value};

use super::builders::builders;
use super::parts::{expression, text};
use crate::{Names, Setter, Template};

/// A parameter whose `Ref` yields a `T`.
#[derive(Clone, Debug)]
#[must_use = "a parameter does nothing until it is added to a template"]
pub struct Parameter<T = Json>(Object, PhantomData<fn() -> T>);

macro_rules! parameter_types {
    ($($constructor:ident $name:literal $yields:ty;)*) => {
        impl Parameter {
            /// Each type that has a constructor: AWS's name, the constructor's, and what it yields.
            #[doc(hidden)]
            pub const TYPES: &[(&str, &str, &str)] =
                &[$(($name, stringify!($constructor), stringify!($yields))),*];

            $(
                #[doc = concat!("A parameter of the type `", $name, "`.")]
                #[track_caller]
                pub fn $constructor() -> Parameter<$yields> {
                    Parameter::typed(Value::string($name))
                }
            )*
        }
    };
}

// CloudFormation has no boolean parameter, so a `String` yields any scalar.
parameter_types! {
    string "String" Scalar;
    number "Number" f64;
    numbers "List<Number>" Vec<f64>;
    comma_delimited_list "CommaDelimitedList" Vec<Scalar>;
    strings "List<String>" Vec<Scalar>;
    availability_zone "AWS::EC2::AvailabilityZone::Name" String;
    availability_zones "List<AWS::EC2::AvailabilityZone::Name>" Vec<String>;
    image_id "AWS::EC2::Image::Id" String;
    image_ids "List<AWS::EC2::Image::Id>" Vec<String>;
    instance_id "AWS::EC2::Instance::Id" String;
    instance_ids "List<AWS::EC2::Instance::Id>" Vec<String>;
    key_pair_name "AWS::EC2::KeyPair::KeyName" String;
    security_group_name "AWS::EC2::SecurityGroup::GroupName" String;
    security_group_names "List<AWS::EC2::SecurityGroup::GroupName>" Vec<String>;
    security_group_id "AWS::EC2::SecurityGroup::Id" String;
    security_group_ids "List<AWS::EC2::SecurityGroup::Id>" Vec<String>;
    subnet_id "AWS::EC2::Subnet::Id" String;
    subnet_ids "List<AWS::EC2::Subnet::Id>" Vec<String>;
    volume_id "AWS::EC2::Volume::Id" String;
    volume_ids "List<AWS::EC2::Volume::Id>" Vec<String>;
    vpc_id "AWS::EC2::VPC::Id" String;
    vpc_ids "List<AWS::EC2::VPC::Id>" Vec<String>;
    hosted_zone_id "AWS::Route53::HostedZone::Id" String;
    hosted_zone_ids "List<AWS::Route53::HostedZone::Id>" Vec<String>;
    ssm_name "AWS::SSM::Parameter::Name" String;
}

impl Parameter {
    /// A parameter of a type that has no constructor. Its handle fits any property.
    #[track_caller]
    pub fn of_type(name: &str) -> Self {
        Self::typed(text(name))
    }
}

macro_rules! constraints {
    ($($(#[$doc:meta])* $setter:ident $key:literal $target:ty;)*) => {
        #[doc(hidden)]
        pub const SETTERS: &[Setter] = &[$(
            Setter { key: $key, name: stringify!($setter), is_entry: false, takes: stringify!($target) }
        ),*];

        $(builders!(@set $(#[$doc])* $setter $key $target);)*
    };
}

impl<T> Parameter<T> {
    #[track_caller]
    fn typed(name: Value) -> Self {
        let mut object = Object::new();
        object.set("Type", name);
        Self(object, PhantomData)
    }

    /// Takes the value from Parameter Store: the type becomes `AWS::SSM::Parameter::Value<..>`,
    /// and what the user gives, or the default, is the key there.
    #[track_caller]
    pub fn in_ssm(mut self) -> Self {
        let inner = self.0.properties.get("Type").and_then(Value::as_str).unwrap_or_default();
        let name = format!("AWS::SSM::Parameter::Value<{inner}>");
        self.0.set("Type", Value::string(name));
        self
    }

    constraints! {
        /// What the console says about it.
        description "Description" String;
        /// The value when none is given. That of a list has commas: `"a,b"`.
        default "Default" Scalar;
        /// The only values that it takes.
        allowed_values "AllowedValues" Vec<Scalar>;
        /// A regular expression that the whole value must match.
        allowed_pattern "AllowedPattern" String;
        /// What to say when a constraint is not met.
        constraint_description "ConstraintDescription" String;
        /// The fewest characters.
        min_length "MinLength" i64;
        /// The most characters.
        max_length "MaxLength" i64;
        /// The least number.
        min_value "MinValue" f64;
        /// The greatest number.
        max_value "MaxValue" f64;
        /// Whether the console and the API hide the value.
        no_echo "NoEcho" bool;
    }
}

/// A parameter of a template. As a value it is the parameter's `Ref`, which yields a `T`.
#[derive(Clone, Debug)]
pub struct ParameterHandle<T> {
    reference: Reference,
    expr: Expr<T>,
}

expression!(ParameterHandle<T> yields T);

impl<T> Names<Parameter> for ParameterHandle<T> {
    fn to_name(&self) -> Value {
        self.reference.name().at(Origin::caller())
    }
}

impl Template {
    /// Adds a parameter.
    #[track_caller]
    pub fn parameter<T>(
        &mut self,
        name: impl AsRef<str>,
        parameter: Parameter<T>,
    ) -> ParameterHandle<T> {
        self.push("Parameters", name.as_ref(), parameter.0.properties);
        let reference = self.declare(name.as_ref());
        ParameterHandle { expr: Expr::new(reference.ref_()), reference }
    }
}
