//! JSON and YAML text, in and out.

mod write;
