//! `tropopause check`: the checker, run over files and folders on all cores.

mod find;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use rayon::prelude::*;
use tropopause::{CATALOG, Catalog, Error, Severity};

use self::find::Candidate;
use crate::input;
use crate::output::{count, print, tell};
use crate::render::{Checked, Format};

/// Find the faults of templates. Exits 1 if there is an error.
#[derive(clap::Args)]
pub struct Check {
    /// Templates, folders to search for them, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also check that each resource type exists in this region
    #[arg(long, value_parser = known_region)]
    region: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "human")]
    format: Format,
    /// Check against the types of these registry schemas as well (may be repeated)
    #[arg(long, value_name = "DIR")]
    schemas: Vec<PathBuf>,
}

fn known_region(name: &str) -> Result<String, String> {
    let regions = CATALOG.resources().next().map_or(&[][..], |table| table.regions.0);
    if regions.contains(&name) {
        Ok(name.into())
    } else {
        Err(format!("the known regions are {}", regions.join(", ")))
    }
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let catalog = match &self.schemas[..] {
            [] => CATALOG,
            paths => {
                let (catalog, warnings) = tropopause_codegen::catalog(paths, CATALOG)?;
                warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
                catalog
            }
        };
        let files = find::candidates(&self.paths);
        let check = |file: &Candidate| check_file(file, catalog, &self);
        let checked: Vec<Checked> = match &files[..] {
            // Starting threads would take longer than the check.
            [file] => check(file).into_iter().collect(),
            _ => files.par_iter().filter_map(check).collect(),
        };
        print(&self.format.render(&checked))?;
        if self.format == Format::Human || checked.is_empty() {
            tell(summary(&checked));
        }
        let failed = checked.iter().any(|file| file.report.has_errors());
        Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// What is wrong with a file, or `None` if it is skipped.
fn check_file(file: &Candidate, catalog: Catalog, args: &Check) -> Option<Checked> {
    let read = input::open(&file.path).and_then(|source| Ok((source.parse(catalog)?, source)));
    let (mut template, source) = match read {
        Ok(read) => read,
        Err(Error(report)) => {
            let is_other = report.findings.iter().any(|finding| finding.code == "not-a-template");
            let skip = file.optional && (is_other || !find::is_broken_template(&file.path));
            return (!skip).then(|| Checked::without_lines(report));
        }
    };
    if file.optional && !find::is_template(&template) {
        return None;
    }
    if let Some(region) = &args.region {
        template.region(region);
    }
    let report = template.check();
    Some(match args.format {
        Format::Human => Checked::with_lines(report, &template, &source),
        _ => Checked::without_lines(report),
    })
}

fn summary(checked: &[Checked]) -> String {
    if checked.is_empty() {
        return "No templates found".into();
    }
    let tally = |severity: Severity, noun: &str| {
        count(checked.iter().map(|file| file.report.count(severity)).sum(), noun)
    };
    let (errors, warnings) = (tally(Severity::Error, "error"), tally(Severity::Warning, "warning"));
    format!("Checked {}: {errors}, {warnings}", count(checked.len(), "template"))
}
