//! What a function yields, as far as that is known before the deployment.

use tropopause_core::{Attribute, Data, Function, ResourceTable, Rule, Shape, Value};

use super::names::{Names, Target};
use super::{formats, parameters};

/// The outline of a value. CloudFormation converts scalars into each other, but nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Form {
    Scalar,
    List,
    Map,
    /// A scalar or a list, as a mapping holds.
    Flat,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Yield<'a> {
    pub form: Form,
    /// The format of the scalar, or of the list's items.
    pub format: Option<&'static str>,
    /// The resource type that it comes from, and the name of the attribute or the identifier.
    pub source: Option<(&'static str, &'a str)>,
}

impl From<Form> for Yield<'_> {
    fn from(form: Form) -> Self {
        Self { form, ..Self::default() }
    }
}

impl Form {
    /// The form of a value that is not a function.
    pub fn of(value: &Value) -> Self {
        match value.data {
            Data::List(_) => Self::List,
            Data::Map(_) => Self::Map,
            Data::Null | Data::Invalid(_) => Self::Unknown,
            _ => Self::Scalar,
        }
    }

    /// Whether a value of this form can be of `shape`.
    pub fn fits(self, shape: Shape) -> bool {
        match (self, shape) {
            (Self::Unknown, _) | (_, Shape::Any) => true,
            (_, Shape::Either(types)) => types.iter().any(|ty| self.fits(ty.shape())),
            (Self::Flat, _) => Self::Scalar.fits(shape) || Self::List.fits(shape),
            // An object may be given as its JSON text.
            (_, Shape::Object) => self != Self::List,
            (_, Shape::Struct(_) | Shape::Map(_)) => self == Self::Map,
            (_, Shape::List(_)) => self == Self::List,
            _ => self == Self::Scalar,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Scalar => "a string",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Flat => "a string or a list",
            Self::Unknown => "a value",
        }
    }
}

impl<'a> Names<'a> {
    pub fn yields<'v>(&self, value: &'v Value) -> Yield<'v> {
        let Some((function, argument)) = value.function() else { return Form::of(value).into() };
        match function {
            Function::Ref => {
                argument.as_str().map(|name| self.ref_yields(name)).unwrap_or_default()
            }
            Function::GetAtt => {
                let read = |(id, name)| Some(self.attribute_yields(self.target(id)?, name));
                value.as_get_att().and_then(read).unwrap_or_default()
            }
            Function::Sub
            | Function::Join
            | Function::Base64
            | Function::ImportValue
            | Function::GetStackOutput
            | Function::Length
            | Function::ToJsonString => Form::Scalar.into(),
            Function::Split | Function::Cidr | Function::GetAZs => Form::List.into(),
            Function::FindInMap => self.mapping_form(argument).into(),
            Function::Select => match argument.as_list() {
                Some([_, list]) => self.item_yields(list),
                _ => Yield::default(),
            },
            _ => Yield::default(),
        }
    }

    /// What an item of `list` is. Only a resource's attribute can be a list of more than strings.
    fn item_yields<'v>(&self, list: &'v Value) -> Yield<'v> {
        match (list.function(), self.yields(list)) {
            (Some(_), Yield { form: Form::List, format, source })
                if format.is_some() || source.is_none() =>
            {
                Yield { form: Form::Scalar, format, source: None }
            }
            _ => Yield::default(),
        }
    }

    pub fn ref_yields(&self, name: &str) -> Yield<'static> {
        match (name, self.target(name)) {
            ("AWS::NotificationARNs", _) => Form::List.into(),
            ("AWS::NoValue", _) | (_, None | Some(Target::Added { table: None, .. })) => {
                Yield::default()
            }
            (_, Some(Target::Parameter(parameter))) => parameters::yields(parameter),
            (_, Some(target)) => {
                let Some(table) = self.table_behind(target) else { return Form::Scalar.into() };
                let identifier = match table.identifier {
                    [only] => only,
                    _ => "",
                };
                let format = match (table.name(), target) {
                    ("AWS::EC2::SecurityGroup", Target::Resource(index)) => {
                        self.group_format(index)
                    }
                    _ => table.ref_format,
                };
                Yield { form: Form::Scalar, format, source: Some((table.name(), identifier)) }
            }
        }
    }

    /// `Ref` of a security group is its id if it is given a VPC, and else its name.
    fn group_format(&self, group: usize) -> Option<&'static str> {
        let properties = self.resources.members[group].value.get("Properties")?;
        match properties.get("VpcId") {
            _ if properties.function().is_some() || properties.as_map()?.may_grow() => None,
            Some(vpc) if vpc.as_if().is_some() => None,
            Some(vpc) if !vpc.is_no_value() => Some(formats::GROUP_ID),
            _ => Some(formats::GROUP_NAME),
        }
    }

    pub fn attribute_yields<'v>(&self, target: Target<'_>, name: &'v str) -> Yield<'v> {
        let Some(table) = self.table_behind(target) else { return Yield::default() };
        let Some(attribute) = table.attribute(name) else {
            let is_output = matches!(member_of_map(table, name), Some(Shape::Map(ty)) if matches!(ty.0, Shape::String));
            return if is_output { Form::Scalar.into() } else { Yield::default() };
        };
        let (form, item_rules) = match attribute.ty().shape() {
            Shape::List(item) => (Form::List, item.rules()),
            Shape::String | Shape::Enum(_) | Shape::Integer | Shape::Number | Shape::Boolean => {
                (Form::Scalar, &[][..])
            }
            _ => return Yield::default(),
        };
        let format = attribute.ty().rules().iter().chain(item_rules).find_map(|rule| match rule {
            Rule::Format(format) => Some(*format),
            _ => None,
        });
        Yield { form, format, source: Some((table.name(), name)) }
    }
}

/// The shape of the attribute that `name` is a member of, as `Outputs.Url` is of `Outputs`.
pub(super) fn member_of_map(table: &ResourceTable, name: &str) -> Option<Shape> {
    let holds = |attribute: &&Attribute| {
        name.strip_prefix(attribute.name()).is_some_and(|rest| rest.starts_with('.'))
    };
    let mut shapes = table.attributes.iter().filter(holds).map(|attribute| attribute.ty().shape());
    shapes.find(|shape| matches!(shape, Shape::Map(_) | Shape::Object | Shape::Any))
}
