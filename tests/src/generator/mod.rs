//! From AWS's data, or a user's schemas, to code that compiles.

mod merging;
mod own_types;
mod pinned;
mod regen;
mod schemas;

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("compile_fail/*.rs");
}
