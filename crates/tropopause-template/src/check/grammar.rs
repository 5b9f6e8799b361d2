//! The template language itself, as tables: what no resource's schema describes.

use tropopause_core::{Presence, Prop, Regions, ResourceTable, Rule, Shape, Table, Type, Update};

pub(super) const ANY: Type = Type(Shape::Any, &[]);
pub(super) const TEXT: Type = Type(Shape::String, &[]);
pub(super) const TEXTS: Type = Type(Shape::List(&TEXT), &[]);
pub(super) const TEXT_OR_TEXTS: Shape = Shape::Either(&[TEXT, TEXTS]);

pub(super) const fn optional(name: &'static str, shape: Shape) -> Prop {
    Prop(name, shape, Presence::Optional, Update::InPlace, &[])
}

pub(super) const fn required(name: &'static str, shape: Shape) -> Prop {
    Prop(name, shape, Presence::Required, Update::InPlace, &[])
}

pub(super) const fn ruled(prop: Prop, rules: &'static [Rule]) -> Prop {
    Prop(prop.0, prop.1, prop.2, prop.3, rules)
}

/// A type that takes `props` only. They must be sorted by name.
pub(super) const fn closed(name: &'static str, props: &'static [Prop]) -> Table {
    Table { name, props, rules: &[], open: false }
}

pub(super) const fn open(name: &'static str, props: &'static [Prop]) -> Table {
    Table { name, props, rules: &[], open: true }
}

/// The tables of something that is no resource. `types` must be sorted by name.
pub(super) const fn tables(table: Table, types: &'static [Table]) -> ResourceTable {
    ResourceTable {
        table,
        types,
        enums: &[],
        attributes: &[],
        ref_format: None,
        identifier: &[],
        tags: None,
        regions: Regions(&[], 0),
    }
}

/// The type of the table `name`.
pub(super) const fn named(name: &'static str) -> Type {
    Type(Shape::Struct(name), &[])
}

pub(super) static LANGUAGE: ResourceTable = tables(
    closed("a template", &[]),
    &[
        closed("Export", &[required("Name", Shape::String)]),
        closed(
            "Fn::GetStackOutput",
            &[
                required("OutputName", Shape::String),
                optional("Region", Shape::String),
                optional("RoleArn", Shape::String),
                required("StackName", Shape::String),
            ],
        ),
        closed(
            "a parameter",
            &[
                optional("AllowedPattern", Shape::String),
                optional("AllowedValues", Shape::List(&TEXT)),
                optional("ConstraintDescription", Shape::String),
                ruled(optional("Default", Shape::String), &[Rule::MaxLength(4096)]),
                ruled(optional("Description", Shape::String), &[Rule::MaxLength(4000)]),
                optional("MaxLength", Shape::Integer),
                optional("MaxValue", Shape::Number),
                optional("MinLength", Shape::Integer),
                optional("MinValue", Shape::Number),
                optional("NoEcho", Shape::Boolean),
                required("Type", Shape::String),
            ],
        ),
        closed(
            "a transform",
            &[required("Name", Shape::String), optional("Parameters", Shape::Object)],
        ),
        closed("an allowance", &[required("code", Shape::String), optional("path", Shape::String)]),
        closed("tropopause", &[optional("allow", Shape::List(&named("an allowance")))]),
    ],
);

/// What every custom resource has. The rest of its properties are its provider's business.
pub(super) static CUSTOM_RESOURCE: ResourceTable = tables(
    open(
        "a custom resource",
        &[
            ruled(optional("ServiceTimeout", Shape::Integer), &[Rule::Min(1.0), Rule::Max(3600.0)]),
            required("ServiceToken", Shape::String),
        ],
    ),
    &[],
);

#[cfg(test)]
mod tests {
    use crate::check::{attributes, policy};

    #[test]
    fn the_tables_of_the_language_are_sorted() {
        let own =
            [&super::LANGUAGE, &super::CUSTOM_RESOURCE, &attributes::POLICIES, &attributes::INIT];
        let policies = [
            &policy::IDENTITY,
            &policy::TRUST,
            &policy::BUCKET,
            &policy::RESOURCE,
            &policy::DEVICE,
        ];
        for owner in own.into_iter().chain(policies) {
            assert!(owner.types.is_sorted_by_key(|table| table.name), "{}", owner.name());
            for table in owner.types.iter().chain([&owner.table]) {
                assert!(table.props.is_sorted_by_key(|prop| prop.name()), "{}", table.name);
            }
        }
    }
}
