//! CloudFormation's intrinsic functions, as they stand in a document.

use crate::{Map, Value};

macro_rules! functions {
    ($($variant:ident = $key:literal,)*) => {
        /// An intrinsic, condition or rule function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $(#[doc = concat!("`", $key, "`")] $variant,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The function's key in JSON, such as `Fn::Sub`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            /// The function that has this key.
            pub fn from_key(key: &str) -> Option<Self> {
                match key {
                    $($key => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

functions! {
    Ref = "Ref",
    GetAtt = "Fn::GetAtt",
    Sub = "Fn::Sub",
    Join = "Fn::Join",
    Split = "Fn::Split",
    Select = "Fn::Select",
    If = "Fn::If",
    FindInMap = "Fn::FindInMap",
    Base64 = "Fn::Base64",
    Cidr = "Fn::Cidr",
    GetAZs = "Fn::GetAZs",
    ImportValue = "Fn::ImportValue",
    GetStackOutput = "Fn::GetStackOutput",
    Length = "Fn::Length",
    ToJsonString = "Fn::ToJsonString",
    Transform = "Fn::Transform",
    And = "Fn::And",
    Or = "Fn::Or",
    Not = "Fn::Not",
    Equals = "Fn::Equals",
    Condition = "Condition",
    Contains = "Fn::Contains",
    EachMemberEquals = "Fn::EachMemberEquals",
    EachMemberIn = "Fn::EachMemberIn",
    RefAll = "Fn::RefAll",
    ValueOf = "Fn::ValueOf",
    ValueOfAll = "Fn::ValueOfAll",
}

/// How the key of a loop starts. A loop is an entry among others, not a value.
pub const FOR_EACH: &str = "Fn::ForEach::";

const NO_VALUE: &str = "AWS::NoValue";

impl Function {
    /// A call of this function.
    pub fn call(self, argument: Value) -> Value {
        let mut map = Map { entries: Vec::with_capacity(1) };
        map.push(self.key().into(), argument.kept());
        map.into()
    }

    /// A call of this function with a list of arguments.
    pub fn call_with(self, arguments: Vec<Value>) -> Value {
        self.call(Value::list(arguments.into_iter().map(Value::kept).collect()))
    }
}

impl Value {
    /// `Ref: AWS::NoValue`.
    pub fn no_value() -> Self {
        Function::Ref.call(Value::string(NO_VALUE))
    }

    /// This value where it cannot be left out, so that a `None` is written as `AWS::NoValue`.
    #[must_use]
    pub fn kept(mut self) -> Self {
        if self.mark == crate::Mark::Omitted {
            self.mark = crate::Mark::None;
        }
        self
    }

    /// The function that this value calls, and its argument.
    ///
    /// `Condition` is also an ordinary key of policies and properties, so it is never reported
    /// here. Code that reads a condition looks for it itself.
    pub fn function(&self) -> Option<(Function, &Value)> {
        let [entry] = self.as_map()?.entries.as_slice() else { return None };
        let function = Function::from_key(&entry.key)?;
        (function != Function::Condition).then_some((function, &entry.value))
    }

    /// Whether this is `Ref: AWS::NoValue`.
    pub fn is_no_value(&self) -> bool {
        matches!(self.function(), Some((Function::Ref, name)) if name.as_str() == Some(NO_VALUE))
    }

    /// The condition and the two arms of a well-formed `Fn::If`.
    pub fn as_if(&self) -> Option<(&str, &Value, &Value)> {
        let (Function::If, arguments) = self.function()? else { return None };
        let [condition, then, otherwise] = arguments.as_list()? else { return None };
        Some((condition.as_str()?, then, otherwise))
    }

    /// The logical id and the attribute of a literal `Fn::GetAtt`, in either of its forms.
    pub fn as_get_att(&self) -> Option<(&str, &str)> {
        let (Function::GetAtt, target) = self.function()? else { return None };
        match target.as_list() {
            Some([id, attribute]) => Some((id.as_str()?, attribute.as_str()?)),
            _ => target.as_str()?.split_once('.'),
        }
    }
}

impl Map {
    /// Whether a macro or a loop may add entries that are not written here.
    pub fn may_grow(&self) -> bool {
        self.iter().any(|(key, _)| key == Function::Transform.key() || key.starts_with(FOR_EACH))
    }
}

/// A piece of the text of a `Fn::Sub`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubPart<'a> {
    /// Text as written, escapes such as `${!HOME}` included.
    Literal(&'a str),
    /// What stands between `${` and `}`, with any spaces around the name.
    Variable(&'a str),
}

/// Splits the text of a `Fn::Sub` into its literal pieces and its variables.
pub fn sub_parts(mut text: &str) -> Vec<SubPart<'_>> {
    let mut parts = Vec::new();
    let mut searched = 0;
    while let Some(open) = text[searched..].find("${").map(|offset| searched + offset) {
        let inside = &text[open + 2..];
        if inside.trim_start().starts_with('!') {
            searched = open + 2;
            continue;
        }
        let Some((name, rest)) = inside.split_once('}') else { break };
        if open > 0 {
            parts.push(SubPart::Literal(&text[..open]));
        }
        parts.push(SubPart::Variable(name));
        (text, searched) = (rest, 0);
    }
    if !text.is_empty() {
        parts.push(SubPart::Literal(text));
    }
    parts
}
