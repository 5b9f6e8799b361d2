//! Handles: what `Template::add` returns, to refer to the resource.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::{Expr, Fits, Function, IntoValue, Mark, Origin, ResourceBuilder, Value};

/// Identifies one call that declared something, in whichever template. It is how a template knows
/// its own handles from another's, and follows them through a rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Declaration(u32);

impl Declaration {
    /// A declaration that is greater than every earlier one.
    pub fn next() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The name of something in a template, with the declaration that it came from, if any.
#[derive(Clone, Debug)]
pub struct Reference {
    name: Arc<str>,
    mark: Mark,
}

impl Reference {
    /// A reference to what `declaration` declared.
    pub fn declared(name: &str, declaration: Declaration) -> Self {
        Self { name: name.into(), mark: Mark::Handle(declaration) }
    }

    /// A reference to whatever has this name when the template is written.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), mark: Mark::None }
    }

    /// The name as it was declared.
    pub fn logical_id(&self) -> &str {
        &self.name
    }

    /// The name as a string of the document, marked with its declaration.
    pub fn name(&self) -> Value {
        Value::string(self.name.to_string()).marked(self.mark)
    }

    /// `Ref` of it.
    pub fn ref_(&self) -> Value {
        Function::Ref.call(self.name())
    }

    /// `Fn::GetAtt` of it.
    pub fn get_att(&self, attribute: Value) -> Value {
        Function::GetAtt.call_with(vec![self.name(), attribute])
    }

    /// `Fn::GetAtt` of an attribute that the tables say yields a `T`.
    pub fn typed<T>(&self, attribute: &'static str) -> Expr<T> {
        Expr::new(self.get_att(Value::string(attribute)))
    }
}

/// A resource of a template. As a value it is the resource's `Ref`, and it has a method for each
/// of the resource's attributes.
pub struct Handle<R: ResourceBuilder> {
    reference: Reference,
    attributes: R::Attributes,
}

impl<R: ResourceBuilder> Handle<R> {
    /// A handle to a resource that is added later, or that was read from a file.
    pub fn named(logical_id: &str) -> Self {
        Reference::named(logical_id).into()
    }

    /// The logical id that the resource was added under.
    pub fn logical_id(&self) -> &str {
        self.reference.logical_id()
    }

    /// The resource's `Ref`. The handle itself stands for it too.
    pub fn ref_(&self) -> Expr<String> {
        Expr::new(self.reference.ref_())
    }

    /// An attribute by its name, which is checked when the template is written.
    #[track_caller]
    pub fn attribute(&self, name: &str) -> Value {
        self.reference.get_att(Value::string(name.to_owned()).at(Origin::caller()))
    }

    /// An attribute that is newer than the tables.
    pub fn attribute_unchecked(&self, name: &str) -> Value {
        self.reference.get_att(Value::string(name.to_owned()).marked(Mark::Unchecked))
    }
}

impl<R: ResourceBuilder> From<Reference> for Handle<R> {
    fn from(reference: Reference) -> Self {
        Self { attributes: R::attributes(reference.clone()), reference }
    }
}

impl<R: ResourceBuilder> AsRef<Reference> for Handle<R> {
    fn as_ref(&self) -> &Reference {
        &self.reference
    }
}

impl<R: ResourceBuilder> std::ops::Deref for Handle<R> {
    type Target = R::Attributes;

    fn deref(&self) -> &R::Attributes {
        &self.attributes
    }
}

impl<R: ResourceBuilder> Clone for Handle<R> {
    fn clone(&self) -> Self {
        self.reference.clone().into()
    }
}

impl<R: ResourceBuilder> std::fmt::Debug for Handle<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Handle").field(&self.logical_id()).finish()
    }
}

impl<R: ResourceBuilder, T> IntoValue<T> for &Handle<R>
where
    String: Fits<T>,
{
    fn into_value(self) -> Value {
        self.reference.ref_()
    }
}

impl<R: ResourceBuilder, T> IntoValue<T> for Handle<R>
where
    String: Fits<T>,
{
    fn into_value(self) -> Value {
        self.reference.ref_()
    }
}
