//! The variables of a state machine's definition, which its `DefinitionSubstitutions` fill in.

use std::collections::BTreeSet;

use tropopause_core::{Data, Function, Map, SubPart, Value, sub_parts};

use super::fault::{Fault, quoted};
use super::{Checker, code};

impl Checker<'_> {
    /// Reports each `${Name}` in the present resource's `definition` that nothing replaces.
    pub(super) fn definition(&mut self, definition: &Value) {
        let resource = self.scope.resource;
        let given = resource.and_then(|it| self.names.property(it, "DefinitionSubstitutions"));
        let map = given.and_then(Value::as_map);
        if given.is_some_and(|it| it.function().is_some()) || map.is_some_and(Map::may_grow) {
            return;
        }
        let known = map.into_iter().flat_map(Map::iter).map(|(name, _)| name).collect();
        self.unreplaced(definition, "", &known);
    }

    fn unreplaced(&mut self, value: &Value, key: &str, known: &BTreeSet<&str>) {
        match &value.data {
            _ if matches!(value.function(), Some((Function::Sub, _))) => {}
            Data::List(items) => items.iter().for_each(|item| self.unreplaced(item, "", known)),
            Data::Map(map) => map.iter().for_each(|(key, part)| self.unreplaced(part, key, known)),
            Data::String(text) if text.contains("${") => self.variables(value, text, key, known),
            _ => {}
        }
    }

    fn variables(&mut self, at: &Value, text: &str, key: &str, known: &BTreeSet<&str>) {
        // A task's `Resource` must be an ARN. Anywhere else, the text may be meant as it is.
        let mut is_resource = key == "Resource";
        for part in sub_parts(text) {
            match part {
                SubPart::Literal(before) => {
                    is_resource = before.trim_end_matches(['"', ':', ' ']).ends_with("\"Resource");
                }
                SubPart::Variable(name) if name.split(',').all(|it| known.contains(it.trim())) => {}
                SubPart::Variable(name) => {
                    let predicate = "is neither in a `Fn::Sub` nor in `DefinitionSubstitutions`";
                    let fault = Fault::new(at, code::MISSING_SUB, predicate);
                    let fault = fault.subject(quoted(&format!("${{{name}}}"))).unless_macro();
                    let nearest = self.nearest(name, &mut known.iter().copied());
                    self.report(fault.suggest(nearest).warning_if(!is_resource));
                }
            }
        }
    }
}
