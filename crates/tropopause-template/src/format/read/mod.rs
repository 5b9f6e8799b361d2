//! Reading a template from JSON or YAML, with the place of every key and value.

mod fault;
mod json;
mod plain;
mod tape;
mod yaml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tropopause_core::{Catalog, Origin, Value};

use self::fault::{Fault, MAX_BYTES, place};
use crate::{Error, Finding, Report, Template};

/// A document with none of these is something else than a template.
const SECTIONS: [&str; 8] = [
    "AWSTemplateFormatVersion",
    "Resources",
    "Transform",
    "Parameters",
    "Mappings",
    "Conditions",
    "Rules",
    "Outputs",
];

impl Template {
    /// Reads JSON or YAML text, to be checked against `catalog`. The content tells the format.
    ///
    /// # Errors
    /// The text is malformed, is no template, or is past a limit.
    pub fn parse(text: &str, catalog: Catalog) -> Result<Self, Error> {
        Source::new(None, text.as_bytes())?.parse(catalog)
    }

    /// Reads a JSON or YAML file, to be checked against `catalog`. The content tells the format.
    ///
    /// # Errors
    /// The file cannot be read, is malformed, is no template, or is past a limit.
    pub fn read(path: impl AsRef<Path>, catalog: Catalog) -> Result<Self, Error> {
        Source::open(path.as_ref())?.parse(catalog)
    }

    /// What reading found that the data no longer shows, such as aliases. [`check`](Self::check)
    /// reports these too.
    pub fn reading_warnings(&self) -> Report {
        let from_file = |finding: &&Finding| matches!(finding.origin, Origin::File { .. });
        let findings = self.noted.iter().filter(from_file).cloned().collect();
        Report { file: self.file.clone(), findings }
    }
}

/// The text of a template, for tools that need its lines as well as its data.
#[derive(Clone, Debug)]
pub struct Source {
    name: Option<String>,
    text: String,
}

impl Source {
    /// Whether a file that was found in a folder has an ending that templates are saved under.
    pub fn is_likely_name(path: &std::path::Path) -> bool {
        const EXTENSIONS: [&str; 7] = ["json", "yaml", "yml", "template", "txt", "cfn", "cf"];
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// The text of a file.
    ///
    /// # Errors
    /// The file cannot be read, is not UTF-8, or is over 16 MB.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Self::from_reader(&name, file),
            Err(error) => Err(Fault::unreadable(&error).in_file(Some(name))),
        }
    }

    /// The text that `reader` gives, which reports call `name`.
    ///
    /// # Errors
    /// The text cannot be read, is not UTF-8, or is over 16 MB.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::with_capacity(64 << 10);
        match reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(_) => Self::new(Some(name.into()), &bytes),
            Err(error) => Err(Fault::unreadable(&error).in_file(Some(name.into()))),
        }
    }

    fn new(name: Option<String>, bytes: &[u8]) -> Result<Self, Error> {
        match decode(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(fault) => Err(fault.in_file(name)),
        }
    }

    /// The text, without a byte order mark and with LF for CRLF.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text has comments. A [`Template`] does not keep them.
    pub fn has_comments(&self) -> bool {
        if json::is_json(&self.text) {
            json::has_comments(&self.text)
        } else {
            tape::has_comments(&self.text)
        }
    }

    /// The template that the text holds, to be checked against `catalog`.
    ///
    /// # Errors
    /// The text is malformed, is no template, or is past a limit.
    pub fn parse(&self, catalog: Catalog) -> Result<Template, Error> {
        let fail = |fault: Fault| fault.in_file(self.name.clone());
        let (root, warnings) = if json::is_json(&self.text) {
            (json::parse(&self.text).map_err(fail)?, Vec::new())
        } else {
            yaml::parse(&self.text).map_err(fail)?
        };
        expect_template(&root).map_err(fail)?;
        let mut template = Template::from_value(root, catalog);
        template.file.clone_from(&self.name);
        template.noted = warnings;
        Ok(template)
    }
}

fn decode(bytes: &[u8]) -> Result<String, Fault> {
    if bytes.len() > MAX_BYTES {
        return Err(Fault::too_large(place(1, 1), "the text"));
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Fault::new("not-utf8", place(before.split('\n').count(), column), "the text is not UTF-8")
            .help("save the file with the encoding UTF-8")
    })?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text.to_owned() })
}

fn expect_template(root: &Value) -> Result<(), Fault> {
    let cause = match root.as_map() {
        Some(map) if map.iter().any(|(key, _)| SECTIONS.contains(&key)) => return Ok(()),
        Some(_) => "this is not a CloudFormation template: it has no `Resources`",
        None => "this is not a CloudFormation template: expected a map that holds `Resources`",
    };
    Err(Fault::new("not-a-template", root.origin, cause))
}
