//! What the examples share.

use tropopause::{Error, Template};

/// Prints the template as JSON, or as YAML if the program was given `--yaml`.
///
/// # Errors
/// The template's faults.
pub fn print(template: &Template) -> Result<(), Error> {
    let wants_yaml = std::env::args().any(|argument| argument == "--yaml");
    print!("{}", if wants_yaml { template.to_yaml()? } else { template.to_json()? });
    Ok(())
}
