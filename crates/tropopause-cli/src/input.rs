//! Getting a template from a file or from standard input.

use std::path::Path;

use tropopause::{Data, Error, Source, Value};

/// The text at `path`. The path `-` stands for standard input.
pub fn open(path: &Path) -> Result<Source, Error> {
    if path == "-" { Source::from_reader("-", std::io::stdin().lock()) } else { Source::open(path) }
}

/// Shows `see` the value and every value inside it, in order.
pub fn visit<'a>(value: &'a Value, see: &mut impl FnMut(&'a Value)) {
    see(value);
    match &value.data {
        Data::List(items) => items.iter().for_each(|item| visit(item, see)),
        Data::Map(map) => map.iter().for_each(|(_, child)| visit(child, see)),
        _ => {}
    }
}
