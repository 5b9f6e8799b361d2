//! The builder of one type: an alias, and a setter per property.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use tropopause_core::runtime::MAX_STATES;
use tropopause_core::{Presence, Prop, Table};
use tropopause_spec::Target;
use tropopause_spec::model::Struct;

use super::{Printer, block, docs, ident};
use crate::names;
use crate::services::Resource;

/// How names are spelt in the file that is being written.
pub(super) struct Namespace<'a> {
    resource: &'a Resource<'a>,
    /// The runtime's names that the file's own types hide.
    hidden: Vec<&'a str>,
    /// Whether the file is the resource's module, or else the service's.
    is_inner: bool,
}

impl<'a> Namespace<'a> {
    pub(super) fn new(resource: &'a Resource<'a>, defined: &'a [String], is_inner: bool) -> Self {
        const IMPORTED: [&str; 13] = [
            "Choice",
            "Expr",
            "IntoValue",
            "Json",
            "MapOf",
            "Missing",
            "OrText",
            "Reference",
            "Scalar",
            "Set",
            "String",
            "Tag",
            "Vec",
        ];
        let hidden = defined.iter().map(String::as_str).filter(|name| IMPORTED.contains(name));
        Self { resource, hidden: hidden.collect(), is_inner }
    }

    pub(super) fn runtime(&self, name: &str) -> TokenStream {
        let path = self.hidden.contains(&name).then(|| quote!(rt::));
        let name = ident(name);
        quote!(#path #name)
    }

    fn own(&self, name: &str) -> TokenStream {
        let (module, name) =
            (ident(&self.resource.names.module), ident(&names::property_type(name)));
        if self.is_inner { quote!(#name) } else { quote!(#module::#name) }
    }

    pub(super) fn target(&self, target: &Target) -> TokenStream {
        let (outer, inner) = match target {
            Target::Integer => return quote!(i64),
            Target::Number => return quote!(f64),
            Target::Boolean => return quote!(bool),
            Target::String => return self.runtime("String"),
            Target::Scalar => return self.runtime("Scalar"),
            Target::Json => return self.runtime("Json"),
            Target::Tag => return self.runtime("Tag"),
            Target::Struct(name) => return self.own(name),
            Target::Enum(name) => ("Choice", self.own(name)),
            Target::StructOrText(name) => ("OrText", self.own(name)),
            Target::List(item) => ("Vec", self.target(item)),
            Target::Map(item) => ("MapOf", self.target(item)),
        };
        let outer = self.runtime(outer);
        quote!(#outer<#inner>)
    }
}

/// The properties whose absence the compiler reports.
pub(super) fn required(table: &Table) -> impl Iterator<Item = &Prop> {
    table.props.iter().filter(|prop| prop.presence() == Presence::Required)
}

pub(super) struct Builder<'a> {
    namespace: &'a Namespace<'a>,
    name: Ident,
    table: &'a Table,
    model: &'a Struct,
    /// Each required property, and the type parameter that says whether it is set.
    states: Vec<(&'static str, Ident)>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        namespace: &'a Namespace<'a>,
        name: &str,
        table: &'a Table,
        model: &'a Struct,
    ) -> Self {
        let states = required(table)
            .zip(1u32..)
            .map(|(prop, number)| (prop.name(), format_ident!("R{number}")));
        Self { namespace, name: ident(name), table, model, states: states.collect() }
    }

    /// `<..>` with one argument for each required property, or nothing if there is none.
    fn arguments(&self, each: impl Fn(&str, &Ident) -> TokenStream) -> Option<TokenStream> {
        let arguments = self.states.iter().map(|(property, parameter)| each(property, parameter));
        (!self.states.is_empty()).then(|| quote!(<#(#arguments),*>))
    }

    /// The same as the one type that the generic builder takes.
    fn states(&self, each: impl Fn(&str, &Ident) -> TokenStream) -> TokenStream {
        tuple(self.states.iter().map(|(property, parameter)| each(property, parameter)).collect())
    }

    pub(super) fn emit(&self, out: &mut Printer) {
        let (name, parameters) = (&self.name, self.arguments(|_, parameter| quote!(#parameter)));
        let states = self.states(|_, parameter| quote!(#parameter));
        let (set, missing) = (self.namespace.runtime("Set"), self.namespace.runtime("Missing"));
        let declared = self.arguments(|_, parameter| quote!(#parameter = #set));
        let unset = self.states(|property, _| {
            let marker = ident(&names::pascal(property));
            let outer = self.namespace.is_inner.then(|| quote!(super::));
            quote!(#missing<#outer required::#marker>)
        });
        let (aws_name, table) = (self.table.name, ident(&self.namespace.resource.names.table));
        let (builder, role, table) = if self.namespace.is_inner {
            (quote!(super::Builder), None, quote!(TABLE))
        } else {
            (quote!(Builder), Some(quote!(<rt::AsResource>)), quote!(tables::#table))
        };
        let doc = docs::of_type(self.namespace.resource.table, self.table, self.model);
        let alias =
            alias(self.table.name.rsplit("::").next().unwrap_or_default(), &name.to_string());
        let setters = self
            .table
            .props
            .iter()
            .zip(names::setters(self.table))
            .map(|(prop, method)| self.setter(prop, &method));
        out.items(quote!(#doc #alias pub type #name #declared = #builder<kind::#name, #states>;));
        if !self.table.props.is_empty() {
            out.items(block(quote!(impl #parameters #name #parameters), setters));
        }
        out.items(quote! {
            impl rt::Kind #role for kind::#name {
                type Unset = #unset;
                const TABLE: rt::Entry = (&#table, #aws_name);
            }
        });
    }

    fn setter(&self, prop: &Prop, method: &str) -> TokenStream {
        let (resource, name, aws_name) = (self.namespace.resource.table, &self.name, prop.name());
        let doc = docs::of_property(resource, prop, &self.model.properties[aws_name]);
        let alias = alias(aws_name, method);
        let target = self.namespace.target(&Target::of(resource, prop.ty().shape()));
        let result = if prop.presence() == Presence::Required {
            let states = self.arguments(|property, parameter| {
                if property == aws_name {
                    self.namespace.runtime("Set")
                } else {
                    quote!(#parameter)
                }
            });
            quote!(#name #states)
        } else {
            quote!(Self)
        };
        let (method, into_value) = (ident(method), self.namespace.runtime("IntoValue"));
        quote! {
            #doc
            #alias
            #[track_caller]
            pub fn #method(self, value: impl #into_value<#target>) -> #result {
                set(self, #aws_name, value)
            }
        }
    }
}

fn tuple(mut states: Vec<TokenStream>) -> TokenStream {
    match states.len() {
        1 => states.remove(0),
        ..=MAX_STATES => quote!((#(#states),*)),
        _ => tuple(states.chunks(MAX_STATES).map(|chunk| tuple(chunk.to_vec())).collect()),
    }
}

/// Lets rustdoc's search find AWS's spelling, where it cannot be guessed from ours.
fn alias(aws_name: &str, ours: &str) -> Option<TokenStream> {
    let is_plain = !aws_name.is_empty() && aws_name.chars().all(|c| c.is_ascii_alphanumeric());
    let mut starts_a_word = true;
    let guess = ours.chars().filter_map(|c| {
        let is_capital = std::mem::replace(&mut starts_a_word, c == '_');
        (c != '_').then(|| if is_capital { c.to_ascii_uppercase() } else { c })
    });
    let is_another =
        aws_name.chars().skip(1).any(|c| c.is_ascii_uppercase()) && !guess.eq(aws_name.chars());
    (is_plain && is_another).then(|| quote!(#[doc(alias = #aws_name)]))
}
