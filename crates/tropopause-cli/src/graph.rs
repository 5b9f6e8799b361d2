//! `tropopause graph`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tropopause::{CATALOG, Dependencies};

use crate::input;
use crate::output::print;

/// Print the resources and their dependencies as a Mermaid flowchart.
#[derive(clap::Args)]
pub struct Graph {
    /// The template, as JSON or YAML, or `-` for standard input
    file: PathBuf,
}

impl Graph {
    pub fn run(self) -> Result<ExitCode> {
        let template = input::open(&self.file)?.parse(CATALOG)?;
        print(&mermaid(&template.dependencies()))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Nodes go by number, since a logical id such as `end` may be a word of Mermaid's.
fn mermaid(graph: &Dependencies) -> String {
    let mut text = String::from("flowchart LR\n");
    for (index, node) in graph.resources.iter().enumerate() {
        text += &format!("  n{index}[\"{}<br>{}\"]\n", label(&node.id), label(&node.type_name));
    }
    let arrows: BTreeSet<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
    text.extend(arrows.iter().map(|(from, to)| format!("  n{from} --> n{to}\n")));
    text
}

/// Whatever could be markup becomes a character code.
fn label(name: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_alphanumeric() || c == ':' || c == '-' => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    name.chars().map(spell).collect()
}
