//! What a place in a program takes, and what an expression yields.

use tropopause::{Enum, ResourceTable, Setter, Shape, Table, attributes, init};

/// The `T` of an `IntoValue<T>` or of an `Expr<T>`.
#[derive(Clone, Debug)]
pub(super) enum Want {
    Text,
    Integer,
    Number,
    Flag,
    Scalar,
    Json,
    /// `Json`, where the table has several shapes for it, some of which may have builders.
    Shaped(&'static ResourceTable, Shape),
    Choice(&'static ResourceTable, &'static Enum),
    Struct(&'static ResourceTable, &'static Table),
    /// The runtime's `Tag`.
    Tag,
    StructOrText(&'static ResourceTable, &'static Table),
    List(Box<Want>),
    Map(Box<Want>),
    OneOrMany(Box<Want>),
    Condition,
    Principal,
    /// `DeletionPolicy` or `UpdateReplacePolicy`, and its variants.
    Removal(&'static str, &'static [&'static str]),
    /// A builder of the runtime.
    Written(&'static Written),
}

/// A builder of the runtime: its path from the prelude, and its setters.
#[derive(Debug)]
pub(super) struct Written(pub &'static [&'static str], pub &'static [Setter]);

macro_rules! written {
    ($($module:ident: $($name:ident),*;)*) => {
        &[
            Written(&["Statement"], tropopause::Statement::SETTERS),
            Written(&["PolicyDocument"], tropopause::PolicyDocument::SETTERS),
            $($(Written(&[stringify!($module), stringify!($name)], $module::$name::SETTERS),)*)*
        ]
    };
}

static WRITTEN: &[Written] = written! {
    attributes: CreationPolicy, ResourceSignal, AutoScalingCreationPolicy, UpdatePolicy;
    attributes: AutoScalingRollingUpdate, AutoScalingReplacingUpdate, AutoScalingScheduledAction;
    attributes: CodeDeployLambdaAliasUpdate;
    init: Init, Config, Group, User, File, Command, Service;
};

impl Written {
    pub fn name(&self) -> &'static str {
        self.0.last().copied().unwrap_or_default()
    }
}

impl Want {
    /// The type that the runtime spells like this, such as `Vec<String>`.
    pub fn named(name: &str) -> Self {
        if let Some((outer, inner)) = name.strip_suffix('>').and_then(|it| it.split_once('<')) {
            let inner = Box::new(Self::named(inner));
            return match outer {
                "Vec" => Self::List(inner),
                "MapOf" => Self::Map(inner),
                _ => Self::OneOrMany(inner),
            };
        }
        match name {
            "String" => Self::Text,
            "i64" => Self::Integer,
            "f64" => Self::Number,
            "bool" => Self::Flag,
            "Scalar" => Self::Scalar,
            _ => WRITTEN.iter().find(|it| it.name() == name).map_or(Self::Json, Self::Written),
        }
    }

    /// `Json` for a value of `shape`.
    pub fn json_of(resource: &'static ResourceTable, shape: Shape) -> Self {
        match shape {
            Shape::Any | Shape::Object => Self::Json,
            _ => Self::Shaped(resource, shape),
        }
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn map(self) -> Self {
        Self::Map(Box::new(self))
    }

    /// Whether a string can stand here.
    pub fn takes_text(&self) -> bool {
        match self {
            Self::Text | Self::Scalar | Self::Json | Self::Choice(..) | Self::StructOrText(..) => {
                true
            }
            Self::OneOrMany(item) => matches!(**item, Self::Text),
            _ => false,
        }
    }

    /// Whether an expression that yields this needs no cast to stand for `place`, as `Fits` has it.
    pub fn fits(&self, place: &Self) -> bool {
        match (self, place) {
            (Self::Json, _) | (_, Self::Json | Self::Shaped(..)) => true,
            (Self::List(item), Self::List(place) | Self::OneOrMany(place)) => item.fits(place),
            (Self::Integer | Self::Number | Self::Scalar, Self::Integer | Self::Number)
            | (Self::Flag | Self::Scalar, Self::Flag)
            | (Self::Scalar, Self::Removal(..)) => true,
            (Self::Text | Self::Integer | Self::Number | Self::Flag | Self::Scalar, _) => {
                place.takes_text()
            }
            _ => false,
        }
    }
}
