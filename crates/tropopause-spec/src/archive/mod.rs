//! Gets schemas out of the folders and archives that they come in.
//!
//! Everything is read into memory, up to [`MAX_BYTES`]. No name in an archive reaches the disk.

mod entries;
mod layout;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

/// The most that one input may hold, packed or unpacked. AWS's largest is a tenth of it.
pub const MAX_BYTES: u64 = 256 << 20;

/// A set of registry schemas, not yet parsed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SchemaFiles {
    /// Each schema's bytes, by its path in the folder or archive.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The regions of each resource type. Only the enhanced schemas say.
    pub regions: BTreeMap<String, BTreeSet<String>>,
    /// The day when the set was built, if it says.
    pub date: Option<String>,
}

impl SchemaFiles {
    /// The regions as `spec/regions.json` has them, one line per type.
    pub fn regions_json(&self) -> Vec<u8> {
        let line = |regions: &BTreeSet<String>| Vec::from_iter(regions.iter().cloned()).join(" ");
        let lines = self.regions.iter().map(|(ty, regions)| (ty.clone(), line(regions)));
        format!("{:#}\n", serde_json::Value::from_iter(lines)).into_bytes()
    }
}

/// Reads the schemas in a folder, a zip (plain, enhanced or cfn-lint's wheel), a `.tar.gz` or a
/// single JSON file.
pub fn schema_files(path: &Path) -> Result<SchemaFiles> {
    let files = if path.is_dir() {
        entries::of_folder(path).and_then(layout::select)
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        unpack_schemas(&name, read(path)?)
    };
    files.with_context(|| format!("cannot read the schemas in {}", path.display()))
}

/// As [`schema_files`], for a file called `name` that is already in memory.
pub fn unpack_schemas(name: &str, bytes: Vec<u8>) -> Result<SchemaFiles> {
    layout::select(entries::of_file(name, bytes)?)
}

/// Every file of a tar file that is in memory, by its path.
pub(crate) fn untar(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>> {
    entries::of_tar(bytes, |_| true)
}

/// The date in the `version.json` of the enhanced schemas.
pub fn schema_date(bytes: &[u8]) -> Result<Option<String>> {
    let version = parse_json(bytes).context("version.json")?;
    let time = version["schema_date"].as_str();
    Ok(time.and_then(|time| time.split('T').next()).map(str::to_owned))
}

/// Whether the bytes begin as a zip or a tar file does.
pub fn is_archive(bytes: &[u8]) -> bool {
    entries::is_zip(bytes) || entries::is_tar(bytes)
}

/// Reads a file of at most [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let open = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        read_limited(file)
    };
    open().with_context(|| format!("cannot read {}", path.display()))
}

/// Unpacks gzipped bytes, and returns any others as they are.
pub fn gunzip_if_needed(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    read_limited(MultiGzDecoder::new(&bytes[..])).context("cannot unpack the gzip data")
}

/// Parses JSON that may begin with a byte order mark.
pub fn parse_json(bytes: &[u8]) -> Result<serde_json::Value> {
    let text = without_mark(bytes);
    ensure!(!text.trim_ascii().is_empty(), "it is empty");
    ensure!(!is_markup(text), "it is an HTML or XML page, not JSON");
    serde_json::from_slice(text).context("it is not valid JSON")
}

/// Refuses a size past [`MAX_BYTES`].
pub fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Ok(())
}

/// Reads to the end, but never much past [`MAX_BYTES`].
pub fn read_limited(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// `bytes` less a byte order mark.
pub(crate) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Servers and proxies answer with such a page, at times with status 200.
fn is_markup(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"<")
}
