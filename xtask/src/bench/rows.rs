//! What each row measures. `docs/benchmarks.md` has the method and the figures.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result};

use super::lab::{Lab, Project, clear, measure, median, output, time};

pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) peer: &'static str,
    /// The ratio to stay under.
    pub(super) goal: f64,
    pub(super) measure: fn(&Lab) -> Result<Times>,
}

/// Medians in seconds.
pub(super) struct Times {
    pub(super) ours: f64,
    pub(super) peer: f64,
    pub(super) note: String,
}

const VALIDATE: &str = "cloudformation-validate, which runs more rules";

pub(super) const ROWS: &[Row] = &[
    Row { name: "cold-build", peer: "stratosphere", goal: 0.5, measure: cold_build },
    Row { name: "edit-run", peer: "stratosphere", goal: 1.0, measure: edit_run },
    Row { name: "all-build", peer: "stratosphere", goal: 1.0, measure: all_build },
    Row { name: "regen", peer: "syn and prettyplease on one thread", goal: 1.0, measure: regen },
    Row { name: "synth-json", peer: "troposphere", goal: 0.05, measure: |lab| synth(lab, "json") },
    Row { name: "synth-yaml", peer: "troposphere", goal: 0.01, measure: |lab| synth(lab, "yaml") },
    Row { name: "check-one", peer: VALIDATE, goal: 0.03, measure: check_one },
    Row { name: "check-many", peer: VALIDATE, goal: 0.1, measure: check_many },
    Row {
        name: "check-cfn-lint",
        peer: "cfn-lint, which runs more rules",
        goal: 0.03,
        measure: check_cfn_lint,
    },
];

/// Takes turns, so that a change in the machine's load falls on both.
fn compare(
    runs: usize,
    mut ours: impl FnMut() -> Result<f64>,
    mut peer: impl FnMut() -> Result<f64>,
) -> Result<Times> {
    let (ours, peer) =
        (0..runs).map(|_| Ok((ours()?, peer()?))).collect::<Result<(Vec<_>, Vec<_>)>>()?;
    Ok(Times { ours: median(ours), peer: median(peer), note: String::new() })
}

fn batch_programs(lab: &Lab) -> Result<[Project; 2]> {
    Ok([
        lab.ours("batch", &["batch", "emr", "iam"], "examples/src/bin/batch.rs")?,
        lab.stratosphere("batch-peer", &["aws_batch", "aws_emr", "aws_iam"])?,
    ])
}

/// Cargo compiles a path dependency incrementally and one from a registry not. This is the same for both.
fn build(project: &Project, arguments: &[&str]) -> Command {
    let mut cargo = project.cargo(&["build", "--offline"]);
    cargo.args(arguments).env("CARGO_INCREMENTAL", "0");
    cargo
}

fn cold_build(lab: &Lab) -> Result<Times> {
    let [ours, peer] = batch_programs(lab)?;
    let cold = |project: &Project| {
        clear(&project.0.join("target")).and_then(|()| time(&mut build(project, &[])))
    };
    compare(3, || cold(&ours), || cold(&peer))
}

fn edit_run(lab: &Lab) -> Result<Times> {
    let [ours, peer] = batch_programs(lab)?;
    let touch_and_run = |project: &Project| {
        fs::File::options()
            .append(true)
            .open(project.0.join("src/main.rs"))?
            .set_modified(SystemTime::now())?;
        time(&mut project.cargo(&["run", "--offline"]))
    };
    touch_and_run(&ours)?;
    touch_and_run(&peer)?;
    compare(15, || touch_and_run(&ours), || touch_and_run(&peer))
}

