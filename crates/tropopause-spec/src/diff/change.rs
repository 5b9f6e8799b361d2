//! One difference between two models, and who it breaks.

use super::constraints::Bound;
use super::values::Allowed;
use crate::model::Type;

/// One difference between two models.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// What kind of difference it is.
    pub kind: Kind,
    /// AWS's name of what changed, such as `AWS::EMR::Cluster.Application.Args`.
    pub name: String,
    /// What happened, to follow the name. It is Markdown whose only markup is the code spans
    /// around AWS's text.
    pub detail: String,
    /// Who it breaks.
    pub breaks: Breaks,
    /// Whether an edit that was made in place may now replace the resource.
    pub replaces: bool,
    /// What it was, for programs.
    pub old: serde_json::Value,
    /// What it is, for programs.
    pub new: serde_json::Value,
    pub(super) site: Site,
}

/// The kinds of change, in the order in which reports count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "`Kind::words` says what each is")]
pub enum Kind {
    ServiceAdded,
    ServiceRemoved,
    ResourceAdded,
    ResourceRemoved,
    ResourceChanged,
    TypeAdded,
    TypeRemoved,
    TypeRenamed,
    PropertyAdded,
    PropertyRemoved,
    Retyped,
    NowRequired,
    NowOptional,
    UpdateBehaviour,
    AttributeAdded,
    AttributeRemoved,
    AttributeRetyped,
    ValuesAdded,
    ValuesRemoved,
    ConstraintTightened,
    ConstraintLoosened,
    ConstraintChanged,
    RegionsAdded,
    RegionsRemoved,
}

/// Who a change can break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breaks {
    /// A program that compiled may no longer.
    pub rust: bool,
    /// A template that was valid may no longer be.
    pub templates: bool,
}

/// Where a change shows in a template that was written for the old model.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Site {
    Nowhere,
    /// Any resource of the type.
    Resource,
    /// Any reference to this attribute.
    Attribute(String),
    /// Any value of this property type, or with `None` the resource's own properties.
    Holder(Option<String>),
    /// A property of such a holder.
    Property(Option<String>, String, Touches),
}

/// Which uses of a property a change touches.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Touches {
    Set,
    Unset,
    /// Values that are not of this shape.
    Unlike(Type),
    /// Values, this many lists or maps deep, that are not among these.
    Outside(usize, Allowed),
    /// Values, this many lists or maps deep, that are past this bound.
    Past(usize, Bound),
}

impl Change {
    /// A change that breaks nobody. Whoever knows the place fills that in with [`Self::at`].
    pub(super) fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self {
            kind,
            name: String::new(),
            detail: detail.into(),
            breaks: Breaks::default(),
            replaces: false,
            old: serde_json::Value::Null,
            new: serde_json::Value::Null,
            site: Site::Nowhere,
        }
    }

    pub(super) fn breaking_rust(mut self, breaks: bool) -> Self {
        self.breaks.rust = breaks;
        self
    }

    pub(super) fn breaking_templates(mut self, breaks: bool) -> Self {
        self.breaks.templates = breaks;
        self
    }

    pub(super) fn between(
        self,
        old: impl Into<serde_json::Value>,
        new: impl Into<serde_json::Value>,
    ) -> Self {
        Self { old: old.into(), new: new.into(), ..self }
    }

    pub(super) fn at(self, name: &str, site: Site) -> Self {
        Self { name: name.to_owned(), site, ..self }
    }

    /// The resource type that it is about or, for a change of a whole service, that service.
    pub fn resource(&self) -> &str {
        self.name.split('.').next().unwrap_or(&self.name)
    }

    /// The service that it is about, such as `AWS::EMR`.
    pub fn service(&self) -> &str {
        service_of(self.resource())
    }

    /// Whether the owner of a template has to look at it.
    pub(super) fn concerns_templates(&self) -> bool {
        self.breaks.templates || self.replaces
    }
}

/// The first two parts of a type's name.
pub(super) fn service_of(name: &str) -> &str {
    name.match_indices("::").nth(1).map_or(name, |(end, _)| &name[..end])
}

impl Kind {
    /// Its name in JSON, and what a count of it is called.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::ServiceAdded => ("service-added", "Services added"),
            Self::ServiceRemoved => ("service-removed", "Services removed"),
            Self::ResourceAdded => ("resource-added", "Resources added"),
            Self::ResourceRemoved => ("resource-removed", "Resources removed"),
            Self::ResourceChanged => ("resource-changed", "Identifiers or tagging changed"),
            Self::TypeAdded => ("type-added", "Property types added"),
            Self::TypeRemoved => ("type-removed", "Property types removed"),
            Self::TypeRenamed => ("type-renamed", "Types renamed"),
            Self::PropertyAdded => ("property-added", "Properties added"),
            Self::PropertyRemoved => ("property-removed", "Properties removed"),
            Self::Retyped => ("retyped", "Properties retyped"),
            Self::NowRequired => ("now-required", "Properties made required"),
            Self::NowOptional => ("now-optional", "Properties made optional"),
            Self::UpdateBehaviour => ("update-behaviour", "Update behaviour changed"),
            Self::AttributeAdded => ("attribute-added", "Attributes added"),
            Self::AttributeRemoved => ("attribute-removed", "Attributes removed"),
            Self::AttributeRetyped => ("attribute-retyped", "Attributes retyped"),
            Self::ValuesAdded => ("values-added", "Lists of values extended"),
            Self::ValuesRemoved => ("values-removed", "Lists of values cut"),
            Self::ConstraintTightened => ("constraint-tightened", "Constraints tightened"),
            Self::ConstraintLoosened => ("constraint-loosened", "Constraints loosened"),
            Self::ConstraintChanged => ("constraint-changed", "Constraints changed"),
            Self::RegionsAdded => ("regions-added", "Resources in more regions"),
            Self::RegionsRemoved => ("regions-removed", "Resources in fewer regions"),
        }
    }
}

impl Breaks {
    /// Whether it breaks anyone.
    pub fn any(self) -> bool {
        self.rust || self.templates
    }

    /// `"rust"` and `"templates"`, as far as they apply.
    pub fn names(self) -> Vec<&'static str> {
        let names = [(self.rust, "rust"), (self.templates, "templates")];
        names.into_iter().filter_map(|(breaks, name)| breaks.then_some(name)).collect()
    }
}
