//! Reads AWS's specification and registry schemas into one model.

pub mod archive;
pub mod model;
