//! What several areas' tests need.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file of `tests/cases`.
pub fn case(name: &str) -> PathBuf {
    root().join("tests/cases").join(name)
}

/// The folder of the profile that the tests were built in, such as `target/debug`.
pub fn profile_dir() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().into()
}

/// A binary of the workspace. Cargo builds a package's binaries only for that package's own
/// tests, so the first call builds them all.
pub fn binary(name: &str) -> Command {
    static BUILT: LazyLock<bool> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--quiet", "--workspace", "--target-dir"])
            .arg(profile_dir().parent().unwrap());
        cargo.current_dir(root()).status().unwrap().success()
    });
    assert!(*BUILT, "the workspace does not build");
    Command::new(profile_dir().with_file_name("debug").join(name))
}
