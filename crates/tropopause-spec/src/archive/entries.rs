//! The JSON files of a folder or an archive, with guards on their names and sizes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{check_size, gunzip_if_needed, is_markup, read_limited, without_mark};

/// Contents by relative path, with `/` between the parts.
pub(super) type Entries = BTreeMap<String, Vec<u8>>;

const MAX_ENTRIES: usize = 100_000;

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

pub(super) fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar") && bytes[..100].contains(&0)
}

pub(super) fn of_file(name: &str, bytes: Vec<u8>) -> Result<Entries> {
    let bytes = gunzip_if_needed(bytes)?;
    let text = without_mark(&bytes).trim_ascii_start();
    if is_zip(&bytes) {
        of_zip(&bytes)
    } else if is_tar(&bytes) {
        of_tar(&bytes, is_json)
    } else if text.starts_with(b"{") {
        Ok(Entries::from([(name.to_owned(), bytes)]))
    } else if text.is_empty() {
        bail!("it is empty")
    } else if is_markup(text) {
        bail!("it is an HTML or XML page, not an archive")
    } else {
        bail!("it is not a zip, a .tar.gz or a JSON schema")
    }
}

pub(super) fn of_folder(root: &Path) -> Result<Entries> {
    let mut found = Collector::new(is_json);
    let mut folders = vec![(root.to_owned(), String::new())];
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if is_clutter(&name) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                folders.push((entry.path(), name + "/"));
            } else if is_json(&name) {
                let file = File::open(entry.path()).with_context(|| name.clone())?;
                found.add(&name, file.metadata()?.len(), file)?;
            }
        }
    }
    Ok(found.entries)
}

fn of_zip(bytes: &[u8]) -> Result<Entries> {
    let mut zip =
        zip::ZipArchive::new(Cursor::new(bytes)).context("the zip is damaged or cut short")?;
    let mut found = Collector::new(is_json);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).context("the zip is damaged")?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        ensure!(!entry.is_symlink(), "the entry {name:?} is unsafe: it is a link");
        found.add(&name, entry.size(), entry)?;
    }
    Ok(found.entries)
}

pub(super) fn of_tar(bytes: &[u8], wanted: fn(&str) -> bool) -> Result<Entries> {
    let mut found = Collector::new(wanted);
    for entry in tar::Archive::new(bytes).entries()? {
        let entry = entry.context("the tar file is damaged or cut short")?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        ensure!(entry.link_name_bytes().is_none(), "the entry {name:?} is unsafe: it is a link");
        found.add(&name, entry.size(), entry)?;
    }
    Ok(found.entries)
}

struct Collector {
    wanted: fn(&str) -> bool,
    entries: Entries,
    count: usize,
    bytes: u64,
}

impl Collector {
    fn new(wanted: fn(&str) -> bool) -> Self {
        Self { wanted, entries: Entries::new(), count: 0, bytes: 0 }
    }

    /// Checks any entry, and keeps it if it is wanted.
    fn add(&mut self, name: &str, size: u64, content: impl Read) -> Result<()> {
        let name = relative_name(name)?;
        self.count += 1;
        ensure!(self.count <= MAX_ENTRIES, "it has more than the limit of {MAX_ENTRIES} files");
        self.bytes = self.bytes.saturating_add(size);
        check_size(self.bytes).with_context(|| format!("unpacking {name:?}"))?;
        if !(self.wanted)(&name) || is_clutter(&name) {
            return Ok(());
        }
        // The stated size is only the archive's word, so read one byte more to test it.
        let bytes = read_limited(content.take(size + 1))
            .with_context(|| format!("cannot unpack {name:?}"))?;
        ensure!(bytes.len() as u64 == size, "{name:?} does not have its stated size");
        ensure!(!self.entries.contains_key(&name), "it holds {name:?} twice");
        self.entries.insert(name, bytes);
        Ok(())
    }
}

/// An archive that tries to leave its folder is not one of AWS's, so none of it is trusted.
fn relative_name(name: &str) -> Result<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    ensure!(
        !absolute && !parts.contains(&"..") && !name.contains(char::is_control),
        "the entry {name:?} has an unsafe name"
    );
    Ok(parts.join("/"))
}

fn is_json(name: &str) -> bool {
    name.ends_with(".json")
}

/// What editors, git and macOS leave beside the real files.
fn is_clutter(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}
