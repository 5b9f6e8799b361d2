//! Reads AWS's specification and registry schemas into one model.

pub mod archive;
pub mod diff;
pub mod model;

mod merge;
mod names;
mod patch;
mod pattern;
mod schema;
mod shapes;
mod sources;
mod specification;
mod tables;
mod target;

pub use model::Model;
pub use names::Names;
pub use schema::read_own_types;
pub use sources::{SPECIFICATION_FILE, Source, Sources};
pub use target::Target;
