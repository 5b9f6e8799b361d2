//! Checks a value against the shape that is expected of it.

use tropopause_core::{Data, Entry, Map, Mark, Presence, Shape, Table, Type, Value};

use super::fault::{Fault, address, listed, quoted};
use super::grammar::ANY;
use super::names::is_expansion;
use super::yields::Form;
use super::{Checker, code, rules, sam};

impl<'a> Checker<'a> {
    /// Checks `value`, and all that is in it, against `ty`.
    pub(super) fn value(&mut self, value: &'a Value, ty: Type) {
        let ty = if value.mark == Mark::Unchecked { ANY } else { ty };
        if let Some((function, argument)) = value.function() {
            return self.call(value, function, argument, ty);
        }
        if self.literal(value, ty.shape()) {
            self.rules(value, ty);
        }
    }

    /// Whether `value` is of `shape` in outline, so that its rules are worth running.
    fn literal(&mut self, value: &'a Value, shape: Shape) -> bool {
        match (&value.data, shape) {
            (Data::Invalid(_), _) => return false,
            (Data::Null, _) => {
                let message = "CloudFormation takes no null; leave it out, or use `AWS::NoValue`";
                let fault = Fault::new(value, code::NULL_VALUE, message).unless_macro();
                // SAM drops some of them.
                self.report(fault.warning_if(matches!(shape, Shape::Any) || self.names.has_sam));
                return false;
            }
            (Data::Map(map), _) if self.is_unknown_function(map) => return false,
            (_, Shape::Either(types)) if Form::of(value).fits(shape) => {
                return self.either(value, types);
            }
            (Data::List(items), Shape::List(ty)) => items.iter().for_each(|it| self.value(it, *ty)),
            (Data::List(items), Shape::Any) => items.iter().for_each(|item| self.value(item, ANY)),
            (Data::Map(map), Shape::Map(ty)) => self.entries(map, *ty),
            (Data::Map(map), Shape::Any | Shape::Object) => self.entries(map, ANY),
            (Data::Map(map), Shape::Struct(name)) => {
                let owner = self.scope.owner;
                match if name == owner.name() {
                    Some(&owner.table)
                } else {
                    owner.property_type(name)
                } {
                    Some(table) => self.structure(value, map, table),
                    None => self.entries(map, ANY),
                }
            }
            (Data::List(_) | Data::Map(_), _) => {
                self.wrong_type(value, shape);
                self.literal(value, Shape::Any);
                return false;
            }
            _ => return self.scalar(value, shape),
        }
        true
    }

    fn wrong_type(&mut self, value: &Value, shape: Shape) {
        self.report_misfit(Fault::expected(value, code::WRONG_TYPE, &noun(shape)).unless_macro());
    }

    fn scalar(&mut self, value: &'a Value, shape: Shape) -> bool {
        let text = value.as_text().unwrap_or_default();
        if text.as_bytes().contains(&b'{') {
            self.missing_sub(value, text);
            if self.dynamic_references(value, text) && Form::Scalar.fits(shape) {
                return true;
            }
        }
        let fits = match shape {
            Shape::Any => true,
            Shape::String => {
                self.ambiguous(value, text);
                true
            }
            Shape::Enum(name) => return self.choice(value, text, name),
            // YAML 1.1 has more ways to write a number than JSON, such as `0x1F` and `1_000`.
            Shape::Integer | Shape::Number if value.mark == Mark::Bare => {
                text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
            }
            Shape::Integer => value.as_integer().is_some(),
            Shape::Number => value.as_number().is_some(),
            Shape::Boolean => value.as_bool().is_some(),
            Shape::Object => text.trim_start().starts_with('{'),
            Shape::Struct(_) | Shape::List(_) | Shape::Map(_) | Shape::Either(_) => false,
        };
        if !fits {
            self.wrong_type(value, shape);
        }
        fits
    }

    /// Warns of an unquoted scalar that CloudFormation may not hand on as it is written.
    fn ambiguous(&mut self, value: &Value, text: &str) {
        let is_ambiguous = match value.data {
            Data::Number(_) => {
                text.contains(['e', 'E']) || text.contains('.') && text.ends_with('0')
            }
            _ => value.mark == Mark::Bare,
        };
        if is_ambiguous {
            let predicate = "may be read as something else than this text; put it in quotes";
            self.report(Fault::about(value, code::AMBIGUOUS_SCALAR, predicate).warning());
        }
    }

    fn choice(&mut self, value: &Value, text: &str, name: &str) -> bool {
        let Some(list) = self.scope.owner.enumeration(name) else { return true };
        let is_allowed = list.allows(text) || rules::is_among(value, list.values);
        if is_allowed {
            self.ambiguous(value, text);
        } else {
            self.report_misfit(self.not_among(value, list.values));
        }
        is_allowed
    }

    pub(super) fn not_among(&self, value: &Value, values: &[&str]) -> Fault {
        let nearest =
            self.nearest(value.as_text().unwrap_or_default(), &mut values.iter().copied());
        Fault::expected(value, code::INVALID_VALUE, &listed(values, "or")).suggest(nearest)
    }

    fn entries(&mut self, map: &'a Map, ty: Type) {
        for entry in &map.entries {
            if is_expansion(&entry.key) {
                self.expansion(entry);
            } else {
                self.value(&entry.value, ty);
            }
        }
    }

