//! `Fn::ForEach`.

use tropopause_core::{
    Expr, FOR_EACH, Function, IntoValue, Json, Map, MapOf, Mark, Origin, Scalar, Value,
};

use super::parts::text;
use super::template::visit;
use crate::{Template, ref_};

/// The sections that can hold a loop.
const SECTIONS: [&str; 3] = ["Resources", "Conditions", "Outputs"];

impl Template {
    /// Has CloudFormation repeat, for each of `items`, the resources, conditions and outputs that
    /// `body` adds. Their names hold `${variable}`, and `body` is given the variable's `Ref`.
    ///
    /// A section has its own loop. The first is called `name`, and others have their section's name
    /// appended.
    #[track_caller]
    pub fn for_each(
        &mut self,
        name: &str,
        variable: &str,
        items: impl IntoValue<Vec<String>>,
        body: impl FnOnce(&mut Self, &Expr<Scalar>),
    ) {
        let size = |section| self.root.get(section).and_then(Value::as_map).map_or(0, Map::len);
        let sizes = SECTIONS.map(size);
        body(self, &Expr::new(ref_(variable).cast()));
        self.wrap_in_loops(sizes, name, variable, &items.into_value());
    }

    /// Moves into loops what the sections have gained since they had `sizes`.
    #[track_caller]
    fn wrap_in_loops(&mut self, sizes: [usize; 3], name: &str, variable: &str, items: &Value) {
        let mut is_first = true;
        for (section, size) in SECTIONS.into_iter().zip(sizes) {
            let entries =
                self.root.as_map_mut().and_then(|root| root.get_mut(section)?.as_map_mut());
            let Some(entries) = entries.filter(|entries| entries.len() > size) else { continue };
            let mut body = Value::from(Map { entries: entries.entries.split_off(size) });
            visit(&mut body, &mut substitute_name);
            let key = [FOR_EACH, name, if is_first { "" } else { section }].concat();
            self.push(section, &key, arguments(variable, items.clone(), body));
            self.require_transform(super::transforms::LANGUAGE_EXTENSIONS);
            is_first = false;
        }
    }
}

/// `Fn::ForEach` among the entries of a map: for each of `items`, the entries that `body` makes.
/// Their keys hold `${variable}`, and `body` is given the variable's `Ref`.
#[track_caller]
pub fn for_each<B: IntoValue<MapOf<Json>>>(
    name: &str,
    variable: &str,
    items: impl IntoValue<Vec<String>>,
    body: impl FnOnce(&Expr<Scalar>) -> B,
) -> Value {
    let body = body(&Expr::new(ref_(variable).cast())).into_value();
    let mut map = Map::new();
    map.push([FOR_EACH, name].concat().into(), arguments(variable, items.into_value(), body));
    Value::from(map).at(Origin::caller())
}

#[track_caller]
fn arguments(variable: &str, items: Value, body: Value) -> Value {
    Value::list(vec![text(variable), items.kept(), body.kept()]).at(Origin::caller())
}

/// A loop fills in its variable in keys and in `Fn::Sub` only, so that is where the name from a
/// handle such as that of `Subnet${Zone}` must stand.
fn substitute_name(name: &mut Value) {
    let has_variable = |text: &str| text.contains("${") || text.contains("&{");
    if matches!(name.mark, Mark::Handle(_)) && name.as_str().is_some_and(has_variable) {
        let origin = name.origin;
        *name = Function::Sub.call(std::mem::take(name).marked(Mark::None)).at(origin);
    }
}
