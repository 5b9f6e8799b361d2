//! Dynamic references: values that CloudFormation fetches from Parameter Store or Secrets Manager,
//! so that they never stand in the template.

use tropopause_core::{Fits, IntoValue, Origin, Scalar, Value};

use crate::sub;

/// A plain parameter of Parameter Store.
#[track_caller]
pub fn ssm(name: impl IntoValue<String>) -> Ssm {
    Ssm { service: "ssm", name: name.into_value().at(Origin::caller()), version: None }
}

/// A secure string of Parameter Store. Only some properties take one.
#[track_caller]
pub fn ssm_secure(name: impl IntoValue<String>) -> Ssm {
    Ssm { service: "ssm-secure", ..ssm(name) }
}

/// A secret of Secrets Manager, by its name, its ARN or its handle.
#[track_caller]
pub fn secret(id: impl IntoValue<String>) -> Secret {
    Secret { id: id.into_value().at(Origin::caller()), selectors: [const { None }; 3] }
}

/// A reference to Parameter Store.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct Ssm {
    service: &'static str,
    name: Value,
    version: Option<Value>,
}

impl Ssm {
    /// Reads this version and not the latest.
    pub fn version(self, version: impl IntoValue<i64>) -> Self {
        Self { version: Some(version.into_value()), ..self }
    }

    fn resolve(self) -> Value {
        resolve(self.service, [Some(self.name), self.version].into())
    }
}

/// A reference to Secrets Manager.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is used in a template"]
pub struct Secret {
    id: Value,
    /// The key, the version's stage and the version's id.
    selectors: [Option<Value>; 3],
}

impl Secret {
    /// Reads one key of a secret that is a JSON object.
    pub fn key(mut self, key: impl IntoValue<String>) -> Self {
        self.selectors[0] = Some(key.into_value());
        self
    }

    /// Reads the version with this label, in place of any version id.
    pub fn version_stage(mut self, stage: impl IntoValue<String>) -> Self {
        [self.selectors[1], self.selectors[2]] = [Some(stage.into_value()), None];
        self
    }

    /// Reads the version with this id, in place of any label.
    pub fn version_id(mut self, id: impl IntoValue<String>) -> Self {
        [self.selectors[1], self.selectors[2]] = [None, Some(id.into_value())];
        self
    }

    fn resolve(self) -> Value {
        let mut segments = vec![Some(self.id)];
        if self.selectors.iter().any(Option::is_some) {
            segments.push(Some(Value::string("SecretString")));
            segments.extend(self.selectors);
        }
        resolve("secretsmanager", segments)
    }
}

/// The reference as a string, or as a `Fn::Sub` where a segment is an expression.
fn resolve(service: &str, mut segments: Vec<Option<Value>>) -> Value {
    let origin = segments.iter().flatten().next().map_or(Origin::Unknown, |first| first.origin);
    for segment in &mut segments[1..] {
        segment.take_if(|value| value.is_no_value());
    }
    while segments.pop_if(|last| last.is_none()).is_some() {}

    let mut reference = format!("{{{{resolve:{service}");
    let mut variables = Vec::new();
    for segment in segments {
        reference.push(':');
        let Some(segment) = segment else { continue };
        match segment.as_text() {
            Some(literal) if !literal.contains("${") => reference += literal,
            _ => {
                let name = format!("Part{}", variables.len() + 1);
                reference.extend(["${", &name, "}"]);
                variables.push((name, segment));
            }
        }
    }
    reference += "}}";
    if variables.is_empty() {
        return Value::string(reference).at(origin);
    }
    let call = variables.into_iter().fold(sub(reference), |sub, (name, part)| sub.var(&name, part));
    call.cast().at(origin)
}

macro_rules! references {
    ($($reference:ty),*) => {$(
        impl<T> IntoValue<T> for $reference
        where
            Scalar: Fits<T>,
        {
            fn into_value(self) -> Value {
                self.to_owned().resolve()
            }
        }
    )*};
}

references!(Ssm, &Ssm, Secret, &Secret);