    fn structure(&mut self, value: &'a Value, map: &'a Map, table: &'static Table) {
        // A misspelt property is one fault, not also a missing property.
        let mut misspelt = Vec::new();
        for entry in &map.entries {
            match table.prop(&entry.key) {
                Some(prop) => self.property(table, prop, &entry.value),
                None if is_expansion(&entry.key) => self.expansion(entry),
                None => {
                    let is_vouched_for = entry.value.mark == Mark::Unchecked
                        || matches!(entry.value.data, Data::Invalid(_));
                    if !table.open && !is_vouched_for {
                        misspelt.extend(self.unknown_property(entry, map, table));
                    }
                    self.value(&entry.value, ANY);
                }
            }
        }
        if self.scope.partial {
            return;
        }
        for prop in table.props.iter().filter(|prop| prop.presence() != Presence::Optional) {
            let name = prop.name();
            let is_settled = match map.get(name) {
                Some(value) => value.as_if().is_none() && !value.is_no_value(),
                None => misspelt.contains(&name) || self.is_global(table, name),
            };
            if !is_settled {
                self.required(value, name);
            }
        }
        let before = self.faults.len();
        self.rules(value, Type(Shape::Any, table.rules));
        if !misspelt.is_empty() {
            // A rule that misses something may miss just that property.
            let of_rules = self.faults.split_off(before);
            self.faults.extend(of_rules.into_iter().filter(|fault| !fault.macro_may_mend));
        }
    }

    /// Reports `entry`, and returns the property that it was meant to be.
    fn unknown_property(
        &mut self,
        entry: &Entry,
        map: &Map,
        table: &Table,
    ) -> Option<&'static str> {
        let names = table.props.iter().map(|prop| prop.name());
        let nearest = self.nearest(&entry.key, &mut names.clone());
        let mut message = format!("{} has no property {}", table.name, quoted(&entry.key));
        if nearest.is_none() && table.props.len() <= 8 {
            message += &format!("; it takes {}", listed(&names.collect::<Vec<_>>(), "and"));
        }
        let fault = Fault::new(&entry.value, code::UNKNOWN_PROPERTY, message);
        self.report_misfit(fault.on_key().suggest(nearest).unless_macro());
        nearest.filter(|name| map.get(name).is_none())
    }

    /// Checks `value` against the one of `types` that it fits best.
    fn either(&mut self, value: &'a Value, types: &'static [Type]) -> bool {
        /// Bounds the work where a recursive type has alternatives at every level.
        const NESTED_TRIALS: u32 = 2000;
        // Beside a lone struct or enum, SAM's schemas have an object only to let functions in.
        if let [meant @ Type(Shape::Struct(_) | Shape::Enum(_), _), Type(Shape::Object, _)] = types
            && sam::kind(self.scope.owner.name()).is_some()
        {
            self.value(value, *meant);
            return true;
        }
        let form = Form::of(value);
        let candidates = types.iter().filter(|ty| form.fits(ty.shape()));
        let start = self.faults.len();
        if let (1, Some(only)) = (candidates.clone().count(), candidates.clone().next()) {
            self.value(value, *only);
            return form != Form::Scalar || self.faults.len() == start;
        }
        if self.trial_depth == 0 {
            self.trials = NESTED_TRIALS;
        }
        let mut best: Option<(usize, Vec<Fault>)> = None;
        self.trial_depth += 1;
        for ty in candidates {
            let ty = if self.trials == 0 { ANY } else { *ty };
            self.trials = self.trials.saturating_sub(1);
            self.value(value, ty);
            let faults = self.faults.split_off(start);
            let distance = faults.iter().map(|fault| weight(fault, value)).sum();
            if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                best = Some((distance, faults));
            }
            if distance == 0 {
                break;
            }
        }
        self.trial_depth -= 1;
        let (distance, faults) = best.unwrap_or_default();
        self.faults.extend(faults);
        form != Form::Scalar || distance == 0
    }
}

/// How strongly `fault` speaks against the alternative that `value` was tried as.
fn weight(fault: &Fault, value: &Value) -> usize {
    let is_on_own_property = || {
        value.as_map().is_some_and(|map| map.iter().take(16).any(|(_, v)| address(v) == fault.at))
    };
    match fault.code {
        _ if fault.severity == crate::Severity::Warning => 0,
        // A property such as `Type`, which says what the rest is.
        code::INVALID_VALUE if is_on_own_property() => 1000,
        code::WRONG_TYPE if fault.at == address(value) => 1000,
        _ => 1,
    }
}

/// A value of `shape`, in a message.
pub(super) fn noun(shape: Shape) -> String {
    match shape {
        Shape::String | Shape::Enum(_) => "a string".into(),
        Shape::Integer => "a whole number".into(),
        Shape::Number => "a number".into(),
        Shape::Boolean => "true or false".into(),
        Shape::Object | Shape::Map(_) | Shape::Struct(_) => "a map".into(),
        Shape::List(_) => "a list".into(),
        Shape::Any => "a value".into(),
        Shape::Either(types) => {
            let mut nouns: Vec<String> = types.iter().map(|ty| noun(ty.shape())).collect();
            nouns.sort();
            nouns.dedup();
            nouns.join(" or ")
        }
    }
}
