//! Changes to the checkout, held in memory until all of them are known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use toml_edit::DocumentMut;
use tropopause_spec::archive;
use walkdir::WalkDir;

/// Contents by path, with `/` between the parts.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Tree<'a> {
    root: &'a Path,
    /// `None` removes the file.
    pending: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

impl<'a> Tree<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, pending: BTreeMap::new() }
    }

    /// A file as it is on disk, if it is there.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        match fs::read_to_string(self.root.join(path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).with_context(|| format!("cannot read {path}")),
        }
    }

    pub fn toml(&self, path: &str) -> Result<DocumentMut> {
        self.text(path)?.unwrap_or_default().parse().with_context(|| path.to_owned())
    }

    /// The files in a folder as they are on disk.
    pub fn folder(&self, path: &str) -> Result<Files> {
        let folder = self.root.join(path);
        let mut files = Files::new();
        for entry in WalkDir::new(&folder) {
            let entry = entry?;
            if entry.path().is_file() {
                let parts = entry.path().strip_prefix(&folder)?.iter();
                let name = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
                files.insert(name, archive::read(entry.path())?);
            }
        }
        Ok(files)
    }

    pub fn set(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        self.pending.insert(self.root.join(path), Some(content.into()));
    }

    /// Turns a folder that holds `old` into one that holds `new`.
    pub fn set_folder(&mut self, path: &str, old: &Files, new: Files) {
        let folder = self.root.join(path);
        let gone = old.keys().filter(|name| !new.contains_key(*name));
        self.pending.extend(gone.map(|name| (folder.join(name), None)));
        let changed = new.into_iter().filter(|(name, bytes)| old.get(name) != Some(bytes));
        self.pending.extend(changed.map(|(name, bytes)| (folder.join(name), Some(bytes))));
    }

    /// Makes the changes, and with them those of `also`. New contents are written beside their files
    /// first, so that a full disk or a failure of `also` leaves every file as it was.
    pub fn commit(self, also: impl FnOnce() -> Result<()>) -> Result<()> {
        if let Err(error) = self.write_drafts().and_then(|()| also()) {
            for path in self.pending.keys() {
                // Most of them were never written.
                _ = fs::remove_file(draft(path));
            }
            return Err(error);
        }
        for (path, content) in &self.pending {
            let result = match content {
                Some(_) => fs::rename(draft(path), path),
                None => fs::remove_file(path),
            };
            result.with_context(|| format!("cannot replace {}", path.display()))?;
        }
        Ok(())
    }

    fn write_drafts(&self) -> Result<()> {
        for (path, content) in &self.pending {
            let Some(content) = content else { continue };
            let folder = path.parent().unwrap_or(self.root);
            let result = fs::create_dir_all(folder).and_then(|()| fs::write(draft(path), content));
            result.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

fn draft(path: &Path) -> PathBuf {
    path.with_added_extension("draft")
}
