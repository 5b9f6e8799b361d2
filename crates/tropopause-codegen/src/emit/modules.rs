//! The module of a service, and the module of a resource's property types and enums.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use tropopause_core::{Enum, Table};
use tropopause_spec::Target;

use super::builders::{Builder, Namespace, required};
use super::{Printer, block, docs, ident};
use crate::names;
use crate::services::{Resource, Service};

fn property_types(resource: &Resource) -> impl Iterator<Item = &'static Table> + use<> {
    resource.table.types.iter().filter(|table| !Target::is_shared_tag(table))
}

pub(super) fn has_module(resource: &Resource) -> bool {
    property_types(resource).next().is_some() || !resource.table.enums.is_empty()
}

pub(super) fn service(service: &Service, out: &mut Printer) {
    let module = ident(&service.module);
    let modules =
        service.resources.iter().filter(|resource| has_module(resource)).map(|resource| {
            let name = docs::code(resource.table.name());
            let doc = docs::comment(&[format!("The property types and enums of {name}.")]);
            let module = ident(&resource.names.module);
            quote!(#doc pub mod #module;)
        });
    out.items(quote! {
        use super::tables::#module as tables;
        use tropopause::runtime::{self as rt, *};
        #(#modules)*
        rt::define_builder!();
    });

    let defined: Vec<String> =
        service.resources.iter().map(|resource| resource.names.builder.clone()).collect();
    let mut needed = BTreeSet::new();
    for (resource, name) in service.resources.iter().zip(&defined) {
        let (namespace, table) = (Namespace::new(resource, &defined, false), &resource.table.table);
        Builder::new(&namespace, name, table, &resource.model.body).emit(out);
        out.items(resource_kind(resource));
        attributes(resource, &namespace, out);
        needed.extend(
            property_types(resource).chain([table]).flat_map(required).map(|prop| prop.name()),
        );
    }
    markers("kind", &defined, out);
    markers("required", needed.into_iter().map(names::pascal).collect::<BTreeSet<_>>(), out);
}

/// A module of types without values, which only tell other types apart.
fn markers(module: &str, names: impl IntoIterator<Item = impl AsRef<str>>, out: &mut Printer) {
    let (module, mut names) =
        (ident(module), names.into_iter().map(|name| ident(name.as_ref())).peekable());
    if names.peek().is_some() {
        out.items(block(
            quote!(#[doc(hidden)] pub mod #module),
            names.map(|name| quote!(pub enum #name {})),
        ));
    }
}

fn resource_kind(resource: &Resource) -> TokenStream {
    let (name, attributes) = (ident(&resource.names.builder), ident(&resource.names.attributes));
    quote! {
        impl rt::Resource for kind::#name {
            type Attributes = #attributes;
            const ATTRIBUTES: fn(rt::Reference) -> #attributes = #attributes;
        }
    }
}

fn attributes(resource: &Resource, namespace: &Namespace, out: &mut Printer) {
    let name = ident(&resource.names.attributes);
    let doc = docs::comment(&[format!(
        "The attributes of a [`{}`], as methods of its handle.",
        resource.names.builder
    )]);
    let (expr, reference) = (namespace.runtime("Expr"), namespace.runtime("Reference"));
    let accessors = resource.table.attributes.iter().zip(names::accessors(resource.table)).map(|(attribute, method)| {
        let (aws_name, method) = (attribute.name(), ident(&method));
        let doc = docs::comment(&[format!("`Fn::GetAtt` of {}.", docs::code(aws_name))]);
        let yields = namespace.target(&Target::of_attribute(attribute.ty().shape()));
        quote!(#doc #[inline] pub fn #method(&self) -> #expr<#yields> { self.0.typed(#aws_name) })
    });
    out.items(quote!(#doc pub struct #name(#reference);));
    if !resource.table.attributes.is_empty() {
        out.items(block(quote!(impl #name), accessors));
    }
}

pub(super) fn resource(service: &Service, resource: &Resource, out: &mut Printer) {
    let (module, table) = (ident(&service.module), ident(&resource.names.table));
    out.items(quote! {
        use super::super::tables::#module::#table as TABLE;
        use super::set;
        use tropopause::runtime::{self as rt, *};
    });

    let enums = resource.table.enums;
    let aws_names =
        property_types(resource).map(|table| table.name).chain(enums.iter().map(|list| list.name));
    let defined: Vec<String> = aws_names.map(names::property_type).collect();
    let namespace = Namespace::new(resource, &defined, true);
    for (table, name) in property_types(resource).zip(&defined) {
        Builder::new(&namespace, name, table, &resource.model.types[table.name]).emit(out);
        if Target::is_pair(table) {
            let name = ident(name);
            out.items(quote!(impl rt::Pair for kind::#name {}));
        }
    }
    enums.iter().for_each(|list| out.items(enumeration(list)));
    markers("kind", &defined[..defined.len() - enums.len()], out);
}

fn enumeration(list: &Enum) -> TokenStream {
    let (aws_name, name) = (list.name, ident(&names::property_type(list.name)));
    let variants = list.values.iter().zip(names::variants(list)).map(|(value, variant)| {
        let (doc, variant) = (docs::comment(&[docs::code(value)]), ident(&variant));
        quote!(#doc #variant)
    });
    quote! {
        #[doc = " Allowed values. A setter takes a string too, for a value that is newer than this list."]
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum #name { #(#variants),* }

        impl rt::Enumeration for #name {
            #[inline]
            fn as_str(self) -> &'static str {
                rt::value(&TABLE, #aws_name, self as usize)
            }
        }
    }
}