fn all_build(lab: &Lab) -> Result<Times> {
    let ours = lab.ours("all", &["all"], "examples/src/bin/batch.rs")?;
    let metadata = output(&mut lab.stratosphere("all-peer", &[])?.cargo(&[
        "metadata",
        "--format-version",
        "1",
    ]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let package = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|package| package["name"] == "stratosphere");
    let features = package
        .and_then(|package| package["features"].as_object())
        .context("stratosphere has no features")?;
    let peer =
        lab.stratosphere("all-peer", &features.keys().map(String::as_str).collect::<Vec<_>>())?;

    let library_alone = |project: &Project, library: &str| {
        output(&mut project.cargo(&["clean", "--package", library]))?;
        measure(&mut build(project, &["--package", library]), |status| status == 0)
    };
    // The first build is of their dependencies too, and does not count.
    let memory = library_alone(&ours, "tropopause")?.memory;
    library_alone(&peer, "stratosphere")?;
    let times = compare(
        3,
        || Ok(library_alone(&ours, "tropopause")?.seconds),
        || Ok(library_alone(&peer, "stratosphere")?.seconds),
    )?;
    Ok(Times { note: format!("; we peak at {:.1} GB", memory as f64 / 1e9), ..times })
}

fn regen(lab: &Lab) -> Result<Times> {
    let out = lab.dir.join("regen");
    let ours = || {
        clear(&out)?;
        time(Command::new(std::env::current_exe()?).args(["regen", "--out"]).arg(&out))
    };
    let peer = || {
        let mut texts = Vec::new();
        for entry in walkdir::WalkDir::new(out.join("src")) {
            let path = entry?.into_path();
            texts.extend(path.is_file().then(|| fs::read_to_string(path)).transpose()?);
        }
        let start = Instant::now();
        for text in &texts {
            std::hint::black_box(prettyplease::unparse(&syn::parse_file(text)?));
        }
        Ok(start.elapsed().as_secs_f64())
    };
    compare(7, ours, peer)
}

fn synth(lab: &Lab, format: &str) -> Result<Times> {
    let mut ours = Command::new(lab.queues("release")?);
    let mut peer = Command::new(lab.python_peer("python")?);
    ours.args([format, "500"]);
    peer.arg(lab.root.join("xtask/peers/queues.py")).args([format, "500"]);
    let reported = |command: &mut Command| Ok(output(command)?.trim().parse()?);
    compare(5, || reported(&mut ours), || reported(&mut peer))
}

/// The template that is nearest to 10 kB.
fn mid_sized(lab: &Lab) -> Result<PathBuf> {
    let distance =
        |path: &PathBuf| fs::metadata(path).map_or(u64::MAX, |file| file.len().abs_diff(10_000));
    lab.templates()?.1.into_iter().min_by_key(distance).context("there is no template")
}

fn check(
    lab: &Lab,
    runs: usize,
    path: &PathBuf,
    mut peer: Command,
    peer_ends: fn(i32) -> bool,
) -> Result<Times> {
    let mut ours = Command::new(lab.cli()?);
    ours.args(["check", "--format", "json"]).arg(path);
    // Status 1 says that a template has faults.
    compare(
        runs,
        || Ok(measure(&mut ours, |status| status <= 1)?.seconds),
        || Ok(measure(&mut peer, peer_ends)?.seconds),
    )
}

fn validate(lab: &Lab, files: &[PathBuf]) -> Result<Command> {
    let mut peer = Command::new(lab.python_peer("python")?);
    peer.arg(lab.root.join("xtask/peers/validate.py")).args(files);
    Ok(peer)
}

fn check_one(lab: &Lab) -> Result<Times> {
    let file = mid_sized(lab)?;
    check(lab, 15, &file, validate(lab, std::slice::from_ref(&file))?, |status| status == 0)
}

fn check_many(lab: &Lab) -> Result<Times> {
    let (dir, files) = lab.templates()?;
    let times = check(lab, 5, &dir, validate(lab, &files)?, |status| status == 0)?;
    Ok(Times { note: format!("; {} templates", files.len()), ..times })
}

fn check_cfn_lint(lab: &Lab) -> Result<Times> {
    let (file, mut peer) = (mid_sized(lab)?, Command::new(lab.python_peer("cfn-lint")?));
    peer.arg(&file).env("AWS_EC2_METADATA_DISABLED", "true");
    // Its status has a bit for each severity that it found, and is odd when it could not run.
    check(lab, 5, &file, peer, |status| status % 2 == 0)
}
