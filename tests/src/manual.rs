//! Every Rust sample of the README and the manual is a doctest.

macro_rules! pages {
    ($($module:ident = $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $module {}
    )*};
}

pages! {
    readme = "README.md",
    architecture = "docs/architecture.md",
    benchmarks = "docs/benchmarks.md",
    checks = "docs/checks.md",
    cli = "docs/cli.md",
    from_troposphere = "docs/from-troposphere.md",
    hooks = "docs/hooks.md",
    import = "docs/import.md",
    own_types = "docs/own-types.md",
    templates = "docs/templates.md",
    updating = "docs/updating.md",
}
