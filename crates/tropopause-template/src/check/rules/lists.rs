//! Rules about lists.

use std::hash::{DefaultHasher, Hash, Hasher};

use tropopause_core::{Data, Rule, Value, View};

use super::{Judge, Verdict, and};
use crate::check::code;
use crate::check::fault::{Fault, counted, listed};
use crate::check::names::is_opaque;

impl Judge<'_, '_> {
    pub(super) fn list(self, rule: &Rule, view: View<'_>, value: &Value) -> Verdict {
        let written = value.as_list()?;
        let is_certain = |item: &&Value| item.as_if().is_none() && !item.is_no_value();
        match *rule {
            // Most lists are within bounds whatever their conditions say, and need no scenarios.
            Rule::MinItems(least)
                if written.iter().filter(is_certain).count() >= least as usize =>
            {
                Some(true)
            }
            Rule::MaxItems(most) | Rule::MaxUniqueItems(most) if written.len() <= most as usize => {
                Some(true)
            }
            Rule::Unique | Rule::UniqueKeys(_) if written.len() < 2 => Some(true),
            Rule::MinItems(least) => {
                let items = view.items()?;
                let is_untold = written.iter().any(is_opaque) || items.len() >= least as usize;
                let set = items.iter().filter(|item| item.is_set()).count();
                (set >= least as usize || !is_untold)
                    .then(|| self.count(value, set, Bound::Least(least), "item"))?
            }
            Rule::MaxItems(most) => {
                let items = view.items()?;
                let set = items.iter().filter(|item| item.is_set()).count();
                (set > most as usize || items.len() <= most as usize)
                    .then(|| self.count(value, set, Bound::Most(most), "item"))?
            }
            Rule::MaxUniqueItems(most) => {
                let mut items = view.items()?;
                items.retain(|item| item.is_set());
                let count = items.len() - repeats(&items, &[]).len();
                self.count(value, count, Bound::Most(most), "different item").filter(|holds| !holds)
            }
            Rule::Unique => self.unique(&view.items()?, &[]),
            Rule::UniqueKeys(keys) => self.unique(&view.items()?, keys),
            Rule::Each(rules) => {
                let verdicts = view.items()?.into_iter().map(|item| self.inner().all(rules, item));
                verdicts.fold(Some(true), and)
            }
            Rule::Item(index, rules) => {
                let items = view.items()?;
                let mut before = items.iter().take(index as usize);
                before.all(|item| item.is_set()).then_some(())?;
                items.get(index as usize).map_or(Some(true), |item| self.inner().all(rules, *item))
            }
            Rule::Contains(rules) => {
                let misses = |item| self.inner().quiet().all(rules, item).map(|holds| !holds);
                let all_miss = view.items()?.into_iter().map(misses).fold(Some(true), and)?;
                self.ensure(!all_miss, &|| Fault::new(value, code::INVALID_VALUE, lacking(rules)))
            }
            _ => None,
        }
    }

    pub(super) fn count(self, value: &Value, count: usize, bound: Bound, noun: &str) -> Verdict {
        let (holds, words, limit) = match bound {
            Bound::Least(limit) => (count >= limit as usize, "at least", limit),
            Bound::Most(limit) => (count <= limit as usize, "at most", limit),
        };
        self.ensure(holds, &|| {
            let message = format!("expected {words} {}", counted(limit as usize, noun));
            let quote = crate::check::fault::Quote::Found(count.to_string());
            Fault { quote, ..Fault::new(value, code::ITEM_COUNT, message) }
        })
    }

    fn unique(self, items: &[View<'_>], keys: &[&str]) -> Verdict {
        let mut verdict = items.iter().all(|item| item.text().is_some()).then_some(true);
        for item in repeats(items, keys) {
            verdict = self.ensure(false, &|| match keys {
                [] => Fault::new(item, code::DUPLICATE_ITEM, "an earlier item is the same"),
                _ => {
                    let message = format!("an earlier item has the same {}", listed(keys, "and"));
                    Fault::new(item, code::DUPLICATE_ITEM, message)
                }
            });
        }
        verdict
    }
}

#[derive(Clone, Copy)]
pub(super) enum Bound {
    Least(u32),
    Most(u32),
}

fn lacking(rules: &[Rule]) -> String {
    match rules {
        [Rule::Values(values)] => format!("the list must hold {}", listed(values, "or")),
        _ => "the list lacks an item of a kind that it must hold".into(),
    }
}

/// The value of a view that is set, be it a function: equal functions yield equal values.
fn written(view: View<'_>) -> Option<&Value> {
    view.known().or(view.unresolved()).filter(|value| !is_opaque(value))
}

/// The items that repeat an earlier one in all of `keys`, or in everything if there are no keys.
fn repeats<'v>(items: &[View<'v>], keys: &[&str]) -> Vec<&'v Value> {
    const WORTH_SORTING: usize = 8;
    let key_of = |item: View<'v>, key| written(item.get(key)).filter(|it| it.as_text() != Some(""));
    let are_same = |&a: &View<'v>, &b: &View<'v>| match keys {
        [] => written(a).is_some_and(|a| Some(a) == written(b)),
        _ => keys.iter().all(|key| key_of(a, key).is_some_and(|a| Some(a) == key_of(b, key))),
    };
    if items.len() < WORTH_SORTING {
        let repeats = |(index, item): &(usize, &View<'v>)| {
            items[..*index].iter().any(|earlier| are_same(earlier, item))
        };
        return items
            .iter()
            .enumerate()
            .filter(repeats)
            .filter_map(|(_, it)| written(*it))
            .collect();
    }
    let mut hashes = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let mut hasher = DefaultHasher::new();
        let whole = written(*item).filter(|_| keys.is_empty());
        for part in whole.into_iter().chain(keys.iter().filter_map(|key| key_of(*item, key))) {
            hash(part, &mut hasher);
        }
        hashes.push((hasher.finish(), index));
    }
    hashes.sort_unstable();
    let pairs = hashes.windows(2).map(|pair| (&items[pair[0].1], &items[pair[1].1]));
    pairs.filter(|(a, b)| are_same(a, b)).filter_map(|(_, later)| written(*later)).collect()
}

fn hash(value: &Value, hasher: &mut DefaultHasher) {
    match &value.data {
        Data::List(items) => items.iter().for_each(|item| hash(item, hasher)),
        Data::Map(map) => map.iter().for_each(|(key, value)| {
            key.hash(hasher);
            hash(value, hasher);
        }),
        _ => value.as_text().hash(hasher),
    }
}
