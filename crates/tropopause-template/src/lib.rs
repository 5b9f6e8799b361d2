//! CloudFormation templates: building them, checking them, reading and writing them.
//!
//! Depend on the crate `tropopause`, which re-exports all of this.

mod check;
mod format;
mod language;
mod report;

pub use check::*;
#[cfg(feature = "read")]
pub use format::Source;
pub use language::*;
pub use report::*;
