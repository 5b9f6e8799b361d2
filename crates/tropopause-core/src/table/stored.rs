//! A resource's tables as a `static` of generated code.

use std::sync::OnceLock;

use super::text::{Part, Reader};
use crate::{Hook, ResourceTable};

/// The tables of one resource type. They are read from their text when they are first used.
pub struct StaticTable {
    name: &'static str,
    text: &'static str,
    regions: &'static [&'static str],
    hooks: &'static [Hook],
    table: OnceLock<&'static ResourceTable>,
}

impl StaticTable {
    /// The tables that [`ResourceTable::to_text`] gave as `text`, with the regions that its bits
    /// stand for and the hooks that it names.
    pub const fn new(
        name: &'static str,
        regions: &'static [&'static str],
        hooks: &'static [Hook],
        text: &'static str,
    ) -> Self {
        Self { name, text, regions, hooks, table: OnceLock::new() }
    }

    /// The resource type's name. It needs no reading.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The tables.
    pub fn get(&self) -> &'static ResourceTable {
        self.table.get_or_init(|| {
            let words = self.text.split_ascii_whitespace().peekable();
            let table = ResourceTable::read(&mut Reader {
                words,
                regions: self.regions,
                hooks: self.hooks,
            });
            Box::leak(Box::new(
                table.expect("this version of tropopause generated the table; generate it again"),
            ))
        })
    }
}

impl From<&'static ResourceTable> for StaticTable {
    fn from(table: &'static ResourceTable) -> Self {
        Self { table: table.into(), ..Self::new(table.name(), &[], &[], "") }
    }
}

impl std::ops::Deref for StaticTable {
    type Target = ResourceTable;

    fn deref(&self) -> &ResourceTable {
        self.get()
    }
}

impl std::fmt::Debug for StaticTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("StaticTable").field(&self.name).finish()
    }
}

impl ResourceTable {
    /// These tables as text for [`StaticTable::new`]. It is ASCII and has no `"`.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text + "\n"
    }
}
