//! Our other commands on inputs of three sizes, to see whether any grows faster than its input.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tropopause_spec::SPECIFICATION_FILE;

use super::duration;
use super::lab::{Lab, clear, median, output, time};

/// Each input is this many times the smallest.
const SCALES: [usize; 3] = [1, 10, 100];

pub(super) fn print(lab: &Lab) -> Result<()> {
    let (cli, queues) = (lab.cli()?, lab.queues("dev")?);
    let (inputs, types) = (lab.dir.join("growth"), lab.dir.join("growth/types"));
    fs::create_dir_all(&inputs)?;
    let write =
        |name: &str, text: String| fs::write(inputs.join(name), text).map(|()| inputs.join(name));
    let template = |count: usize| {
        anyhow::Ok(write(
            "template.yaml",
            output(Command::new(&queues).args(["print", &count.to_string()]))?,
        )?)
    };
    let timed = |arguments: &[&str], files: &[PathBuf]| {
        let once =
            || clear(&types).and_then(|()| time(Command::new(&cli).args(arguments).args(files)));
        (0..5).map(|_| once()).collect::<Result<_>>().map(median)
    };
    let specification: Value =
        serde_json::from_slice(&fs::read(lab.root.join("spec").join(SPECIFICATION_FILE))?)?;
    let sample =
        |count| sample(&specification, count).context("the pinned specification has no types");

    line("convert", "resources", 5, |count| {
        timed(&["convert", "--to", "json"], &[template(count)?])
    })?;
    line("import", "resources", 5, |count| timed(&["import"], &[template(count)?]))?;
    line("synth, unoptimised", "resources", 5, |count| {
        Ok(output(Command::new(&queues).args(["json", &count.to_string()]))?.trim().parse()?)
    })?;
    line("generate", "types", 15, |count| {
        timed(&["generate", "--out"], &[types.clone(), write("old.json", sample(count)?)?])
    })?;
    line("diff", "types", 15, |count| {
        let old = sample(count)?;
        let new = old.replace(r#""UpdateType":"Immutable""#, r#""UpdateType":"Mutable""#);
        timed(&["spec-diff"], &[write("old.json", old)?, write("new.json", new)?])
    })
}

fn line(
    name: &str,
    unit: &str,
    smallest: usize,
    seconds: impl Fn(usize) -> Result<f64>,
) -> Result<()> {
    let cell = |scale: usize| {
        Ok(format!(
            "{:>5} {unit:<9} {:>10}",
            smallest * scale,
            duration(seconds(smallest * scale)?)
        ))
    };
    println!("{name:<19}{}", SCALES.map(cell).into_iter().collect::<Result<Vec<_>>>()?.join("  |"));
    Ok(())
}

/// A specification of `count` resource types, taken evenly from `whole`.
fn sample(whole: &Value, count: usize) -> Option<String> {
    let resources = whole["ResourceTypes"].as_object()?;
    let taken = resources.iter().step_by((resources.len() / count).max(1)).take(count);
    let resources: serde_json::Map<_, _> =
        taken.map(|(name, entry)| (name.clone(), entry.clone())).collect();
    let is_used = |name: &str| {
        name.split_once('.').is_none_or(|(resource, _)| resources.contains_key(resource))
    };
    let types = whole["PropertyTypes"].as_object()?.iter().filter(|(name, _)| is_used(name));
    let types: Value = types.map(|(name, entry)| (name.clone(), entry.clone())).collect();
    Some(json!({ "ResourceTypes": resources, "PropertyTypes": types }).to_string())
}
