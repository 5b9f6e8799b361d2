//! `cargo xtask bench`: us and a peer, on the same work, in the same run.

mod growth;
mod lab;
mod rows;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use lab::Lab;
use rows::ROWS;

/// Measures us and the peers, and prints the medians and their ratio.
#[derive(clap::Args)]
pub struct Bench {
    /// The rows to measure. With none, all are.
    #[arg(value_name = "ROW", value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.name)))]
    rows: Vec<String>,
    /// Print `[{"name", "ours", "peer", "ratio"}]`, with times in seconds.
    #[arg(long)]
    json: bool,
    /// The templates for the `check` rows, in place of copies of what the examples print.
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// Time our other commands on inputs of three sizes, and no peer.
    #[arg(long, conflicts_with_all = ["rows", "json", "templates"])]
    growth: bool,
}

impl Bench {
    pub fn run(self, root: &Path) -> Result<ExitCode> {
        let lab = Lab::new(root, self.templates)?;
        if self.growth {
            growth::print(&lab)?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut results = Vec::new();
        for row in ROWS
            .iter()
            .filter(|row| self.rows.is_empty() || self.rows.iter().any(|name| name == row.name))
        {
            eprintln!("measuring {}", row.name);
            results.push((row, (row.measure)(&lab)?));
        }

        if self.json {
            let objects = results.iter().map(|(row, times)| {
                serde_json::json!({ "name": row.name, "ours": times.ours, "peer": times.peer, "ratio": times.ours / times.peer })
            });
            println!("{:#}", serde_json::Value::from_iter(objects));
        } else {
            println!(
                "{:<15} {:>9} {:>9} {:>7} {:>6}  against",
                "name", "ours", "peer", "ratio", "goal"
            );
            for (row, times) in &results {
                let (ours, peer, ratio) =
                    (duration(times.ours), duration(times.peer), times.ours / times.peer);
                println!(
                    "{:<15} {ours:>9} {peer:>9} {ratio:>7.3} {:>6}  {}{}",
                    row.name, row.goal, row.peer, times.note
                );
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}
