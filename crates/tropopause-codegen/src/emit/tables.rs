//! The static props tables of one service.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tropopause_core::Rule;

use super::{Printer, docs, ident};
use crate::services::{Resource, Service};

pub(super) fn service(service: &Service, out: &mut Printer) {
    let names = service.resources.iter().map(|resource| ident(&resource.names.table));
    out.items(quote! {
        use super::REGIONS;
        use tropopause::{Hook, StaticTable};

        pub(super) const ALL_TYPES: &[&StaticTable] = &[#(&#names),*];
    });
    service.resources.iter().for_each(|resource| out.items(table(resource)));
}

fn table(resource: &Resource) -> TokenStream {
    let (name, aws_name) = (ident(&resource.names.table), resource.table.name());
    let doc = docs::comment(&[docs::code(aws_name)]);
    let mut codes = BTreeSet::new();
    resource.table.for_each_rule(&mut |rule| {
        if let Rule::Hook(hook) = rule {
            codes.insert(hook.0);
        }
    });
    let hooks = codes.into_iter().map(hook);
    let text: Literal = format!("r\"{}\"", resource.table.to_text())
        .parse()
        .expect("a table's text fits a raw string");
    quote!(#doc pub static #name: StaticTable = StaticTable::new(#aws_name, REGIONS, &[#(#hooks),*], #text);)
}

/// The code `emr-scaling-adjustment` names the function `emr::scaling_adjustment`.
fn hook(code: &str) -> TokenStream {
    let path = code.splitn(2, '-').map(|part| ident(&part.replace('-', "_")));
    quote!(Hook(#code, tropopause_hooks #(::#path)*))
}
