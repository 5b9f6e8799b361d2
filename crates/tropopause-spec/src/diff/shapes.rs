//! What two shapes have in common, as templates see them.

use std::collections::BTreeSet;

use crate::model::{Shape, Type};

/// The type itself, or each of its alternatives.
pub(super) fn alternatives(ty: &Type) -> &[Type] {
    match &ty.shape {
        Shape::Either(alternatives) => alternatives,
        _ => std::slice::from_ref(ty),
    }
}

/// The shape in words, such as "list of Tag". An enum is a string: its values are compared apart.
pub(super) fn outline(ty: &Type, name_of: &dyn Fn(&str) -> String) -> String {
    match &ty.shape {
        Shape::String | Shape::Enum(_) => "string".to_owned(),
        Shape::Integer => "integer".to_owned(),
        Shape::Number => "number".to_owned(),
        Shape::Boolean => "boolean".to_owned(),
        Shape::Object => "JSON object".to_owned(),
        Shape::Any => "JSON".to_owned(),
        Shape::Struct(name) => name_of(name),
        Shape::List(item) => format!("list of {}", outline(item, name_of)),
        Shape::Map(value) => format!("map of {}", outline(value, name_of)),
        Shape::Either(alternatives) => {
            let parts: BTreeSet<_> = alternatives.iter().map(|ty| outline(ty, name_of)).collect();
            Vec::from_iter(parts).join(" or ")
        }
    }
}

/// The names that stand at the same place in both shapes, as `name_of` finds them.
pub(super) fn counterparts<'a>(
    old: &'a Type,
    new: &'a Type,
    name_of: fn(&Shape) -> Option<&str>,
) -> Vec<(&'a str, &'a str)> {
    let mut pairs = Vec::new();
    for old in alternatives(old) {
        for new in alternatives(new) {
            match (&old.shape, &new.shape) {
                (Shape::List(old), Shape::List(new)) | (Shape::Map(old), Shape::Map(new)) => {
                    pairs.extend(counterparts(old, new, name_of));
                }
                (old, new) => pairs.extend(name_of(old).zip(name_of(new))),
            }
        }
    }
    // Among several alternatives, a name that is on both sides stands for itself alone.
    let stayed: Vec<_> = pairs.iter().filter(|(old, new)| old == new).map(|pair| pair.0).collect();
    pairs.retain(|(old, new)| old == new || !(stayed.contains(old) || stayed.contains(new)));
    pairs
}

pub(super) fn struct_name(shape: &Shape) -> Option<&str> {
    if let Shape::Struct(name) = shape { Some(name) } else { None }
}

pub(super) fn enum_name(shape: &Shape) -> Option<&str> {
    if let Shape::Enum(name) = shape { Some(name) } else { None }
}

pub(super) fn is_json(shape: &Shape) -> bool {
    matches!(shape, Shape::Object | Shape::Any)
}

/// Whether a template's value of the shape `old` has the shape `new` too. `structs` answers that
/// for two property types.
pub(super) fn still_valid(old: &Type, new: &Type, structs: &dyn Fn(&str, &str) -> bool) -> bool {
    use Shape::{Any, Boolean, Enum, Integer, List, Map, Number, Object, String, Struct};
    let fits = |old: &Shape, new: &Shape| match (old, new) {
        (_, Any) => true,
        // CloudFormation turns any scalar into a string, and a JSON property may hold its text.
        (String | Enum(_) | Integer | Number | Boolean, String | Enum(_)) => true,
        (Integer, Integer | Number) | (Number, Number) | (Boolean, Boolean) => true,
        (String | Struct(_) | Map(_), Object) => true,
        // AWS then only describes the object that the service has always asked for.
        (Object | Any, Object | Struct(_) | Map(_)) => true,
        (List(old), List(new)) | (Map(old), Map(new)) => still_valid(old, new, structs),
        (Struct(old), Struct(new)) => structs(old, new),
        _ => false,
    };
    let fits_any = |old: &Type| alternatives(new).iter().any(|new| fits(&old.shape, &new.shape));
    alternatives(old).iter().all(fits_any)
}
