//! Turns AWS's data into the files of `spec/`, in memory.

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use toml_edit::{DocumentMut, Item, Table, value};
use tropopause_spec::SPECIFICATION_FILE;
use tropopause_spec::archive::{self, SchemaFiles};

use super::facts;
use super::tree::Files;

const SCHEMAS: &str = "schemas/";
const REGIONS: &str = "regions.json";
const SOURCES: &str = "sources.toml";
const VERSION: &str = "ResourceSpecificationVersion";

const SOURCES_HEADER: &str = "\
# Where AWS's data in this folder came from. `cargo xtask update` writes this file.
# The schemas' checksum is of the pinned files: `LC_ALL=C sh -c 'cat regions.json schemas/*' | sha256sum`.
";

/// Puts the specification in `spec`, with a record of it.
pub fn specification(spec: &mut Files, bytes: Vec<u8>, source: &str) -> Result<()> {
    let bytes = archive::gunzip_if_needed(bytes)?;
    let json = archive::parse_json(&bytes)?;
    let types = json["ResourceTypes"].as_object();
    ensure!(types.is_some_and(|types| !types.is_empty()), "it has no `ResourceTypes`");
    let version = json[VERSION].as_str();
    let record = Record {
        edition: version.map(|version| ("version", version)),
        source,
        licence: "Data of Amazon Web Services; the file states no licence",
        sha256: sha256([&bytes]),
    };
    record.write(spec, "specification")?;
    spec.insert(SPECIFICATION_FILE.to_owned(), bytes);
    Ok(())
}

/// Replaces the schemas and regions in `spec`, with a record of them.
pub fn schemas(spec: &mut Files, schemas: &SchemaFiles, source: &str) -> Result<()> {
    let mut pinned = Files::from([(REGIONS.to_owned(), schemas.regions_json())]);
    for (name, bytes) in &schemas.files {
        let schema = archive::parse_json(bytes).with_context(|| name.clone())?;
        let ty = schema["typeName"].as_str();
        let ty = ty.with_context(|| format!("{name} is not a schema: it has no `typeName`"))?;
        let path = schema_path(ty).with_context(|| name.clone())?;
        ensure!(!pinned.contains_key(&path), "{name} is a second schema of {ty}");
        pinned.insert(path, facts::text(schema).into_bytes());
    }
    let record = Record {
        edition: schemas.date.as_deref().map(|date| ("date", date)),
        source,
        licence: if schemas.regions.is_empty() {
            "Data of Amazon Web Services; the files state no licence"
        } else {
            "MIT-0, as distributed by Amazon Web Services in cfn-lint"
        },
        sha256: sha256(pinned.values()),
    };
    record.write(spec, "schemas")?;
    spec.retain(|path, _| !path.starts_with(SCHEMAS));
    spec.append(&mut pinned);
    Ok(())
}

/// What reports call the data in `spec`, such as "236.0.0 with the schemas of 2026-12-17".
pub fn label(spec: &Files) -> Result<String> {
    let sources = sources(spec)?;
    let field = |table: &str, key: &str| sources.get(table)?.get(key)?.as_str();
    // The file itself is asked, since one that was dropped in has no record.
    let json = spec.get(SPECIFICATION_FILE).and_then(|bytes| archive::parse_json(bytes).ok());
    let version = json.as_ref().and_then(|json| json[VERSION].as_str()).unwrap_or("no version");
    Ok(match field("schemas", "date").or(field("schemas", "source")) {
        Some(schemas) => format!("{version} with the schemas of {schemas}"),
        None => version.to_owned(),
    })
}

/// Whether the specification is the one on record, and not one that was dropped in.
pub fn is_on_record(spec: &Files) -> Result<bool> {
    let pinned = spec.get(SPECIFICATION_FILE).map(|bytes| sha256([bytes]));
    Ok(recorded_sha256(&sources(spec)?, "specification") == pinned.as_deref())
}

fn recorded_sha256<'a>(sources: &'a DocumentMut, table: &str) -> Option<&'a str> {
    sources.get(table)?.get("sha256")?.as_str()
}

/// The name becomes a path, so it must be a type name and nothing else.
fn schema_path(ty: &str) -> Result<String> {
    let parts: Vec<_> = ty.split("::").collect();
    let is_word = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric());
    ensure!(parts.len() >= 3 && parts.iter().all(is_word), "{ty:?} is not a resource type's name");
    Ok(format!("{SCHEMAS}{}.json", parts.join("-").to_ascii_lowercase()))
}

fn sha256<'a>(parts: impl IntoIterator<Item = &'a Vec<u8>>) -> String {
    let digest = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One table of `sources.toml`.
struct Record<'a> {
    edition: Option<(&'static str, &'a str)>,
    source: &'a str,
    licence: &'static str,
    sha256: String,
}

impl Record<'_> {
    /// The same data from another place keeps its record, so that nothing changes.
    fn write(self, spec: &mut Files, table: &str) -> Result<()> {
        let mut sources = sources(spec)?;
        if recorded_sha256(&sources, table) == Some(&self.sha256) {
            return Ok(());
        }
        let fields = [("source", self.source), ("licence", self.licence), ("sha256", &self.sha256)];
        let fields = self.edition.into_iter().chain(fields);
        sources[table] =
            Item::Table(fields.map(|(key, text)| (key, value(text))).collect::<Table>());
        let tables = sources.iter().map(|(name, fields)| format!("\n[{name}]\n{fields}"));
        let text = SOURCES_HEADER.to_owned() + &tables.collect::<String>();
        spec.insert(SOURCES.to_owned(), text.into_bytes());
        Ok(())
    }
}

fn sources(spec: &Files) -> Result<DocumentMut> {
    let bytes = spec.get(SOURCES).map_or(&[][..], Vec::as_slice);
    str::from_utf8(bytes)?.parse().context("spec/sources.toml")
}
