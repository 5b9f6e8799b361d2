//! The diff of two versions of AWS's data. `update` has its tests in xtask.

mod cases;
mod changes;
mod command;
mod markdown;
mod verdicts;

use serde_json::Value;
use tropopause_codegen::names::SPELLING;
use tropopause_spec::Sources;
use tropopause_spec::diff::{Diff, Side};

/// A side that has these registry schemas, each with its type's name.
fn side(schemas: impl IntoIterator<Item = (impl Into<String>, Value)>) -> Side {
    let file = |(index, (name, mut schema)): (usize, (_, Value))| {
        schema["typeName"] = Value::String(Into::into(name));
        (format!("schemas/{index}.json"), schema.to_string().into_bytes())
    };
    Side::new("test", &Sources::from_files(schemas.into_iter().enumerate().map(file).collect()))
        .unwrap()
}

fn diff(old: &Side, new: &Side) -> Diff {
    Diff::new(old, new, SPELLING)
}

/// The diff between two schemas of `AWS::Test::Thing`.
fn thing_diff(old: Value, new: Value) -> Diff {
    diff(&side([("AWS::Test::Thing", old)]), &side([("AWS::Test::Thing", new)]))
}

/// Each change as its kind, its name within the resource, and its words.
fn lines(diff: &Diff) -> Vec<String> {
    let line = |change: &tropopause_spec::diff::Change| {
        let name = change.name.split_once('.').map_or(change.name.as_str(), |(_, inner)| inner);
        format!("{}: {name} {}", change.kind.words().0, change.detail)
    };
    diff.changes.iter().map(line).collect()
}
