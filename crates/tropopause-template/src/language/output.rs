//! Outputs.

use tropopause_core::{IntoValue, Mark, Origin, Scalar, Value};

use super::parts::map_of;
use crate::{Condition, Names, Template};

/// The output that was just added, to say more about it.
#[derive(Debug)]
pub struct Output<'a>(Option<&'a mut Template>);

impl Template {
    /// Adds an output, unless `value` is `None`: `t.output("Url", &queue).export("jobs-url")`.
    #[track_caller]
    pub fn output(&mut self, name: impl AsRef<str>, value: impl IntoValue<Scalar>) -> Output<'_> {
        let value = value.into_value().at(Origin::caller());
        if value.mark == Mark::Omitted {
            return Output(None);
        }
        self.push("Outputs", name.as_ref(), map_of([("Value", value)]));
        Output(Some(self))
    }

    /// Changes the entry that was last added to `section`, with a value that Rust code built.
    #[track_caller]
    pub(super) fn amend_last(
        &mut self,
        section: &'static str,
        mut value: Value,
        amend: impl FnOnce(&mut tropopause_core::Map, Value),
    ) {
        self.adopt(&mut value);
        let last = self.section(section).and_then(|it| it.as_map_mut()?.entries.last_mut());
        if let Some(entry) = last.and_then(|last| last.value.as_map_mut()) {
            amend(entry, value.at(Origin::caller()));
        }
    }
}

impl Output<'_> {
    /// What the console says about it.
    #[track_caller]
    pub fn description(self, description: impl IntoValue<String>) -> Self {
        self.with("Description", description.into_value())
    }

    /// Lets other stacks import it under `name`.
    #[track_caller]
    pub fn export(self, name: impl IntoValue<String>) -> Self {
        match name.into_value() {
            name if name.mark == Mark::Omitted => self,
            name => self.with("Export", map_of([("Name", name)])),
        }
    }

    /// Makes it exist only if `condition` holds.
    #[track_caller]
    pub fn condition(self, condition: impl Names<Condition>) -> Self {
        self.with("Condition", condition.to_name())
    }

    #[track_caller]
    fn with(mut self, key: &'static str, value: Value) -> Self {
        if let Some(template) = &mut self.0 {
            template.amend_last("Outputs", value, |output, value| output.insert(key.into(), value));
        }
        self
    }
}
