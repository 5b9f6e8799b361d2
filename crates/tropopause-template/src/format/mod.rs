//! JSON and YAML text, in and out.
