//! Where AWS's data comes from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tropopause_spec::archive::{self, SchemaFiles};

use super::download::{Downloader, public};

pub const ENHANCED_SCHEMAS: &str = "https://github.com/aws-cloudformation/\
    resource-provider-enhanced-schemas/releases/download/latest/schemas-cfn-lint.zip";

#[derive(Debug, PartialEq)]
pub enum Source {
    Path(PathBuf),
    Url(String),
}

impl Source {
    /// A path or an address.
    pub fn new(argument: &str) -> Self {
        if argument.starts_with("https://") || argument.starts_with("http://") {
            Self::Url(argument.to_owned())
        } else {
            Self::Path(argument.into())
        }
    }

    /// A path, an address, a version or `latest`.
    pub fn of_specification(argument: &str) -> Self {
        let is_version = argument == "latest" || semver::Version::parse(argument).is_ok();
        if !is_version || Path::new(argument).is_file() {
            return Self::new(argument);
        }
        let file = "gzip/CloudFormationResourceSpecification.json";
        Self::Url(format!("https://d1uauaxba7bl26.cloudfront.net/{argument}/{file}"))
    }

    /// What `sources.toml` may say of it: no folder of this machine, and no secret.
    pub fn record(&self) -> String {
        match self {
            Self::Path(path) => path.file_name().unwrap_or(".".as_ref()).display().to_string(),
            Self::Url(url) => public(url),
        }
    }

    pub fn bytes(&self, downloader: &Downloader) -> Result<Vec<u8>> {
        match self {
            Self::Path(path) => archive::read(path),
            Self::Url(url) => downloader.get(url),
        }
    }

    pub fn schemas(&self, downloader: &Downloader) -> Result<SchemaFiles> {
        let url = match self {
            Self::Path(path) => return archive::schema_files(path),
            Self::Url(url) => url,
        };
        let mut schemas = archive::unpack_schemas(&self.record(), downloader.get(url)?)
            .with_context(|| format!("cannot read the schemas in {self}"))?;
        // The enhanced zip has its date in a file beside it. A mirror may lack that.
        if schemas.date.is_none() && !schemas.regions.is_empty() {
            let folder = public(url).rsplit_once('/').unwrap_or_default().0.to_owned();
            let version = downloader.get(&format!("{folder}/version.json"));
            match version.and_then(|bytes| archive::schema_date(&bytes)) {
                Ok(date) => schemas.date = date,
                Err(error) => eprintln!("warning: the schemas' date is not known: {error:#}"),
            }
        }
        Ok(schemas)
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Url(url) => f.write_str(&public(url)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn a_version_stands_for_its_address() {
        for version in ["latest", "215.0.0"] {
            let address = Source::of_specification(version).record();
            let end = format!(".net/{version}/gzip/CloudFormationResourceSpecification.json");
            assert!(address.starts_with("https://") && address.ends_with(&end), "{address}");
        }
        assert_eq!(Source::of_specification("215.0.0.json"), Source::Path("215.0.0.json".into()));
    }

    #[test]
    fn a_record_holds_no_folder_and_no_secret() {
        assert_eq!(Source::new("/home/me/schemas.zip").record(), "schemas.zip");
        let signed = Source::new("https://me:secret@example.com/a@b/schemas.zip?signature=secret");
        assert_eq!(signed.record(), "https://example.com/a@b/schemas.zip");
    }
}
