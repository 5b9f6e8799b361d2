//! A map that keeps its author's order.

use crate::{Mark, Origin, Text, Value};

/// Entries in the order they were written.
///
/// A look-up scans them, which is fastest for the handful that most maps hold. Code that looks up
/// every key of a map of unbounded size indexes it first.
#[derive(Clone, Default, PartialEq)]
pub struct Map {
    /// The entries. The checker reports a key that stands twice.
    pub entries: Vec<Entry>,
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Text,
    /// Where the key was written.
    pub origin: Origin,
    /// The value.
    pub value: Value,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value == other.value
    }
}

impl Map {
    /// An empty map.
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries.iter().map(|entry| (&*entry.key, &entry.value))
    }

    /// The index of `key` among the entries.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key == key)
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|index| &self.entries[index].value)
    }

    /// The value under `key`, to change it.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|index| &mut self.entries[index].value)
    }

    /// Appends an entry without looking for its key. An omitted value adds nothing.
    pub fn push(&mut self, key: Text, value: Value) {
        if value.mark != Mark::Omitted {
            self.entries.push(Entry { key, origin: value.origin, value });
        }
    }

    /// Sets `key`, which keeps its place if it is there already. An omitted value removes it.
    pub fn insert(&mut self, key: Text, value: Value) {
        match self.position(&key) {
            Some(index) if value.mark == Mark::Omitted => drop(self.entries.remove(index)),
            Some(index) => self.entries[index] = Entry { key, origin: value.origin, value },
            None => self.push(key, value),
        }
    }

    /// Takes `key` out, and keeps the order of the rest.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|index| self.entries.remove(index).value)
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
