//! Model to tokens to text, one small emitter per kind of output.

mod builders;
mod docs;
mod manifest;
mod modules;
mod root;
mod tables;

use anyhow::{Context, Result};
use proc_macro2::{Ident, Span, TokenStream};

use crate::Layout;
use crate::files::HEADER;
use crate::services::{Resource, Service};
pub(crate) use manifest::{manifest, rustfmt_settings};

/// One Rust file to make. Tokens cannot cross threads, so the job makes them itself.
pub(crate) struct Job<'a> {
    path: String,
    /// Roughly how long it takes, against the others.
    pub(crate) weight: usize,
    tokens: Box<dyn FnOnce() -> TokenStream + Send + 'a>,
}

impl Job<'_> {
    pub(crate) fn print(self) -> Result<(String, String)> {
        let file = syn::parse2((self.tokens)())
            .with_context(|| format!("the code for {} is not Rust", self.path))?;
        Ok((self.path, format!("// {HEADER}\n\n{}", prettyplease::unparse(&file))))
    }
}

pub(crate) fn jobs<'a>(
    services: &'a [Service],
    regions: &'a [&str],
    layout: &Layout,
) -> Vec<Job<'a>> {
    let is_crate = *layout != Layout::Module;
    let mut jobs = Vec::new();
    let mut add = |path: &str, weight, tokens| {
        jobs.push(Job {
            path: if is_crate { format!("src/{path}") } else { path.into() },
            weight,
            tokens,
        });
    };
    if is_crate {
        add("lib.rs", 0, Box::new(move || root::library(services)));
    } else {
        add("mod.rs", 0, Box::new(move || root::module(services)));
    }
    add("tables/mod.rs", 0, Box::new(move || root::tables(services, regions, is_crate)));
    let size = |resource: &Resource| 1 + resource.table.types.len();
    for service in services {
        let module = &service.module;
        add(
            &format!("tables/{module}.rs"),
            service.resources.iter().map(size).sum(),
            Box::new(|| tables::service(service)),
        );
        add(
            &format!("{module}/mod.rs"),
            service.resources.len(),
            Box::new(|| modules::service(service)),
        );
        for resource in service.resources.iter().filter(|resource| modules::has_module(resource)) {
            let path = format!("{module}/{}.rs", resource.names.module);
            add(&path, size(resource), Box::new(|| modules::resource(service, resource)));
        }
    }
    jobs
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
