//! The files that tie the services together.

use proc_macro2::TokenStream;
use quote::quote;

use super::{docs, ident};
use crate::services::Service;

/// The lints that AWS's names and unused types would set off.
fn allowed_lints() -> TokenStream {
    quote!(allow(clippy::all, clippy::pedantic, dead_code, non_camel_case_types, unused_imports))
}

/// The `lib.rs` of the crate `tropopause`.
pub(super) fn library(services: &[Service]) -> TokenStream {
    let allowed = allowed_lints();
    let modules = services.iter().map(|service| {
        let (module, feature) = (ident(&service.module), &service.feature);
        let doc = docs::comment(&[format!(
            "`{}` types. The feature `{feature}` enables this module.",
            service.prefix
        )]);
        quote!(#doc #[cfg(feature = #feature)] pub mod #module;)
    });
    let introduction = include_str!("introduction.md")
        .lines()
        .map(|line| format!(" {line}").trim_end().to_owned());
    quote! {
        #(#![doc = #introduction])*
        #![#allowed]

        extern crate self as tropopause;

        pub use tables::CATALOG;
        pub use tropopause_core::*;
        pub use tropopause_template::*;

        #[doc = " Reads a template from JSON or YAML text, to be checked against the services that are enabled."]
        #[cfg(feature = "read")]
        pub fn parse(text: &str) -> Result<Template, Error> {
            Template::parse(text, CATALOG)
        }

        #[doc = " Reads a template from a JSON or YAML file, to be checked against the services that are enabled."]
        #[cfg(feature = "read")]
        pub fn read(path: impl AsRef<std::path::Path>) -> Result<Template, Error> {
            Template::read(path, CATALOG)
        }

        #[doc = " The props tables. A service's feature enables its own, and the feature `tables` all."]
        pub mod tables;

        #(#modules)*
    }
}

/// The `mod.rs` of a user's own types. It has no inner attribute, so that `include!` takes it.
pub(super) fn module(services: &[Service]) -> TokenStream {
    let allowed = allowed_lints();
    let modules = services
        .iter()
        .map(|service| (service.module.as_str(), format!("`{}` types.", service.prefix)));
    let declarations =
        modules.chain([("tables", "The props tables.".into())]).map(|(name, doc)| {
            let (module, doc) = (ident(name), docs::comment(&[doc]));
            quote!(#doc #[#allowed] #[rustfmt::skip] pub mod #module;)
        });
    quote!(#(#declarations)*)
}

/// `tables/mod.rs`, with the catalog.
pub(super) fn tables(services: &[Service], regions: &[&str], is_crate: bool) -> TokenStream {
    let gate = |service: &Service| {
        let feature = &service.feature;
        is_crate.then(|| quote!(#[cfg(any(feature = "tables", feature = #feature))]))
    };
    let modules = services.iter().map(|service| {
        let (gate, module) = (gate(service), ident(&service.module));
        let doc = docs::comment(&[format!("The tables of `{}`.", service.prefix)]);
        quote!(#doc #gate pub mod #module;)
    });
    let entries = services.iter().map(|service| {
        let (gate, prefix, name, module) = (gate(service), service.prefix, &service.module, ident(&service.module));
        let feature = if is_crate { service.feature.as_str() } else { "" };
        quote!(#gate tropopause::Service { prefix: #prefix, module: #name, feature: #feature, resources: #module::ALL_TYPES })
    });
    let complete = if is_crate {
        quote!(cfg!(any(feature = "tables", feature = "all")))
    } else {
        quote!(false)
    };
    quote! {
        #(#modules)*

        const REGIONS: &[&str] = &[#(#regions),*];

        #[doc = " Every resource type that is compiled in."]
        pub static CATALOG: tropopause::Catalog = tropopause::Catalog { services: &[#(#entries),*], complete: #complete };
    }
}
