//! Lists and maps as arguments of setters.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;

use crate::{IntoValue, Json, Map, OneOrMany, Value};

/// A list whose items are of different Rust types. [`list!`](crate::list) makes one.
#[derive(Debug)]
pub struct List<T>(Vec<Value>, PhantomData<fn() -> T>);

impl<T> List<T> {
    /// An empty list.
    pub fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    /// The list with one more item.
    #[must_use]
    pub fn item(mut self, item: impl IntoValue<T>) -> Self {
        self.0.push(item.into_value());
        self
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// A list that mixes literals and expressions: `list!["sg-1", &group, other.group_id()]`.
#[macro_export]
macro_rules! list {
    ($($item:expr),* $(,)?) => { $crate::List::new()$(.item($item))* };
}

/// A map from strings to `T`. An array of pairs is one, and [`map!`](crate::map) makes one whose
/// values are of different Rust types.
#[derive(Debug)]
pub struct MapOf<T>(Map, PhantomData<fn() -> T>);

impl<T> MapOf<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self(Map::new(), PhantomData)
    }

    /// The map with one more entry.
    #[must_use]
    pub fn entry(mut self, key: impl AsRef<str>, value: impl IntoValue<T>) -> Self {
        self.0.push(key.as_ref().to_owned().into(), value.into_value());
        self
    }
}

impl<T> Clone for MapOf<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> Default for MapOf<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Pairs that mix literals and expressions: `map! { "Team" => "data", "Stage" => &stage }`.
/// It fits a map, and tags of either shape.
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => { $crate::MapOf::new()$(.entry($key, $value))* };
}

fn list<T, V: IntoValue<T>>(items: impl IntoIterator<Item = V>) -> Value {
    Value::list(items.into_iter().map(V::into_value).collect())
}

fn map<T, K: AsRef<str>, V: IntoValue<T>>(pairs: impl IntoIterator<Item = (K, V)>) -> Value {
    pairs.into_iter().fold(MapOf::new(), |map, (key, value)| map.entry(key, value)).0.into()
}

/// Lets a collection stand for `$target<T>`, and for `Json` when its items do.
macro_rules! collections {
    ($($target:ident for [$($generics:tt)*] $rust:ty = |$this:ident| $convert:ident($items:expr);)*) => {$(
        impl<T, V: IntoValue<T> + Clone, $($generics)*> IntoValue<$target<T>> for $rust {
            fn into_value(self) -> Value {
                let $this = self;
                collections!(@call $convert, T, $items)
            }
        }

        impl<V: IntoValue<Json> + Clone, $($generics)*> IntoValue<Json> for $rust {
            fn into_value(self) -> Value {
                let $this = self;
                collections!(@call $convert, Json, $items)
            }
        }
    )*};
    (@call list, $target:ty, $items:expr) => { list::<$target, _>($items) };
    (@call map, $target:ty, $items:expr) => { map::<$target, _, _>($items) };
}

collections! {
    Vec for [const N: usize] [V; N] = |items| list(items);
    Vec for [const N: usize] &[V; N] = |items| list(items.iter().cloned());
    Vec for [] Vec<V> = |items| list(items);
    Vec for [] &Vec<V> = |items| list(items.iter().cloned());
    Vec for [] &[V] = |items| list(items.iter().cloned());
    MapOf for [K: AsRef<str>, const N: usize] [(K, V); N] = |pairs| map(pairs);
    MapOf for [K: AsRef<str>, const N: usize] &[(K, V); N] = |pairs| map(borrowed(pairs));
    MapOf for [K: AsRef<str>] Vec<(K, V)> = |pairs| map(pairs);
    MapOf for [K: AsRef<str>] &Vec<(K, V)> = |pairs| map(borrowed(pairs));
    MapOf for [K: AsRef<str>] &[(K, V)] = |pairs| map(borrowed(pairs));
    MapOf for [K: AsRef<str>] BTreeMap<K, V> = |pairs| map(pairs);
    // Sorted, since the same template must always give the same bytes.
    MapOf for [K: AsRef<str> + Ord, S] HashMap<K, V, S> = |pairs| map(BTreeMap::from_iter(pairs));
}

/// Lets a list stand where one item would do too.
macro_rules! many {
    ($([$($generics:tt)*] $rust:ty;)*) => {$(
        impl<T, V: IntoValue<T> + Clone, $($generics)*> IntoValue<OneOrMany<T>> for $rust {
            fn into_value(self) -> Value {
                IntoValue::<Vec<T>>::into_value(self)
            }
        }
    )*};
}

many! {
    [const N: usize] [V; N];
    [const N: usize] &[V; N];
    [] Vec<V>;
    [] &Vec<V>;
    [] &[V];
}

fn borrowed<K, V: Clone>(pairs: &[(K, V)]) -> impl Iterator<Item = (&K, V)> {
    pairs.iter().map(|(key, value)| (key, value.clone()))
}

impl<T> IntoValue<Vec<T>> for List<T> {
    fn into_value(self) -> Value {
        Value::list(self.0)
    }
}

impl<T> IntoValue<OneOrMany<T>> for List<T> {
    fn into_value(self) -> Value {
        Value::list(self.0)
    }
}

impl IntoValue<Json> for List<Json> {
    fn into_value(self) -> Value {
        Value::list(self.0)
    }
}

impl<T> IntoValue<MapOf<T>> for MapOf<T> {
    fn into_value(self) -> Value {
        self.0.into()
    }
}

impl IntoValue<Json> for MapOf<Json> {
    fn into_value(self) -> Value {
        self.0.into()
    }
}

impl<T: crate::KeyValue> IntoValue<Vec<T>> for MapOf<String> {
    fn into_value(self) -> Value {
        list::<T, _>(
            self.0.entries.into_iter().map(|entry| (Value::string(entry.key), entry.value)),
        )
    }
}

/// Lets a `list![]` or a `map!{}` that is kept in a variable be used again, by reference.
macro_rules! reused {
    ($([$($generics:tt)*] $rust:ty => $target:ty;)*) => {$(
        impl<$($generics)*> IntoValue<$target> for &$rust {
            fn into_value(self) -> Value {
                IntoValue::<$target>::into_value(self.clone())
            }
        }
    )*};
}

reused! {
    [T] List<T> => Vec<T>;
    [T] List<T> => OneOrMany<T>;
    [] List<Json> => Json;
    [T] MapOf<T> => MapOf<T>;
    [] MapOf<Json> => Json;
    [T: crate::KeyValue] MapOf<String> => Vec<T>;
}
