//! Model to tokens to text, one small emitter per kind of output.

mod builders;
mod docs;
mod manifest;
mod modules;
mod root;
mod tables;

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use crate::Layout;
use crate::files::HEADER;
use crate::services::{Resource, Service};
pub(crate) use manifest::{manifest, rustfmt_settings};

/// One Rust file to make. Tokens cannot cross threads, so the job makes them itself.
pub(crate) struct Job<'a> {
    path: String,
    /// Roughly how long it takes, against the others.
    pub(crate) weight: usize,
    emit: Box<dyn FnOnce(&mut Printer) + Send + 'a>,
}

impl Job<'_> {
    pub(crate) fn print(self) -> Result<(String, String)> {
        let mut printer = Printer(Ok(format!("// {HEADER}\n\n")));
        (self.emit)(&mut printer);
        let text = printer.0.with_context(|| format!("the code for {} is not Rust", self.path))?;
        Ok((self.path, text))
    }
}

/// Prints a file a few items at a time, while their tokens are still in the processor's cache.
struct Printer(syn::Result<String>);

impl Printer {
    fn items(&mut self, tokens: TokenStream) {
        match (&mut self.0, syn::parse2(tokens)) {
            (Ok(text), Ok(items)) => text.push_str(&prettyplease::unparse(&items)),
            (_, Err(error)) => self.0 = Err(error),
            (Err(_), Ok(_)) => {}
        }
    }
}

/// `head { members }`. Unlike `quote!`, this moves the members' tokens and does not copy them.
fn block(mut head: TokenStream, members: impl Iterator<Item = TokenStream>) -> TokenStream {
    head.extend([TokenTree::from(Group::new(Delimiter::Brace, members.collect()))]);
    head
}

pub(crate) fn jobs<'a>(
    services: &'a [Service],
    regions: &'a [&str],
    layout: &Layout,
) -> Vec<Job<'a>> {
    let is_crate = *layout != Layout::Module;
    let mut jobs = Vec::new();
    let mut add = |path: &str, weight, emit| {
        jobs.push(Job {
            path: if is_crate { format!("src/{path}") } else { path.into() },
            weight,
            emit,
        });
    };
    if is_crate {
        add("lib.rs", 0, Box::new(move |out| out.items(root::library(services))));
    } else {
        add("mod.rs", 0, Box::new(move |out| out.items(root::module(services))));
    }
    add(
        "tables/mod.rs",
        0,
        Box::new(move |out| out.items(root::tables(services, regions, is_crate))),
    );
    let size = |resource: &Resource| 1 + resource.table.types.len();
    for service in services {
        let module = &service.module;
        add(
            &format!("tables/{module}.rs"),
            service.resources.iter().map(size).sum(),
            Box::new(|out| tables::service(service, out)),
        );
        add(
            &format!("{module}/mod.rs"),
            service.resources.len(),
            Box::new(|out| modules::service(service, out)),
        );
        for resource in service.resources.iter().filter(|resource| modules::has_module(resource)) {
            let path = format!("{module}/{}.rs", resource.names.module);
            add(&path, size(resource), Box::new(|out| modules::resource(service, resource, out)));
        }
    }
    jobs
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
