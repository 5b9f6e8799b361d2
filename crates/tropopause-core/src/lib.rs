//! The thin runtime under tropopause's generated types: the document model, the props tables,
//! the traits [`AWSObject`] and [`AWSProperty`], and what validator hooks see.
//!
//! Depend on the crate `tropopause`, which re-exports all of this.

mod function;
mod map;
mod path;
mod table;
mod typed;
mod value;
mod view;

pub use function::{FOR_EACH, Function, SubPart, sub_parts};
pub use map::{Entry, Map};
pub use path::Path;
pub use table::*;
pub use typed::*;
pub use value::{Data, Mark, Origin, Text, Value};
pub use view::{Hook, Inspection, View};
