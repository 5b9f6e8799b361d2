//! The section `Mappings`, and `Fn::FindInMap`.

use tropopause_core::{Entry, Function, Map, Type, Value};

use super::fault::{Fault, quoted};
use super::grammar::{ANY, TEXT, TEXT_OR_TEXTS};
use super::names::{Names, is_expansion};
use super::sections::MOST_MEMBERS;
use super::yields::Form;
use super::{Checker, code};

impl<'a> Checker<'a> {
    pub(super) fn mapping(&mut self, mapping: &'a Entry) {
        for row in self.mapping_level(&mapping.value, ".-") {
            for cell in self.mapping_level(row, "") {
                // The language extensions look values up themselves, and take more than strings.
                let is_free = self.names.has_language_extensions;
                self.constant(cell, if is_free { ANY } else { Type(TEXT_OR_TEXTS, &[]) });
            }
        }
    }

    /// The values of one level of a mapping, whose keys may hold `punctuation`.
    fn mapping_level(&mut self, level: &'a Value, punctuation: &str) -> Vec<&'a Value> {
        let Some(map) = self.section_map(level) else { return Vec::new() };
        if map.is_empty() {
            self.report(Fault::new(level, code::TEMPLATE_STRUCTURE, "this needs at least one key"));
        } else if map.len() > MOST_MEMBERS {
            let message =
                format!("a mapping can have {MOST_MEMBERS} keys, and this has {}", map.len());
            self.report(Fault::new(level, code::QUOTA, message));
        }
        let mut values = Vec::new();
        for (key, value) in map.iter().filter(|(key, _)| !is_expansion(key)) {
            if !key.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c)) {
                let also = if punctuation.is_empty() { "" } else { ", with `.` and `-`" };
                let message = format!("the key {} must be letters and digits{also}", quoted(key));
                self.report(Fault::new(value, code::INVALID_ID, message).on_key());
            }
            values.push(value);
        }
        values
    }

    pub(super) fn find_in_map(&mut self, arguments: &'a Value) {
        let expected = "a mapping's name and two keys";
        let Some([name, top, second, default @ ..]) =
            self.arguments(Function::FindInMap, arguments, 3..=4, expected)
        else {
            return;
        };
        for key in [name, top, second] {
            self.early_argument(key, TEXT, "a key of `Fn::FindInMap`");
        }
        if let [default] = default {
            self.needs_extensions(default, "a default of `Fn::FindInMap`");
            match default.get("DefaultValue") {
                Some(value) => self.argument(value, ANY),
                None => self.report(Fault::expected(
                    default,
                    code::FUNCTION_ARGUMENTS,
                    "a map with a `DefaultValue`",
                )),
            }
        }
        let Some(written) = name.as_text().filter(|_| !self.is_foreign(name)) else { return };
        let mappings = &self.names.mappings;
        match mappings.get(written) {
            Some(mapping) if default.is_empty() => self.look_up(written, mapping, top, second),
            None if !mappings.may_gain(written) => {
                let nearest = self.nearest(written, &mut mappings.names());
                let fault = Fault::about(name, code::UNKNOWN_MAPPING, "is not a mapping");
                self.report(fault.suggest(nearest).unless_macro());
            }
            _ => {}
        }
    }

    fn look_up(&mut self, name: &str, mapping: &'a Value, top: &Value, second: &Value) {
        let Some(rows) = whole(mapping) else { return };
        let place = format!("the mapping {}", quoted(name));
        if !self.has_key(&[rows], top, &place) {
            return;
        }
        let chosen = rows.iter().filter(|(key, _)| top.as_text().is_none_or(|top| top == *key));
        if let Some(rows) = chosen.map(|(_, row)| whole(row)).collect::<Option<Vec<_>>>() {
            let place =
                top.as_text().map_or(place.clone(), |top| format!("{} in {place}", quoted(top)));
            self.has_key(&rows, second, &place);
        }
    }

    /// Checks that one of `maps` has `key`, or each value that its parameter allows.
    fn has_key(&mut self, maps: &[&Map], key: &Value, place: &str) -> bool {
        let lacks = |key: &&str| maps.iter().all(|map| map.get(key).is_none());
        let mut keys = maps.iter().flat_map(|map| map.iter()).map(|(key, _)| key);
        if let Some(text) = key.as_text().filter(lacks) {
            let fault =
                Fault::about(key, code::UNKNOWN_MAPPING, format!("is not a key of {place}"));
            self.report(fault.suggest(self.nearest(text, &mut keys)).unless_macro());
            return false;
        }
        let allowed = || {
            let name = key.get("Ref")?.as_str()?;
            let parameter = self.names.parameters.get(name)?;
            let is_public = !super::secrets::is_secret_parameter(name, parameter)
                && parameter.get("Type")?.as_str()? == "String";
            parameter.get("AllowedValues").filter(|_| is_public)?.as_list()
        };
        let mut allowed =
            allowed().unwrap_or_default().iter().take(MOST_MEMBERS).filter_map(Value::as_text);
        if self.guards.is_empty()
            && let Some(value) = allowed.find(lacks)
        {
            let predicate = format!("may be {}, which is not a key of {place}", quoted(value));
            self.report(Fault::about(key, code::UNKNOWN_MAPPING, predicate).warning());
        }
        true
    }
}

/// A level of a mapping whose keys are all written out, and within the quota.
fn whole(level: &Value) -> Option<&Map> {
    level.as_map().filter(|map| (1..=MOST_MEMBERS).contains(&map.len()) && !map.may_grow())
}

impl Names<'_> {
    /// The form of all the values that a `Fn::FindInMap` with `arguments` may find.
    pub fn mapping_form(&self, arguments: &Value) -> Form {
        let flat = if self.has_language_extensions { Form::Unknown } else { Form::Flat };
        let Some([name, top, second]) = arguments.as_list() else { return Form::Unknown };
        let Some(rows) = name.as_text().and_then(|name| whole(self.mappings.get(name)?)) else {
            return flat;
        };
        let may_be = |wanted: &Value, key: &str| wanted.as_text().is_none_or(|text| text == key);
        let mut form = None;
        for (_, row) in rows.iter().filter(|(key, _)| may_be(top, key)) {
            let Some(cells) = whole(row) else { return flat };
            for (_, cell) in cells.iter().filter(|(key, _)| may_be(second, key)) {
                let own = if cell.function().is_some() { flat } else { Form::of(cell) };
                if *form.get_or_insert(own) != own {
                    return flat;
                }
            }
        }
        form.unwrap_or(flat)
    }
}
